"""Which candidate to try when deduction stalls."""

import numpy as np
from numpy.typing import NDArray

from cpuzzles.puzzles.compiled.bits import bit_count, lowest_bit
from cpuzzles.puzzles.compiled.jit import step
from cpuzzles.puzzles.sudoku.bitboard.layout import BIT_OF_CELL, LANE_OF
from cpuzzles.puzzles.sudoku.bitboard.vector import Boards, any_cell, digits_at, in_band, load, tally

BOTH_HALVES = 1 | 1 << 32


def _peers() -> NDArray[np.int64]:
    """For `band * 32 + bit`, the cells of each band that share a unit with that cell, in both halves of a word."""
    peers = np.zeros((96, 3), np.int64)
    cells = np.arange(81)
    units = np.array([cells // 9, cells % 9, cells // 27 * 3 + cells % 9 // 3])
    sees = (units[:, :, None] == units[:, None, :]).any(axis=0)
    bits = BIT_OF_CELL.astype(np.int64)
    peers[cells // 27 * 32 + bits] = (sees << bits).reshape(81, 3, 27).sum(axis=2)
    return peers * BOTH_HALVES


PEERS = _peers()


@step
def most_telling(boards: Boards, row: int) -> int:
    """A candidate of the cell whose digits strike out the most others, among the cells with the fewest digits.

    A strike counts three times if it settles a cell.
    """
    board = load(boards, row)
    _, unsettled, over_two, over_three = tally(board)
    pairs = unsettled & ~over_two
    choice = pairs
    if not any_cell(choice):
        choice = unsettled & ~over_three
        if not any_cell(choice):
            choice = unsettled
    best = 0
    for band in range(3):
        cells = in_band(choice, band)
        while cells:
            bit = lowest_bit(cells)
            cells &= cells - 1
            digits = digits_at(boards, row, band, bit) | 1 << 8  # unless two are below 9, the second is 9
            first, second = lowest_bit(digits), lowest_bit(digits & digits - 1)
            score = 0
            for other in range(3):
                one, two = boards[row, other * 8 + first], boards[row, LANE_OF[other, second + 1]]
                struck = (np.int64(one) | np.int64(two) << 32) & PEERS[band * 32 + bit, other]
                score += bit_count(struck) + 2 * bit_count(struck & in_band(pairs, other) * BOTH_HALVES)
            best = max(best, score << 10 | (band * 8 + first) * 32 + bit)
    return best & 1023
