"""Bare pointers for kernels.

A Numba array is seven words and checks each index for a minus sign. A pointer is one word, and `pointer + n` and
`pointer[n]` mean what they do in C. With NUMBA_BOUNDSCHECK=1 it also carries the bounds of the memory that it came
from, and any use outside them raises IndexError.
"""

import operator
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from .compiler import CHECKS_BOUNDS, primitive

Array: TypeAlias = NDArray[Any]
Pointer: TypeAlias = Any

_CACHE_LINE = 64
_BYTE, _WORD = ir.IntType(8), ir.IntType(64)
_ADDRESS = _BYTE.as_pointer()
_WITH_BOUNDS = ir.LiteralStructType([_ADDRESS] * 3)


def aligned_zeros(count: int, kind: type[np.integer]) -> Array:
    """An array that starts on a cache line."""
    spare = np.zeros(count + _CACHE_LINE, kind)
    start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[start : start + count]


class _PointerType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype, self.item_bytes = dtype, dtype.bitwidth // 8
        super().__init__(f"Pointer({dtype})")


@register_model(_PointerType)
class _PointerModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, pointer: _PointerType) -> None:
        super().__init__(manager, pointer, _WITH_BOUNDS if CHECKS_BOUNDS else _ADDRESS)


def _pointer_type(like: Any) -> _PointerType:
    return like if isinstance(like, _PointerType) else _PointerType(like.instance_type)


def _address_in(builder: Any, pointer: Any) -> Any:
    return builder.extract_value(pointer, 0) if CHECKS_BOUNDS else pointer


def _spanning(builder: Any, start: Any, size: Any) -> Any:
    start = builder.bitcast(start, _ADDRESS)
    return (
        cgutils.make_anonymous_struct(builder, [start, start, builder.gep(start, [size])]) if CHECKS_BOUNDS else start
    )


def _advanced(builder: Any, pointer: Any, size: Any) -> Any:
    moved = builder.gep(_address_in(builder, pointer), [size])
    return builder.insert_value(pointer, moved, 0) if CHECKS_BOUNDS else moved


def access(context: Any, builder: Any, pointer: Any, size: Any, kind: Any = _BYTE) -> Any:
    """The address at which to read or write that many bytes as an LLVM type."""
    at = _address_in(builder, pointer)
    if CHECKS_BOUNDS:
        before = builder.icmp_unsigned("<", at, builder.extract_value(pointer, 1))
        after = builder.icmp_unsigned(">", builder.gep(at, [size]), builder.extract_value(pointer, 2))
        with cgutils.if_unlikely(builder, builder.or_(before, after)):
            context.call_conv.return_user_exc(builder, IndexError, (f"out of bounds in {builder.function.name[:90]}",))
    return builder.bitcast(at, kind.as_pointer())


@primitive
def start_of(_typing: Any, array: Any) -> Any:
    """A pointer to a contiguous array's first item."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        fields = context.make_array(array)(context, builder, args[0])
        return _spanning(builder, fields.data, builder.mul(fields.nitems, fields.itemsize))

    return _PointerType(array.dtype)(array), emit


@primitive
def carve(_typing: Any, free: Any, like: Any, count: Any) -> Any:
    """Take `count` items from free memory; return them and the memory that is still free.

    `like` is a NumPy integer type, or a pointer to items of the type wanted.
    """
    taken = _pointer_type(like)
    pair = types.Tuple([taken, free])

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        size = builder.mul(args[2], _WORD(taken.item_bytes))
        whole_lines = builder.and_(builder.add(size, _WORD(_CACHE_LINE - 1)), _WORD(-_CACHE_LINE))
        items = _spanning(builder, access(context, builder, args[0], size), size)
        return context.make_tuple(builder, pair, [items, _advanced(builder, args[0], whole_lines)])

    return pair(free, like, types.int64), emit


@primitive
def viewed_as(_typing: Any, pointer: Any, like: Any) -> Any:
    """The same memory as items of another type. `like` is as for `carve`."""
    return _pointer_type(like)(pointer, like), lambda _context, _builder, _signature, args: args[0]


@primitive
def local_bytes(_typing: Any, count: Any) -> Any:
    """Memory for one call. `count` is a constant, and what is used at constant offsets stays in registers."""
    if not isinstance(count, types.IntegerLiteral):
        return None  # Numba then asks again, with the constant

    def emit(_context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        with builder.goto_entry_block():
            memory = builder.alloca(ir.ArrayType(_BYTE, count.literal_value))
            memory.align = _CACHE_LINE
        return _spanning(builder, memory, _WORD(count.literal_value))

    return _PointerType(types.uint8)(count), emit


@primitive
def address(_typing: Any, pointer: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ptrtoint(_address_in(builder, args[0]), _WORD)

    return types.int64(pointer), emit


@primitive
def null(_typing: Any, like: Any) -> Any:
    """A pointer to nothing, whose address is 0. `like` is as for `carve`."""
    pointer = _pointer_type(like)
    return pointer(like), lambda context, _builder, _signature, _args: context.get_value_type(pointer)(None)


@primitive
def prefetch(_typing: Any, pointer: Any) -> Any:
    """Start reading a cache line that will soon be needed. Any address is safe."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        flag = ir.IntType(32)
        declared = ir.FunctionType(ir.VoidType(), [_ADDRESS, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, declared, "llvm.prefetch.p0")
        builder.call(function, [_address_in(builder, args[0]), flag(0), flag(3), flag(1)])

    return types.void(pointer), emit


def _is_indexed(pointer: Any, index: Any) -> bool:
    return isinstance(pointer, _PointerType) and isinstance(index, types.Integer)


def _emit_offset(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    index = context.cast(builder, args[1], signature.args[1], types.int64)
    return _advanced(builder, args[0], builder.mul(index, _WORD(signature.args[0].item_bytes)))


def _item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    pointer, at = signature.args[0], _emit_offset(context, builder, signature, args)
    return access(context, builder, at, _WORD(pointer.item_bytes), context.get_value_type(pointer.dtype))


def _emit_read(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(_item(context, builder, signature, args), typ=context.get_value_type(signature.return_type))


def _emit_write(context: Any, builder: Any, signature: Any, args: Any) -> None:
    value = context.cast(builder, args[2], signature.args[2], signature.args[0].dtype)
    builder.store(value, _item(context, builder, signature, args))


type_callable(operator.add)(lambda _: lambda pointer, index: pointer if _is_indexed(pointer, index) else None)
type_callable(operator.getitem)(lambda _: lambda pointer, index: pointer.dtype if _is_indexed(pointer, index) else None)
type_callable(operator.setitem)(
    lambda _: lambda pointer, index, _item: types.none if _is_indexed(pointer, index) else None
)
lower_builtin(operator.add, _PointerType, types.Integer)(_emit_offset)
lower_builtin(operator.getitem, _PointerType, types.Integer)(_emit_read)
lower_builtin(operator.setitem, _PointerType, types.Integer, types.Any)(_emit_write)
