"""Expressions arranged by square or by edge."""

from collections.abc import Collection, Iterable, Iterator, Mapping, ValuesView
from functools import cached_property
from typing import Any, TypeVar

from ortools.sat.python import cp_model

from cpuzzles.base.grids import Square
from cpuzzles.kit.graphs import Edge, Graph, Node
from cpuzzles.kit.linear import Linear
from cpuzzles.kit.modelling.core import CoreModel, Expression, as_linear

Key = TypeVar("Key")


def negated(literal: Expression) -> Expression:
    """`~literal`, but right for the constants 0 and 1 too."""
    return 1 - literal if isinstance(literal, int) else ~literal


class Cells(tuple[Any, ...]):
    """Rows of expressions. Index it by row and then column, or by a square."""

    @cached_property
    def _rows(self) -> tuple[Any, ...]:
        """A plain tuple is several times quicker to index."""
        return tuple(iter(self))

    @cached_property
    def linears(self) -> list[list[Linear]]:
        """The rows as plain data. Taking a sum apart is slow, so it is done once."""
        return [[as_linear(cell) for cell in row] for row in self._rows]

    def __getitem__(self, key: Any) -> Any:
        try:
            return self._rows[key[0]][key[1]] if isinstance(key, tuple) else self._rows[key]
        except IndexError:
            size = f"{len(self)}x{max(map(len, self), default=0)}"
            raise IndexError(f"{key} is outside the {size} grid, whose rows and columns count from 0") from None
        except TypeError:
            raise TypeError(
                "a grid takes one square, as `grid[row, column]`: for several, use `grid.at(squares)`"
            ) from None

    def at(self, places: Iterable[Square]) -> list[Expression]:
        """The expressions on these squares."""
        rows = self._rows
        return [rows[row][column] for row, column in places]

    def __invert__(self) -> "Cells":
        """The grid of the opposite literals."""
        return Cells(tuple(map(negated, row)) for row in self)


class Booleans(Mapping[Key, cp_model.IntVar]):
    """A new Boolean for each key. A tiling needs only their indices, so OR-Tools' objects are made on demand."""

    def __init__(self, model: CoreModel, keys: Collection[Key]) -> None:
        self._proto, self._keys, self.indices = model.proto, keys, model.new_indices(len(keys), 0, 1)

    @cached_property
    def _by_key(self) -> dict[Key, cp_model.IntVar]:
        return {key: cp_model.IntVar(self._proto, index) for key, index in zip(self._keys, self.indices, strict=True)}

    def __getitem__(self, key: Key) -> cp_model.IntVar:
        return self._by_key[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def values(self) -> ValuesView[cp_model.IntVar]:
        return self._by_key.values()


class EdgeVariables(Mapping[Edge, Expression]):
    """An expression for each edge of a graph. Index it by two nodes, in either order.

    Two nodes that no edge joins have the constant `elsewhere`, so that a rule needs no special case for the board's
    frame: no line crosses it, and it is always a border.
    """

    def __init__(self, graph: Graph, expressions: Iterable[Expression], elsewhere: Expression) -> None:
        self.graph, self.elsewhere = graph, elsewhere
        self.by_edge: Mapping[Edge, Expression] = (
            expressions if isinstance(expressions, Booleans) else dict(zip(graph.edges, expressions, strict=True))
        )

    def __getitem__(self, edge: Edge) -> Expression:
        a, b = edge
        return self.by_edge.get((a, b) if a < b else (b, a), self.elsewhere)

    def __contains__(self, edge: Any) -> bool:
        return edge in self.by_edge or edge[::-1] in self.by_edge

    def __iter__(self) -> Iterator[Edge]:
        return iter(self.by_edge)

    def __len__(self) -> int:
        return len(self.by_edge)

    def values(self) -> ValuesView[Expression]:
        return self.by_edge.values()

    def at(self, node: Node) -> list[Expression]:
        """The expressions on the edges of this node."""
        by_edge = self.by_edge
        return [by_edge[(node, other) if node < other else (other, node)] for other in self.graph.neighbours(node)]

    def __invert__(self) -> "EdgeVariables":
        """The opposite literals: of borders, the edges within regions."""
        return EdgeVariables(self.graph, map(negated, self.values()), negated(self.elsewhere))
