"""Depth-first search that can be paused, resumed and split, and that restarts when it is stuck.

`boards[d]` is the board on which `guesses[d]` was assumed; when that branch is exhausted, the guess is denied there.
Between calls, `boards[depth]` is the next board to look at.

An early guess can ruin a corner of the grid that the search visits last, and the ruin is then found again under every
arrangement of the rest. The sign is a run of dead ends far below the `floor`, the depth under which no solution has
been seen. The search then returns to the floor, so that no solution is counted twice, and begins with the candidates
that were undecided at most of those dead ends. Its patience grows each time, so it always ends.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpuzzles.puzzles.compiled.jit import kernel, step
from cpuzzles.puzzles.sudoku.bitboard.deduction import deduce
from cpuzzles.puzzles.sudoku.bitboard.guessing import Blame, best_connected, blame_undecided, most_blamed
from cpuzzles.puzzles.sudoku.bitboard.layout import DISTINCT_LANES, Digits, assume, deny, write_solution
from cpuzzles.puzzles.sudoku.bitboard.vector import Boards, any_cell, load, store, tally

SPARE = 82  # every guess settles a cell, so this row of `boards` is beyond any search
FINISHED = -1  # as a depth
UNLIMITED = 2**62

DEEP = 12  # guesses below the floor; the hardest proper puzzles seldom need more
FIRST_PATIENCE = 24  # deep dead ends

PROGRESS = np.dtype([(name, np.int64) for name in ("depth", "floor", "nodes", "strikes", "restarts")])


class Search(NamedTuple):
    """The whole state of one search."""

    boards: Boards
    guesses: NDArray[np.int64]
    blame: Blame
    progress: NDArray[Any]  # one PROGRESS record


def new_search() -> Search:
    words = np.zeros((SPARE + 2) * 32, np.uint32)
    start = -words.ctypes.data % 64 // 4  # no vector straddles two cache lines
    boards = words[start : start + (SPARE + 1) * 32].reshape(-1, 32)
    return Search(boards, np.zeros(SPARE, np.int64), np.zeros(DISTINCT_LANES * 32, np.int32), np.zeros(1, PROGRESS))


@step
def begin(search: Search) -> None:
    """Start afresh, from the first board."""
    progress = search.progress[0]
    progress.depth = progress.floor = progress.nodes = progress.strikes = progress.restarts = 0


@kernel
def advance(search: Search, limit: int, node_limit: int, solutions: Digits, first: int, room: int) -> int:
    """Search on until `limit` more solutions are found, `node_limit` nodes are spent in all, or nothing is left.

    Returns how many were found. The earliest `room` of them are written to `solutions`, from row `first`.
    """
    boards, guesses, blame, progress = search.boards, search.guesses, search.blame, search.progress[0]
    depth, nodes, found = progress.depth, progress.nodes, 0
    board = load(boards, depth)
    while found < limit and nodes < node_limit:
        nodes += 1
        board, alive = deduce(board)
        if alive:
            store(boards, depth, board)
            if any_cell(tally(board)[1]):
                guess = most_blamed(board, boards, SPARE, blame) if progress.restarts & 1 else best_connected(board)
                guesses[depth] = guess
                board = assume(board, guess)
                depth += 1
                continue
            if found < room:
                write_solution(boards, depth, solutions, first + found)
            found += 1
            progress.floor, progress.strikes, progress.restarts = depth, 0, 0
        elif depth - progress.floor >= DEEP:
            if progress.strikes == progress.restarts == 0:
                blame[:] = 0
            blame_undecided(boards, depth - 1, SPARE, blame)
            progress.strikes += 1
            if progress.strikes >= FIRST_PATIENCE << progress.restarts // 2:
                progress.strikes = 0
                progress.restarts += 1
                depth = progress.floor
                board = load(boards, depth)
                continue
        depth -= 1
        if depth == FINISHED:
            break
        progress.floor = min(progress.floor, depth)
        board = deny(load(boards, depth), guesses[depth])
    if depth != FINISHED:
        store(boards, depth, board)
    progress.depth, progress.nodes = depth, nodes
    return found
