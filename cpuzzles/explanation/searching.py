"""The last resort, when no probe rules anything out: CP-SAT finds a set of premises that does, and shrinks it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from cpuzzles.explanation.backbone import Backbone
from cpuzzles.explanation.nearness import Scope, nearest_first, neighbourhoods
from cpuzzles.explanation.oracle import Values, shrink
from cpuzzles.explanation.rulebook import ModelPremise, Rulebook, fix
from cpuzzles.kit import Budget, Model

NEIGHBOURHOODS_TRIED = 2  # of those that settle a cell


class Proof(NamedTuple):
    """The premises show that the cell doesn't have the `wrong` value, or if that is None, any but its own."""

    cell: int
    wrong: int | None
    premises: list[ModelPremise]


class Searcher:
    """`answer` has each cell's value in one solution."""

    def __init__(self, book: Rulebook, answer: Values, budget: Budget) -> None:
        self.book, self.answer, self.budget = book, answer, budget
        self._fruitless: set[tuple[ModelPremise, ...]] = set()

    def proof(self, premises: Sequence[ModelPremise], wrong_values: Mapping[int, Sequence[int]]) -> Proof:
        """A short proof about one of these cells, which all solutions share. Each has its remaining wrong values."""
        scopes = {premise: self.book.variables_of(premise) for premise in premises}
        fewest = min(wrong_values, key=lambda cell: len(wrong_values[cell]))
        leads = list(self._settled_nearby(scopes, list(wrong_values))) or [(fewest, scopes)]
        proofs = []
        for cell, among in leads:
            wrong = wrong_values[cell][-1] if len(wrong_values[cell]) > 1 else None
            unnamed = (self.book.scopes[index] for index in self.book.unnamed)
            reason = nearest_first(self.book.model.cells[cell].variables, among, unnamed)
            smaller = shrink(
                reason, partial(self.denial, cell, wrong), self.budget, len(reason) // 2 or 1, is_patient=False
            )
            proofs.append(Proof(cell, wrong, min([reason, *smaller], key=len)))
        return min(proofs, key=lambda proof: len(proof.premises))

    def denial(self, cell: int, wrong: int | None, premises: Sequence[ModelPremise]) -> Model:
        """A model that has no solution exactly if these premises make the proof."""
        trial, expression = self.book.trial(premises), self.book.model.cells[cell]
        if wrong is None:
            trial.add(trial.expression(expression) != self.answer[cell])
        else:
            fix(trial, expression, wrong)
        return trial

    def _settled_nearby(
        self, scopes: dict[ModelPremise, Scope], cells: list[int]
    ) -> Iterator[tuple[int, dict[ModelPremise, Scope]]]:
        """Cells that one rule settles together with the narrower ones around it, as a region and its blocks do."""
        found = 0
        for premises in sorted(
            set(neighbourhoods(scopes)) - self._fruitless, key=lambda near: (len(near), near[0].name)
        ):
            reach = frozenset().union(*(scopes[premise] for premise in premises))
            inside = [cell for cell in cells if not reach.isdisjoint(self.book.model.cells[cell].variables)]
            settled = inside and Backbone(self.book.trial(premises), self.answer, inside, self.budget).settle()
            if not settled:
                self._fruitless.add(premises)
                continue
            yield settled[0], {premise: scopes[premise] for premise in premises}
            if (found := found + 1) == NEIGHBOURHOODS_TRIED:
                return
