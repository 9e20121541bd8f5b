"""Numbering the positions of a group of tiles, all other tiles being alike and free to move.

    . a . .      cells  the set that the group covers, as a word with bit i for cell i: here 1, 4 and 10
    c . . .      zone   that set, and which of the regions that it cuts the board into holds the blank: here the
    . . b .             top left corner, or all the rest
    . . . .      order  the group's tiles in reading order: here a, c, b

A position is a zone and an order. Few numbers go unused, and a move changes each by one look-up.
"""

from functools import cache, lru_cache
from itertools import permutations, product
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cpuzzles.compiled.bits import bit_count, lowest_bit
from cpuzzles.compiled.jit import kernel, step
from cpuzzles.puzzles.taquin.board import adjacent_cells

Array = NDArray[Any]

# Sets of one size are ranked by value. A table of all 2^25 words would be slow, so a word is ranked in two halves:
# rank = high_rank[word >> LOW_BITS] + LOW_RANK[word & LOW_HALF].
LOW_BITS, HIGH_BITS = 12, 13
LOW_HALF, HIGH_HALF = (1 << LOW_BITS) - 1, (1 << HIGH_BITS) - 1
PLACES = 8  # the side of the `reorderings` table: a power of two above the largest group


def _rank_among_equal_counts() -> Array:
    counts = np.bitwise_count(np.arange(1 << LOW_BITS))
    ranks = np.empty(len(counts), np.uint16)
    for count in range(LOW_BITS + 1):
        ranks[counts == count] = np.arange(comb(LOW_BITS, count))
    return ranks


LOW_RANK = _rank_among_equal_counts()


class Zones(NamedTuple):
    """The zones of all groups of one size on one shape of board."""

    high_rank: Array
    zone_at: Array  # [rank of a set, cell of the blank]; -1 where the set covers the cell
    cells: Array  # [zone]: its set
    region: Array  # [zone]: the cells that the blank can reach without moving the group


@lru_cache(maxsize=32)
def neighbour_sets(height: int, width: int) -> Array:
    """For each cell, the set of cells beside it."""
    return np.array([sum(1 << other for other in beside) for beside in adjacent_cells(height, width)], np.int64)


@lru_cache(maxsize=4)
def zones(height: int, width: int, size: int) -> Zones:
    """Number the zones."""
    sets_with = np.array([comb(LOW_BITS, size - high) if high <= size else 0 for high in range(HIGH_BITS + 1)])
    sets = sets_with[np.bitwise_count(np.arange(1 << HIGH_BITS))]
    zone_at = np.full((comb(height * width, size), height * width), -1, np.int32)
    cells, region = np.empty((2, zone_at.size), np.int32)
    count = _find_zones(size, neighbour_sets(height, width), zone_at, cells, region)
    return Zones((np.cumsum(sets) - sets).astype(np.int32), zone_at, cells[:count].copy(), region[:count].copy())


@cache
def orders(size: int) -> dict[tuple[int, ...], int]:
    """The number of each order. The sorted one is 0, and appending the next tile to an order keeps its number."""
    return {backwards[::-1]: number for number, backwards in enumerate(permutations(range(size - 1, -1, -1)))}


@cache
def reorderings(size: int) -> Array:
    """[order, i, j]: the order after its i-th tile has become the j-th. It serves smaller groups too."""
    all_orders = np.array(list(orders(size)))
    weights = -(PLACES ** np.arange(size))  # these make the orders' keys rise with their numbers
    table = np.zeros((len(all_orders), PLACES, PLACES), np.uint16)
    for old, new in product(range(size), repeat=2):
        places = list(range(size))
        places.insert(new, places.pop(old))
        table[:, old, new] = np.searchsorted(all_orders @ weights, all_orders[:, places] @ weights)
    return table


@step
def place_in(cells: int, cell: int) -> int:
    """How many of a set's cells come before this one."""
    return bit_count(cells & ((1 << cell) - 1))


@kernel
def _find_zones(size: int, beside: Array, zone_at: Array, zone_cells: Array, zone_region: Array) -> int:
    count, cells = 0, (1 << size) - 1
    for rank in range(len(zone_at)):
        for seed in range(len(beside)):
            if cells >> seed & 1 or zone_at[rank, seed] >= 0:
                continue
            region, edge = 0, 1 << seed
            while edge:
                cell = lowest_bit(edge)
                zone_at[rank, cell] = count
                region |= 1 << cell
                edge = (edge | beside[cell]) & ~region & ~cells
            zone_cells[count], zone_region[count] = cells, region
            count += 1
        carried = cells + (cells & -cells)  # Gosper's step to the next word with as many bits
        cells = carried | (cells ^ carried) >> (lowest_bit(cells) + 2)
    return count
