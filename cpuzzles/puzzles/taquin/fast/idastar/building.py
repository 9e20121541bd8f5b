"""Filling one pattern database by breadth-first search from the goal.

An entry is the least number of moves of the group's own tiles that brings them home. Each such move changes it by
exactly one, so a search that knows the old distance needs only bit 1 of the new one, which tells d + 1 from d - 1.
That bit is all that is kept.
"""

from collections.abc import Callable
from math import factorial

import numpy as np

from cpuzzles.compiled.bits import lowest_bit
from cpuzzles.compiled.jit import kernel
from cpuzzles.compiled.threads import StopFlag, run_jobs
from cpuzzles.kit.budget import Budget
from cpuzzles.puzzles.taquin.fast.idastar.numbering import (
    LOW_BITS,
    LOW_HALF,
    LOW_RANK,
    Array,
    Zones,
    neighbour_sets,
    place_in,
    reorderings,
    zones,
)
from cpuzzles.puzzles.taquin.fast.idastar.partitions import Group, Layout

UNREACHED = 255
ENTRIES_PER_JOB = 2_000_000


def build(layout: Layout, group: Group, budget: Budget, report: Callable[[float], None]) -> Array:
    """Bit 1 of every entry, packed eight to a byte. `report` is told what share of the entries has been reached."""
    numbered = zones(layout.height, layout.width, len(group))
    beside = neighbour_sets(layout.height, layout.width)
    reorder = np.ascontiguousarray(reorderings(len(group)).transpose(1, 2, 0))
    distances = np.full((len(numbered.cells), factorial(len(group))), UNREACHED, np.uint8)
    at_home = numbered.cells == sum(1 << cell for cell in group)
    goal = np.flatnonzero(at_home & (numbered.region >> layout.blank & 1 == 1))[0]
    distances[goal, 0] = 0
    touched = np.full(len(distances), UNREACHED, np.uint8)  # the last depth that was offered to each zone
    touched[goal] = 0

    def expand(some_zones: Array, _: StopFlag) -> int:
        return _expand(numbered, beside, reorder, distances, touched, some_zones, depth)

    depth, reached = 0, 0
    while len(active := np.flatnonzero(touched == depth)):
        jobs = np.array_split(active, 1 + len(active) * distances.shape[1] // ENTRIES_PER_JOB)
        for expanded in run_jobs(budget, expand, jobs):
            reached += expanded
            report(reached / distances.size)
        depth += 1
    distances &= 2
    return np.packbits(distances, bitorder="little")


@kernel
def _expand(
    numbered: Zones, beside: Array, reorder: Array, distances: Array, touched: Array, some_zones: Array, depth: int
) -> int:
    """Make every move from the entries at this depth, and count those entries.

    All orders of a zone have the same moves, so each move is worked out once and applied in one tight loop. Threads
    need no lock: whichever writes to an entry writes the same value.
    """
    frontier = np.empty(distances.shape[1], np.uint16)
    expanded = 0
    for zone in some_zones:
        count = 0
        for order in range(distances.shape[1]):
            frontier[np.uint64(count)] = order
            count += distances[zone, order] == depth
        if not count:
            continue
        expanded += count
        cells = movers = np.int64(numbered.cells[zone])
        while movers:
            source = lowest_bit(movers)
            movers &= movers - 1
            targets = beside[source] & numbered.region[zone]
            while targets:
                target = lowest_bit(targets)
                targets &= targets - 1
                moved = cells ^ (1 << source) ^ (1 << target)
                entered = numbered.zone_at[numbered.high_rank[moved >> LOW_BITS] + LOW_RANK[moved & LOW_HALF], source]
                touched[entered] = depth + 1
                old, new = place_in(int(cells), source), place_in(int(moved), target)
                for index in range(count):
                    becomes = reorder[old, new, frontier[index]]
                    distances[entered, becomes] = min(distances[entered, becomes], depth + 1)
    return expanded
