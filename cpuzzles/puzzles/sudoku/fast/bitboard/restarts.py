"""Noticing that a search is stuck, and what to guess after starting again.

The givens or an early guess can make a small part of a sparse grid unsolvable: three digits left for two cells, say.
The search then thrashes: it meets that contradiction again under every arrangement of the rest. Its dead ends show
this, since they lie unusually deep, or keep coming from one cell.

At each such dead end, the undecided candidates gain *activity*. The unsolvable part is undecided at all of them, so it
gains the most, and the next attempt begins there. Every second restart doubles the cutoff, so the search always ends.
"""

from cpuzzles.compiled.bits import lowest_bit
from cpuzzles.compiled.jit import step
from cpuzzles.puzzles.sudoku.fast.bitboard.layout import BAND_OF_LANE, DISTINCT_LANES, LANE_OF, wide
from cpuzzles.puzzles.sudoku.fast.bitboard.state import SPARE, State
from cpuzzles.puzzles.sudoku.fast.bitboard.vector import Boards, load, store, tally

# The hardest proper puzzles seldom pass these bounds.
DEEP = 11  # guesses below the floor
MANY_FAILURES = 20  # at one cell,
FAILURE_SHARE = 7  # if they are at least one dead end in this many
FIRST_CUTOFF = 8  # suspicious dead ends before a restart


@step
def is_stuck(boards: Boards, state: State, depth: int) -> bool:
    """Take note of a dead end, and say whether it is time to restart."""
    if state.dead_ends == 0:
        for cell in range(3 * 32):
            state.failures[cell] = 0
    band, bit = BAND_OF_LANE[state.guesses[depth - 1] >> 5], state.guesses[depth - 1] & 31
    state.dead_ends += 1
    state.failures[band * 32 + bit] += 1
    failures = state.failures[band * 32 + bit]
    repetitive = failures >= MANY_FAILURES and failures * FAILURE_SHARE >= state.dead_ends
    if not (follows_activity(state) or repetitive or depth - state.floor >= DEEP):
        return False
    _bump_activity(boards, state, depth - 1, band, bit)
    state.suspicious += 1
    if state.suspicious < FIRST_CUTOFF << state.restarts // 2:
        return False
    state.restarts += 1
    state.dead_ends = state.suspicious = 0
    return True


@step
def _bump_activity(boards: Boards, state: State, row: int, band: int, bit: int) -> None:
    """One point for every candidate that was undecided, and two more for those of the cell whose guess failed."""
    if state.suspicious == state.restarts == 0:
        for candidate in range(DISTINCT_LANES * 32):
            state.activity[candidate] = 0
    _store_undecided(boards, row)
    for lane in range(DISTINCT_LANES):
        undecided = boards[SPARE, lane]
        for place in range(32):
            state.activity[lane * 32 + place] += undecided >> place & 1
    for digit in range(1, 10):
        state.activity[LANE_OF[band, digit] * 32 + bit] += 2


@step
def follows_activity(state: State) -> bool:
    """One attempt in four guesses in the usual way, in case the grid is just hard."""
    return bool(state.restarts & 3)


@step
def most_active(boards: Boards, state: State, row: int) -> int:
    _store_undecided(boards, row)
    best = 0
    for lane in range(DISTINCT_LANES):
        undecided = wide(boards[SPARE, lane])
        while undecided:
            candidate = lane * 32 + lowest_bit(undecided)
            undecided &= undecided - 1
            best = max(best, wide(state.activity[candidate]) << 10 | candidate)
    return best & 1023


@step
def _store_undecided(boards: Boards, row: int) -> None:
    board = load(boards, row)
    store(boards, SPARE, board & tally(board)[1])
