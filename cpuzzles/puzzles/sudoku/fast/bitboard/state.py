"""All that a search remembers. It is plain arrays, so a search can be paused, resumed on any thread, and split."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpuzzles.compiled.jit import step
from cpuzzles.puzzles.sudoku.fast.bitboard.layout import DISTINCT_LANES
from cpuzzles.puzzles.sudoku.fast.bitboard.vector import WORDS, Boards

SPARE = 82  # a row of `boards` beyond any search, since every guess settles a cell
FINISHED = -1  # as a depth

STATE = np.dtype(
    [
        ("depth", np.int64),
        ("nodes", np.int64),
        ("floor", np.int64),  # no solution has been seen under the board at this depth
        ("restarts", np.int64),  # since the last solution
        ("dead_ends", np.int64),  # since the last solution or restart
        ("suspicious", np.int64),  # those of them that suggest that the search is stuck
        ("guesses", np.int64, SPARE),
        ("places", np.uint32, (3, 9)),  # scratch, for choosing a guess
        ("failures", np.int32, 3 * 32),  # for each cell, the dead ends that came straight after a guess there
        ("activity", np.int32, DISTINCT_LANES * 32),  # for each candidate
    ],
    align=True,
)
State = Any  # one STATE record


class Search(NamedTuple):
    """`boards[d]` is the board on which `guesses[d]` was assumed, and `boards[depth]` is the next to look at."""

    boards: Boards
    state: NDArray[Any]


def new_search() -> Search:
    words = np.zeros((SPARE + 2) * WORDS, np.uint32)
    start = -words.ctypes.data % 64 // 4  # on a cache line
    state = np.zeros(3, STATE)[1:2]  # the spare records keep it out of the way of another thread's caches
    return Search(words[start : start + (SPARE + 1) * WORDS].reshape(-1, WORDS), state)


@step
def begin(search: Search) -> None:
    """Start afresh, from the first board."""
    state = search.state[0]
    state.depth = state.nodes = 0
    set_floor(state, 0)


@step
def set_floor(state: State, depth: int) -> None:
    state.floor = depth
    state.restarts = state.dead_ends = state.suspicious = 0
