"""The three ways in which this package compiles a function with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import cgutils, event
from numba.extending import intrinsic

from pipeline.assets import PACKAGE, cache_folder, files_digest

F = TypeVar("F", bound=Callable[..., Any])

# numba's cache notices an edit to a kernel's own file but not to a function that it calls, so
# every version of the compiled source gets its own cache folder.
_SOURCES = [path for path in PACKAGE.rglob("*.py") if b"pipeline.jit" in path.read_bytes()]
_CACHE = cache_folder() / "kernels" / files_digest(_SOURCES)


def _compile(function: F, **options: object) -> F:
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        compiler = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
        return cast(F, compiler(function))
    finally:
        numba.config.CACHE_DIR = previous


def kernel(function: F) -> F:
    """A function that Python calls. It releases the GIL and is cached on disk."""
    return _compile(function, cache=True, _nrt=True)


def hot_kernel(function: F) -> F:
    """A kernel that allocates nothing, and so skips reference counting. It may call itself.

    Give a recursive one no literal arguments: numba crashes on reloading that from its cache.
    """
    return _compile(function, cache=True, _nrt=False)


def inline(function: F) -> F:
    """A step of a kernel: allocates nothing, is compiled into its callers, unseen by Python."""
    return _compile(function, _nrt=False, forceinline=True, no_cpython_wrapper=True)


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, array: Any, row: Any) -> Any:
    """In a kernel: start loading a row of a 2-D array into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        view = context.make_array(array)(context, builder, arguments[0])
        place = [arguments[1], context.get_constant(numba.intp, 0)]
        address = builder.bitcast(
            cgutils.get_item_pointer(context, builder, array, view, place), cgutils.voidptr_t
        )
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])

    return numba.void(array, numba.intp), generate


class _Compiling(event.Listener):  # type: ignore[misc]
    callback: Callable[[], None] | None = None

    def on_start(self, _: object) -> None:
        if self.callback:
            self.callback()

    def on_end(self, _: object) -> None:
        pass


_COMPILING = _Compiling()
event.register("numba:compile", _COMPILING)


def on_compile(callback: Callable[[], None]) -> None:
    """From now on, call back when a kernel is not in the cache; and at once if none is."""
    _COMPILING.callback = callback
    if not any(_CACHE.rglob("*.nbc")):
        callback()
