"""Graphs: the squares of a board, its corners, its diagonals, or any nodes and edges."""

from collections.abc import Container, Iterable
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, Self

from cpuzzles.base.errors import InputError, plural
from cpuzzles.base.grids import square_name, squares

Node = Any  # a square, a corner, a whole number or a name; the nodes of one graph must be comparable
Edge = tuple[Node, Node]  # the smaller node first
Edges = tuple[Edge, ...]  # the solution of `answer_edges`
Point = tuple[float, float]  # down and across from the board's top left corner, in squares


class Graph:
    """Nodes, and undirected edges between them. Both are kept sorted, so nothing depends on the order given.

    A node that is a pair of whole numbers is the square (row, column), or with `on_corners`, that square's top left
    corner. `size` is the board's rows and columns; by default, the least that hold every node.
    """

    def __init__(
        self,
        edges: Iterable[Edge],
        nodes: Iterable[Node] = (),
        *,
        size: tuple[int, int] | None = None,
        on_corners: bool = False,
    ) -> None:
        try:
            self.edges: tuple[Edge, ...] = _sorted_set([(a, b) if a < b else (b, a) for a, b in edges])
            self.nodes: tuple[Node, ...] = _sorted_set(chain(nodes, *self.edges))
        except (TypeError, ValueError) as error:
            raise InputError(f"a graph's edges are pairs of nodes of one kind, such as squares ({error})") from None
        for a, b in self.edges:
            if a == b:
                raise InputError(f"an edge can't join {a!r} to itself")
        self.on_corners = on_corners
        if size is None and self.nodes and all(map(_is_square, self.nodes)):
            rows, columns = (max(numbers) + (not on_corners) for numbers in zip(*self.nodes, strict=True))
            size = rows, columns
        self.size = size

    @classmethod
    @lru_cache(maxsize=4)  # a graph never changes, and the boards of a batch are often of one size
    def of_squares(cls, height: int, width: int, *, corners: bool = False) -> Self:
        """A board's squares. Each is joined to those that share a side with it, or with `corners`, that touch it."""
        nodes = squares(height, width)
        onward = [(0, 1), (1, -1), (1, 0), (1, 1)] if corners else [(0, 1), (1, 0)]
        edges = [
            ((r, c), (r + dr, c + dc)) for r, c in nodes for dr, dc in onward if r + dr < height and 0 <= c + dc < width
        ]
        graph = cls((), size=(height, width))
        graph.nodes, graph.edges = tuple(nodes), tuple(edges)  # they are in order, and sorting would take twice as long
        return graph

    @classmethod
    def of_corners(cls, height: int, width: int) -> Self:
        """The corners of a board's squares, joined along the squares' sides."""
        return cls(cls.of_squares(height + 1, width + 1).edges, size=(height, width), on_corners=True)

    @classmethod
    def of_diagonals(cls, height: int, width: int) -> Self:
        """The corners of a board's squares, joined by both diagonals of each square."""
        falling = [((r, c), (r + 1, c + 1)) for r, c in squares(height, width)]
        rising = [((r, c + 1), (r + 1, c)) for r, c in squares(height, width)]
        return cls(falling + rising, size=(height, width), on_corners=True)

    @cached_property
    def _neighbours(self) -> dict[Node, list[Node]]:
        neighbours: dict[Node, list[Node]] = {node: [] for node in self.nodes}
        for a, b in self.edges:
            neighbours[a].append(b)
            neighbours[b].append(a)
        return neighbours

    @cached_property
    def numbered_edges(self) -> list[tuple[int, int]]:
        """Each edge as the indices of its two nodes in `nodes`."""
        index = {node: number for number, node in enumerate(self.nodes)}
        return [(index[a], index[b]) for a, b in self.edges]

    def __contains__(self, node: Node) -> bool:
        return node in self._neighbours

    def __repr__(self) -> str:
        return f"<Graph of {len(self.nodes)} nodes and {len(self.edges)} edges>"

    def neighbours(self, node: Node) -> list[Node]:
        """The nodes that an edge joins to this one, sorted."""
        try:
            return self._neighbours[node]
        except KeyError:
            raise InputError(f"{node!r} is not a node of the graph") from None

    def within(self, nodes: Iterable[Node]) -> Self:
        """The part of the graph on these nodes."""
        kept = {node for node in nodes if node in self}
        edges = [(a, b) for a in kept for b in self._neighbours[a] if a < b and b in kept]
        return type(self)(edges, kept, size=self.size, on_corners=self.on_corners)

    def without(self, nodes: Iterable[Node]) -> Self:
        """The graph without these nodes and their edges."""
        return self.within(set(self.nodes).difference(nodes))

    def with_edges(self, edges: Iterable[Edge]) -> Self:
        """The graph with further edges. Their nodes may be new, and may lie off the board, as (2, -1) does."""
        return type(self)([*self.edges, *edges], self.nodes, size=self.size, on_corners=self.on_corners)

    def distances(self, start: Node, limit: int | None = None) -> dict[Node, int]:
        """The nodes that can be reached from `start` along at most `limit` edges, each with the fewest it takes."""
        found, queue = {start: 0}, [start]
        for node in queue:
            if found[node] != limit:
                for other in self.neighbours(node):
                    if other not in found:
                        found[other] = found[node] + 1
                        queue.append(other)
        return found

    def components(self, cut: Container[Edge] = ()) -> list[list[Node]]:
        """The parts that hang together, without the `cut` edges. Each part starts with its first node."""
        parts: list[list[Node]] = []
        seen: set[Node] = set()
        for node in self.nodes:
            if node not in seen:
                seen.add(node)
                parts.append(part := [node])
                for a in part:
                    for b in self._neighbours[a]:
                        if b not in seen and ((a, b) if a < b else (b, a)) not in cut:
                            seen.add(b)
                            part.append(b)
        return parts

    def is_square(self, node: Node) -> bool:
        """Whether the node is one of the board's squares."""
        if self.size is None or self.on_corners:
            return False
        return bool(0 <= node[0] < self.size[0] and 0 <= node[1] < self.size[1])

    def position(self, node: Node) -> Point | None:
        """Where the node is drawn, if the graph lies on a board."""
        if self.size is None:
            return None
        return (node[0], node[1]) if self.on_corners else (node[0] + 0.5, node[1] + 0.5)

    def name(self, node: Node) -> str:
        """The node in words: `r3c5`, `the top left corner of r3c5`, `the outside`."""
        if self.size is None:
            return str(node)
        if not self.on_corners:
            return square_name(node) if self.is_square(node) else "the outside"
        is_bottom, is_right = node[0] == self.size[0], node[1] == self.size[1]
        square = square_name((node[0] - is_bottom, node[1] - is_right))
        return f"the {'bottom' if is_bottom else 'top'} {'right' if is_right else 'left'} corner of {square}"

    def counted(self, number: int) -> str:
        """So many nodes, in words: `5 squares`."""
        return plural(number, "node" if self.size is None else "corner" if self.on_corners else "square")

    def squares_at(self, *nodes: Node) -> tuple[tuple[int, int], ...]:
        """The squares that a picture marks for these nodes: themselves, or those that all these corners touch."""
        if self.size is None or not self.on_corners:
            return tuple(filter(self.is_square, nodes))
        around = [{(r - dr, c - dc) for dr in (0, 1) for dc in (0, 1)} for r, c in nodes]
        height, width = self.size
        return tuple(sorted((r, c) for r, c in set.intersection(*around) if 0 <= r < height and 0 <= c < width))


def _sorted_set(items: Iterable[Any]) -> tuple[Any, ...]:
    """The items often come in order, which a dictionary keeps and which makes sorting quick."""
    return tuple(sorted(dict.fromkeys(items)))


def _is_square(node: Node) -> bool:
    return isinstance(node, tuple) and len(node) == 2 and all(isinstance(number, int) for number in node)
