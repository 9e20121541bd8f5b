"""Sets of candidates as the bits of an integer, which is what makes the search for long chains quick enough."""

from collections.abc import Iterable

from cpuzzles.base.bits import set_bits
from cpuzzles.puzzles.sudoku.hints.candidates import Candidate, Candidates


class Numbering:
    """A number for each candidate of a grid, and for each, the set of those that can't be true along with it."""

    def __init__(self, grid: Candidates) -> None:
        self.candidates = grid.in_cells(grid.digits)
        self.number = {candidate: number for number, candidate in enumerate(self.candidates)}
        self.everything = (1 << len(self.candidates)) - 1
        self.conflicts = [
            self.set_of([*grid.seeing_all([cell], digit), *grid.in_cells([cell], grid.digits[cell] - {digit})])
            for cell, digit in self.candidates
        ]

    def set_of(self, candidates: Iterable[Candidate]) -> int:
        return sum(1 << self.number[candidate] for candidate in candidates)

    def members(self, bitset: int) -> list[Candidate]:
        return [self.candidates[number] for number in set_bits(bitset)]
