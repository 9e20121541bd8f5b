"""Lexicographic order from any model engine, by cutting the search space until each piece is small enough to sort.

It asks nothing of the order in which an engine searches, so no solver setting can make it wrong.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cpuzzles.kit import Model

Values = tuple[int, ...]  # a solution's cells, in reading order

NARROW = 16


class Piece(NamedTuple):
    """The solutions that start with `prefix` and go on with a value from `low` to `high`; `known` are some of them."""

    prefix: Values
    low: int
    high: int
    known: list[Values]


def in_order(model: Model, sample: Callable[[Model, int], list[Values]], size: int) -> Iterator[Values]:
    """Every solution, smallest first. `sample(model, size)` gives that many solutions, or all if there are fewer."""
    if not model.cells:
        yield from sample(model, size)
        return
    pieces = [Piece((), *model.bounds(model.cells[0]), [])]
    while pieces:
        prefix, low, high, known = pieces.pop()
        if low > high:
            continue
        if len(known) < size:
            known = sample(_narrowed(model, prefix, low, high), size)
        if len(known) < size:
            yield from sorted(known)
            continue
        place = len(prefix)
        value = min(known)[place]
        pieces.append(Piece(prefix, value + 1, high, [values for values in known if values[place] > value]))
        same = [values for values in known if values[place] == value]
        if place + 1 < len(model.cells):
            pieces.append(Piece((*prefix, value), *model.bounds(model.cells[place + 1]), same))
        else:
            pieces.append(Piece(prefix, value, value, same))
        # An engine may keep offering the top of a range, so a wide one is halved.
        middle = (low + value) // 2 if value - low > NARROW else low
        pieces += [Piece(prefix, middle, value - 1, []), Piece(prefix, low, middle - 1, [])]


def _narrowed(model: Model, prefix: Values, low: int, high: int) -> Model:
    piece = model.copy()
    for cell, value in zip(model.cells, prefix, strict=False):
        piece.add(piece.expression(cell) == value)
    piece.add_linear_constraint(piece.expression(model.cells[len(prefix)]), low, high)
    return piece
