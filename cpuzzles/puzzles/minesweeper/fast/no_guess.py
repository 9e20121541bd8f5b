"""Boards that `deduction` clears without a guess.

Fresh deals are tried first, so on the usual boards every such layout is as likely as any other. On large or dense
boards hardly any deal passes. There, mines are moved wherever the reasoning gets stuck, until a whole game from the
first click needs no move.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpuzzles.base.errors import plural
from cpuzzles.compiled.bits import bit_count
from cpuzzles.compiled.jit import lean_kernel, step, warm_up
from cpuzzles.compiled.rng import Rng, new_rng, random_below
from cpuzzles.kit import Budget, Rows, Square, Stopped, square_name
from cpuzzles.puzzles.minesweeper.fast.deduction import (
    ALONE,
    AROUND,
    CENTRE,
    COVERED,
    FLAGGED,
    Board,
    Layout,
    Places,
    Shape,
    beside,
    cover,
    deduce,
    is_live_clue,
    look_again,
    plain_int,
    settle,
)
from cpuzzles.puzzles.minesweeper.fast.scattering import scatter
from cpuzzles.puzzles.minesweeper.generator_options import Plan

# Effort is counted in cells passed over, never in seconds, so that a seed gives the same board on every machine.
CELLS_FOR_FRESH_DEALS = 300_000
CELLS_FOR_REPAIRS = 100_000_000
FEWEST_REPAIR_ROUNDS = 3_000
CELLS_PER_CALL = 2_000_000  # between two looks at the clock
CELLS_PER_ROUND = 1_500  # what a round of repairs costs besides its pass over the board
CELLS_PER_REPAIR = 400  # a large board is repaired in many places at once
PROBES = 40  # for a cell that no clue has seen, before any cell will do


_shape = lru_cache(maxsize=1)(Shape)


class Minelayer(NamedTuple):
    """The side of a game that the player can't see: the mines, and what is needed to lay them."""

    layout: Layout
    places: Places  # where mines may lie
    mines: int
    start: int
    fresh: NDArray[Any]  # the cells before the first click
    rng: Rng


def deal(plan: Plan, start: Square, clear: list[Square], seed: int, budget: Budget) -> Rows:
    """A layout that needs no guess from `start`, with no mine on the `clear` squares."""
    warm_up(budget, "the no-guess minesweeper dealer", _call_kernels)
    shape = _shape(plan.height, plan.width)
    board, layer = shape.board(), _new_minelayer(shape, plan.mines, start, clear, seed)
    budget.check()
    if _try_fresh_deals(board, layer, max(1, CELLS_FOR_FRESH_DEALS // shape.size)):
        return shape.rows(layer.layout)
    rounds = max(1, CELLS_PER_CALL // (shape.size + CELLS_PER_ROUND))
    for _ in range(max(FEWEST_REPAIR_ROUNDS // rounds, CELLS_FOR_REPAIRS // CELLS_PER_CALL)):
        budget.check()
        if _repair(board, layer, rounds):
            return shape.rows(layer.layout)
    raise Stopped(
        "gave-up",
        f"found no {plan.size} board with {plural(plan.mines, 'mine')} that needs no guess after {square_name(start)}:"
        " try fewer mines, a larger board or another first click",
    )


def _new_minelayer(shape: Shape, mines: int, start: Square, clear: list[Square], seed: int) -> Minelayer:
    layout, places = np.zeros(shape.size, np.uint8), shape.places_except(clear)
    return Minelayer(layout, places, mines, int(shape.places[start]), shape.fresh, new_rng(seed))


def _call_kernels() -> None:
    shape = Shape(2, 2)
    for search in (_try_fresh_deals, _repair):
        search(shape.board(), _new_minelayer(shape, 0, (0, 0), [(0, 0)], 0), 0)


@lean_kernel
def _play(board: Board, layer: Minelayer) -> bool:
    cover(board, layer.fresh, layer.mines)
    settle(board, layer.layout, layer.start, plain_int(1 << CENTRE), plain_int(0))
    return deduce(board, layer.layout)


@lean_kernel
def _try_fresh_deals(board: Board, layer: Minelayer, deals: int) -> bool:
    for _ in range(deals):
        scatter(layer.layout, layer.places, layer.mines, layer.rng)
        if _play(board, layer):
            return True
    return False


@lean_kernel
def _repair(board: Board, layer: Minelayer, rounds: int) -> bool:
    """Go on with a stuck game, moving mines. A move can spoil an earlier deduction, so only a clean replay counts."""
    for _ in range(rounds):
        _loosen(board, layer)
        if deduce(board, layer.layout) and _play(board, layer):
            return True
    return False


@step
def _loosen(board: Board, layer: Minelayer) -> None:
    """Make some of the stuck clues trivial. If there are none, breach the mines that wall in the covered cells."""
    clues = walls = 0
    for cell in range(len(board.cells)):
        clues += is_live_clue(board, cell)
        walls += _walls_in(board, cell)
    repairs = 1 + min(clues // 8, len(board.cells) // CELLS_PER_REPAIR)
    for cell in range(len(board.cells)):
        if is_live_clue(board, cell) and random_below(layer.rng, clues) < repairs:
            _empty_or_fill(board, layer, cell)
        elif not clues and _walls_in(board, cell) and random_below(layer.rng, walls) < repairs:
            _swap(board, layer, cell)
    if not clues:
        board.left[0].mines = 0  # that ends this game, so it is replayed


@step
def _walls_in(board: Board, cell: int) -> bool:
    return bool(board.cells[cell].state == FLAGGED and board.cells[cell].covered != 0)


@step
def _empty_or_fill(board: Board, layer: Minelayer, clue: int) -> None:
    """Filling is the likelier the more mines the clue needs, so that on average the repairs move none away."""
    around = board.cells[clue].covered
    fill = random_below(layer.rng, bit_count(around)) < board.cells[clue].need
    while around:
        cell = beside(board, clue, around)
        if layer.layout[cell] != fill:
            _swap(board, layer, cell)
        around &= around - 1


@lean_kernel
def _swap(board: Board, layer: Minelayer, cell: int) -> None:
    """Move a mine from this cell or to it, trading with a cell that no clue has seen if one turns up."""
    for probe in range(20 * PROBES):
        other = plain_int(layer.places[random_below(layer.rng, len(layer.places))])
        unseen = board.cells[other].state == COVERED and not _touches_clue(board, other)
        if layer.layout[other] != layer.layout[cell] and (unseen or probe >= PROBES):
            for changed in (cell, other):
                _flip(board, layer.layout, changed)
            return


@step
def _touches_clue(board: Board, cell: int) -> bool:
    around = AROUND
    while around and not is_live_clue(board, beside(board, cell, around)):
        around &= around - 1
    return around != 0


@step
def _flip(board: Board, layout: Layout, cell: int) -> None:
    """Add a mine or take it away. The clues count only covered cells, so they change only for one of those."""
    change = 1 - 2 * int(layout[cell])
    layout[cell] ^= 1
    if board.cells[cell].state == COVERED:
        board.left[0].mines += change
        around = AROUND
        while around:
            clue = beside(board, cell, around)
            board.cells[clue].need += change
            look_again(board, clue, ALONE)
            around &= around - 1
