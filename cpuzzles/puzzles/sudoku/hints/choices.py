"""Following singles quickly, by testing every cell and unit at once.

A *choice* is some candidates of which exactly one is true: those of a cell, or a digit's places in a unit. All the
choices lie side by side in one integer, each with a bit for each of its candidates and then a *guard* bit:

    guard 9 5 2  guard 8 2  ...
      0   1 0 1    0   0 0

Adding 1 to each candidate's bit carries into the guard of just those choices that have a candidate left.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from cpuzzles.base.bits import set_bits
from cpuzzles.kit import Square
from cpuzzles.puzzles.sudoku.grid import Unit
from cpuzzles.puzzles.sudoku.hints.candidates import Candidate, Candidates


class Choice(NamedTuple):
    bits: int  # those of its candidates
    cell: Square | None = None
    unit: Unit | None = None
    digit: int = 0


class Position(NamedTuple):
    """A grid under some suppositions."""

    left: int  # the bits of the candidates that are not ruled out
    undecided: int  # the guards of the choices in which none is placed


class Consequences(NamedTuple):
    """A supposition, and then the singles that it forces, nearest first."""

    placed: list[tuple[int, Choice | None, int]]  # each candidate, the choice that forces it, and what it rules out
    position: Position
    stuck: Choice | None  # a choice that is left with no candidate


class Choices:
    """A candidate is known by its index in `candidates`. It has a bit in each choice that it belongs to."""

    def __init__(self, grid: Candidates) -> None:
        self.candidates = grid.in_cells(grid.digits)
        number = {candidate: index for index, candidate in enumerate(self.candidates)}
        self._candidate_at: list[int] = []  # by bit
        self._choice_at: dict[int, Choice] = {}  # by guard
        self._guards = self._lowest_bits = 0
        bits_of, guards_of = defaultdict[int, int](int), defaultdict[int, int](int)
        for choice, candidates in _choices_of(grid):
            start, guard = len(self._candidate_at), len(self._candidate_at) + len(candidates)
            self._candidate_at += [*(number[candidate] for candidate in candidates), -1]
            self._choice_at[guard] = choice._replace(bits=(1 << guard) - (1 << start))
            self._guards |= 1 << guard
            self._lowest_bits |= 1 << start
            for bit in range(start, guard):
                bits_of[self._candidate_at[bit]] |= 1 << bit
                guards_of[self._candidate_at[bit]] |= 1 << guard
        self._all_bits = self._guards - self._lowest_bits
        self.start = Position(self._all_bits, self._guards)
        self._guards_of = [guards_of[index] for index in number.values()]
        self._conflicts = [0] * len(self.candidates)
        for choice in self._choice_at.values():
            members = self.members(choice, self.start)
            together = reduce(or_, (bits_of[index] for index in members), 0)
            for index in members:
                self._conflicts[index] |= together ^ bits_of[index]

    def members(self, choice: Choice, position: Position) -> list[int]:
        """The candidates that it has left."""
        return [self._candidate_at[bit] for bit in set_bits(choice.bits & position.left)]

    def smallest_first(self, position: Position) -> Iterator[Choice]:
        """The undecided choices, by the number of candidates that they have left."""
        left, undecided = position
        while undecided:
            left &= (left | self._guards) - self._lowest_bits  # each choice loses one candidate
            emptied = undecided & ~(left + self._all_bits)
            undecided ^= emptied
            yield from map(self._choice_at.__getitem__, set_bits(emptied))

    def suppose(self, candidate: int, position: Position) -> Consequences:
        guards, all_bits, (left, undecided) = self._guards, self._all_bits, position
        placed: list[tuple[int, Choice | None, int]] = []
        forced_by, singles = None, 0
        while True:
            removed = left & self._conflicts[candidate]
            left ^= removed
            undecided ^= self._guards_of[candidate]
            placed.append((candidate, forced_by, removed))
            if empty := (left + all_bits) & guards ^ guards:
                return Consequences(placed, Position(left, undecided), self._choice_at[empty.bit_length() - 1])
            singles &= undecided
            if not singles:
                all_but_one = left & ((left | guards) - self._lowest_bits)
                singles = (all_but_one + all_bits) & undecided ^ undecided
                if not singles:
                    return Consequences(placed, Position(left, undecided), None)
            forced_by = self._choice_at[singles.bit_length() - 1]
            candidate = self._candidate_at[(forced_by.bits & left).bit_length() - 1]


def _choices_of(grid: Candidates) -> Iterator[tuple[Choice, list[Candidate]]]:
    for unit in grid.units:
        for digit, places in grid.places(unit).items():
            yield Choice(0, unit=unit, digit=digit), [(cell, digit) for cell in places]
    for cell in grid.digits:
        yield Choice(0, cell=cell), grid.in_cells([cell])
