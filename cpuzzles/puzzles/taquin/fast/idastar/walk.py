"""A depth-first walk over a board's moves, as Python sees it: set up, advanced a slice at a time, and split."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from cpuzzles.base.grids import squares
from cpuzzles.puzzles.taquin.board import BLANK, Plan, Taquin
from cpuzzles.puzzles.taquin.fast.idastar import depth_first
from cpuzzles.puzzles.taquin.fast.idastar.database import DISTANCE_SHIFT, Database, pattern_of
from cpuzzles.puzzles.taquin.fast.idastar.depth_first import (
    ARRIVED,
    EXHAUSTED,
    LEVEL,
    MOVE,
    NODE,
    WIDTH,
    Problem,
    advance,
)
from cpuzzles.puzzles.taquin.fast.idastar.numbering import Array
from cpuzzles.puzzles.taquin.fast.idastar.partitions import Group, orient
from cpuzzles.puzzles.taquin.fast.idastar.routes import CELL_BITS
from cpuzzles.puzzles.taquin.heuristics import homes, linear_conflict, manhattan

HEURISTICS = {
    "manhattan": depth_first.MANHATTAN,
    "linear-conflict": depth_first.LINEAR_CONFLICT,
    "pdb": depth_first.PDB,
}
SLICE_NODES = 500_000  # some milliseconds: the clock and Ctrl-C are noticed between slices


class Slice(NamedTuple):
    """The nodes generated since the last slice, and the subtree that this one arrived at, if any."""

    nodes: int
    arrival: "Tree | None"


@dataclass(frozen=True)
class Tree:
    """Everything that can follow the moves in `plan`."""

    problem: Problem
    tables: Database
    root: Array  # one NODE
    plan: Plan = ()

    @property
    def estimate(self) -> int:
        """A lower bound on the moves from the root to the goal."""
        return int(self.root["estimates"].max())

    def walk(self, bound: int, depth: int) -> Iterator[Slice]:
        """Arrive at each node of this depth that might lie on a plan of `bound` moves. Both count from the board."""
        bound, ceiling = bound - len(self.plan), depth - len(self.plan)
        nodes, levels = np.empty((ceiling + 1, WIDTH), NODE), np.zeros(ceiling + 1, LEVEL)
        nodes[0, :1], levels["held"][0] = self.root, 1
        state = self.problem, self.tables, nodes, levels, np.zeros(WIDTH, MOVE), np.empty(WIDTH, np.uint16)
        outcome, reached, reported = depth_first.PAUSED, 0, 0
        while outcome != EXHAUSTED:
            outcome, reached, generated = advance(*state, reached, ceiling, bound, SLICE_NODES)
            arrival = self._arrival(nodes, levels) if outcome == ARRIVED else None
            yield Slice(generated - reported, arrival)
            reported = generated

    def _arrival(self, nodes: Array, levels: Array) -> "Tree":
        index, first_parent = int(levels["taken"][-1]) - 1, levels["first_parent"].tolist()
        root = nodes[-1, index : index + 1].copy()
        moved, parent, backwards = nodes["moved"], nodes["parent"], []
        for depth in range(len(nodes) - 1, 0, -1):
            backwards.append(moved.item(depth, index))
            index = first_parent[depth] + parent.item(depth, index)
        return replace(self, root=root, plan=(*self.plan, *reversed(backwards)))


def tree_of(
    board: Taquin, heuristic: str, tables: Database, groups: tuple[Group, ...], routes: Array, *, by_tile: bool
) -> Tree:
    """The tree of a solvable board. Only `pdb` uses the tables, which must be those of these groups."""
    layout, views = orient(board)
    cell_of = {tile: cell for cell, tile in enumerate(board.tiles)}
    root = np.zeros(1, NODE)
    root["tiles"][0, : len(board.tiles)] = board.tiles
    root["route"] = cell_of[BLANK] << CELL_BITS | cell_of[BLANK]
    group_of = np.zeros((len(views), len(board.tiles)), np.uint8)
    if heuristic == "pdb":
        for side, view in enumerate(views):
            tile_from_home = dict(zip(view, board.goal, strict=True))
            for index, group in enumerate(groups):
                group_of[side, [tile_from_home[home] for home in group]] = index
                cells = {home: view[cell_of[tile_from_home[home]]] for home in group}
                root["patterns"][0, side, index] = pattern_of(tables, layout, index, cells, view[cell_of[BLANK]])
        root["estimates"] = (root["patterns"] >> DISTANCE_SHIFT).sum(axis=2)
    else:
        root["estimates"] = manhattan(board) if heuristic == "manhattan" else linear_conflict(board)

    square = np.array(squares(board.height, board.width), np.int8)
    home = np.array(homes(board.goal, board.width), np.int8)
    steps = abs(home[:, None] - square).sum(axis=2, dtype=np.int8)
    image = np.array(views, np.uint8)
    shape = board.height, board.width
    return Tree(
        Problem(HEURISTICS[heuristic], by_tile, routes, *shape, square, home, steps, image, group_of), tables, root
    )
