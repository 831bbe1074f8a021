"""How this package compiles a function. numba loads at the first call."""

import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from threading import RLock
from typing import Any, TypeVar, cast

from pipeline.assets import PACKAGE, cache_folder, digest
from pipeline.code_digest import code_digest

F = TypeVar("F", bound=Callable[..., Any])

on_compile: Callable[[], None] | None = None  # Called when a kernel is not in the cache.
_LOCK = RLock()


class _Kernel:
    """Stands in for a numba dispatcher, for Python and for other kernels."""

    def __init__(self, function: Callable[..., Any], **options: object) -> None:
        self._function = function
        self._options = options

    @cached_property
    def _dispatcher(self) -> Any:
        import numba

        # numba's cache misses an edit to what a kernel imports, so each version gets a folder.
        folder = cache_folder() / "kernels" / _platform() / code_digest(self._function.__module__)
        if on_compile and self._options.get("cache") and not any(folder.glob("*/*.nbc")):
            on_compile()
        with _LOCK:
            _tune_compiler()
            previous = numba.config.CACHE_DIR
            numba.config.CACHE_DIR = str(folder)
            try:
                options = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
                made = numba.njit(**options, **self._options)(self._function)
                if self._options.get("cache"):
                    _check_on_loading(made._cache)
                return vars(self).setdefault("_dispatcher", made)
            finally:
                numba.config.CACHE_DIR = previous

    @property
    def _numba_type_(self) -> Any:
        return self._dispatcher._numba_type_

    def __call__(self, *arguments: object) -> Any:
        return self._dispatcher(*arguments)


@cache
def _platform() -> str:
    """Of all else that numba's cache is specific to, so that any file in a folder is of use."""
    import numba
    from llvmlite.binding import get_host_cpu_features, get_host_cpu_name

    processor = get_host_cpu_name(), get_host_cpu_features().flatten()
    checks = os.environ.get("NUMBA_BOUNDSCHECK")
    return digest(str(PACKAGE), sys.version, numba.__version__, processor, checks)


def _check_on_loading(kept: Any) -> None:
    """Make numba's cache of a kernel carry a checksum, and count as empty if it is damaged.

    numba's own loader first imports all that compiling needs, which is most of a short command.
    """
    from numba.core.runtime import rtsys

    files = kept._cache_file
    save, load = files._save_data, files._load_data

    def load_or_forget(signature: object, context: object) -> object:
        rtsys.initialize(context)
        try:
            return kept._load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                kept.flush()
            return None

    files._save_data = lambda name, data: save(name, zlib.compress(files._dump(data), level=0))
    files._load_data = lambda name: pickle.loads(zlib.decompress(load(name)))
    kept.load_overload = load_or_forget


@cache
def _tune_compiler() -> None:
    """Tell numba that our recursive kernels return an int, and LLVM to add no branches.

    numba would infer the whole function's types again at each call, which is most of all compiling.
    LLVM would turn conditional moves into branches, which the search's data makes unpredictable.
    """
    from llvmlite.binding import get_process_triple, set_option
    from numba import int64
    from numba.core.typeinfer import TypeInferer

    if get_process_triple().startswith("x86"):
        set_option("hangman", "-x86-cmov-converter=false")
    infer = TypeInferer.return_types_from_partial

    def return_type(inferer: Any) -> Any:
        is_ours = inferer.func_id.modname.startswith(f"{__package__}.")
        return int64 if is_ours else infer(inferer)

    TypeInferer.return_types_from_partial = return_type


def compiling() -> bool:
    """Whether some thread is compiling, which nothing can interrupt."""
    from numba.core.compiler_lock import global_compiler_lock

    if free := global_compiler_lock._lock.acquire(blocking=False):
        global_compiler_lock._lock.release()
    return not free


def uncompiled(function: F) -> F:
    """A kernel as plain Python, which can also work on numbers that numba has not."""
    return cast(F, cast(_Kernel, function)._function)


def kernel(function: F) -> F:
    """A function that Python calls. It releases the GIL and is cached on disk."""
    return cast(F, _Kernel(function, cache=True, _nrt=True))


def hot_kernel(function: F) -> F:
    """A kernel that allocates nothing, and so skips reference counting. It may call itself.

    A recursive one must return an int. Give it no literal arguments: numba crashes on reloading
    that from its cache.
    """
    return cast(F, _Kernel(function, cache=True, _nrt=False))


def inline(function: F) -> F:
    """A step of a kernel: allocates nothing, is compiled into its callers, unseen by Python."""
    return cast(F, _Kernel(function, _nrt=False, forceinline=True, no_cpython_wrapper=True))


def inline_allocating(function: F) -> F:
    """Likewise, for a step of a `kernel` that may allocate."""
    return cast(F, _Kernel(function, _nrt=True, forceinline=True, no_cpython_wrapper=True))
