"""The third layer of `Model`: its answer, its givens, and the way from a solver's values to a solution."""

from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from ortools.sat.python import cp_model

from cpuzzles.base.errors import InputError
from cpuzzles.base.grids import Solution, Square, flatten, in_rows, square_name, squares
from cpuzzles.kit.graphs import Graph
from cpuzzles.kit.instance import Instance
from cpuzzles.kit.layout import EdgesPart, GridPart, Layout, ListPart, Part, RegionsPart
from cpuzzles.kit.linear import Linear
from cpuzzles.kit.modelling.core import Expression, Given, as_linear, as_list, linear_of_variable, mind_the_clock
from cpuzzles.kit.modelling.logic import LogicModel
from cpuzzles.kit.modelling.variables import Booleans, Cells, EdgeVariables

NO_LAYOUT = Layout(ListPart(0))


class AnswerModel(LogicModel):
    """Solutions are told apart, counted and shown by `answer` alone."""

    def __init__(self, instance: Instance | None = None) -> None:
        super().__init__(instance)
        self.has_answer = False
        self.layout = NO_LAYOUT
        self._cells: tuple[Linear, ...] = ()
        self._answer: Any = None
        self._cell_of: dict[int, int] = {}  # by variable; filled when a given first needs it

    @property
    def cells(self) -> tuple[Linear, ...]:
        """The answer as one list of plain data, in the order of `layout.places`."""
        return self._cells

    @property
    def width(self) -> int | None:
        """The length of the answer's rows, or None unless it is one grid."""
        return self.layout.width

    def set_cells(self, cells: Iterable[Linear], width: int | None = None) -> None:
        """Make the answer a list of this plain data, or rows of it."""
        cells = tuple(cells)
        self._set(cells, Layout(ListPart(len(cells)) if width is None else GridPart(len(cells) // width, width)))

    def copy_answer(self, other: "AnswerModel") -> None:
        """Take over the answer of a model that has the same variables."""
        self._cells, self.layout, self.has_answer, self._answer = other._cells, other.layout, other.has_answer, None
        self._cell_of, self.one_hot = other._cell_of, other.one_hot.copy()

    def copy(self, instance: Instance | None = None) -> Self:
        twin = super().copy(instance)
        twin.copy_answer(self)
        return twin

    @property
    def answer(self) -> Any:
        """The expressions whose values are the solution: a list, rows, edges, or a tuple of several such parts."""
        if self._answer is None:
            runs = self.layout.split([self.expression(cell) for cell in self.cells])
            parts = [self._arranged(part, run) for part, run in zip(self.layout.parts, runs, strict=True)]
            self._answer = parts[0] if len(parts) == 1 else tuple(parts)
        return self._answer

    @answer.setter
    def answer(self, expressions: Iterable[Any]) -> None:
        if isinstance(expressions, EdgeVariables):
            self._set(tuple(map(as_linear, expressions.values())), Layout(EdgesPart(expressions.graph)))
            return
        items, width = list(expressions), None
        if items and isinstance(items[0], Iterable):
            rows = [list(row) for row in items]
            if not rows[0] or any(len(row) != len(rows[0]) for row in rows):
                raise InputError("the rows of a model's answer must all have the same length, of 1 or more")
            items, width = flatten(rows), len(rows[0])
        self.set_cells(map(as_linear, items), width)

    def answer_grid(
        self,
        height: int,
        width: int,
        *,
        low: int = 0,
        high: int = 1,
        only: Iterable[Square] | None = None,
        one_hot: bool = False,
    ) -> Cells:
        """Make the answer a grid of new variables. With `only`, the other squares are the constant 0.

        With `one_hot`, each square has a Boolean for each value, in place of one integer.
        """
        if height < 1 or width < 1:
            raise InputError("the rows of a model's answer must all have the same length, of 1 or more")
        board, proto = squares(height, width), self.proto
        wanted = board if only is None else list(only)
        variables: dict[Square, Expression] = {}
        if one_hot:
            variables = {square: self.new_one_hot(range(low, high + 1)) for square in wanted}
        else:
            for square, index in zip(wanted, self.new_indices(len(wanted), low, high), strict=True):
                if not index % 256:
                    mind_the_clock()
                variables[square] = cp_model.IntVar(proto, index).with_name(square_name(square))
        grid = Cells(in_rows([variables.get(square, 0) for square in board], width))
        self._add_part(GridPart(height, width), flatten(grid.linears), grid)
        return grid

    def answer_edges(self, graph: Graph, *, high: int = 1) -> EdgeVariables:
        """Make the answer a choice among a graph's edges. Each is used from 0 to `high` times."""
        edges = self.new_edge_vars(graph, high=high)
        self._add_part(EdgesPart(graph), map(as_linear, edges.values()), edges)
        return edges

    def answer_regions(self, graph: Graph) -> EdgeVariables:
        """Make the answer a graph's regions, held as a Boolean for each edge that is true if a border cuts it.

        Pass these borders to `add_partition` or `add_tiling`, which keep a border from ending inside a region.
        """
        borders = EdgeVariables(graph, booleans := Booleans(self, graph.edges), self.new_constant(1))
        self._add_part(RegionsPart(graph), map(linear_of_variable, booleans.indices), borders)
        return borders

    def given(self, expression: Expression, value: int, name: str | None = None) -> None:
        """Fix a value, as a clue that an explanation can name and switch off. It never widens a domain."""
        if isinstance(value, str):
            raise InputError(f"a given is a whole number, not the text {value!r}: a grid's `numbers` are converted")
        variable, wanted, cell = self._narrowing(expression, value)
        place = None if cell is None else self.layout.places[cell]
        where = place.squares if place else ()
        name = name or (place.says(value) if place and place.kind != "item" else f"{expression} is {value}")
        if variable is not None and not self._open_rule:
            old = tuple(as_list(self._variables[variable].domain))
            if wanted in old or bisect(old, wanted) % 2:  # it is at an interval's end, or between the two
                self.narrow(Given(name, variable, wanted, old, where))
                return
        with self.rule(name, where):
            self.add(expression == value)

    def decode(self, values: Sequence[int] | Mapping[int, int]) -> Solution:
        """The solution, from each variable's value: `model.decode(solver.response_proto.solution)`."""
        return self.shaped(tuple([cell.value(values) for cell in self.cells]))

    def shaped(self, cells: tuple[int, ...]) -> Solution:
        """A solution, from the values of `cells`."""
        return self.layout.solution(cells)

    def flat(self, solution: Solution) -> tuple[int, ...]:
        """The values of `cells`, from a solution."""
        return self.layout.values(solution)

    def _narrowing(self, expression: Expression, value: int) -> tuple[int | None, int, int | None]:
        """The variable that gives the expression this value, if one does; its own value; and the answer's cell."""
        if isinstance(expression, cp_model.IntVar):
            return expression.index, value, self._cell_with(expression.index)
        linear = as_linear(expression)
        if value in (choices := self.one_hot.get(linear, {})):
            return choices[value], 1, self._cell_with(linear.variables[0])
        return None, value, self.cells.index(linear) if linear.variables and linear in self.cells else None

    def _cell_with(self, variable: int) -> int | None:
        if not self._cell_of:
            self._cell_of.update({each: index for index, cell in enumerate(self._cells) for each in cell.variables})
        return self._cell_of.get(variable)

    def _add_part(self, part: Part, cells: Iterable[Linear], arranged: Cells | EdgeVariables) -> None:
        """Edges, regions and a grid add up to one answer. A second part of the same kind replaces the first."""
        runs = zip(self.layout.parts, self.layout.split(self.cells), strict=True)
        kept = [(other, run) for other, run in runs if not isinstance(other, type(part) | ListPart)]
        self._set((*flatten(run for _, run in kept), *cells), Layout(*(other for other, _ in kept), part))
        if not kept:
            self._answer = arranged  # saves making each variable's Python object a second time

    def _set(self, cells: tuple[Linear, ...], layout: Layout) -> None:
        self._cells, self.layout, self.has_answer = cells, layout, True
        self._answer, self._cell_of = None, {}

    def _arranged(self, part: Part, expressions: list[Expression]) -> Any:
        if isinstance(part, ListPart):
            return tuple(expressions)
        if isinstance(part, GridPart):
            return Cells(in_rows(expressions, part.width))
        return EdgeVariables(part.graph, expressions, self.new_constant(int(isinstance(part, RegionsPart))))
