"""Sudoku by backtracking: choose an empty cell, try each of its candidates, and strike that digit from its peers."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from random import Random
from types import MappingProxyType

from cpuzzles.kit import Budget, Done, Event, Found, InputError, Square, Task, Unsupported, squares
from cpuzzles.kit.search import depth_first
from cpuzzles.puzzles.sudoku.grid import Cage, Sudoku, Unit

Candidates = Mapping[Square, frozenset[int]]  # the empty cells, in reading order, and the digits open to each
Choose = Callable[[Candidates], Square]


@lru_cache(maxsize=8)
def peers(groups: tuple[Unit | Cage, ...]) -> dict[Square, set[Square]]:
    """For each cell, the other cells that may not hold its digit."""
    seen: dict[Square, set[Square]] = {}
    for group in groups:
        for square in group.squares:
            seen.setdefault(square, set()).update(group.squares)
    return {square: others - {square} for square, others in seen.items()}


def candidates(sudoku: Sudoku, square: Square) -> frozenset[int]:
    """The digits that no given rules out for a cell. A given cell has just its own."""
    row, column = square
    if given := sudoku.rows[row][column]:
        return frozenset([given])
    return _unseen_digits(sudoku, peers((*sudoku.units, *sudoku.cages))[square])


def _unseen_digits(sudoku: Sudoku, others: set[Square]) -> frozenset[int]:
    return frozenset(range(1, sudoku.size + 1)) - {sudoku.rows[r][c] for r, c in others}


def first(empty: Candidates) -> Square:
    """The first empty cell. Solutions then come in lexicographic order."""
    return next(iter(empty))


def fewest(empty: Candidates) -> Square:
    """The cell with the fewest candidates: a dead end shows soonest there."""
    return min(empty, key=lambda square: len(empty[square]))


def solutions(sudoku: Sudoku, choose: Choose, budget: Budget) -> Iterator[Found]:
    """Every way to fill the grid. One node is one digit tried."""
    grid = [list(row) for row in sudoku.rows]
    peers_of = peers((*sudoku.units, *sudoku.cages))

    def fill_a_cell(empty: Candidates) -> Iterator[Candidates]:
        row, column = square = choose(empty)
        cages = [cage for cage in sudoku.cages if square in cage.squares]
        for digit in sorted(empty[square]):
            budget.spend()
            grid[row][column] = digit
            rest = dict(empty)
            del rest[square]
            for peer in peers_of[square]:
                if digit in rest.get(peer, ()):
                    rest[peer] -= {digit}
            if all(rest.values()) and all(_can_add_up(cage, grid, rest) for cage in cages):
                yield rest

    cells = squares(sudoku.size, sudoku.size)
    start: Candidates = {(r, c): _unseen_digits(sudoku, peers_of[r, c]) for r, c in cells if not grid[r][c]}
    for _ in depth_first(start, fill_a_cell, is_goal=lambda empty: not empty):
        yield Found(tuple(map(tuple, grid)))


def _can_add_up(cage: Cage, grid: list[list[int]], empty: Candidates) -> bool:
    options = [empty.get((r, c), (grid[r][c],)) for r, c in cage.squares]
    return cage.total is None or sum(map(min, options)) <= cage.total <= sum(map(max, options))


def run(sudoku: Sudoku, task: Task, budget: Budget, *, choose: str | Choose) -> Iterator[Event]:
    if task.lex and choose not in ("first", "fewest"):
        raise Unsupported("lexicographic order fills the cells in reading order, so it can't follow `choose`")
    found = solutions(sudoku, first if task.lex else _chooser(choose, budget), budget)
    yield from islice(found, 1) if task.kind == "solve" else found
    yield Done()


def _chooser(choose: str | Choose, budget: Budget) -> Choose:
    if choose == "random":
        rng = Random(budget.use_seed())
        return lambda empty: rng.choice(list(empty))
    if isinstance(choose, str):
        return {"first": first, "fewest": fewest}[choose]

    def checked(empty: Candidates) -> Square:
        square = choose(MappingProxyType(empty))
        if not isinstance(square, tuple) or square not in empty:
            raise InputError(f"`choose` must return the (row, column) of an empty cell, not {square!r}")
        return square

    return checked
