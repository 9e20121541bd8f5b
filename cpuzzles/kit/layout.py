"""The layout of an answer: what each of its values stands for, and how the values make a solution.

A model holds its answer as one flat list of expressions. The layout gives each of them a `Place`, with a name and a
position on the board, so that explaining and drawing need no code in the puzzle.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from operator import not_
from typing import Any, Literal, NamedTuple

from cpuzzles.base.components import components
from cpuzzles.base.errors import InputError
from cpuzzles.base.grids import Solution, Square, flatten, in_rows, square_name, squares
from cpuzzles.kit.graphs import Edge, Graph, Node, Point

Values = tuple[int, ...]


class Place(NamedTuple):
    """What one value of an answer stands for."""

    kind: Literal["item", "square", "edge", "border"]
    key: tuple[Any, ...]  # (index,) in a list, (row, column) in a grid, or an edge's two nodes
    name: str
    squares: tuple[Square, ...] = ()  # the squares that it lies on, or between
    ends: tuple[Point, Point] | None = None  # the line that shows an edge or a border, if it lies on a board

    def says(self, value: int, meanings: Mapping[int, str] | None = None) -> str:
        """This value here, in words. A puzzle's `meanings` are for its squares or items."""
        if self.kind == "edge":
            return f"{self.name} is {_TIMES_USED.get(value) or f'used {value} times'}"
        if self.kind == "border":
            return f"{self.name} is {'a border' if value else 'no border'}"
        return f"{self.name} {(meanings or {}).get(value) or f'is {value}'}"


_TIMES_USED = {0: "not used", 1: "used", 2: "used twice"}


@dataclass(frozen=True)
class ListPart:
    """A list of numbers."""

    length: int

    def places(self) -> list[Place]:
        return [Place("item", (index,), f"answer[{index}]") for index in range(self.length)]

    def solution(self, values: Values) -> Solution:
        return values

    def values(self, solution: Solution) -> Values:
        return solution


@dataclass(frozen=True)
class GridPart:
    """Rows of numbers."""

    height: int
    width: int

    @property
    def length(self) -> int:
        return self.height * self.width

    def places(self) -> list[Place]:
        return [Place("square", square, square_name(square), (square,)) for square in squares(self.height, self.width)]

    def solution(self, values: Values) -> Solution:
        return in_rows(values, self.width)

    def values(self, solution: Solution) -> Values:
        return tuple(flatten(solution))


@dataclass(frozen=True)
class EdgesPart:
    """How often each edge of a graph is used. The solution lists the used edges, each as often as it is used."""

    graph: Graph

    @property
    def length(self) -> int:
        return len(self.graph.edges)

    def places(self) -> list[Place]:
        graph, places = self.graph, []
        for a, b in graph.edges:
            start, end = graph.position(a), graph.position(b)
            ends = (start, end) if start and end else None
            places.append(Place("edge", (a, b), self._name(a, b), graph.squares_at(a, b), ends))
        return places

    def solution(self, values: Values) -> Solution | None:
        if min(values, default=0) < 0:
            return None
        return tuple([edge for edge, times in zip(self.graph.edges, values, strict=True) for _ in range(times)])

    def values(self, solution: Solution) -> Values:
        used = Counter((a, b) if a < b else (b, a) for a, b in solution)
        return tuple([used[edge] for edge in self.graph.edges])

    def _name(self, a: Node, b: Node) -> str:
        graph = self.graph
        if not (graph.on_corners and (beside := graph.squares_at(a, b))):
            a, b = (b, a) if graph.is_square(b) and not graph.is_square(a) else (a, b)
            return f"the edge from {graph.name(a)} to {graph.name(b)}"
        square = beside[-1]
        if a[0] == b[0]:
            side = "top side" if square == a else "bottom side"
        elif a[1] == b[1]:
            side = "left side" if square == a else "right side"
        else:
            side = "falling diagonal" if square == a else "rising diagonal"
        return f"the {side} of {square_name(square)}"


