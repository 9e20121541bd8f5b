"""What to try next: the choice with the most weight for each of its options, known as dom/wdeg.

A cell gains weight whenever a constraint on it leads to a dead end, so the search turns to where the puzzle is tight.
"""

from cpuzzles.compiled.bits import bit_count
from cpuzzles.compiled.jit import step
from cpuzzles.puzzles.sudoku.fast.mac.narrowing import is_single
from cpuzzles.puzzles.sudoku.fast.mac.network import HIDDEN_SINGLES, Network, Words

GROWTH = 1.002  # each dead end counts this much more than the one before
CEILING = 1e100


@step
def choose(net: Network, grid: Words) -> tuple[int, int]:
    """A cell, and the bit of a digit to try in it. The cell is -1 if the grid is full."""
    best, best_score = -1, -1.0
    for cell in range(len(grid)):
        if not is_single(grid[cell]) and net.weights[cell] > best_score * bit_count(grid[cell]):
            best, best_score = cell, net.weights[cell] / bit_count(grid[cell])
    digit_bit = grid[best] & -grid[best]
    if bit_count(grid[best]) <= 2:
        return best, digit_bit
    # A digit with two places in a unit is a choice between two, with the mean weight of those cells.
    for start in net.starts:
        if net.code[start] == HIDDEN_SINGLES:
            digits = _digits_with_two_places(net, grid, start + 2)
            while digits:
                bit = digits & -digits
                digits ^= bit
                heavier, weight = _places_of(net, grid, start + 2, bit)
                if weight / 4 > best_score:
                    best, digit_bit, best_score = heavier, bit, weight / 4
    return best, digit_bit


@step
def _digits_with_two_places(net: Network, grid: Words, first: int) -> int:
    once = twice = often = 0
    for at in range(first, first + net.size):
        digits = grid[net.code[at]]
        often |= twice & digits
        twice |= once & digits
        once |= digits
    return twice & ~often


@step
def _places_of(net: Network, grid: Words, first: int, digit_bit: int) -> tuple[int, float]:
    """The heaviest of a unit's cells that may hold a digit, and the weight of them all."""
    heaviest, weight = -1, 0.0
    for at in range(first, first + net.size):
        cell = net.code[at]
        if grid[cell] & digit_bit:
            weight += net.weights[cell]
            if heaviest < 0 or net.weights[cell] > net.weights[heaviest]:
                heaviest = cell
    return heaviest, weight


@step
def add_weight(net: Network, cell: int, share: float) -> None:
    """The last of the weights is what a whole dead end now adds."""
    net.weights[cell] += share * net.weights[-1]


@step
def age_weights(net: Network) -> None:
    weights = net.weights
    weights[-1] *= GROWTH
    if weights[-1] > CEILING:
        for cell in range(len(weights)):
            weights[cell] = (weights[cell] + 1) / CEILING
