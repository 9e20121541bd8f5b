"""Writing the deductions down as steps, each with just the eliminations that it rests on."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from cpuzzles.explanation.answer import denial_of, fact_of, place_of
from cpuzzles.explanation.deducing import Deducer
from cpuzzles.explanation.implications import SETTLED, Reason, Removal
from cpuzzles.explanation.minimising import Minimiser
from cpuzzles.explanation.oracle import Values
from cpuzzles.explanation.probing import PROBE
from cpuzzles.explanation.rule_network import RuleNetwork
from cpuzzles.explanation.rulebook import ModelPremise, Rulebook
from cpuzzles.kit import Budget, Model, Square
from cpuzzles.kit.hints import Elimination, Premise, Step

STEPS_COMPARED = 16  # of the cells that are ready, so many are weighed to find the easiest
MERGED = 6  # removals by the same rules make one elimination, as long as its reason has no more premises than this


@dataclass(eq=False)
class Draft:
    """An elimination that may still take in more removals."""

    rules: frozenset[ModelPremise]
    hardness: int
    cited: set["ModelPremise | Draft"]
    removals: list[Removal] = field(default_factory=list)


class Walk:
    """Steps through the `open_cells` that all solutions share. `values` has every variable's value in one solution."""

    def __init__(
        self,
        book: Rulebook,
        values: Values,
        open_cells: Collection[int],
        earlier: Sequence[ModelPremise],
        budget: Budget,
    ) -> None:
        self.model, self.budget = book.model, budget
        self.answer = tuple(cell.value(values) for cell in self.model.cells)
        self.network = RuleNetwork(book, budget)
        self.deducer = Deducer(self.network, [*book.premises, *earlier], self.answer, open_cells)
        self.minimiser = Minimiser(self.network, values)
        self._order = {premise: number for number, premise in enumerate(self.deducer.premises)}  # as reasons list them
        self._written: dict[Removal, ModelPremise] = {}  # the step or elimination that says so

    def steps(self, certain_cells: Callable[[], Collection[int]]) -> Iterator[tuple[Step, bool]]:
        """Each step twice: as soon as it is known, and, with True, once its reason is as short as it gets."""
        for settled in self.deducer.settled(certain_cells):
            ready = dict.fromkeys(settled)
            while ready:
                self.budget.check()
                choices = {x: self._unwritten(x) for x in islice(ready, STEPS_COMPARED)}
                efforts = {x: self._effort(x, first) for x, first in choices.items() if first is not None}
                variable = min(efforts, key=efforts.__getitem__)
                del ready[variable]
                yield from self._write(variable, choices[variable] or [])

    def _unwritten(self, variable: int) -> list[Removal] | None:
        """The removals that must be written before this cell's step. None if another cell's step must come first."""
        found: set[Removal] = set()
        stack = [(variable, SETTLED)]
        while stack:
            for removal in self.deducer.reason(stack.pop()).removals:
                if removal not in found and self._source(removal) is None:
                    if removal[1] == SETTLED:
                        return None
                    found.add(removal)
                    stack.append(removal)
        return sorted(found, key=lambda removal: (self.deducer.implications.removed_at(*removal), removal))

    def _effort(self, variable: int, removals: list[Removal]) -> tuple[int, int]:
        reasons = {self.deducer.reason(removal) for removal in (*removals, (variable, SETTLED))}
        return max(reason.hardness for reason in reasons), sum(reason.size for reason in reasons)

    def _source(self, removal: Removal) -> ModelPremise | None:
        return self._written.get((removal[0], SETTLED)) or self._written.get(removal)

    def _write(self, variable: int, removals: list[Removal]) -> Iterator[tuple[Step, bool]]:
        cell, reason = self.deducer.cell_of[variable], self.deducer.reason((variable, SETTLED))
        drafts, draft_of = self._drafted(removals)
        premises = {draft: self._as_premise(draft) for draft in drafts}
        self._order |= {premise: len(self._order) + number for number, premise in enumerate(premises.values())}

        def in_order(cited: Iterable[ModelPremise | Draft]) -> list[ModelPremise]:
            return sorted(
                (premises[each] if isinstance(each, Draft) else each for each in cited), key=self._order.__getitem__
            )

        reasons = {draft: in_order(draft.cited) for draft in drafts}
        because = in_order(self._cited(reason, draft_of))
        fact = fact_of(self.model, cell, self.answer[cell])
        step = Step(
            cell=place_of(self.model, cell),
            value=self.answer[cell],
            text=fact.text,
            fact=fact,
            hardness=reason.hardness,
            rules=for_display(because),
            eliminations=tuple(self._elimination(draft, premises[draft], reasons[draft]) for draft in drafts),
        )
        yield step, False

        trial = partial(self.deducer.searcher.denial, cell, None)
        because, is_minimal = self.minimiser.minimised(because, [(variable, ~self.deducer.truth[variable])], trial)
        needed, eliminations = set(because), []
        for draft in reversed(drafts):
            if premises[draft] in needed:
                if len(reasons[draft]) > MERGED:
                    reasons[draft], _ = self.minimiser.minimised(reasons[draft], draft.removals)
                needed.update(reasons[draft])
                self._written |= dict.fromkeys(draft.removals, premises[draft])
                eliminations.append(self._elimination(draft, premises[draft], reasons[draft]))
        self._written[variable, SETTLED] = premise = step_as_premise(self.model, cell, self.answer[cell])
        self._order[premise] = len(self._order)
        yield (
            replace(step, rules=for_display(because), eliminations=tuple(reversed(eliminations)), minimal=is_minimal),
            True,
        )

    def _drafted(self, removals: list[Removal]) -> tuple[list[Draft], dict[Removal, Draft]]:
        """The removals gathered into eliminations, each of which comes after all that it cites."""
        drafts: list[Draft] = []
        draft_of: dict[Removal, Draft] = {}
        for removal in removals:
            reason = self.deducer.reason(removal)
            cited = self._cited(reason, draft_of)
            rules = frozenset(premise for premise in reason.premises if premise.constraints)
            for draft in reversed(drafts):
                if draft in cited:
                    break
                is_short = len(draft.cited | cited) <= max(MERGED, min(len(cited), len(draft.cited)))
                # Probes of different cells are different arguments, even where they use the same rules.
                is_alike = max(draft.hardness, reason.hardness) < PROBE or draft.removals[0][0] == removal[0]
                if draft.rules == rules and is_short and is_alike:
                    draft_of[removal] = draft
                    break
            if removal not in draft_of:
                drafts.append(Draft(rules, reason.hardness, cited))
            draft = draft_of.setdefault(removal, drafts[-1])
            draft.removals.append(removal)
            draft.cited |= cited
            draft.hardness = max(draft.hardness, reason.hardness)
        return drafts, draft_of

    def _cited(self, reason: Reason, draft_of: dict[Removal, Draft]) -> set[ModelPremise | Draft]:
        return {*reason.premises, *(self._source(removal) or draft_of[removal] for removal in reason.removals)}

    def _removed(self, draft: Draft) -> list[tuple[int, int]]:
        """Each of its cells and values."""
        values, cell_of = self.network.values, self.deducer.cell_of
        return sorted((cell_of[x], values[x][bit.bit_length() - 1]) for x, bit in draft.removals)

    def _as_premise(self, draft: Draft) -> ModelPremise:
        removed, model = self._removed(draft), self.model
        squares = [square for cell, value in removed for square in _squares(model, cell, value)]
        return ModelPremise(
            denial_of(model, removed),
            tuple(dict.fromkeys(squares)),
            excluded=tuple((model.cells[cell], value) for cell, value in removed),
            places=tuple(dict.fromkeys(place_of(model, cell) for cell, _ in removed)),
        )

    def _elimination(self, draft: Draft, premise: ModelPremise, because: list[ModelPremise]) -> Elimination:
        removes = tuple((*place_of(self.model, cell), value) for cell, value in self._removed(draft))
        return Elimination(removes=removes, text=premise.name, rules=for_display(because), hardness=draft.hardness)


def step_as_premise(model: Model, cell: int, value: int) -> ModelPremise:
    """Once it is taken, a step counts as a given."""
    text, places = fact_of(model, cell, value).text, (place_of(model, cell),)
    return ModelPremise(text, _squares(model, cell, value), values=((model.cells[cell], value),), places=places)


def for_display(premises: Iterable[ModelPremise]) -> tuple[Premise, ...]:
    return tuple(Premise(premise.name, premise.squares, premise.places) for premise in premises)


def _squares(model: Model, cell: int, value: int) -> tuple[Square, ...]:
    square = fact_of(model, cell, value).square
    return (square,) if square else model.layout.places[cell].squares
