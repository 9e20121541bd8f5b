"""One attempt at a puzzle: fill a grid at random, then empty its cells in a random order while it stays solvable."""

from random import Random

import numpy as np

from cpuzzles.compiled.jit import warm_up
from cpuzzles.compiled.rng import new_rng
from cpuzzles.kit import Budget
from cpuzzles.puzzles.sudoku.fast.bitboard.generation import make_puzzle
from cpuzzles.puzzles.sudoku.fast.bitboard.state import new_search
from cpuzzles.puzzles.sudoku.fast.logic.levels import EXPERT, level_needed
from cpuzzles.puzzles.sudoku.fast.logic.notes import Grid, notes_for, pencil_in
from cpuzzles.puzzles.sudoku.fast.logic.random_search import SOLVED, RandomSearch
from cpuzzles.puzzles.sudoku.grid import Sudoku

Orbit = tuple[int, ...]  # cells that are emptied together, numbered in reading order

PROOF_NODES = 200  # on grids other than 9x9, a given stays if it takes more to prove that it can go


class Setter:
    """Its attempts follow from the state of `rng` alone. They aim at the `wanted` level, but may miss it."""

    def __init__(self, box: tuple[int, int], orbits: list[Orbit], wanted: int | None, budget: Budget) -> None:
        side = box[0] * box[1]
        self.is_classic = box == (3, 3)
        self.side, self.orbits, self.budget = side, orbits, budget
        self.ceiling = EXPERT if wanted is None else wanted
        self.rng = new_rng(0)
        self.notes = notes_for(Sudoku(((0,) * side,) * side, box=box))
        blank = np.zeros(side * side, np.uint8)
        warm_up(budget, "the sudoku grader", lambda: self.level_of(blank))
        if self.is_classic:
            longest = max(map(len, orbits), default=1)
            padded = np.array([(orbit * longest)[:longest] for orbit in orbits], np.int64).reshape(-1, longest)
            self.kernel_room = new_search(), padded, np.zeros(81, np.int64), self.rng
            warm_up(budget, "the sudoku generator", self._attempt_by_kernel)
        else:
            warm_up(
                budget,
                "the generator for other sizes of sudoku",
                lambda: RandomSearch(self.notes, self.rng).is_forced(blank, 0, 0, 0),
            )

    def attempt(self) -> tuple[Grid, Grid]:
        """A puzzle, and its only solution."""
        self.budget.check()
        if self.is_classic:
            return self._attempt_by_kernel()
        search = RandomSearch(self.notes, self.rng)
        solution = self._fill(search)
        puzzle = solution.copy()
        for orbit in Random(int(self.rng[0])).sample(self.orbits, len(self.orbits)):
            self.budget.check()
            puzzle[list(orbit)] = 0
            if not self._is_still_sound(puzzle, solution, orbit, search):
                puzzle[list(orbit)] = solution[list(orbit)]
        return puzzle, solution

    def level_of(self, puzzle: Grid) -> int:
        """EXPERT stands for anything above the wanted level."""
        pencil_in(self.notes, puzzle)
        return level_needed(self.notes, self.ceiling)[0]

    def _attempt_by_kernel(self) -> tuple[Grid, Grid]:
        grids = np.empty((2, 81), np.uint8)
        make_puzzle(*self.kernel_room, grids)
        return grids[0], grids[1]

    def _fill(self, search: RandomSearch) -> Grid:
        blank = np.zeros(self.side**2, np.uint8)
        while True:
            self.budget.check()
            pencil_in(self.notes, blank)
            if search.finish(2 * len(blank)) == SOLVED:
                return np.array(self.notes["grid"][: len(blank)])

    def _is_still_sound(self, puzzle: Grid, solution: Grid, emptied: Orbit, search: RandomSearch) -> bool:
        if self.ceiling < EXPERT:
            # A large grid dug to the end is almost always expert. Solving by techniques proves it unique as well.
            return self.level_of(puzzle) < EXPERT
        # A second solution would have to differ in a cell that has just been emptied.
        return all(search.is_forced(puzzle, cell, int(solution[cell]) - 1, PROOF_NODES) for cell in emptied)
