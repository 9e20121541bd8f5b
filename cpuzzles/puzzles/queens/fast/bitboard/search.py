"""Driving the tree search in short slices, between which the clock is read and Ctrl-C is noticed."""

from collections import deque
from collections.abc import Iterator
from functools import partial

import numpy as np

from cpuzzles.compiled.jit import warm_up
from cpuzzles.compiled.threads import StopFlag, run_jobs
from cpuzzles.kit import Budget, Task
from cpuzzles.puzzles.queens.board import Columns, Queens
from cpuzzles.puzzles.queens.fast.bitboard.tree import Layout, Stack, advance, begin
from cpuzzles.puzzles.queens.fast.bitboard.vector import Words
from cpuzzles.puzzles.queens.openings import free_squares, open_lines

SLICE = 200_000  # nodes: some milliseconds
BATCH = 16_384  # queens in one batch of solutions
SUBTREES = 32  # for each thread, so that none is left idle for long

_NOWHERE = np.empty((0, 0), np.int64)


def solutions(board: Queens, task: Task, budget: Budget) -> Iterator[Columns]:
    """The solutions, a batch at a time in memory, up to the task's limit."""
    _load(budget)
    layout = _lay_out(board, task)
    stack = _start(layout, layout.allowed)
    wanted = 1 if task.kind == "solve" else task.limit or np.iinfo(np.int64).max
    batch = np.empty((min(wanted, BATCH // board.size + 1), board.size), np.int64)
    while wanted and stack.depth[0] >= 0:
        budget.check()
        found, nodes = advance(layout, stack, _slice(budget), min(wanted, len(batch)), batch)
        budget.nodes += nodes
        wanted -= found
        yield from map(tuple, batch[:found].tolist())


def count(board: Queens, task: Task, budget: Budget, *, symmetry: bool) -> Iterator[int]:
    """Numbers that add up to the count. `symmetry` is for empty boards alone."""
    _load(budget)
    layout = _lay_out(board, task)
    parts = _up_to_mirroring(layout.allowed) if symmetry else [(layout.allowed, 1)]
    if budget.workers > 1:
        parts = _split(parts, SUBTREES * budget.workers)
    searches = [(_start(layout, free), weight) for free, weight in parts]
    while searches := [(stack, weight) for stack, weight in searches if stack.depth[0] >= 0]:
        work = partial(_count_a_slice, layout, _slice(budget), min(task.limit or SLICE, SLICE))
        for found, nodes in run_jobs(budget, work, searches):
            budget.nodes += nodes
            yield found


def _count_a_slice(
    layout: Layout, most_nodes: int, most_found: int, search: tuple[Stack, int], _: StopFlag
) -> tuple[int, int]:
    stack, weight = search
    found, nodes = advance(layout, stack, most_nodes, most_found, _NOWHERE)
    return weight * found, nodes


def _slice(budget: Budget) -> int:
    return SLICE if budget.effort is None else min(SLICE, budget.effort - budget.nodes + 1)


def _load(budget: Budget) -> None:
    def call_kernels() -> None:
        layout = _lay_out(Queens(4), Task())
        advance(layout, _start(layout, layout.allowed), 1, 1, _NOWHERE)

    warm_up(budget, "the queens search", call_kernels)


def _lay_out(board: Queens, task: Task) -> Layout:
    size, columns = board.size, np.array(open_lines(board)[1], np.int64)
    bits = np.zeros(3 * size, np.int64)
    bits[size + columns] = 1 << np.arange(len(columns), dtype=np.int64)
    allowed, placed = np.zeros(size, np.int64), np.full(size, -1, np.int64)
    for row, column in free_squares(board):
        allowed[row] |= bits[size + column]
    for row, column in board.placed:
        placed[row] = column
    return Layout(columns, bits, allowed, placed, task.lex, task.distinct and task.kind != "solve")


def _start(layout: Layout, allowed: Words) -> Stack:
    """A search of the solutions that keep to these squares."""
    missing = len(layout.columns)
    rows, free = np.empty((2, missing, missing), np.int64)
    rows[0] = np.flatnonzero(layout.placed < 0)
    free[0] = allowed[rows[0]]
    chosen, untried = np.empty((2, missing), np.int64)
    stack = Stack(np.zeros(1, np.int64), rows, free, chosen, untried, layout.placed.copy())
    begin(layout, stack)
    return stack


def _up_to_mirroring(allowed: Words) -> list[tuple[Words, int]]:
    """Solutions whose first queen is left of the middle count twice, and those to its right not at all."""
    half, odd = divmod(len(allowed), 2)
    return [(_narrowed(allowed, 0, (1 << half) - 1), 2), (_narrowed(allowed, 0, odd << half), 1)]


def _split(parts: list[tuple[Words, int]], wanted: int) -> list[tuple[Words, int]]:
    """Halve the choices of one row after another, until there are enough parts or no choice is left."""
    waiting = deque(parts)
    settled: list[tuple[Words, int]] = []
    while waiting and len(waiting) + len(settled) < wanted:
        allowed, weight = waiting.popleft()
        choices = np.bitwise_count(allowed.view(np.uint64))
        if choices.max() <= 1:
            settled.append((allowed, weight))
            continue
        row = int(np.where(choices > 1, choices, 65).argmin())
        squares = allowed[row] & 1 << np.arange(64, dtype=np.int64)
        for share in np.array_split(squares[squares != 0], 2):
            waiting.append((_narrowed(allowed, row, int(share.sum())), weight))
    return [*settled, *waiting]


def _narrowed(allowed: Words, row: int, squares: int) -> Words:
    narrowed = allowed.copy()
    narrowed[row] &= squares
    return narrowed
