"""Rules that are marked as breaking symmetry, or as a bound. They may lose valid answers, but only harmless ones."""

from functools import cache, cached_property
from typing import NamedTuple

from cpuzzles.base.objectives import differ, exactly
from cpuzzles.engines import cpsat
from cpuzzles.engines.objective import is_maximised, with_objective_at
from cpuzzles.explanation.oracle import Values, satisfy
from cpuzzles.explanation.rulebook import ModelPremise, Rulebook
from cpuzzles.kit import Budget, Found, Instance, Model, Task
from cpuzzles.verification import sampling
from cpuzzles.verification.candidates import values_of


class Best(NamedTuple):
    values: Values
    objective: float


def best_of(trial: Model, budget: Budget) -> Best | None:
    """A best solution of a model that has an objective; None if it has no solution."""
    trial.set_cells(trial.cells)
    events = cpsat.run(trial, Task(), budget, threads=1, tuned=True, parameters={})
    found = [Best(event.solution, event.objective or 0) for event in events if isinstance(event, Found)]
    return found[-1] if found else None


class MarkedRules:
    def __init__(self, book: Rulebook, instance: Instance, budget: Budget) -> None:
        self.book, self.instance, self.budget = book, instance, budget
        kind_of = {rule.name: rule.kind for rule in book.model.rules}
        self.symmetries, self.bounds, self.others = (
            [premise for premise in book.premises if kind_of.get(premise.name) == kind]
            for kind in ("symmetry", "bound", None)
        )
        self.has_objective = book.model.has_objective()
        self._has_solution_worth = cache(self._find_solution_worth)

    def best_without_them(self) -> Values | None:
        """The answer that a wrong rule of these kinds would be most harmful in losing."""
        if not (self.has_objective and (self.symmetries or self.bounds)):
            return None
        best = best_of(self._optimising(self.others), self.budget)
        return best and best.values

    def are_the_cause(self, values: Values, is_within_domains: bool) -> bool:
        """Whether the model rejects this valid answer only for them. With a bound, the domains count as bounds too."""
        if not is_within_domains:
            return bool(self.bounds and self.has_objective and self.instance.puzzle.cost)
        return bool(self.symmetries or self.bounds) and sampling.accepts(self.book, self.others, values, self.budget)

    def objection(self, values: Values, is_within_domains: bool) -> str | None:
        """Why they may not leave this answer out; None if they may."""
        if is_within_domains and not sampling.accepts(self.book, self.others + self.symmetries, values, self.budget):
            return self._against_symmetry(values)
        if not self.has_objective:
            return None if self._is_solvable else "and the model is left with no solution"
        if self._best is None:
            return "and the model is left with no solution"
        worth, best = self._worth(values), self._best.objective
        if differ(worth, best) and (worth < best) == is_maximised(self.book.model):
            return None
        return f"and a bound may lose only worse answers: this is {exactly(worth)}, the model's best {exactly(best)}"

    def _against_symmetry(self, values: Values) -> str | None:
        model, images = self.book.model, self.instance.puzzle.symmetries
        if images:
            kept = self.others + self.symmetries
            for image in images(model.shaped(values)):
                if (other := values_of(model, image)) and sampling.accepts(self.book, kept, other, self.budget):
                    return None
            return "and the model keeps none of its images under the puzzle's `symmetries`"
        if not self.has_objective:
            return None if self._is_solvable else "and the model is left with no solution"
        worth = self._worth(values)
        if self._has_solution_worth(worth):
            return None
        return f"and the model keeps no mirror image of it: none of its solutions has the objective {exactly(worth)}"

    def _worth(self, values: Values) -> float:
        if cost := self.instance.puzzle.cost:
            worth: float = cost(self.instance, self.book.model.shaped(values))
            return worth
        best = best_of(sampling.pinned(self._optimising(self.others), values), self.budget)
        assert best
        return best.objective

    def _find_solution_worth(self, worth: float) -> bool:
        trial = with_objective_at(self._optimising(self.others + self.symmetries), worth)
        return satisfy(trial, self.budget, ()) is not None

    @cached_property
    def _best(self) -> Best | None:
        return best_of(self._optimising(self.book.premises), self.budget)

    @cached_property
    def _is_solvable(self) -> bool:
        return satisfy(self.book.trial(self.book.premises), self.budget, ()) is not None

    def _optimising(self, premises: list[ModelPremise]) -> Model:
        """A trial of these premises, with the model's objective."""
        trial, proto = self.book.trial(premises), self.book.model.proto
        if proto.has_objective():
            trial.proto.objective.copy_from(proto.objective)
        else:
            trial.proto.floating_point_objective.copy_from(proto.floating_point_objective)
        return trial
