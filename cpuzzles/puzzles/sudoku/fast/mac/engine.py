"""Running the compiled search, in slices short enough that the clock and Ctrl-C are noticed."""

from collections.abc import Iterator

import numpy as np

from cpuzzles.compiled.jit import warm_up
from cpuzzles.kit import Budget, Counted, Done, Event, Found, Task
from cpuzzles.puzzles.sudoku.fast.mac.building import build_network
from cpuzzles.puzzles.sudoku.fast.mac.network import DEPTH, FINISHED, NODES
from cpuzzles.puzzles.sudoku.fast.mac.search import advance
from cpuzzles.puzzles.sudoku.grid import Sudoku

SLICE_WORK = 200_000  # nodes, times the cells of the grid
SLICE_SOLUTIONS = 256
CHECKED_SOLUTIONS = 2  # a count shows its first solutions to the checker, so a proof of uniqueness shows all


def run(sudoku: Sudoku, task: Task, budget: Budget) -> Iterator[Event]:
    warm_up(budget, "the variant sudoku kernel", _call_kernels)
    net, size = build_network(sudoku, budget), sudoku.size
    wanted = 1 if task.kind == "solve" else task.limit or 2**62
    solutions, found = np.empty((SLICE_SOLUTIONS, size * size), np.int64), 0
    while net.counters[DEPTH] != FINISHED and found < wanted:
        budget.check()
        nodes, before = SLICE_WORK // size**2, int(net.counters[NODES])
        if budget.effort is not None:
            nodes = min(nodes, budget.effort + 1 - budget.nodes)
        room = max(0, CHECKED_SOLUTIONS - found) if task.kind == "count" else SLICE_SOLUTIONS
        new = advance(net, min(wanted - found, room or 2**62), before + nodes, solutions[:room])
        budget.nodes += int(net.counters[NODES]) - before
        found += new
        if room:
            for rows in solutions[:new].reshape(-1, size, size).tolist():
                yield Found(tuple(map(tuple, rows)))
        elif new:
            yield Counted(new)
    if task.kind == "solve" or net.counters[DEPTH] == FINISHED:
        yield Done()


def _call_kernels() -> None:
    advance(build_network(Sudoku(((0,) * 4,) * 4), Budget()), 1, 0, np.empty((0, 16), np.int64))
