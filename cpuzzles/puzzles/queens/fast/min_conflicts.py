"""N queens by repair: start from a nearly right placement, and swap the columns of queens until none is in trouble.

Every row and column holds one queen throughout, so a conflict is a shared diagonal or a blocked square. Time and
memory grow in proportion to N.
"""

from collections.abc import Iterator
from math import factorial
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpuzzles.base.errors import plural
from cpuzzles.compiled.jit import kernel, step, warm_up
from cpuzzles.compiled.rng import Rng, new_rng, random_below
from cpuzzles.kit import Budget, Done, Event, Found, Stopped, Task
from cpuzzles.puzzles.queens.board import Queens

Numbers = NDArray[np.int32]
Tallies = NDArray[np.int16]  # small, since nearly all the time goes on cache misses

RISING, FALLING = 0, 1
SLICE = 100_000  # rows or swaps between two looks at the clock
FIRST_TRIES = 64  # columns drawn for a row at the start, before it settles for one with a conflict
SWAPS_PER_PLACEMENT = 10_000  # with few queens to move, this is ample, and giving up can be quick
UPHILL_ODDS = 200  # to leave dead ends, one in so many swaps that add a conflict is made; fewer, if they add more


class Placement(NamedTuple):
    """A queen on each row, and what is needed to judge a move at once."""

    columns: Numbers  # of each row's queen
    movable: Numbers  # the rows without a pre-placed queen
    unused: Numbers  # the columns for those rows; the greedy start takes them from the front
    diagonals: Tallies  # how many queens each holds: at [RISING, row + column] and [FALLING, row - column]
    blocked: NDArray[np.int64]  # row * size + column, sorted
    suspects: Numbers  # a list of rows, which includes one party to every conflict
    suspected: NDArray[np.bool_]  # for each row, is it on that list?
    rng: Rng


def run(board: Queens, task: Task, budget: Budget, *, patience: int = 5_000_000) -> Iterator[Event]:
    warm_up(budget, "min-conflicts", _call_kernels)
    placement = _prepare(board, budget.use_seed())
    movable, suspects, swaps = len(placement.movable), 0, 0
    for start in range(0, movable, SLICE):
        budget.check()
        stop = min(start + SLICE, movable)
        suspects = _place_greedily(placement, start, stop, suspects)
        budget.nodes += stop - start
    patience = min(patience, SWAPS_PER_PLACEMENT * factorial(min(movable, 20)))
    while suspects:
        budget.check()
        if swaps >= patience:
            raise Stopped("gave-up", f"gave up after trying {plural(swaps, 'swap')}; there may still be a solution")
        suspects, tried = _repair(placement, suspects, min(SLICE, patience - swaps))
        swaps += tried
        budget.nodes += tried
    yield Found(tuple(placement.columns.tolist()))
    yield Done()


def _call_kernels() -> None:
    placement = _prepare(Queens(4), 0)
    _repair(placement, _place_greedily(placement, 0, 4, 0), 1)


def _prepare(board: Queens, seed: int) -> Placement:
    """A board with the pre-placed queens alone."""
    size = board.size
    rows, taken = np.array(list(board.placed), np.int32).reshape(-1, 2).T
    lines = np.arange(size, dtype=np.int32)
    columns, movable, unused = np.empty_like(lines), np.delete(lines, rows), np.delete(lines, taken)
    columns[rows] = taken
    diagonals = np.zeros((2, 2 * size), np.int16)  # negative indices fill the far end
    diagonals[RISING, rows + taken] = diagonals[FALLING, rows - taken] = 1
    blocked = np.sort(np.fromiter((row * size + column for row, column in board.blocked), np.int64))
    rng = new_rng(Random(seed).getrandbits(64))
    suspects, suspected = np.empty_like(movable), np.zeros(size, np.bool_)
    return Placement(columns, movable, unused, diagonals, blocked, suspects, suspected, rng)


# The steps below take single arrays: given the whole Placement, Numba would count references to all of its arrays.


@kernel
def _place_greedily(placement: Placement, start: int, stop: int, suspect_count: int) -> int:
    """Give these movable rows a random unused column each, a harmless one if possible. Returns the suspects' number."""
    columns, movable, unused, diagonals, blocked, suspects, suspected, rng = placement
    size = len(columns)
    for index in range(start, stop):
        row = movable[index]
        for _ in range(FIRST_TRIES):
            later = index + random_below(rng, len(unused) - index)
            conflicts = _sharing(diagonals, row, unused[later]) + _contains(blocked, row * size + unused[later])
            if not conflicts:
                break
        columns[row], unused[later] = unused[later], unused[index]
        _put(diagonals, row, columns[row])
        if conflicts:
            suspects[suspect_count], suspected[row] = row, True
            suspect_count += 1
    return suspect_count


@kernel
def _repair(placement: Placement, suspect_count: int, most_swaps: int) -> tuple[int, int]:
    """Try swaps between a queen in conflict and any other. Returns the number of suspects left, and of swaps tried."""
    columns, movable, _, diagonals, blocked, suspects, suspected, rng = placement
    size, tried = len(columns), 0
    while suspect_count and tried < most_swaps:
        index = random_below(rng, suspect_count)
        row, other = suspects[index], movable[random_below(rng, len(movable))]
        mine, hers = columns[row], columns[other]
        on_blocked = _contains(blocked, row * size + mine)
        if not on_blocked and _sharing(diagonals, row, mine) == 2:  # only herself, on each diagonal
            suspect_count -= 1
            suspects[index], suspected[row] = suspects[suspect_count], False
            continue
        tried += 1
        if other == row:
            continue
        added = _swap(diagonals, row, mine, other, hers) - on_blocked - _contains(blocked, other * size + hers)
        added += _contains(blocked, row * size + hers) + _contains(blocked, other * size + mine)
        if added > 0 and random_below(rng, UPHILL_ODDS * added * added):
            _swap(diagonals, row, hers, other, mine)
            continue
        columns[row], columns[other] = hers, mine
        if not suspected[other]:
            suspects[suspect_count], suspected[other] = other, True
            suspect_count += 1
    return suspect_count, tried


@step
def _swap(diagonals: Tallies, row: int, column: int, other_row: int, other_column: int) -> int:
    """Move two queens to each other's columns, and return how many more pairs then share a diagonal."""
    parted = _lift(diagonals, row, column) + _lift(diagonals, other_row, other_column)
    return _put(diagonals, row, other_column) + _put(diagonals, other_row, column) - parted


@step
def _put(diagonals: Tallies, row: int, column: int) -> int:
    """Add a queen, and return how many she meets."""
    diagonals[RISING, row + column] += 1
    diagonals[FALLING, row - column] += 1
    return _sharing(diagonals, row, column) - 2


@step
def _lift(diagonals: Tallies, row: int, column: int) -> int:
    """Take a queen away, and return how many she leaves."""
    diagonals[RISING, row + column] -= 1
    diagonals[FALLING, row - column] -= 1
    return _sharing(diagonals, row, column)


@step
def _sharing(diagonals: Tallies, row: int, column: int) -> int:
    """The queens on this square's two diagonals."""
    return int(diagonals[RISING, row + column] + diagonals[FALLING, row - column])


@step
def _contains(ordered: NDArray[np.int64], wanted: int) -> bool:
    low, length = 0, len(ordered)
    while length > 1:
        half = length // 2
        low += half * (ordered[low + half] <= wanted)
        length -= half
    return length == 1 and bool(ordered[low] == wanted)
