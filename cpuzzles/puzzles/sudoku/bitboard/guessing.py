"""Which candidate to try when deduction stalls."""

import numpy as np
from numpy.typing import NDArray

from cpuzzles.puzzles.compiled.bits import bit_count, lowest_bit
from cpuzzles.puzzles.compiled.jit import step
from cpuzzles.puzzles.sudoku.bitboard.layout import BIT_OF_CELL, DISTINCT_LANES
from cpuzzles.puzzles.sudoku.bitboard.vector import Board, Boards, in_band, load, occupied_lanes, store, tally

Blame = NDArray[np.int32]  # for each candidate, how often it was still undecided at a dead end


def _peers() -> NDArray[np.int64]:
    """For `band * 32 + bit`, the cells of each band that share a unit with that cell."""
    peers = np.zeros((96, 3), np.int64)
    cells = np.arange(81)
    units = np.array([cells // 9, cells % 9, cells // 27 * 3 + cells % 9 // 3])
    sees = (units[:, :, None] == units[:, None, :]).any(axis=0)
    bits = BIT_OF_CELL.astype(np.int64)
    peers[cells // 27 * 32 + bits] = (sees << bits).reshape(81, 3, 27).sum(axis=2)
    return peers


PEERS = _peers()


@step
def best_connected(board: Board) -> int:
    """A candidate of the cell that has the most unsettled peers, among those with two digits if there are any."""
    _, unsettled, crowded = tally(board)
    pairs = unsettled & ~crowded
    if not in_band(pairs, 0) | in_band(pairs, 1) | in_band(pairs, 2):
        pairs = unsettled
    top, middle, bottom = in_band(unsettled, 0), in_band(unsettled, 1), in_band(unsettled, 2)
    best = 0
    for band in range(3):
        cells = in_band(pairs, band)
        while cells:
            cell = np.uint64(band * 32 + lowest_bit(cells))
            cells &= cells - 1
            score = bit_count(PEERS[cell, 0] & top | (PEERS[cell, 1] & middle) << 32) + bit_count(
                PEERS[cell, 2] & bottom
            )
            best = max(best, score << 8 | np.int64(cell))
    band, bit = best >> 5 & 3, best & 31
    # Of two digits or more, one is below 9, and so in the band's own vector.
    return (band * 8 + lowest_bit(occupied_lanes(board & 1 << bit) >> band * 8)) * 32 + bit


@step
def blame_undecided(boards: Boards, row: int, spare: int, blame: Blame) -> None:
    board = load(boards, row)
    store(boards, spare, board & tally(board)[1])
    for lane in range(DISTINCT_LANES):
        for bit in range(32):
            blame[lane * 32 + bit] += boards[spare, lane] >> bit & 1


@step
def most_blamed(board: Board, boards: Boards, spare: int, blame: Blame) -> int:
    store(boards, spare, board & tally(board)[1])
    best = 0
    for lane in range(DISTINCT_LANES):
        bits = np.int64(boards[spare, lane])
        while bits:
            candidate = lane * 32 + lowest_bit(bits)
            bits &= bits - 1
            best = max(best, np.int64(blame[candidate]) << 10 | candidate)
    return best & 1023
