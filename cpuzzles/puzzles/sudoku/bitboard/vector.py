"""`Board`: 32 lanes of 32 bits that Numba keeps in vector registers. Its operators act on every lane at once.

A lane belongs to one digit in one band (three rows of the grid). The lanes come in four vectors of eight:

    vector 0    band 0 of the digits 1 2 3 4 5 6 7 8
    vector 1    band 1 of the digits 1 2 3 4 5 6 7 8
    vector 2    band 2 of the digits 1 2 3 4 5 6 7 8
    vector 3    the digit 9, in the bands 0 1 2 2 0 1 2 2   (the repeats keep shuffles inside 128 bits)

Only portable LLVM is emitted: it becomes AVX2, SSE2 or NEON, whichever the processor has.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, Protocol, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

NINE_BANDS = (0, 1, 2, 2, 0, 1, 2, 2)
LANES = [(digit, band) for band in range(3) for digit in range(1, 9)] + [(9, band) for band in NINE_BANDS]

Boards = NDArray[np.uint32]  # boards in memory, one to a row of 32 words

_WORD = ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, 8)
_BOARD = ir.ArrayType(_VECTOR, 4)


class Board(Protocol):
    """What compiled code may do with a board. A whole number on the right stands for itself in every lane."""

    def __and__(self, other: "Board | int") -> "Board": ...
    def __or__(self, other: "Board | int") -> "Board": ...
    def __xor__(self, other: "Board | int") -> "Board": ...
    def __add__(self, other: "Board | int") -> "Board": ...
    def __sub__(self, other: "Board | int") -> "Board": ...
    def __lshift__(self, bits: int) -> "Board": ...
    def __rshift__(self, bits: int) -> "Board": ...
    def __invert__(self) -> "Board": ...


class _BoardType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("SudokuBoard")


class _BoardModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _BOARD)


register_model(_BoardType)(_BoardModel)
_board = _BoardType()


def _split(builder: Any, board: Any) -> list[Any]:
    return [builder.extract_value(board, index) for index in range(4)]


def _join(builder: Any, vectors: Sequence[Any]) -> Any:
    board = ir.Constant(_BOARD, ir.Undefined)
    for index, vector in enumerate(vectors):
        board = builder.insert_value(board, vector, index)
    return board


def _shuffle(builder: Any, first: Any, second: Any, lanes: Sequence[int]) -> Any:
    """Pick lanes: 0 to 7 from the first vector, 8 to 15 from the second."""
    return builder.shuffle_vector(first, second, ir.Constant(_VECTOR, list(lanes)))


def _define_operator(symbol: Callable[..., Any], instruction: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if signature.args[1] == _board:
            right = _split(builder, args[1])
        else:
            word = context.cast(builder, args[1], signature.args[1], types.uint32)
            first = builder.insert_element(ir.Constant(_VECTOR, ir.Undefined), word, _WORD(0))
            right = [_shuffle(builder, first, first, [0] * 8)] * 4
        return _join(builder, list(map(getattr(builder, instruction), _split(builder, args[0]), right)))

    type_callable(symbol)(lambda _: lambda left, right: _board if left == _board else None)
    lower_builtin(symbol, _BoardType, _BoardType)(emit)
    lower_builtin(symbol, _BoardType, types.Integer)(emit)


def _emit_invert(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _join(builder, [builder.not_(vector) for vector in _split(builder, args[0])])


_define_operator(operator.and_, "and_")
_define_operator(operator.or_, "or_")
_define_operator(operator.xor, "xor")
_define_operator(operator.add, "add")
_define_operator(operator.sub, "sub")
_define_operator(operator.lshift, "shl")
_define_operator(operator.rshift, "lshr")
type_callable(operator.invert)(lambda _: lambda board: _board if board == _board else None)
lower_builtin(operator.invert, _BoardType)(_emit_invert)


def _addresses(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    words = context.make_array(signature.args[0])(context, builder, args[0]).data
    row = builder.gep(builder.bitcast(words, _BOARD.as_pointer()), [args[1]])
    return [builder.gep(row, [_WORD(0), _WORD(index)]) for index in range(4)]


def _load(_: Any, boards: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _join(builder, [builder.load(at, align=4) for at in _addresses(context, builder, signature, args)])

    return _board(boards, types.int64), emit


def _store(_: Any, boards: Any, row: Any, board: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for vector, at in zip(_split(builder, args[2]), _addresses(context, builder, signature, args), strict=True):
            builder.store(vector, at, align=4)

    return types.none(boards, types.int64, _board), emit


def _next_band(_: Any, board: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        top, middle, bottom, nines = _split(builder, args[0])
        return _join(builder, [middle, bottom, top, _shuffle(builder, nines, nines, (1, 2, 0, 0, 5, 6, 4, 4))])

    return _board(_board), emit


def _tally(_: Any, board: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # A tally is three vectors: the bits seen in at least one, two and three lanes. LLVM drops those not used.
        def add(left: list[Any], right: list[Any]) -> list[Any]:
            either, both = builder.or_, builder.and_
            twice = either(either(left[1], right[1]), both(left[0], right[0]))
            thrice = either(either(left[2], right[2]), either(both(left[1], right[0]), both(left[0], right[1])))
            return [either(left[0], right[0]), twice, thrice]

        def fold(first: list[Any], second: list[Any], *halves: Sequence[int]) -> list[Any]:
            return add(
                *([_shuffle(builder, a, b, half) for a, b in zip(first, second, strict=True)] for half in halves)
            )

        nothing = ir.Constant(_VECTOR, None)
        top, middle, bottom, nines = ([vector, nothing, nothing] for vector in _split(builder, args[0]))
        # Three rounds of folding eight digits in half leave the bands in the order that the nines have.
        neighbours = (0, 8, 1, 9, 4, 12, 5, 13), (2, 10, 3, 11, 6, 14, 7, 15)
        upper, lower = fold(top, middle, *neighbours), fold(bottom, bottom, *neighbours)
        fours = fold(upper, lower, (0, 1, 8, 9, 4, 5, 12, 13), (2, 3, 10, 11, 6, 7, 14, 15))
        totals = add(fold(fours, fours, range(8), (4, 5, 6, 7, 0, 1, 2, 3)), nines)
        spread = [[band] * 4 + [band + 4] * 4 for band in range(3)]
        boards = [_join(builder, [*(_shuffle(builder, v, v, lanes) for lanes in spread), v]) for v in totals]
        return context.make_tuple(builder, signature.return_type, boards)

    return types.UniTuple(_board, 3)(_board), emit


def _any_cell(_: Any, cells: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        wide = ir.IntType(256)
        return builder.icmp_unsigned("!=", builder.bitcast(builder.extract_value(args[0], 3), wide), wide(0))

    return types.boolean(_board), emit


def _in_band(_: Any, cells: Any, band: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.zext(builder.extract_element(builder.extract_value(args[0], 3), args[1]), ir.IntType(64))

    return types.int64(_board, types.int64), emit


def _occupied_lanes(_: Any, board: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        long = ir.IntType(64)
        lanes = long(0)
        for index, vector in enumerate(_split(builder, args[0])):
            flags = builder.bitcast(builder.icmp_unsigned("!=", vector, ir.Constant(_VECTOR, None)), ir.IntType(8))
            lanes = builder.or_(lanes, builder.shl(builder.zext(flags, long), long(8 * index)))
        return lanes

    return types.int64(_board), emit


load = cast(Callable[[Boards, int], Board], intrinsic(_load))
store = cast(Callable[[Boards, int, Board], None], intrinsic(_store))
# Each lane takes the word of the same digit in the band below; the last band takes the first.
next_band = cast(Callable[[Board], Board], intrinsic(_next_band))
# One bit for each lane that isn't empty.
occupied_lanes = cast(Callable[[Board], int], intrinsic(_occupied_lanes))
# The cells with at least one, two and three digits. A set of cells is a board on which all digits are alike.
tally = cast(Callable[[Board], tuple[Board, Board, Board]], intrinsic(_tally))
# Of a set of cells: is there any, and which are in this band?
any_cell = cast(Callable[[Board], bool], intrinsic(_any_cell))
in_band = cast(Callable[[Board, int], int], intrinsic(_in_band))
