"""Vectors for kernels: one operation on many lanes, which LLVM maps onto the CPU at hand.

Lanes are unsigned and wrap around. Operators work lane by lane, a plain integer on the right
stands for itself in every lane, and a comparison gives a mask for `where` or `bits`.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, models, register_model, type_callable

from .compiler import primitive
from .pointers import access

Lanes: TypeAlias = Any

_TRIPLE, _, _FEATURE_LIST = cpu_target.target_context.codegen().magic_tuple()  # of the CPU that is compiled for
_FEATURES = _FEATURE_LIST.split(",")
_IS_ARM = _TRIPLE.startswith(("arm64", "aarch64"))
REGISTER_BYTES = 64 if "+avx512bw" in _FEATURES else 32 if "+avx2" in _FEATURES else 16
REGISTERS = 16 if "+sse2" in _FEATURES and "+avx512bw" not in _FEATURES else 32


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, width: int, count: int) -> None:
        self.width, self.count = width, count
        super().__init__(f"Lanes(u{width}x{count})")

    @property
    def vector(self) -> Any:
        return ir.VectorType(ir.IntType(self.width), self.count)


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        super().__init__(manager, lanes, lanes.vector)


def _spread(builder: Any, value: Any, lanes: _LanesType) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value
    resize = builder.trunc if value.type.width > lanes.width else builder.zext
    first = builder.insert_element(lanes.vector(None), resize(value, lanes.vector.element), ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), lanes.count)(None))


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    """Call the LLVM intrinsic of that name for the first argument's vector type."""
    vector = args[0].type
    declared = ir.FunctionType(result, [arg.type for arg in args])
    full_name = f"llvm.{name}.v{vector.count}i{vector.element.width}"
    return builder.call(cgutils.get_or_insert_function(builder.module, declared, full_name), args)


def _neon(builder: Any, name: str, *registers: Any) -> Any:
    """An ARM instruction, where LLVM would work lane by lane. `benchmarks/instructions.py` shows the gain."""
    return _call(builder, f"aarch64.neon.{name}", registers[0].type, *registers)


