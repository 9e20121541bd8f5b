"""One explanation, from the first solve to the last step. Whatever is proved is kept if the work is cut short."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from cpuzzles.base.lazy import preload
from cpuzzles.base.notices import progress
from cpuzzles.explanation.answer import fact_of, place_of
from cpuzzles.explanation.backbone import Backbone
from cpuzzles.explanation.implications import ONE_RULE, Implications
from cpuzzles.explanation.oracle import Values, satisfy, shrink
from cpuzzles.explanation.outcome import CLASH, AnswerCell, Certainty, Explanation
from cpuzzles.explanation.rule_network import RuleNetwork
from cpuzzles.explanation.rulebook import ModelPremise, Rulebook
from cpuzzles.explanation.steps import Walk, for_display, step_as_premise
from cpuzzles.kit import Budget, Instance, Model, Solution, Stopped
from cpuzzles.kit.hints import Premise, Step
from cpuzzles.kit.linear import Linear
from cpuzzles.propagation.domains import values_left
from cpuzzles.solving.choice import Choice
from cpuzzles.solving.findings import Contradiction
from cpuzzles.solving.model_search import build_model
from cpuzzles.solving.runner import instance_of

UNNAMED = "constraints that have no name are taken for granted: put them under `with model.rule(...)` to see them here"


def explain_model(subject: Instance | Model, choice: Choice, steps: int | None, budget: Budget) -> Explanation:
    """Explain from the model's named rules. Without `steps`, a unique solution gets one, and others get none."""
    instance = instance_of(subject)
    explainer = Explainer(instance, budget, uses_own_hints=isinstance(subject, Instance))
    try:
        with budget.setup():
            preload(instance and instance.puzzle.model)
        explainer.run(build_model(subject, choice, budget) if isinstance(subject, Instance) else subject, steps)
    except KeyboardInterrupt:
        explainer.learn(status="unknown", stopped="interrupt", reason="interrupted")
    except (Stopped, MemoryError) as error:
        stop = error if isinstance(error, Stopped) else Stopped("memory", "the memory ran out")
        explainer.learn(stopped=stop.cause)
        if explainer.known.status != "unsolvable":
            explainer.learn(reason=stop.reason)
    except Contradiction as error:
        reason = f"the model's solution failed the checker: {error} (`cpuzzles verify` looks into such faults)"
        explainer.known = Explanation(puzzle=explainer.known.puzzle, subject=instance, status="error", reason=reason)
    return replace(explainer.known, seconds=budget.seconds)


