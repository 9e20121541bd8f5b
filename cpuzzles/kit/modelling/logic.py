"""The second layer of `Model`: literals that stand for conditions."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from typing import Any, Self

from ortools.sat.python import cp_model

from cpuzzles.base.errors import InputError
from cpuzzles.kit.graphs import Graph
from cpuzzles.kit.instance import Instance
from cpuzzles.kit.linear import Linear
from cpuzzles.kit.modelling.core import CoreModel, Expression, as_linear, domain_of
from cpuzzles.kit.modelling.variables import Cells, EdgeVariables


class LogicModel(CoreModel):
    """Each new variable here is defined in both directions, so that it never multiplies a count."""

    def __init__(self, instance: Instance | None = None) -> None:
        super().__init__(instance)
        # For each expression made by `new_one_hot`, the index of the Boolean of each of its values.
        self.one_hot: dict[Linear, dict[int, int]] = {}
        self._equalities: dict[tuple[Linear, int], int] = {}

    def copy(self, instance: Instance | None = None) -> Self:
        twin = super().copy(instance)
        twin.one_hot, twin._equalities = self.one_hot.copy(), self._equalities.copy()
        return twin

    def new_one_hot(self, values: Iterable[int], name: str = "") -> Expression:
        """A number that is held as one Boolean for each of its values. `equals` gives those Booleans."""
        values, first = list(dict.fromkeys(values)), len(self._variables)
        literals = self.new_bool_vars(len(values))
        if name:
            for value, literal in zip(values, literals, strict=True):
                literal.with_name(f"{name}={value}")
        with self.definitions() if self._open_rule else nullcontext():
            self.add_exactly_one(literals)
        number = cp_model.LinearExpr.weighted_sum(literals, values)
        if (linear := as_linear(number)).variables:
            self.one_hot[linear] = {value: index for index, value in enumerate(values, first)}
        return number

    def choices(self, number: Expression) -> dict[int, cp_model.IntVar]:
        """The Boolean of each value of a one-hot number. It is quicker than asking `equals` for each."""
        proto = self.proto
        literals = self.one_hot.get(as_linear(number), {})
        return {value: cp_model.IntVar(proto, index) for value, index in literals.items()}

    def new_edge_vars(self, graph: Graph, *, high: int = 1) -> EdgeVariables:
        """A new variable from 0 to `high` for each edge of a graph."""
        proto = self.proto
        variables = [cp_model.IntVar(proto, index) for index in self.new_indices(len(graph.edges), 0, high)]
        return EdgeVariables(graph, variables, self.new_constant(0))

    def bounds(self, linear: Linear, domains: Mapping[int, Any] | None = None) -> tuple[int, int]:
        choices = self.one_hot.get(linear)
        return (min(choices), max(choices)) if choices else super().bounds(linear, domains)

    def add_one_of(self, expression: Expression, values: Iterable[int]) -> cp_model.Constraint:
        """Require the expression to take one of these values."""
        return self.add_linear_expression_in_domain(expression, domain_of(*values))

    def all_of(self, literals: Iterable[Expression]) -> cp_model.IntVar:
        """A new Boolean that is true exactly when all of these literals are."""
        conjunction, members = self.new_bool_var(), list(literals)
        self.add_bool_and(members).only_enforce_if(conjunction)
        self.add_bool_or(conjunction).only_enforce_if(members)
        return conjunction

    def any_of(self, literals: Iterable[Expression]) -> cp_model.IntVar:
        """A new Boolean that is true exactly when at least one of these literals is."""
        disjunction, members = self.new_bool_var(), [self.literal(literal) for literal in literals]
        self.add_bool_or(members).only_enforce_if(disjunction)
        self.add_bool_and([~member for member in members]).only_enforce_if(~disjunction)
        return disjunction

    def reify(self, comparison: Any) -> cp_model.IntVar:
        """A new Boolean that is true exactly when a comparison is, as in `model.reify(x < y)`."""
        if isinstance(comparison, bool):  # a comparison of two constants
            return self.new_constant(int(comparison))
        if not isinstance(comparison, cp_model.BoundedLinearExpression):
            raise InputError(f"`reify` takes a comparison, such as x < y, not {comparison!r}")
        holds = self.new_bool_var()
        expression = cp_model.LinearExpr.weighted_sum(comparison.vars, comparison.coeffs) + comparison.offset
        self.add_linear_expression_in_domain(expression, comparison.bounds).only_enforce_if(holds)
        self.add_linear_expression_in_domain(expression, comparison.bounds.complement()).only_enforce_if(~holds)
        return holds

    def equals(self, expression: Expression, value: int) -> Any:
        """The literal that is true exactly when the expression has this value. For a grid, the grid of those."""
        if isinstance(expression, Cells):
            return Cells(tuple([self._equals(cell, value) for cell in row]) for row in expression.linears)
        return self._equals(as_linear(expression), value)

    def _equals(self, linear: Linear, value: int) -> Any:
        if choices := self.one_hot.get(linear):
            return self.variable(choices[value]) if value in choices else self.new_constant(0)
        if (linear, value) not in self._equalities:
            with self.definitions():
                self._equalities[linear, value] = self.reify(self.expression(linear) == value).index
        return self.variable(self._equalities[linear, value])

    def literal(self, expression: Expression) -> Any:
        """The literal that is true unless the expression is 0. A literal is returned as it is."""
        if isinstance(expression, cp_model.IntVar) and not self.givens and expression.is_boolean:  # the usual case
            return expression
        if isinstance(expression, int):
            if expression < 0:
                raise InputError(f"{expression} is not a literal: for a grid with constants in it, write (~grid)[r, c]")
            return self.new_constant(int(expression != 0))
        if isinstance(expression, cp_model.NotBooleanVariable):
            return expression
        if isinstance(expression, cp_model.IntVar) and expression.is_boolean:
            before = self._domains_before_givens().get(expression.index, (0, 1))
            if before[0] >= 0 and before[-1] <= 1:
                return expression
        return ~self.equals(expression, 0)

    def count_leading(self, literals: Iterable[Expression]) -> Expression:
        """How many of these literals are true before the first that is false: what a clue sees along a line."""
        so_far: list[Expression] = []
        for literal in map(self.literal, literals):
            so_far.append(self.all_of([so_far[-1], literal]) if so_far else literal)
        return sum(so_far)
