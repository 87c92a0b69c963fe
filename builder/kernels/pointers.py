"""Bare pointers for kernels.

A Numba array is seven words and checks each index for a minus sign. A pointer is one word,
and `pointer + n` and `pointer[n]` mean what they do in C.
"""

import operator
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from .compiler import primitive

Array: TypeAlias = NDArray[Any]
Pointer: TypeAlias = Any

_CACHE_LINE = 64


@primitive
def start_of(_typing: Any, array: Any) -> Any:
    """A pointer to a contiguous array's first item."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return context.make_array(array)(context, builder, args[0]).data

    return types.CPointer(array.dtype)(array), emit


@primitive
def carve(_typing: Any, free: Any, like: Any, count: Any) -> Any:
    """Take `count` items from free memory; return them and the memory that is still free.

    `like` is a NumPy integer type, or a pointer to items of the type wanted.
    """
    taken = like if isinstance(like, types.CPointer) else types.CPointer(like.instance_type)
    pair = types.Tuple([taken, free])

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        word = ir.IntType(64)
        size = builder.mul(args[2], word(taken.dtype.bitwidth // 8))
        whole_lines = builder.and_(builder.add(size, word(_CACHE_LINE - 1)), word(-_CACHE_LINE))
        items = builder.bitcast(args[0], context.get_value_type(taken))
        return context.make_tuple(builder, pair, [items, builder.gep(args[0], [whole_lines])])

    return pair(free, like, types.int64), emit


@primitive
def address(_typing: Any, pointer: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ptrtoint(args[0], ir.IntType(64))

    return types.int64(pointer), emit


@primitive
def null_like(_typing: Any, pointer: Any) -> Any:
    return pointer(pointer), lambda _context, _builder, _signature, args: args[0].type(None)


@primitive
def prefetch(_typing: Any, pointer: Any) -> Any:
    """Start reading a cache line that will soon be needed. Any address is safe."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        flag, line = ir.IntType(32), builder.bitcast(args[0], ir.IntType(8).as_pointer())
        declared = ir.FunctionType(ir.VoidType(), [line.type, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, declared, "llvm.prefetch.p0")
        builder.call(function, [line, flag(0), flag(3), flag(1)])

    return types.void(pointer), emit


def _offset_type(pointer: Any, offset: Any) -> Any:
    return pointer if isinstance(pointer, types.CPointer) and isinstance(offset, types.Integer) else None


def _emit_offset(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.gep(args[0], [context.cast(builder, args[1], signature.args[1], types.int64)])


type_callable(operator.add)(lambda _typing: _offset_type)
lower_builtin(operator.add, types.CPointer, types.Integer)(_emit_offset)
