"""Covering a board without overlap: with regions of given shapes, with any regions, or with placed shapes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cpuzzles.base.errors import InputError
from cpuzzles.base.grids import square_name, squares
from cpuzzles.kit.graphs import Node
from cpuzzles.kit.modelling.core import mind_the_clock
from cpuzzles.kit.modelling.logic import LogicModel
from cpuzzles.kit.modelling.variables import Booleans, Cells, EdgeVariables
from cpuzzles.kit.shapes import Shape

Literal = Any


def add_tiling(
    model: LogicModel,
    borders: EdgeVariables,
    shapes: Iterable[Iterable[Node]],
    rule: str = "each region has one of the allowed shapes",
) -> Mapping[Shape, Literal]:
    """Require each region to be one of these placed shapes. Returns whether each of them is used."""
    graph, used = borders.graph, _new_choices(model, shapes)
    model.placements += used.indices
    covering: dict[Node, set[int]] = {node: set() for node in graph.nodes}
    try:
        for shape, index in zip(used, used.indices, strict=True):
            for node in shape:
                covering[node].add(index)
    except KeyError as error:
        raise InputError(f"a shape covers {error.args[0]!r}, which is not a node of the graph") from None
    over = list(covering.values())  # by a node's number, which is quicker to look up
    rules = ((f"{graph.name(node)} lies in one region", graph.squares_at(node)) for node in graph.nodes)
    model.add_many("exactly_one", map(sorted, over), rules)
    with model.rule(rule):  # an edge is a border, or else one shape covers both of its ends
        edges = zip(graph.numbered_edges, _indices(model, borders), strict=True)
        model.add_many("exactly_one", ([border, *sorted(over[a] & over[b])] for (a, b), border in edges))
    return used


def add_regions(
    model: LogicModel, borders: EdgeVariables, regions: Iterable[Mapping[Node, Literal]], word: str = "region"
) -> None:
    """Require each node to lie in one of these regions, with borders just where two differ.

    A region is a literal for each node that it may hold.
    """
    graph = borders.graph
    holding: dict[Node, list[Mapping[Node, Literal]]] = {node: [] for node in graph.nodes}
    for region in regions:
        for node in region:
            holding[node].append(region)
    for node, options in holding.items():
        with model.rule(f"{graph.name(node)} lies in one {word}", graph.squares_at(node)):
            model.add_exactly_one(region[node] for region in options)
    with model.definitions():
        for a, b in graph.edges:
            border = model.literal(borders[a, b])
            for region in holding[a]:
                if b in region:
                    model.add_bool_or(~region[a], ~region[b], ~border)
                    model.add_bool_or(~region[a], region[b], border)
                    model.add_bool_or(region[a], ~region[b], border)
                else:
                    model.add_bool_or(~region[a], border)


def add_shapes(model: LogicModel, covered: Cells, shapes: Iterable[Iterable[Node]]) -> Mapping[Shape, Literal]:
    """Require the true squares to be made of these placed shapes, with no overlap. Returns whether each is used."""
    used = _new_choices(model, shapes)
    covering: dict[Node, list[Literal]] = {square: [] for square in squares(len(covered), len(covered[0]))}
    for shape, literal in used.items():
        for square in shape:
            if square not in covering:
                raise InputError(f"a shape covers {square_name(square)}, which is off the board")
            covering[square].append(literal)
    for square, literals in covering.items():
        model.add_exactly_one([~model.literal(covered[square]), *literals])
    return used


def _indices(model: LogicModel, borders: EdgeVariables) -> Sequence[int]:
    if isinstance(borders.by_edge, Booleans):
        return borders.by_edge.indices
    return [model.literal(border).index for border in borders.values()]


def _new_choices(model: LogicModel, shapes: Iterable[Iterable[Node]]) -> Booleans[Shape]:
    """A new Boolean for each distinct shape."""
    distinct: dict[Shape, None] = {}
    for shape in shapes:
        mind_the_clock()  # there may be no end of them
        distinct[frozenset(shape)] = None
    return Booleans(model, distinct)
