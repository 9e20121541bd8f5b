"""One model against the checker: has it a false solution, and does it lose a true one?"""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from cpuzzles.base.objectives import differ, exactly
from cpuzzles.explanation.answer import cell_name
from cpuzzles.explanation.oracle import Values, satisfy, shrink
from cpuzzles.explanation.rulebook import ModelPremise, Rulebook, fix
from cpuzzles.kit import Budget, Instance, Solution
from cpuzzles.verification import sampling
from cpuzzles.verification.candidates import Candidates
from cpuzzles.verification.optimisation import MarkedRules, best_of
from cpuzzles.verification.outcome import Coverage, Fault

MOST_CONFIRMED = 300  # valid answers put to a model one by one, where it has too many solutions to list
MOST_COSTED = 50

ON_PURPOSE = 'if it leaves out valid answers on purpose, mark it with kind="symmetry" or kind="bound"'


class ModelAudit:
    """One model, and what is known about it so far."""

    def __init__(self, title: str, book: Rulebook, instance: Instance, budget: Budget, random: Random) -> None:
        self.book, self.instance, self.budget, self.random = book, instance, budget, random
        self.marked = MarkedRules(book, instance, budget)
        self.coverage = Coverage(model=title, costed=0 if book.model.has_objective() else None)
        self.solutions: dict[Values, None] = {}  # those that passed the checker

    def note(self, **findings: Any) -> None:
        self.coverage = replace(self.coverage, **findings)

    def check_solutions(self) -> None:
        """Look for a rule too few."""
        book = self.book
        found, is_all = sampling.list_answers(book.trial(book.premises), self.budget, sampling.MOST_LISTED)
        try:
            for source in (found, () if is_all else sampling.scattered(book, self.budget, self.random)):
                for values in source:
                    if fault := self._false_solution(values):
                        self.note(fault=fault, finished=True)
                        return
                    self.solutions[values] = None
            self.note(all_solutions=is_all)
        finally:
            self.note(solutions=len(self.solutions), valid=len(self.solutions))

    def check_accepts(self, candidates: Candidates) -> bool:
        """Look for a rule too many. True if every one of the valid answers was accounted for."""
        best = self.marked.best_without_them()
        if best is not None:
            candidates.offer(best)
        unseen = [values for values in candidates.valid if values not in self.solutions]
        self.random.shuffle(unseen)
        # An answer outside the domains may only show that the checker is lax, and must not hide a rule too many.
        unseen.sort(key=lambda values: (values != best, not candidates.is_within_domains(values)))
        for values in unseen[:MOST_CONFIRMED]:
            if sampling.accepts(self.book, self.book.premises, values, self.budget):
                self.note(valid=self.coverage.valid + 1)
            elif not self.marked.are_the_cause(values, candidates.is_within_domains(values)):
                self.note(fault=Fault("too-tight", self._solution(values), "the model rejects it"))
                self.note(fault=self._blame(values, self.marked.others))
                return False
            elif objection := self.marked.objection(values, candidates.is_within_domains(values)):
                fault = self._blame(values, self.book.premises, with_advice=False)
                self.note(fault=replace(fault, reason=f"{fault.reason}, {objection}"))
                return False
            else:
                self.note(left_out=(self.coverage.left_out or 0) + 1)
        return len(unseen) <= MOST_CONFIRMED

    def check_refutation(self) -> None:
        """`solve` takes the word of `refute`, and never asks the model."""
        refute = self.instance.puzzle.refute
        if self.solutions and refute and (claim := refute(self.instance)):
            solution = self._solution(next(iter(self.solutions)))
            self.note(fault=Fault("too-tight", solution, f"`refute` says that there is no solution: {claim}"))

    def check_objective(self) -> None:
        """The best that the model makes of an answer must be its cost, or "proved best" means nothing."""
        model, cost = self.book.model, self.instance.puzzle.cost
        if not (cost and model.has_objective()):
            return
        chosen = self.random.sample(list(self.solutions), min(len(self.solutions), MOST_COSTED))
        for number, values in enumerate(chosen, start=1):
            best, solution = best_of(sampling.pinned(model.copy(), values), self.budget), self._solution(values)
            assert best
            if differ(best.objective, wanted := cost(self.instance, solution)):
                reason = f"its objective is {exactly(best.objective)}, and `cost` says {exactly(wanted)}"
                self.note(fault=Fault("wrong-objective", solution, reason))
                return
            self.note(costed=number)

    def _solution(self, values: Values) -> Solution:
        return self.book.model.shaped(values)

    def _false_solution(self, values: Values) -> Fault | None:
        if not self.book.model.layout.fits(values):
            reason = "these borders make no regions: one ends inside a region. Call `add_partition` or `add_tiling`"
            return Fault("too-loose", values, reason)
        broken = self.instance.puzzle.check(self.instance, solution := self._solution(values))
        return Fault("too-loose", solution, f"the checker says: {broken}") if broken else None

    def _blame(self, values: Values, suspects: Sequence[ModelPremise], *, with_advice: bool = True) -> Fault:
        book, solution = self.book, self._solution(values)
        advise = with_advice and book.model.has_objective()
        if not sampling.accepts(book, (), values, self.budget):
            return Fault("too-tight", solution, self._blame_background(values, with_advice))
        culprits = suspects
        chunk = len(suspects) // 2 or 1
        for smaller in shrink(suspects, lambda rest: sampling.pinned(book.trial(rest), values), self.budget, chunk):
            culprits = smaller
        names = tuple(premise.name for premise in culprits)
        rules = " and ".join(f'"{name}"' for name in names)
        reason = f"the rule {rules} rejects it" if len(names) == 1 else f"the rules {rules} together reject it"
        squares = tuple(sorted({square for premise in culprits for square in premise.squares}))
        return Fault("too-tight", solution, f"{reason} ({ON_PURPOSE})" if advise else reason, names, squares)

    def _blame_background(self, values: Values, with_advice: bool) -> str:
        for index, (cell, value) in enumerate(zip(self.book.bare.cells, values, strict=True)):
            trial = self.book.bare.copy()
            fix(trial, cell, value)
            if satisfy(trial, self.budget, ()) is None:
                finding = f"the model's domain for {cell_name(self.book.model, index)} leaves out {value}"
                advice = "widen it, or make `check` refuse that value"
                if self.book.model.has_objective():
                    advice += '; or give the puzzle a `cost`, and make the variable in a rule with kind="bound"'
                return f"{finding}: {advice}" if with_advice else finding
        return "a constraint that has no name rejects it: put them under `with model.rule(...)` to see which"
