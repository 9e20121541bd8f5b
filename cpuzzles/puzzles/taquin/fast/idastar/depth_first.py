"""One iteration of IDA*: a depth-first search that cuts off where moves made plus moves needed exceed a bound.

One node at a time, a processor would spend most of its time waiting for a table, then guessing wrongly whether the
node is cut off. So nodes are expanded in batches, by short loops without such a guess, whose look-ups overlap:

    depth 7   . . . . B B B B o o o o      . searched   B the batch   o waiting
    depth 8   c c c c c                    the batch's children within the bound: searched before depth 7 goes on

Each depth still sees its nodes in depth-first order. So plans are found in that order, and the nodes are counted
as a search of one at a time would count them. All state lives in arrays, so the search can pause and go on.
"""

from typing import NamedTuple

import numpy as np

from cpuzzles.compiled.bits import bit_count
from cpuzzles.compiled.jit import lean_kernel, step
from cpuzzles.puzzles.taquin.fast.idastar.database import DISTANCE_SHIFT, Database, change, entry_at, slid, zone_slot
from cpuzzles.puzzles.taquin.fast.idastar.numbering import Array
from cpuzzles.puzzles.taquin.fast.idastar.routes import CELL_BITS, CELL_FIELD, COUNT, STEPS

MANHATTAN, LINEAR_CONFLICT, PDB = range(3)
ARRIVED, EXHAUSTED, PAUSED = range(3)

BATCH = 128
WIDTH = 4 * BATCH  # room for a batch's children
VIEWS, MOST_GROUPS, MOST_CELLS = 2, 5, 25

NODE = np.dtype(
    [
        ("patterns", np.int64, (VIEWS, MOST_GROUPS)),
        ("serial", np.int64),  # how many nodes of its depth were generated up to this one
        ("route", np.uint32),  # the automaton's state, and the blank's cell
        ("estimates", np.int16, VIEWS),
        ("parent", np.uint8),  # its place in its batch
        ("moved", np.uint8),  # the tile whose move led here
        ("tiles", np.uint8, MOST_CELLS),
    ],
    align=True,
)
MOVE = np.dtype(
    [
        ("patterns", np.int64, VIEWS),  # of the moved tile's group alone
        ("route", np.uint32),
        ("estimates", np.int16, VIEWS),
        ("index", np.uint32),  # this field and the next three pass from one look-up to the next
        ("group", np.uint8),
        ("source", np.uint8),
        ("target", np.uint8),
        ("parent", np.uint8),
    ],
    align=True,
)
LEVEL = np.dtype(
    [("generated", np.int64), ("held", np.uint32), ("taken", np.uint16), ("first_parent", np.int16)], align=True
)


class Problem(NamedTuple):
    """What stays the same throughout a search."""

    heuristic: int
    by_tile: bool  # try the lowest tile first, rather than the blank's moves up, left, right, down
    routes: Array
    height: int
    width: int
    square: Array  # [cell]: its row and column
    home: Array  # [tile]: its row and column in the goal
    steps: Array  # [tile, cell]: its Manhattan distance from home
    image: Array  # [view, cell]: the cell as the databases see it
    group: Array  # [view, tile]


@lean_kernel
def advance(
    problem: Problem,
    tables: Database,
    nodes: Array,
    levels: Array,
    moves: Array,
    alive: Array,
    depth: int,
    ceiling: int,
    bound: int,
    quota: int,
) -> tuple[int, int, int]:
    """Search on from `depth`. Return why it stopped, at what depth, and the nodes generated since it first began.

    It has ARRIVED at a node of depth `ceiling`, has EXHAUSTED the tree, or has PAUSED after about `quota` nodes.
    At depth `bound`, only the goal is within the bound.
    """
    while True:
        level = levels[depth]
        if level.taken == level.held:
            if depth == 0:
                return EXHAUSTED, 0, _generated_up_to(nodes, levels, 0, 0)
            depth -= 1
            continue
        first = level.taken
        if depth == ceiling:
            level.taken += 1
            return ARRIVED, depth, _generated_up_to(nodes, levels, depth, first)
        if quota <= 0:
            return PAUSED, depth, _generated_up_to(nodes, levels, depth, first)

        level.taken = min(level.held, first + BATCH)
        parents, slack = nodes[depth, first : level.taken], bound - depth - 1
        count = generated = _list_moves(problem, parents, moves, alive)
        if problem.heuristic == PDB:
            for view in range(VIEWS):
                _look_up(problem, tables, view, parents, moves, alive, count)
                count = _keep_within(slack, view, moves, alive, count)
        else:
            _estimate(problem, parents, moves, count)
            count = _keep_within(slack, 0, moves, alive, count)
        depth += 1
        below = levels[depth]
        _make_moves(problem, parents, moves, alive, count, nodes[depth], below.generated)
        below.first_parent = first
        below.generated += generated
        below.held, below.taken = count, 0
        quota -= generated


@step
def _list_moves(problem: Problem, parents: Array, moves: Array, alive: Array) -> int:
    count = 0
    for parent in range(len(parents)):
        state = np.uint32(parents[parent].route >> CELL_BITS)
        for index in range(4):  # writing all four, and keeping only some, needs no branch
            move = moves[np.uint32(count + index)]
            move.parent, move.route = parent, problem.routes[state, STEPS + index]
        start, count = count, count + problem.routes[state, COUNT]
        if problem.by_tile:
            _sort_by_tile(parents[parent].tiles, moves, start, count)
    for index in range(count):
        alive[index] = index
    return count


