"""The `bitboard` engine: one grid, searched in slices short enough that the clock and Ctrl-C are noticed."""

from collections.abc import Iterator

import numpy as np

from cpuzzles.compiled.jit import lean_kernel, warm_up
from cpuzzles.compiled.threads import StopFlag, run_jobs
from cpuzzles.kit import Budget, Counted, Done, Event, Found, Task
from cpuzzles.puzzles.sudoku.fast.bitboard.layout import OWN_LANE, Digits, read_givens, wide
from cpuzzles.puzzles.sudoku.fast.bitboard.search import UNLIMITED, advance
from cpuzzles.puzzles.sudoku.fast.bitboard.state import FINISHED, Search, new_search
from cpuzzles.puzzles.sudoku.fast.bitboard.vector import Boards
from cpuzzles.puzzles.sudoku.grid import Sudoku

SLICE_NODES = 50_000
SLICE_SOLUTIONS = 256
SEARCHES_PER_THREAD = 16


def run(sudoku: Sudoku, task: Task, budget: Budget) -> Iterator[Event]:
    warm_up(budget, "the sudoku kernel", lambda: _search_slice(_start(sudoku), 0, 0, _room(0)))
    limit = 1 if task.kind == "solve" else min(task.limit or UNLIMITED, UNLIMITED)
    yield from (_count if task.kind == "count" else _list)(_start(sudoku), limit, budget)


def _list(search: Search, limit: int, budget: Budget) -> Iterator[Event]:
    solutions = _room(min(limit, SLICE_SOLUTIONS))
    while limit and not _is_finished(search):
        budget.check()
        found, nodes = _search_slice(search, min(limit, len(solutions)), _slice_nodes(budget), solutions)
        budget.nodes += nodes
        limit -= found
        for rows in solutions[:found].reshape(-1, 9, 9).tolist():
            yield Found(tuple(map(tuple, rows)))
    if _is_finished(search):
        yield Done()


def _count(whole: Search, limit: int, budget: Budget) -> Iterator[Event]:
    """Each round gives every open search a slice. Once the first has outlasted its own, it is shared among threads."""

    def count_slice(search: Search, _: StopFlag | None = None) -> tuple[int, int]:
        return _search_slice(search, limit, _slice_nodes(budget), _room(0))

    searches = [whole]
    while searches:
        budget.check()
        for found, nodes in run_jobs(budget, count_slice, searches) if searches[1:] else [count_slice(searches[0])]:
            budget.nodes += nodes
            if found:
                yield Counted(min(found, limit))
            if found >= limit:
                return
            limit -= found
        searches = [search for search in searches if not _is_finished(search)]
        if budget.workers > 1:
            _share_out(searches, SEARCHES_PER_THREAD * budget.workers)
    yield Done()


def _share_out(searches: list[Search], wanted: int) -> None:
    """Split searches until there are enough, or none has a branch in waiting."""
    while len(searches) < wanted and (busy := [search for search in searches if search.state["depth"][0] > 0]):
        searches += map(_split_off, busy[: wanted - len(searches)])


def _split_off(search: Search) -> Search:
    """Take away the oldest branch in waiting, which is likely to be the biggest, as a search of its own."""
    state, branch = search.state[0], new_search()
    lane, bit = divmod(int(state["guesses"][0]), 32)
    branch.boards[0] = search.boards[0] & ~(OWN_LANE[lane] & 1 << bit)
    search.boards[:-1], state["guesses"][:-1] = search.boards[1:], state["guesses"][1:]
    state["depth"] -= 1
    state["floor"] = max(0, state["floor"] - 1)
    return branch


def _start(sudoku: Sudoku) -> Search:
    search = new_search()
    _read_grid(np.array(sudoku.rows, np.uint8).reshape(1, 81), search.boards)
    return search


@lean_kernel
def _read_grid(grid: Digits, boards: Boards) -> None:
    read_givens(grid, wide(0), boards)


def _search_slice(search: Search, limit: int, nodes: int, solutions: Digits) -> tuple[int, int]:
    """How many solutions were found, and how many nodes it took."""
    before = int(search.state["nodes"][0])
    found = advance(search, limit, before + nodes, solutions, 0, len(solutions))
    return found, int(search.state["nodes"][0]) - before


def _slice_nodes(budget: Budget) -> int:
    return SLICE_NODES if budget.effort is None else min(SLICE_NODES, budget.effort + 1 - budget.nodes)


def _room(solutions: int) -> Digits:
    return np.empty((solutions, 81), np.uint8)


def _is_finished(search: Search) -> bool:
    return bool(search.state["depth"][0] == FINISHED)