@dataclass(frozen=True)
class RegionsPart:
    """For each edge of a graph, 1 if a border cuts it. The solution gives each node its region's number, from 1.

    Regions are numbered in the order of their first nodes, so a partition has one solution and no other. On a board
    the numbers are in rows, with 0 for a square that is not in the graph.
    """

    graph: Graph

    @property
    def length(self) -> int:
        return len(self.graph.edges)

    def places(self) -> list[Place]:
        graph, places = self.graph, []
        for a, b in graph.edges:
            name = f"the {'side' if self._side(a, b) else 'edge'} between {graph.name(a)} and {graph.name(b)}"
            places.append(Place("border", (a, b), name, graph.squares_at(a, b), self._side(a, b)))
        return places

    def solution(self, values: Values) -> Solution | None:
        graph = self.graph
        firsts = components(len(graph.nodes), compress(graph.numbered_edges, map(not_, values)))
        if tuple([firsts[a] != firsts[b] for a, b in graph.numbered_edges]) != values:  # a border ends inside a region
            return None
        number = {first: count for count, first in enumerate(dict.fromkeys(firsts), start=1)}
        labels = tuple([number[first] for first in firsts])
        if size := self.board:
            label = dict(zip(graph.nodes, labels, strict=True))
            return in_rows([label.get(square, 0) for square in squares(*size)], size[1])
        return labels

    def values(self, solution: Solution) -> Values:
        if self.board:
            return self._borders({(r, c): solution[r][c] for r, c in self.graph.nodes})
        return self._borders(dict(zip(self.graph.nodes, solution, strict=True)))

    @cached_property
    def board(self) -> tuple[int, int] | None:
        """The rows and columns of the solution, if every node is a square."""
        size = self.graph.size
        return size if size and all(size) and all(map(self.graph.is_square, self.graph.nodes)) else None

    def _borders(self, label: Mapping[Node, int]) -> Values:
        return tuple([int(label[a] != label[b]) for a, b in self.graph.edges])

    def _side(self, a: Node, b: Node) -> Edge | None:
        """The side that two squares share, by its corners."""
        if not self.board or (b[0] - a[0], b[1] - a[1]) not in ((0, 1), (1, 0)):
            return None
        return b, (a[0] + 1, a[1] + 1)


Part = ListPart | GridPart | EdgesPart | RegionsPart


class LaidOut(tuple[Any, ...]):
    """A solution with edges or regions. It is a plain tuple to its users, but knows how it should be shown."""

    layout: "Layout"

    @classmethod
    def of(cls, items: Sequence[Any], layout: "Layout") -> "LaidOut":
        solution = cls(items)
        solution.layout = layout
        return solution


class Layout:
    """The parts of an answer, in order. With one part, the solution is that part's; with more, a tuple of theirs."""

    def __init__(self, *parts: Part) -> None:
        self.parts = parts
        # Whether a solution is just the answer's values, in one list or in rows.
        self.is_numbers = len(parts) == 1 and isinstance(parts[0], ListPart | GridPart)
        # The length of the rows, if the whole answer is one grid of numbers.
        self.width = parts[0].width if len(parts) == 1 and isinstance(parts[0], GridPart) else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, self.parts  # without the places, which are many

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """One for each value of the answer."""
        return tuple(place for part in self.parts for place in part.places())

    def fits(self, values: Values) -> bool:
        """Whether these values stand for a solution at all: no edge is used -1 times, no border has a loose end."""
        return None not in self._solutions(values)

    def solution(self, values: Values) -> Solution:
        solutions = self._solutions(values)
        if None in solutions:
            raise InputError("the model lets a border end inside a region: call `add_partition` or `add_tiling`")
        whole: Any = solutions[0] if len(solutions) == 1 else solutions
        return whole if self.is_numbers else LaidOut.of(whole, self)

    def values(self, solution: Solution) -> Values:
        """The values that make this solution."""
        if len(self.parts) == 1:
            return self.parts[0].values(solution)
        return tuple(value for part, own in zip(self.parts, solution, strict=True) for value in part.values(own))

    def split(self, items: Sequence[Any]) -> list[Any]:
        """One item for each place, cut into a run for each part."""
        runs, start = [], 0
        for part in self.parts:
            runs.append(items[start : start + part.length])
            start += part.length
        return runs

    def _solutions(self, values: Values) -> list[Solution | None]:
        if len(self.parts) == 1:
            return [self.parts[0].solution(values)]
        return [part.solution(run) for part, run in zip(self.parts, self.split(values), strict=True)]