@step
def _sort_by_tile(tiles: Array, moves: Array, start: int, end: int) -> None:
    for one in range(start, end):
        for other in range(one + 1, end):
            if tiles[moves[other].route & CELL_FIELD] < tiles[moves[one].route & CELL_FIELD]:
                moves[one].route, moves[other].route = moves[other].route, moves[one].route


@step
def _look_up(
    problem: Problem, tables: Database, view: int, parents: Array, moves: Array, alive: Array, count: int
) -> None:
    """Each look-up waits for the one before it, so each has a loop of its own."""
    for index in range(count):
        move = moves[alive[index]]
        parent = parents[move.parent]
        source, target = move.route & CELL_FIELD, parent.route & CELL_FIELD
        move.group = problem.group[view, parent.tiles[source]]
        move.patterns[view], move.estimates[view] = parent.patterns[view, move.group], parent.estimates[view]
        move.source, move.target = problem.image[view, source], problem.image[view, target]
    for index in range(count):
        move = moves[alive[index]]
        pattern = move.patterns[view] = slid(tables, move.patterns[view], move.source, move.target)
        move.index = zone_slot(tables, move.group, pattern, move.source)
    for index in range(count):
        move = moves[alive[index]]
        move.index = entry_at(tables, move.group, move.patterns[view], move.index)
    for index in range(count):
        move = moves[alive[index]]
        more = change(tables, move.patterns[view], move.index)
        move.patterns[view] += more << DISTANCE_SHIFT
        move.estimates[view] += more


@step
def _estimate(problem: Problem, parents: Array, moves: Array, count: int) -> None:
    for index in range(count):
        move = moves[index]
        parent = parents[move.parent]
        source, target = move.route & CELL_FIELD, parent.route & CELL_FIELD
        tile = parent.tiles[source]
        move.estimates[0] = parent.estimates[0] + problem.steps[tile, target] - problem.steps[tile, source]
        if problem.heuristic == LINEAR_CONFLICT:
            move.estimates[0] += 2 * _more_conflicts(problem, parent.tiles, source, target)


@step
def _keep_within(slack: int, view: int, moves: Array, alive: Array, count: int) -> int:
    kept = 0
    for index in range(count):
        move = alive[np.uint32(kept)] = alive[index]
        kept += moves[move].estimates[view] <= slack
    return kept


@step
def _make_moves(
    problem: Problem, parents: Array, moves: Array, alive: Array, count: int, children: Array, generated_before: int
) -> None:
    for index in range(count):
        move = moves[alive[index]]
        parent = parents[move.parent]
        source, target = move.route & CELL_FIELD, parent.route & CELL_FIELD
        children[index] = parent
        child = children[index]
        child.parent, child.route, child.serial = move.parent, move.route, generated_before + alive[index] + 1
        tile = child.moved = child.tiles[target] = parent.tiles[source]
        child.tiles[source] = 0
        for view in range(VIEWS):
            child.patterns[view, problem.group[view, tile]] = move.patterns[view]
            child.estimates[view] = move.estimates[view]


@step
def _generated_up_to(nodes: Array, levels: Array, depth: int, index: int) -> int:
    """The nodes that precede this one in depth-first order, and itself: at each depth, those up to its ancestor."""
    total = 0
    for deeper in range(depth + 1, len(levels)):
        total += levels[deeper].generated
    for above in range(depth, 0, -1):
        total += nodes[above, index].serial
        index = levels[above].first_parent + nodes[above, index].parent
    return total


@step
def _more_conflicts(problem: Problem, tiles: Array, source: int, target: int) -> int:
    """The change in the number of tiles that must step aside. Only a line that the tile belongs in can change."""
    tile = tiles[source]
    axis = 0 if problem.square[source, 0] != problem.square[target, 0] else 1
    line = problem.home[tile, axis]
    if line == problem.square[source, axis]:
        return _conflicts(problem, tiles, axis, source, 0) - _conflicts(problem, tiles, axis, source, tile)
    if line == problem.square[target, axis]:
        return _conflicts(problem, tiles, axis, target, tile) - _conflicts(problem, tiles, axis, target, 0)
    return 0


@step
def _conflicts(problem: Problem, tiles: Array, axis: int, changed: int, newcomer: int) -> int:
    """How many must step out of the row (axis 0) or column through `changed`, if `newcomer` stood on that cell."""
    line = problem.square[changed, axis]
    first, stride, length = (
        (line * problem.width, 1, problem.width) if axis == 0 else (line, problem.width, problem.height)
    )
    residents = tails = 0  # for each length, `tails` has a bit for the lowest place where a rising subsequence ends
    for index in range(length):
        cell = first + index * stride
        tile = newcomer if cell == changed else tiles[cell]
        if tile and problem.home[tile, axis] == line:
            place = 1 << problem.home[tile, 1 - axis]
            later = tails & -place
            tails ^= place | later & -later
            residents += 1
    return residents - bit_count(tails)
