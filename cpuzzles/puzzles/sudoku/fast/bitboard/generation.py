"""Setting 9x9 puzzles with the kernel: fill a grid at random, then empty every cell that can be spared."""

import numpy as np
from numpy.typing import NDArray

from cpuzzles.compiled.jit import lean_kernel, step
from cpuzzles.compiled.rng import Rng, permute, random_bit
from cpuzzles.puzzles.sudoku.fast.bitboard.deduction import deduce
from cpuzzles.puzzles.sudoku.fast.bitboard.layout import (
    ALL_CELLS,
    BIT_OF_CELL,
    LANE_OF,
    Digits,
    assume,
    candidate_at,
    deny,
    open_up,
    wide,
    write_solution,
)
from cpuzzles.puzzles.sudoku.fast.bitboard.search import UNLIMITED, advance
from cpuzzles.puzzles.sudoku.fast.bitboard.state import Search, begin
from cpuzzles.puzzles.sudoku.fast.bitboard.vector import Boards, load, store

Cells = NDArray[np.int64]

PUZZLE, SOLUTION = 0, 1  # rows


@lean_kernel
def make_puzzle(search: Search, orbits: Cells, order: Cells, rng: Rng, grids: Digits) -> None:
    """Write a puzzle and its only solution to the two rows of `grids`. The cells of an orbit are emptied together."""
    while not _try_to_fill(search.boards, rng, order):
        pass
    givens = load(search.boards, 0)
    for row in range(2):
        write_solution(search.boards, wide(0), grids, row)
    permute(rng, order[: len(orbits)])
    for orbit in order[: len(orbits)]:
        fewer = givens
        for cell in orbits[orbit]:
            fewer = deny(fewer, candidate_at(cell, wide(grids[SOLUTION, cell])))
        # A second solution would have to differ in a cell that has just been emptied.
        for cell in orbits[orbit]:
            store(search.boards, 0, deny(open_up(fewer), candidate_at(cell, wide(grids[SOLUTION, cell]))))
            begin(search)
            if advance(search, wide(1), wide(UNLIMITED), grids, wide(0), wide(0)):
                break
        else:
            givens = fewer
            for cell in orbits[orbit]:
                grids[PUZZLE, cell] = 0


@step
def _try_to_fill(boards: Boards, rng: Rng, order: Cells) -> bool:
    """Give the cells random candidates, in a random order. Most attempts end in a full grid."""
    store(boards, 0, load(boards, 0) & 0 | ALL_CELLS)
    permute(rng, order)
    for cell in order:
        digits = 0
        for digit in range(1, 10):
            digits |= wide(boards[0, LANE_OF[cell // 27, digit]] >> BIT_OF_CELL[cell] & 1) << digit
        if digits & (digits - 1):
            board, alive = deduce(assume(load(boards, 0), candidate_at(cell, random_bit(rng, digits))))
            if not alive:
                return False
            store(boards, 0, board)
    return True