class Explainer:
    book: Rulebook

    def __init__(self, instance: Instance | None, budget: Budget, *, uses_own_hints: bool) -> None:
        self.instance, self.budget, self.uses_own_hints = instance, budget, uses_own_hints
        self._stepped: dict[int, Step] = {}  # by cell, in order
        self.known = Explanation(
            puzzle=instance.puzzle.name if instance else "model", status="unknown", subject=instance
        )

    def learn(self, **findings: Any) -> None:
        self.known = replace(self.known, **findings)

    def run(self, model: Model, steps: int | None) -> None:
        self.book = book = Rulebook(model)
        if model.has_objective():
            self.learn(notes=("the objective plays no part: this is about all solutions, not just the best",))
        shown = {x for cell in model.cells for x in cell.variables if cell.coefficients == (1,)}
        if any(book.scopes[index] <= shown for index in book.unnamed):  # the others define auxiliary variables
            self.learn(notes=(*self.known.notes, UNNAMED))
        variables = [Linear((x,), (1,)) for x in range(len(book.domains))]
        values = satisfy(book.whole(), self.budget, variables)
        if values is None:
            self._find_conflict()
            return
        first = tuple(cell.value(values) for cell in model.cells)
        self.learn(solution=self._checked(first))
        open_cells, places = self._open_cells(first), model.layout.places
        self._cell_at = {place.key: cell for cell, place in enumerate(places)}
        self.learn(cells=tuple(AnswerCell(place, cell in open_cells) for cell, place in enumerate(places)))
        backbone = Backbone(book.whole(), first, sorted(open_cells), self.budget)
        second = backbone.another(backbone.doubtful, greedy=False)
        if second is None:
            self.learn(unique=True)
        else:
            self._note_witnesses(first, second)
        try:
            self._walk(values, backbone, int(second is None) if steps is None else steps)
            backbone.settle()
        finally:
            if taken := tuple(self._stepped.values()):
                self.learn(steps=taken, minimal=all(step.minimal for step in taken))
            if second is not None:
                stepped = [cell for cell in self._stepped if cell not in backbone.shared]
                self.learn(shared=tuple(self._certainty(cell, first) for cell in sorted(backbone.shared + stepped)))
        self.learn(status="solved")

    def _find_conflict(self) -> None:
        book, puzzle = self.book, self.instance and self.instance.puzzle
        reason = puzzle.refute(self.instance) if puzzle and puzzle.refute else None
        self.learn(status="unsolvable", reason=reason or CLASH, minimal=False)
        self.learn(rules=self._rules(book.premises))
        premises, chunk = book.premises, len(book.premises) // 4 or 1
        network = RuleNetwork(book, self.budget)
        store = network.store(book.premises)
        if not store.propagate():
            clash = Implications(network, store, ()).dead_end(len(store.trail), ONE_RULE).premises
            premises, chunk = [premise for premise in premises if premise in clash], 1
            self.learn(rules=self._rules(premises))
        for smaller in shrink(premises, book.trial, self.budget, chunk):
            self.learn(rules=self._rules(smaller))
        self.learn(minimal=True)

    def _note_witnesses(self, first: Values, second: Values) -> None:
        model = self.book.model
        pairs = [(cell, pair) for cell, pair in enumerate(zip(first, second, strict=True)) if pair[0] != pair[1]]
        differences = tuple((fact_of(model, cell, a), fact_of(model, cell, b)) for cell, (a, b) in pairs)
        self.learn(differing=tuple(place_of(model, cell) for cell, _ in pairs))
        self.learn(unique=False, witnesses=(self.known.solution, self._checked(second)), differences=differences)

    def _walk(self, values: Values, backbone: Backbone, wanted: int) -> None:
        """The puzzle's own steps, for as long as it has any, and then those that follow from the model's rules."""
        if not wanted:
            return
        self.learn(steps=())
        model, open_cells = self.book.model, {*backbone.doubtful, *backbone.shared}
        total = min(wanted, len(open_cells))
        for step in islice(self._own_steps(), wanted):
            cell = self._cell_at[step.cell]
            self._take(replace(step, fact=fact_of(model, cell, step.value)), total)
        if len(self._stepped) >= total:
            return
        earlier = [step_as_premise(model, cell, backbone.first[cell]) for cell in self._stepped]
        walk = Walk(self.book, values, sorted(open_cells.difference(self._stepped)), earlier, self.budget)
        try:
            for step, is_final in walk.steps(backbone.settle):
                self._take(step, total)
                if is_final and len(self._stepped) == wanted:
                    return
        finally:
            self._note_candidates(walk)

    def _own_steps(self) -> Iterable[Step]:
        hints = self.instance.puzzle.hints if self.instance and self.uses_own_hints else None
        return hints(self.instance, bool(self.known.unique), self.budget) if hints else ()

    def _take(self, step: Step, total: int) -> None:
        """A step for the same cell as the last one takes its place."""
        self._stepped[self._cell_at[step.cell]] = step
        progress("explaining", len(self._stepped), total)

    def _note_candidates(self, walk: Walk) -> None:
        cells, network = list(self.known.cells), walk.network
        notes = (note for step in self._stepped.values() for note in step.eliminations)
        for cell in {self._cell_at[candidate[:-1]] for note in notes for candidate in note.removes}:
            variable = network.variables[cell]
            candidates = tuple(values_left(network.values[variable], network.masks[variable]))
            cells[cell] = cells[cell]._replace(candidates=candidates)
        self.learn(cells=tuple(cells))

    def _open_cells(self, values: Values) -> set[int]:
        """The cells that are neither constant nor stated outright by a given."""
        book, model = self.book, self.book.model
        free = [cell for cell, linear in enumerate(model.cells) if not all(book.fixed[x] for x in linear.variables)]
        stated = {premise.name: premise for premise in book.premises}
        return {cell for cell in free if not self._is_given(stated.get(fact_of(model, cell, values[cell]).text), cell)}

    def _is_given(self, namesake: ModelPremise | None, cell: int) -> bool:
        return namesake is not None and self.book.variables_of(namesake) <= set(self.book.model.cells[cell].variables)

    def _certainty(self, cell: int, values: Values) -> Certainty:
        model = self.book.model
        return Certainty(place_of(model, cell), values[cell], fact_of(model, cell, values[cell]))

    def _rules(self, premises: Iterable[ModelPremise]) -> tuple[Premise, ...]:
        chosen = set(premises)
        return for_display(premise for premise in self.book.premises if premise in chosen)

    def _checked(self, values: Values) -> Solution:
        solution = self.book.model.shaped(values)
        if self.instance and (broken := self.instance.puzzle.check(self.instance, solution)):
            raise Contradiction(broken)
        return solution
