"""The pencil marks of a grid, and the vocabulary that the techniques share.

A *candidate* is a digit that an empty cell may still hold. A *unit* is a row, column, box or diagonal. Two cells *see*
each other if they share a unit. A digit's *places* in a unit are the cells there that have it as a candidate.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple, TypeVar

from cpuzzles.base.text import listed
from cpuzzles.kit import Budget, Square, square_name, squares
from cpuzzles.kit.hints import Elimination, Link, Place, Premise
from cpuzzles.puzzles.sudoku.grid import Sudoku, Unit

Key = TypeVar("Key")
Element = TypeVar("Element")
Candidate = tuple[Square, int]


class Argument(NamedTuple):
    """One use of a technique. `text` stops short of the conclusion, which is that `removes` are all false."""

    removes: Sequence[Candidate]
    text: str
    premises: Sequence[Premise]
    pattern: Sequence[Candidate]  # the candidates that it rests on
    links: Sequence[Link] = ()


class Candidates:
    """A grid as a person keeps it: the digits filled in, and the candidates of each empty cell."""

    def __init__(self, sudoku: Sudoku, budget: Budget) -> None:
        size = sudoku.size
        self.budget, self.symbol, self.all_digits = budget, sudoku.symbol, range(1, size + 1)
        self.units = sudoku.units
        self.rows, self.columns, self.boxes = self.units[:size], self.units[size : 2 * size], sudoku.boxes
        self.units_of: dict[Square, list[Unit]] = defaultdict(list)
        for unit in self.units:
            for square in unit.squares:
                self.units_of[square].append(unit)
        self.peers = {
            square: {peer for unit in units for peer in unit.squares} - {square}
            for square, units in self.units_of.items()
        }
        self.filled: dict[Square, int] = {}
        self.digits = {square: set(self.all_digits) for square in squares(size, size)}
        self.removed_by: dict[Candidate, Premise] = {}  # where it wasn't simply a filled cell nearby
        self._places: dict[str, dict[int, list[Square]]] = {}
        for square, marked in sudoku.pencil_marks:
            premise = Premise(f"{square_name(square)} is marked {self.any_of(marked)}", (square,))
            self.removed_by |= {(square, digit): premise for digit in self.digits[square].difference(marked)}
            self.digits[square] = set(marked)
        for square, digit in sudoku.givens.items():
            self.place(square, digit)

    def place(self, square: Square, digit: int) -> None:
        self.filled[square] = digit
        del self.digits[square]
        for peer in self.peers[square] & self.digits.keys():
            self.digits[peer].discard(digit)
        self._places.clear()

    def remove(self, elimination: Elimination) -> None:
        for row, column, digit in elimination.removes:
            square = row, column
            self.digits[square].remove(digit)
            self.removed_by[square, digit] = Premise(self.ruled_out([(square, digit)]), (square,))
        self._places.clear()

    def snapshot(self) -> dict[Place, tuple[int, ...]]:
        return {square: tuple(sorted(digits)) for square, digits in self.digits.items()}

    def places(self, unit: Unit) -> Mapping[int, list[Square]]:
        """Each digit that the unit still lacks, with its places there."""
        if unit.name not in self._places:
            places = defaultdict(list)
            for square in unit.squares:
                for digit in self.digits.get(square, ()):
                    places[digit].append(square)
            self._places[unit.name] = dict(sorted(places.items()))
        return self._places[unit.name]

    def empty_cells(self, unit: Unit) -> dict[Square, set[int]]:
        return {square: self.digits[square] for square in unit.squares if square in self.digits}

    def conjugate_pairs(self, digit: int, units: Iterable[Unit]) -> Iterator[tuple[Unit, Square, Square]]:
        """The units in which the digit has just two places, with those places, once in each order."""
        for unit in units:
            if len(places := self.places(unit).get(digit, [])) == 2:
                yield unit, places[0], places[1]
                yield unit, places[1], places[0]

    def seeing_all(self, cells: Iterable[Square], digit: int) -> list[Candidate]:
        """The candidates of this digit that see every one of these cells."""
        common = set.intersection(*(self.peers[cell] for cell in cells))
        return [(square, digit) for square in sorted(common) if digit in self.digits.get(square, ())]

    def in_cells(self, cells: Iterable[Square], digits: Collection[int] | None = None) -> list[Candidate]:
        """The candidates of these cells, or only those among `digits`."""
        return [(cell, d) for cell in cells for d in sorted(self.digits[cell]) if digits is None or d in digits]

    def leaves_a_single(self, removes: Collection[Candidate]) -> bool:
        for square, digit in removes:
            groups = [self.in_cells([square])]
            groups += [[(place, digit) for place in self.places(unit)[digit]] for unit in self.units_of[square]]
            if any(sum(candidate not in removes for candidate in group) == 1 for group in groups):
                return True
        return False

    # Words.

    def any_of(self, digits: Iterable[int]) -> str:
        return listed(map(self.symbol, sorted(digits)), "or")

    def all_of(self, digits: Iterable[int]) -> str:
        return listed(map(self.symbol, sorted(digits)))

    def cell_premise(self, square: Square) -> Premise:
        return Premise(f"{square_name(square)} is {self.any_of(self.digits[square])}", (square,))

    def places_premise(self, unit: Unit, digit: int) -> Premise:
        places = tuple(self.places(unit)[digit])
        return Premise(f"the {self.symbol(digit)} of {unit.name} is at {named(places, 'or')}", places)

    def ruled_out(self, removes: Iterable[Candidate]) -> str:
        """`r1c1 and r1c5 can't be 4, and r2c2 can't be 3 or 4`."""
        digits_of, cells_of = defaultdict(list), defaultdict(list)
        for square, digit in sorted(removes):
            digits_of[square].append(digit)
        for square, digits in digits_of.items():
            cells_of[self.any_of(digits)].append(square)
        return ", and ".join(f"{named(cells)} can't be {digits}" for digits, cells in cells_of.items())


def named(cells: Iterable[Square], conjunction: str = "and") -> str:
    return listed(map(square_name, sorted(cells)), conjunction)


def link(start: Candidate, end: Candidate, *, strong: bool) -> Link:
    return Link((*start[0], start[1]), (*end[0], end[1]), strong)


def small_unions(sets: Mapping[Key, Set[Element]], size: int, most: int) -> Iterator[tuple[list[Key], Set[Element]]]:
    """Each choice of `size` sets that have at most `most` members between them, with those members."""
    items = [(key, members) for key, members in sets.items() if len(members) <= most]

    def extend(keys: list[Key], union: Set[Element], start: int) -> Iterator[tuple[list[Key], Set[Element]]]:
        if len(keys) == size:
            yield keys, union
            return
        for index, (key, members) in enumerate(items[start:], start):
            if len(larger := union | members) <= most:
                yield from extend([*keys, key], larger, index + 1)

    return extend([], frozenset(), 0)