def _define(operation: Any, emit: Callable[..., Any], gives_mask: bool = False) -> None:
    def result(left: Any, right: Any) -> Any:
        if isinstance(left, _LanesType) and (right == left or isinstance(right, types.Integer)):
            return _LanesType(1, left.count) if gives_mask else left
        return None

    def lower(_context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(builder, args[0], _spread(builder, args[1], signature.args[0]))

    type_callable(operation)(lambda _typing: result)
    lower_builtin(operation, _LanesType, types.Any)(lower)


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.icmp_unsigned(symbol, left, right)


for _name, _instruction in {
    "add": ir.IRBuilder.add,
    "sub": ir.IRBuilder.sub,
    "mul": ir.IRBuilder.mul,
    "and": ir.IRBuilder.and_,
    "or": ir.IRBuilder.or_,
    "xor": ir.IRBuilder.xor,
    "lshift": ir.IRBuilder.shl,
    "rshift": ir.IRBuilder.lshr,
}.items():
    _define(getattr(operator, f"__{_name}__"), _instruction)
    _define(getattr(operator, f"__i{_name}__"), _instruction)
for _name, _symbol in {"eq": "==", "ne": "!=", "lt": "<", "gt": ">", "ge": ">="}.items():
    _define(getattr(operator, _name), _comparison(_symbol), gives_mask=True)
_define(min, lambda builder, left, right: _call(builder, "umin", left.type, left, right))
_define(max, lambda builder, left, right: _call(builder, "umax", left.type, left, right))


def _lanes_at(context: Any, builder: Any, pointer: Any, lanes: _LanesType) -> Any:
    return access(context, builder, pointer, ir.IntType(64)(lanes.width * lanes.count // 8), lanes.vector)


@primitive
def load(_typing: Any, pointer: Any, count: Any) -> Any:
    """The `count` items at a pointer; `count` is a constant."""
    if not isinstance(count, types.IntegerLiteral):
        return None  # Numba then asks again, with the constant
    lanes = _LanesType(pointer.dtype.bitwidth, count.literal_value)

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_lanes_at(context, builder, args[0], lanes), align=1, typ=lanes.vector)

    return lanes(pointer, count), emit


@primitive
def store(_typing: Any, pointer: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[1], _lanes_at(context, builder, args[0], lanes), align=1)

    return types.void(pointer, lanes), emit


@primitive
def filled(_typing: Any, like: Any, value: Any) -> Any:
    """Lanes shaped like the given ones, each holding `value`."""
    return like(like, value), lambda _context, builder, _signature, args: _spread(builder, args[1], like)


@primitive
def where(_typing: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.select(args[0], args[1], _spread(builder, args[2], chosen))

    return chosen(mask, chosen, otherwise), emit


@primitive
def saturated_sum(_typing: Any, left: Any, right: Any) -> Any:
    """A sum that stops at a lane's largest value."""
    return left(left, right), lambda _context, builder, _signature, args: _call(builder, "uadd.sat", left.vector, *args)


@primitive
def widened(_typing: Any, lanes: Any) -> Any:
    """The same values in 16-bit lanes."""
    wide = _LanesType(16, lanes.count)
    return wide(lanes), lambda _context, builder, _signature, args: builder.zext(args[0], wide.vector)


@primitive
def shaped_like(_typing: Any, like: Any, lanes: Any) -> Any:
    """The same values in lanes that are at least as wide."""
    return like(like, lanes), lambda _context, builder, _signature, args: builder.zext(args[1], like.vector)


def _pick(builder: Any, entries: Any, indices: Any, at_once: int) -> Any:
    """Spelled out lane by lane, in runs that LLVM knows for one shuffle."""
    number, runs = ir.IntType(32), []
    for first in range(0, indices.type.count, at_once):
        run = ir.VectorType(ir.IntType(8), at_once)(None)
        part = _lanes_from(builder, indices, indices, first, at_once)
        for lane in range(at_once):
            index = builder.extract_element(part, number(lane))
            run = builder.insert_element(run, builder.extract_element(entries, index), number(lane))
        runs.append(run)
    return _joined(builder, runs)


def _pick_on_arm(builder: Any, entries: Any, indices: Any) -> Any:
    halves = [_lanes_from(builder, entries, entries, first, 16) for first in (0, 16)]
    parts = [_lanes_from(builder, indices, indices, first, 16) for first in range(0, indices.type.count, 16)]
    return _joined(builder, [_neon(builder, "tbl2", *halves, part) for part in parts])


def _joined(builder: Any, runs: list[Any]) -> Any:
    while len(runs) > 1:
        runs = [_lanes_from(builder, a, b, 0, 2 * a.type.count) for a, b in zip(runs[::2], runs[1::2], strict=True)]
    return runs[0]


def _lanes_from(builder: Any, low: Any, high: Any, first: int, count: int) -> Any:
    return builder.shuffle_vector(low, high, ir.VectorType(ir.IntType(32), count)(list(range(first, first + count))))


@primitive
def lookup(_typing: Any, table: Any, indices: Any) -> Any:
    """For each byte lane, its entry in a table of 32 bytes."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        whole = _LanesType(8, 32)
        entries = builder.load(_lanes_at(context, builder, args[0], whole), align=1, typ=whole.vector)
        if _IS_ARM:
            return _pick_on_arm(builder, entries, args[1])
        if "+avx2" in _FEATURES:
            return _pick(builder, entries, args[1], 64 if "+avx512vbmi" in _FEATURES else 32)
        within = builder.and_(args[1], _spread(builder, ir.IntType(8)(15), indices))
        low, high = (_pick(builder, _lanes_from(builder, entries, entries, at, 16), within, 16) for at in (0, 16))
        return builder.select(builder.icmp_unsigned("==", within, args[1]), low, high)

    return indices(table, indices), emit


@primitive
def opaque(_typing: Any, lanes: Any) -> Any:
    """The same lanes, with their origin hidden from the optimiser."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        floats = ir.VectorType(ir.FloatType(), lanes.width * lanes.count // 32)
        name = f"llvm.arithmetic.fence.v{floats.count}f32"
        fence = cgutils.get_or_insert_function(builder.module, ir.FunctionType(floats, [floats]), name)
        return builder.bitcast(builder.call(fence, [builder.bitcast(args[0], floats)]), lanes.vector)

    return lanes(lanes), emit


def _own_bits() -> Any:
    """For each of 64 byte lanes, its bit within its byte of an integer."""
    return ir.VectorType(ir.IntType(8), 64)([1 << lane % 8 for lane in range(64)])


def _bits_on_arm(builder: Any, mask: Any) -> Any:
    """Add neighbouring lanes' bits three times over."""
    own = builder.select(mask, _own_bits(), _own_bits().type(None))
    a, b, c, d = (_lanes_from(builder, own, own, first, 16) for first in range(0, 64, 16))
    fours = _neon(builder, "addp", _neon(builder, "addp", a, b), _neon(builder, "addp", c, d))
    eights = _neon(builder, "addp", fours, fours)
    return builder.bitcast(_lanes_from(builder, eights, eights, 0, 8), ir.IntType(64))


def _mask_on_arm(builder: Any, integer: Any) -> Any:
    """Copy each byte to eight lanes, and test one of its bits in each."""
    eight = builder.bitcast(integer, ir.VectorType(ir.IntType(8), 8))
    copies = builder.shuffle_vector(eight, eight, ir.VectorType(ir.IntType(32), 64)([lane // 8 for lane in range(64)]))
    return builder.icmp_unsigned("!=", builder.and_(copies, _own_bits()), _own_bits().type(None))


@primitive
def bits(_typing: Any, mask: Any) -> Any:
    """A mask of 64 lanes as an integer, the first lane in the lowest bit."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _bits_on_arm(builder, args[0]) if _IS_ARM else builder.bitcast(args[0], ir.IntType(64))

    return types.int64(mask), emit


@primitive
def mask_of(_typing: Any, integer: Any) -> Any:
    """The reverse of `bits`."""
    mask = _LanesType(1, 64)

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _mask_on_arm(builder, args[0]) if _IS_ARM else builder.bitcast(args[0], mask.vector)

    return mask(integer), emit


def _reduction(name: str, lanes: _LanesType) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.zext(_call(builder, f"vector.reduce.{name}", lanes.vector.element, args[0]), ir.IntType(64))

    return types.int64(lanes), emit


@primitive
def largest(_typing: Any, lanes: Any) -> Any:
    return _reduction("umax", lanes)


@primitive
def smallest(_typing: Any, lanes: Any) -> Any:
    return _reduction("umin", lanes)


@primitive
def lane_sum(_typing: Any, lanes: Any) -> Any:
    return _reduction("add", lanes)


@primitive
def count_ones(_typing: Any, value: Any) -> Any:
    """The set bits of an integer, or of each lane."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        if isinstance(value, _LanesType):
            return _call(builder, "ctpop", value.vector, args[0])
        return builder.ctpop(args[0])

    return value(value), emit


@primitive
def lowest_bit(_typing: Any, integer: Any) -> Any:
    """The index of the lowest set bit."""
    return integer(integer), lambda _context, builder, _signature, args: builder.cttz(args[0], cgutils.false_bit)
