"""What the models of models/queens.py leave out of the reader's way: a cache, indices, and how CP-SAT should search."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from ortools.sat.python import cp_model

from cpuzzles.kit import LEAN, Model, Unsupported

LARGEST_SIZE = 1000  # CP-SAT makes a Boolean of each square, in either encoding


def built_once_for_each_size(encoding: Callable[[int], Model]) -> Callable[[int], Model]:
    """The rules depend on the size alone, so a whole batch of boards can take copies of one model."""
    cached = lru_cache(maxsize=2)(encoding)

    def copy_of_cached(size: int) -> Model:
        if size > LARGEST_SIZE:
            advice = "min-conflicts finds one solution of more"
            raise Unsupported(f"the model takes up to {LARGEST_SIZE:,} queens; {advice}")
        return cached(size).copy()

    return copy_of_cached


def diagonals(rows: Sequence[Sequence[Any]], key: Callable[[int, int], int]) -> list[list[Any]]:
    """The items of a grid, gathered by what stays the same along a diagonal."""
    lines = defaultdict(list)
    for row, items in enumerate(rows):
        for column, item in enumerate(items):
            lines[key(row, column)].append(item)
    return list(lines.values())


def keep_off(model: Model, row: int, column: int) -> None:
    """Keep a row's queen off a column. If the square has a Boolean, fixing it beats a disequality on a sum."""
    size = len(model.cells)
    has_booleans = len(model.proto.variables) > size
    model.add(model.variable(row * size + column) == 0 if has_booleans else model.answer[row] != column)


def tune_columns(model: Model, columns: Sequence[Any]) -> None:
    """Take the row with the fewest free squares, nearest the centre, and try its middle square first."""
    outward = [columns[row] for row in _from_the_centre(len(columns))]
    model.add_decision_strategy(outward, cp_model.CHOOSE_MIN_DOMAIN_SIZE, cp_model.SELECT_MEDIAN_VALUE)
    # Beyond this many values CP-SAT would reason on an AllDifferent's bounds only, which is weak on diagonals.
    model.settings |= {**LEAN, "max_alldiff_domain_size": 2 * len(columns)}
    model.settings["use_implied_bounds"] = False  # only the LP would use them, and noting them costs a tenth
    model.listing_settings |= {"search_branching": "FIXED_SEARCH"}


def tune_squares(model: Model, rows: Sequence[Sequence[Any]]) -> None:
    """Try a queen on each square, from the centre outward."""
    outward = _from_the_centre(len(rows))
    queens = [rows[row][column] for row in outward for column in outward]
    model.add_decision_strategy(queens, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    model.settings |= LEAN
    model.listing_settings |= {"search_branching": "FIXED_SEARCH"}


def tune_for_an_empty_board(model: Model) -> None:
    """There the strategy of `tune_columns` hardly ever backs up. With obstacles, CP-SAT's own search does better."""
    model.settings["search_branching"] = "FIXED_SEARCH"


def _from_the_centre(size: int) -> list[int]:
    """Central queens attack the most squares, so they are best placed first."""
    return sorted(range(size), key=lambda index: abs(2 * index - size + 1))
