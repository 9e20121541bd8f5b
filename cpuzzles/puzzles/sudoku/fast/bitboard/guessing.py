"""Which candidate to try when deduction stalls."""

import numpy as np
from numpy.typing import NDArray

from cpuzzles.compiled.bits import bit_count, lowest_bit
from cpuzzles.compiled.jit import step
from cpuzzles.puzzles.sudoku.fast.bitboard.layout import BIT_OF_CELL, LANE_OF, wide
from cpuzzles.puzzles.sudoku.fast.bitboard.state import State
from cpuzzles.puzzles.sudoku.fast.bitboard.vector import Board, Boards, any_cell, digits_at, in_band, load, tally

BOTH_HALVES = 1 | 1 << 32
ENDGAME = 24  # with fewer unsettled cells, any guess will do: scoring them would cost more than it saves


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
def best_guess(boards: Boards, state: State, row: int) -> int:
    """Of the cells with the fewest digits, take the one whose digits strike out the most candidates.

    Of its digits, try first the one that strikes out fewer: it is the likelier to be right.
    """
    board = load(boards, row)
    _, unsettled, over_two, over_three = tally(board)
    pairs = unsettled & ~over_two
    choice = pairs
    if not any_cell(choice):
        choice = unsettled & ~over_three
        if not any_cell(choice):
            choice = unsettled
    for band in range(3):  # a copy in which the nine follows the other digits
        for digit in range(8):
            state.places[band, digit] = boards[row, band * 8 + digit]
        state.places[band, 8] = boards[row, 24 + band]
    best, left = 0, 0
    for band in range(3):
        left += bit_count(in_band(unsettled, band))
    for band in range(3):
        cells = in_band(choice, band)
        while cells:
            bit = lowest_bit(cells)
            cells &= cells - 1
            first, second = _two_digits(boards, row, band, bit)
            if left < ENDGAME:
                return (band * 8 + first) * 32 + bit
            best = max(best, _strikes(state, pairs, band * 32 + bit, first, second) << 7 | band * 32 + bit)
    cell = best & 127
    first, second = _two_digits(boards, row, cell >> 5, cell & 31)
    is_milder = _strikes(state, pairs, cell, second, second) < _strikes(state, pairs, cell, first, first)
    return wide(LANE_OF[cell >> 5, 1 + (second if is_milder else first)]) * 32 + (cell & 31)


@step
def _two_digits(boards: Boards, row: int, band: int, bit: int) -> tuple[int, int]:
    """The two smallest digits of an unsettled cell, counted from 0."""
    digits = digits_at(boards, row, band, bit) | 1 << 8  # unless two are below the nine, it is the second
    return lowest_bit(digits), lowest_bit(digits & digits - 1)


@step
def _strikes(state: State, pairs: Board, cell: int, first: int, second: int) -> int:
    """How many candidates two digits would strike out of a cell's peers. One that settles a peer counts three times."""
    score = 0
    for band in range(3):
        struck = (wide(state.places[band, first]) | wide(state.places[band, second]) << 32) & PEERS[cell, band]
        score += bit_count(struck) + 2 * bit_count(struck & in_band(pairs, band) * BOTH_HALVES)
    return score
