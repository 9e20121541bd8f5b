"""A model taken apart into the rules and givens that can be switched off, and put together again from any of them.

Each trial is a model of its own, with just the constraints in question. Enforcement literals would do the same with
one model, but CP-SAT reasons weakly about an enforced constraint, and most trials need only a handful of them.
"""

import operator
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from cpuzzles.kit import InputError, Model, Square
from cpuzzles.kit.hints import Place
from cpuzzles.kit.linear import Linear
from cpuzzles.translation.primitives import Intervals, variable_of
from cpuzzles.translation.translator import real_proto

VARIABLE_FIELDS = {"vars", "literals", "enforcement_literal", "active_literals", "f_direct", "f_inverse"}
INTERVAL_FIELDS = {
    "no_overlap": ("intervals",),
    "cumulative": ("intervals",),
    "no_overlap_2d": ("x_intervals", "y_intervals"),
}


@dataclass(frozen=True, eq=False)
class ModelPremise:
    """A named rule, a given, or an earlier step or elimination, with the constraints that state it in the model."""

    name: str
    squares: tuple[Square, ...] = ()
    constraints: tuple[int, ...] = ()  # their indices in the model's proto
    values: tuple[tuple[Linear, int], ...] = ()  # the expressions that it fixes
    excluded: tuple[tuple[Linear, int], ...] = ()  # the values that it rules out
    places: tuple[Place, ...] = ()  # the cells of the answer that a step or elimination is about


class Rulebook:
    """The model's objective and hints play no part. Its assumptions count as givens."""

    def __init__(self, model: Model) -> None:
        if not model.has_answer:
            raise InputError("the model has no answer: call `answer_grid`, or set `model.answer` to its variables")
        if problem := model.validate():
            raise InputError(f"the model is invalid: {' '.join(problem.split())[:200]}")
        self.model, self.proto = model, real_proto(model)
        ends = [tuple(variable.domain) for variable in self.proto.variables]
        self.fixed = [domain[0] == domain[-1] for domain in ends]  # by a given, or from the start
        for given in reversed(model.givens):
            ends[given.variable] = given.old_domain
        self.domains: list[Intervals] = [tuple(zip(domain[::2], domain[1::2], strict=True)) for domain in ends]

        # An interval defines something that other constraints point to, so it is always there.
        self._kinds = [constraint.WhichOneof("constraint") for constraint in self.proto.constraints]
        intervals = [index for index, kind in enumerate(self._kinds) if kind == "interval"]
        self._interval_at = {index: place for place, index in enumerate(intervals)}
        self.premises = self._premises()
        taken = {index for premise in self.premises for index in premise.constraints}.union(intervals)
        self.unnamed = tuple(index for index in range(len(self._kinds)) if index not in taken)

        self.bare = Model()  # the variables, with no given and no rule
        for domain in ends:
            self.bare.proto.variables.add().domain.extend(domain)
        self.bare.proto.search_strategy.extend(list(model.proto.search_strategy))
        self.bare.settings, self.bare.listing_settings = model.settings, model.listing_settings
        self.bare.copy_answer(model)
        self._add(self.bare, intervals)
        self.background = self.bare.copy()
        self._add(self.background, self.unnamed)

    def trial(self, premises: Iterable[ModelPremise], base: Model | None = None) -> Model:
        """A model of these premises, on top of the constraints that have no name, or of another `base`."""
        trial = (base or self.background).copy()
        for premise in premises:
            self._add(trial, premise.constraints)
            for expression, value in premise.values:
                fix(trial, expression, value)
            for expression, value in premise.excluded:
                trial.add(trial.expression(expression) != value)
        return trial

    def whole(self) -> Model:
        """The trial of all premises. Connectivity is left to the `cpsat` engine's cuts, where the model allows that."""
        by_cuts = [constraint for constraint in self.model.graph_constraints if constraint.cuts]
        encodings = {index for constraint in by_cuts for index in constraint.constraints}
        trial = self.trial(
            replace(premise, constraints=tuple(i for i in premise.constraints if i not in encodings))
            if by_cuts
            else premise
            for premise in self.premises
        )
        trial.graph_constraints = [replace(constraint, constraints=range(0)) for constraint in by_cuts]
        return trial

    def variables_of(self, premise: ModelPremise) -> frozenset[int]:
        fixed = frozenset(x for expression, _ in premise.values + premise.excluded for x in expression.variables)
        return fixed.union(*(self.scopes[index] for index in premise.constraints))

    @cached_property
    def scopes(self) -> list[frozenset[int]]:
        """The variables of each constraint."""
        return [frozenset(map(variable_of, _references(constraint))) for constraint in self.proto.constraints]

    def _premises(self) -> list[ModelPremise]:
        """Whatever shares a name is one premise: to a reader, it is one rule."""
        parts: defaultdict[str, tuple[list[Square], list[int], list[tuple[Linear, int]]]]
        parts = defaultdict(lambda: ([], [], []))
        for rule in self.model.rules:
            parts[rule.name][0].extend(_square(place, rule.name) for place in rule.squares)
            parts[rule.name][1].extend(index for index in rule.constraints if index not in self._interval_at)
        for given in self.model.givens:
            parts[given.name][0].extend(given.squares)
            parts[given.name][2].append((Linear((given.variable,), (1,)), given.value))
        for literal in self.proto.assumptions:
            variable = variable_of(literal)
            name = self.proto.variables[variable].name or f"variable {variable}"
            fixes = parts[f"{name} is assumed {'true' if literal >= 0 else 'false'}"][2]
            fixes.append((Linear((variable,), (1,)), int(literal >= 0)))
        return [
            ModelPremise(str(name), tuple(dict.fromkeys(squares)), tuple(constraints), tuple(values))
            for name, (squares, constraints, values) in parts.items()
        ]

    def _add(self, trial: Model, indices: Iterable[int]) -> None:
        source, target = self.model.proto.constraints, trial.proto.constraints
        for index in indices:
            target.append(source[index])
            for field in INTERVAL_FIELDS.get(kind := self._kinds[index] or "", ()):
                intervals = getattr(getattr(target[len(target) - 1], kind), field)
                moved = [self._interval_at[interval] for interval in intervals]
                intervals.clear()
                intervals.extend(moved)


def fix(model: Model, expression: Linear, value: int) -> None:
    """Require a value; by narrowing a domain where that will do, since CP-SAT then has less to load."""
    if expression.coefficients == (1,):
        domain, wanted = model.proto.variables[expression.variables[0]].domain, value - expression.offset
        ends = list(domain)
        if any(low <= wanted <= high for low, high in zip(ends[::2], ends[1::2], strict=True)):
            domain.clear()
            domain.extend((wanted, wanted))
            return
    model.add(model.expression(expression) == value)


def _square(place: Any, rule: str) -> Square:
    try:
        row, column = map(operator.index, place)
    except (TypeError, ValueError):
        raise InputError(f"the rule {rule!r} needs a list of (row, column) squares, but it lists {place!r}") from None
    return row, column


def _references(message: Any) -> Iterator[int]:
    for field, value in message.ListFields():
        if field.name in VARIABLE_FIELDS:
            yield from value
        elif field.message_type:
            for part in [value] if hasattr(value, "ListFields") else value:
                yield from _references(part)
