"""Trial and error on pencil marks, for generating the sizes that the 9x9 kernel can't take.

It guesses where the choice is narrowest: a cell's digits, or a digit's places in a unit. A choice that has come up
empty before seems narrower than it is, so the search is drawn to the hard part of the grid.
"""

import numpy as np
from numpy.typing import NDArray

from cpuzzles.compiled.bits import bit_count
from cpuzzles.compiled.jit import lean_kernel, step
from cpuzzles.compiled.rng import Rng, random_bit
from cpuzzles.puzzles.sudoku.fast.logic.notes import Grid, Notes, pencil_in, place, strike, strike_digits
from cpuzzles.puzzles.sudoku.fast.logic.techniques import hidden_singles, naked_singles

Words = NDArray[np.int64]

# A choice is a cell's number or, after those, `unit * side + digit`. These outcomes stand in place of one.
DEAD_END, SOLVED, UNDECIDED = -1, -2, -3


class RandomSearch:
    """Searches on one set of notes. They share what they learn about where the grid is hard."""

    def __init__(self, notes: Notes, rng: Rng) -> None:
        cells = notes["cells"]
        self.notes, self.rng = notes, rng
        self.weights = np.zeros(cells + notes["units"] * notes["side"], np.int64)
        self.grids, self.candidates = np.empty((cells, cells), np.uint8), np.empty((cells, cells), np.int64)

    def finish(self, node_cap: int) -> int:
        """SOLVED if the notes now hold a random solution, DEAD_END if they had none, or UNDECIDED."""
        return _finish(self.notes, self.grids, self.candidates, self.weights, self.rng, node_cap)

    def is_forced(self, grid: Grid, cell: int, digit: int, node_cap: int) -> bool:
        """Can it be proved that an empty cell of a grid takes no other digit than this?"""
        pencil_in(self.notes, grid)
        _strike(self.notes, cell, digit)
        return self.finish(node_cap) == DEAD_END


@lean_kernel
def _strike(notes: Notes, cell: int, digit: int) -> None:
    strike(notes, cell, digit)


@lean_kernel
def _finish(notes: Notes, grids: Grid, candidates: Words, weights: Words, rng: Rng, node_cap: int) -> int:
    """Each row of `grids` and `candidates` is a branch in waiting: the notes before a guess, less that guess."""
    depth = 0
    for _ in range(node_cap):
        while naked_singles(notes) or hidden_singles(notes):
            pass
        choice = _narrowest(notes, weights)
        if choice >= 0:
            cell, digit = _random_option(notes, choice, rng)
            for each in range(notes.cells):
                grids[depth, each], candidates[depth, each] = notes.grid[each], notes.candidates[each]
            candidates[depth, cell] &= ~(1 << digit)
            place(notes, cell, digit)
            depth += 1
            continue
        if choice == SOLVED or depth == 0:
            return choice
        depth -= 1
        pencil_in(notes, grids[depth])
        for cell in range(notes.cells):
            strike_digits(notes, cell, notes.candidates[cell] & ~candidates[depth, cell])
    return UNDECIDED


@step
def _narrowest(notes: Notes, weights: Words) -> int:
    cells, size = notes.cells, notes.side
    best, least, unit, digit = SOLVED, np.inf, 0, 0
    for choice in range(len(weights)):
        if choice < cells:
            is_open, options = notes.grid[choice] == 0, notes.candidates[choice]
        else:
            is_open, options = not notes.placed[unit] >> digit & 1, notes.places[unit, digit]
            unit, digit = (unit + 1, 0) if digit + 1 == size else (unit, digit + 1)
        if is_open and not options:
            weights[choice] += 1
            return DEAD_END
        if is_open and bit_count(options) < least * (weights[choice] + 1):
            best, least = choice, bit_count(options) / (weights[choice] + 1)
    return best


@step
def _random_option(notes: Notes, choice: int, rng: Rng) -> tuple[int, int]:
    """A cell and a digit."""
    if choice < notes.cells:
        return choice, random_bit(rng, notes.candidates[choice])
    unit, digit = divmod(choice - notes.cells, notes.side)
    return notes.cell_at[unit, random_bit(rng, notes.places[unit, digit])], digit
