"""Two of the processor's instructions, for kernels to call. numba has no names for them."""

from collections.abc import Callable
from functools import cached_property
from typing import Any


class _Instruction:
    """Takes two arguments. Its code is written by `generate`, once a kernel is compiled."""

    def __init__(self, generate: Callable[[Any, Any, Any, Any], None]) -> None:
        self._generate = generate

    @cached_property
    def _numba_type_(self) -> Any:
        from numba import void
        from numba.core.registry import cpu_target
        from numba.extending import intrinsic

        self._intrinsic = intrinsic(lambda _, first, second: (void(first, second), self._generate))
        cpu_target.typing_context.refresh()
        return cpu_target.typing_context.resolve_value_type(self._intrinsic)


def _prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    """`prefetch(array, row)` starts loading a row of a 2-D array, without waiting."""
    from llvmlite import ir
    from numba import intp
    from numba.core import cgutils

    array, pointer = signature.args[0], cgutils.voidptr_t
    view = context.make_array(array)(context, builder, arguments[0])
    row = context.cast(builder, arguments[1], signature.args[1], intp)
    address = cgutils.get_item_pointer(context, builder, array, view, [row, row.type(0)])
    kind = ir.FunctionType(ir.VoidType(), [pointer, *[cgutils.int32_t] * 3])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    hints = map(cgutils.int32_t, (0, 3, 1))  # To read, to keep, as data.
    builder.call(function, [builder.bitcast(address, pointer), *hints])


def _merge_fields(_context: Any, builder: Any, _signature: Any, records: Any) -> None:
    """`merge_fields(record, other)` adds three int64 fields and ors a fourth, all at once."""
    from llvmlite import ir

    four = ir.VectorType(ir.IntType(64), 4)
    addresses = [builder.bitcast(record, four.as_pointer()) for record in records]
    old, other = (builder.load(address, align=8) for address in addresses)
    lanes = ir.VectorType(ir.IntType(32), 4)([0, 1, 2, 7])
    merged = builder.shuffle_vector(builder.add(old, other), builder.or_(old, other), lanes)
    builder.store(merged, addresses[0], align=8)


prefetch: Any = _Instruction(_prefetch)
merge_fields: Any = _Instruction(_merge_fields)
