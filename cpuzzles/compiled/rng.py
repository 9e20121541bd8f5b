"""Random numbers for kernels. They come from SplitMix64, so a seed means the same whatever NumPy's version."""

import numpy as np
from numpy.typing import NDArray

from cpuzzles.compiled.bits import bit_count, lowest_bit
from cpuzzles.compiled.jit import step

Rng = NDArray[np.uint64]  # a random number generator: one word of state


def new_rng(seed: int) -> Rng:
    return np.array([seed % 2**64], np.uint64)


@step
def random_below(rng: Rng, bound: int) -> int:
    """A number from 0 to `bound - 1`, where the bound is at most 2^31."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (rng[0] ^ rng[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(mixed >> np.uint64(32)) * bound >> 32)


@step
def random_bit(rng: Rng, word: int) -> int:
    """The position of one of the bits that are set."""
    for _ in range(random_below(rng, bit_count(word))):
        word &= word - 1
    return lowest_bit(word)


@step
def permute(rng: Rng, order: NDArray[np.int64]) -> None:
    """Fill an array with 0, 1, 2 and so on, in a random order."""
    for index in range(len(order)):
        other = random_below(rng, index + 1)
        order[index] = order[other]
        order[other] = index
