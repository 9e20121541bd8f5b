"""Taquin's `astar` and `greedy`: the searches of cpuzzles/search/best_first.py, with a choice of heuristics."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from numbers import Real
from operator import getitem, itemgetter
from typing import Any

from cpuzzles.kit import Budget, Event, InputError, Task
from cpuzzles.puzzles.taquin.board import BLANK, Taquin, Tiles, adjacent_cells, moves_from
from cpuzzles.puzzles.taquin.heuristics import homes, out_of_order
from cpuzzles.search import running
from cpuzzles.search.problem import Heuristic, Problem, no_estimate

OwnHeuristic = Callable[[Taquin], float]

MOST_CELLS_IN_LISTS = 36
REMEMBERED_CELLS = 1_000_000  # in the rows and columns whose conflicts are remembered


def astar(
    board: Taquin, task: Task, budget: Budget, *, heuristic: str | OwnHeuristic, **options: float
) -> Iterator[Event]:
    return running.astar(board, task, budget, problem=_problem(board, heuristic), **options)


def greedy(
    board: Taquin, task: Task, budget: Budget, *, heuristic: str | OwnHeuristic, memory: float
) -> Iterator[Event]:
    return running.greedy(board, task, budget, problem=_problem(board, heuristic), memory=memory)


def _problem(board: Taquin, heuristic: str | OwnHeuristic) -> Problem:
    moves = partial(moves_from, adjacent_cells(board.height, board.width))
    if isinstance(heuristic, str):
        estimate, is_admissible = quick_estimate(board, heuristic), True
    else:  # a user's own function may overestimate, and then the search proves nothing
        estimate, is_admissible = partial(own_estimate, heuristic, board), False
    return Problem(board.tiles, moves, board.goal.__eq__, estimate, is_admissible, moves_back=moves)


def own_estimate(heuristic: OwnHeuristic, board: Taquin, tiles: Tiles) -> float:
    value = heuristic(replace(board, tiles=tiles))
    if not isinstance(value, Real) or value != value:
        raise InputError(f"a heuristic must return a number, not {value!r}")
    return float(value)


def quick_estimate(board: Taquin, name: str) -> Heuristic:
    """One of the functions of heuristics.py, on bare positions, and made quick by remembering its terms."""
    if name == "zero":
        return no_estimate
    width, home = board.width, homes(board.goal, board.width)

    def steps_home(cell: int, tile: int) -> int:
        steps = 0 if tile == BLANK else abs(cell // width - home[tile][0]) + abs(cell % width - home[tile][1])
        return min(steps, 1) if name == "misplaced" else steps

    every = range(len(board.tiles))
    by_cell: list[Any] = [Memo(partial(steps_home, cell), most=len(every)) for cell in every]
    if len(every) <= MOST_CELLS_IN_LISTS:  # a list is quicker to look in, but must be filled beforehand
        by_cell = [[steps_home(cell, tile) for tile in every] for cell in every]
    if name != "linear-conflict":
        return lambda tiles: sum(map(getitem, by_cell, tiles))

    # Each row and each column adds its conflicts, and a row also its tiles' Manhattan distances.
    rows = [slice(r * width, (r + 1) * width) for r in range(board.height)]
    columns = [slice(c, None, width) for c in range(width)]
    terms = [_moves_for_line(board.goal[cells], by_cell[cells]) for cells in rows]
    terms += [_moves_for_line(board.goal[cells], []) for cells in columns]
    remembered = [Memo(term, most=REMEMBERED_CELLS // len(board.tiles)) for term in terms]
    lines_of = itemgetter(*rows, *columns)
    return lambda tiles: sum(map(getitem, remembered, lines_of(tiles)))


def _moves_for_line(goal_line: Tiles, distances: list[Any]) -> Callable[[Tiles], int]:
    """From the tiles on a row or column to the moves that they need to pass each other, plus any `distances`."""
    place_of = {tile: place for place, tile in enumerate(goal_line) if tile != BLANK}

    def moves_for(line: Tiles) -> int:
        places = [place_of[tile] for tile in line if tile in place_of]
        conflicts = 0 if places == sorted(places) else out_of_order(places)
        distance: int = sum(map(getitem, distances, line))
        return distance + 2 * conflicts

    return moves_for


class Memo(dict[Any, int]):
    """Up to `most` of a function's values, each worked out when first looked up. It is quicker than `lru_cache`."""

    def __init__(self, function: Callable[[Any], int], most: int) -> None:
        self.function, self.most = function, most

    def __missing__(self, key: Any) -> int:
        if len(self) >= self.most:
            self.clear()
        value = self[key] = self.function(key)
        return value
