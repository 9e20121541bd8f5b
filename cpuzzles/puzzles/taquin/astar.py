"""Taquin by A*: always expand the open position with the least f = moves made + estimate of the moves left."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from numbers import Real

from cpuzzles.kit import Bound, Budget, Counted, Done, Event, Found, InputError, Stopped, Task, Unsupported
from cpuzzles.kit.search import depth_first
from cpuzzles.puzzles.taquin import heuristics
from cpuzzles.puzzles.taquin.board import BLANK, Plan, Taquin, Tiles, adjacent_cells

Heuristic = Callable[[Taquin], float]
Costs = dict[Tiles, int]  # the fewest moves known to reach each position

BYTES_AROUND_A_POSITION = 190  # its entries in the table of costs, the closed set and the queue


class BucketQueue:
    """The open set: a stack of positions for each value of f. The newest is the deepest, so it goes first."""

    def __init__(self) -> None:
        self.buckets: dict[float, list[Tiles]] = {}

    def push(self, f: float, tiles: Tiles) -> None:
        self.buckets.setdefault(f, []).append(tiles)

    def pop(self) -> tuple[float, Tiles]:
        f = min(self.buckets)
        tiles = self.buckets[f].pop()
        if not self.buckets[f]:
            del self.buckets[f]
        return f, tiles


def moves(board: Taquin, tiles: Tiles) -> Iterator[tuple[Tiles, int, int]]:
    """Each position one move away, with the cells that the tile slides from and to."""
    blank = tiles.index(BLANK)
    for cell in adjacent_cells(board.height, board.width)[blank]:
        after = list(tiles)
        after[blank], after[cell] = after[cell], BLANK
        yield tuple(after), cell, blank


def explore(
    board: Taquin, heuristic: str | Heuristic, cost: Costs, budget: Budget, *, megabytes: float, every_plan: bool
) -> Iterator[float]:
    """Fill `cost` until the goal is reached, or for `every_plan`, until all that tie with it are. Yields each new f."""
    estimate, update = _estimator(board, heuristic)
    most_positions = megabytes * 1e6 / (sys.getsizeof(board.tiles) + BYTES_AROUND_A_POSITION)
    open_set, closed_set = BucketQueue(), set[Tiles]()
    cost[board.tiles] = 0
    open_set.push(estimate, board.tiles)
    highest_f, generated = -1.0, 0
    try:
        while open_set.buckets:
            f, tiles = open_set.pop()
            if tiles in closed_set:
                continue
            if board.goal in closed_set and f > cost[board.goal]:
                return
            if f > highest_f:
                highest_f = f
                yield f
            if tiles == board.goal and not every_plan:
                return
            if len(cost) > most_positions:
                raise Stopped("memory", f"the open and closed sets reached the memory cap of {megabytes:g} MB")
            budget.spend()
            closed_set.add(tiles)
            g = cost[tiles]
            for after, source, target in moves(board, tiles):
                generated += 1
                if after not in closed_set and g + 1 < cost.get(after, g + 2):
                    cost[after] = g + 1
                    open_set.push(g + 1 + update(f - g, tiles, after, source, target), after)
    finally:
        budget.stats |= {"expanded": budget.nodes, "generated": generated}


def predecessors(board: Taquin, tiles: Tiles, cost: Costs) -> Iterator[tuple[Tiles, int]]:
    """The neighbouring positions that are nearer the start, each with the tile that moves between the two."""
    for before, cell, _ in moves(board, tiles):
        if cost.get(before, cost[tiles]) < cost[tiles]:
            yield before, tiles[cell]


def one_plan(board: Taquin, cost: Costs) -> Plan:
    """Walk back from the goal."""
    tiles, plan = board.goal, []
    while tiles != board.tiles:
        tiles, tile = next(predecessors(board, tiles, cost))
        plan.append(tile)
    return tuple(reversed(plan))


def ways_to_goal(board: Taquin, cost: Costs) -> dict[Tiles, int]:
    """For each position on a shortest plan, how many shortest plans go on from it."""
    ways, layer = {board.goal: 1}, {board.goal: 1}
    while layer:
        earlier: dict[Tiles, int] = {}
        for tiles, number in layer.items():
            for before, _ in predecessors(board, tiles, cost):
                earlier[before] = earlier.get(before, 0) + number
        ways |= earlier
        layer = earlier
    return ways


def all_plans(board: Taquin, cost: Costs) -> Iterator[Plan]:
    """Every shortest plan, in lexicographic order."""
    on_a_plan = ways_to_goal(board, cost)

    def onward(state: tuple[Plan, Tiles]) -> Iterator[tuple[Plan, Tiles]]:
        plan, tiles = state
        steps = [((*plan, tiles[cell]), after) for after, cell, _ in moves(board, tiles)]
        yield from sorted(step for step in steps if step[1] in on_a_plan and cost[step[1]] == len(plan) + 1)

    start: tuple[Plan, Tiles] = ((), board.tiles)
    return (plan for plan, _ in depth_first(start, onward, is_goal=lambda state: state[1] == board.goal))


def run(board: Taquin, task: Task, budget: Budget, *, heuristic: str | Heuristic, memory: float) -> Iterator[Event]:
    trusted = isinstance(heuristic, str)  # a user's own function may overestimate, and then f proves nothing
    every_plan = task.kind != "solve" or task.lex
    if every_plan and not trusted:
        raise Unsupported("with a heuristic of your own, plans aren't known to be shortest, so only one is sought")
    cost: Costs = {}
    for f in explore(board, heuristic, cost, budget, megabytes=memory, every_plan=every_plan):
        if trusted:
            yield Bound(lower=f)
    if task.kind == "count":
        yield Counted(ways_to_goal(board, cost)[board.tiles])
    else:
        for plan in all_plans(board, cost) if every_plan else [one_plan(board, cost)]:
            yield Found(plan, objective=len(plan), optimal=trusted)
            if task.kind == "solve":
                break
            budget.check()
    yield Done()


# From the estimate before a move, the positions before and after, and the tile's two cells: the estimate after.
Update = Callable[[float, Tiles, Tiles, int, int], float]


def _estimator(board: Taquin, heuristic: str | Heuristic) -> tuple[float, Update]:
    """The estimate at the start, and how to update it. A move changes one tile, so only that tile is looked at."""
    width, home = board.width, heuristics.homes(board.goal, board.width)

    def manhattan(h: float, before: Tiles, after: Tiles, source: int, target: int) -> float:
        row, column = home[after[target]]
        was = abs(source // width - row) + abs(source % width - column)
        return h - was + abs(target // width - row) + abs(target % width - column)

    def linear_conflict(h: float, before: Tiles, after: Tiles, source: int, target: int) -> float:
        # The tile can only enter or leave the home line that lies across its path.
        row, column = home[after[target]]
        vertical = abs(source - target) == width
        conflicts, line = (heuristics.row_conflicts, row) if vertical else (heuristics.column_conflicts, column)
        change = conflicts(after, line, width, home) - conflicts(before, line, width, home)
        return manhattan(h, before, after, source, target) + 2 * change

    def misplaced(h: float, before: Tiles, after: Tiles, source: int, target: int) -> float:
        return h + (board.goal[source] == after[target]) - (board.goal[target] == after[target])

    def own(tiles: Tiles) -> float:
        assert callable(heuristic)
        value = heuristic(replace(board, tiles=tiles))
        if not isinstance(value, Real) or value != value:
            raise InputError(f"a heuristic must return a number, not {value!r}")
        return float(value)

    if callable(heuristic):
        return own(board.tiles), lambda h, before, after, source, target: own(after)
    built_in: dict[str, tuple[Heuristic, Update]] = {
        "manhattan": (heuristics.manhattan, manhattan),
        "linear-conflict": (heuristics.linear_conflict, linear_conflict),
        "misplaced": (heuristics.misplaced, misplaced),
        "zero": (heuristics.zero, lambda h, before, after, source, target: 0),
    }
    whole, update = built_in[heuristic]
    return whole(board), update
