"""Random numbers for kernels. They come from SplitMix64, so a seed means the same whatever NumPy's version."""

import numpy as np
from numpy.typing import NDArray

from cpuzzles.puzzles.compiled.jit import lean_kernel, step
from cpuzzles.puzzles.minesweeper.deduction import Layout, Places

Dice = NDArray[np.uint64]  # the generator's one word of state


def new_dice(seed: int) -> Dice:
    return np.array([seed % 2**64], np.uint64)


@step
def scramble(word: int | np.uint64) -> np.uint64:
    """A word in which every bit depends on every bit of this one."""
    mixed = np.uint64(word) + np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return mixed ^ mixed >> np.uint64(31)


@step
def roll(dice: Dice, sides: int) -> int:
    """A number from 0 to `sides - 1`, for up to 2^23 sides."""
    word = scramble(dice[0])
    dice[0] += np.uint64(0x9E3779B97F4A7C15)
    return int(np.int64(word >> np.uint64(24)) * sides >> 40)


@lean_kernel
def scatter(layout: Layout, places: Places, mines: int, dice: Dice) -> None:
    """Lay mines on some of the places, all choices being equally likely (Floyd's sampling)."""
    for place in places:
        layout[place] = 0
    for last in range(len(places) - mines, len(places)):
        place = places[roll(dice, last + 1)]
        layout[places[last] if layout[place] else place] = 1
