"""The easiest next step, and a minimal reason for it. The fewer members a reason has, the easier its step is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from math import inf
from typing import NamedTuple

from cpuzzles.explanation.ambiguity import Agreement
from cpuzzles.explanation.nearness import Scope, nearest_first, neighbourhoods
from cpuzzles.explanation.oracle import Values, satisfy, shrink
from cpuzzles.explanation.propagation import Propagation, Reason
from cpuzzles.explanation.rulebook import Member, Rulebook
from cpuzzles.kit import Budget, Model

CELLS_TRIED = 3  # when propagation finds no step
SHORT = 6  # a reason of this many members is not worth improving on


class Lead(NamedTuple):
    """A cell, members that are proved to settle it, and how many of them to try dropping at once."""

    cell: int
    members: list[Member]
    chunk: int


class Walk:
    """Steps through the cells that all solutions share. `values` has every variable's value in one solution."""

    def __init__(self, book: Rulebook, values: Values, agreement: Agreement, budget: Budget) -> None:
        self.book, self.values, self.agreement, self.budget = book, values, agreement, budget
        self.cells = book.model.cells
        self.open = set(agreement.doubtful + agreement.shared)
        self.members = list(book.members)  # and the steps taken
        self.state = Propagation(book, budget)
        self._ready: dict[int, Reason] = {}
        self._barren: set[tuple[Member, ...]] = set()
        self._cells_of: defaultdict[int, list[int]] = defaultdict(list)
        for cell in self.open:
            for x in self.cells[cell].variables:
                self._cells_of[x].append(cell)

    def proofs(self) -> Iterator[tuple[int, list[Member]]]:
        """Ever shorter proofs of a next step. The last has a minimal reason. There are none if no step is left."""
        shortest = inf
        for cell, members, chunk in self._leads():
            for reason in chain([members], shrink(members, partial(self._denial, cell), self.budget, chunk)):
                if len(reason) < shortest:
                    shortest = len(reason)
                    yield cell, reason

    def take(self, cell: int, step: Member) -> None:
        """From now on, the step counts as a given."""
        self.open.remove(cell)
        self.members.append(step)
        self._ready.pop(cell, None)
        self.state.add(step, [(x, self.values[x]) for x in self.cells[cell].variables])

    def _leads(self) -> Iterator[Lead]:
        """The cheap ways of finding a step come first."""
        direct = self._by_propagation()
        found = False
        if suggestion := direct or self._by_probing():
            cell, members = suggestion[0], self.state.members_of(suggestion[1])
            if found := satisfy(self._denial(cell, members), self.budget, ()) is None:
                yield Lead(cell, members, 1)
                if direct or len(members) <= SHORT:
                    return
        local = self._by_neighbourhood()
        yield from local if local or found else self._by_search()

    def _denial(self, cell: int, members: Sequence[Member]) -> Model:
        trial = self.book.trial(members)
        trial.add(trial.expression(self.cells[cell]) != self.cells[cell].value(self.values))
        return trial

    def _by_propagation(self) -> tuple[int, Reason] | None:
        ready = self._ready
        while (touched := self.state.advance(min(map(int.bit_count, ready.values()), default=inf))) is not None:
            for cell in {cell for x in touched for cell in self._cells_of[x]} & self.open:
                if (reason := self.state.why_settled(self.cells[cell].variables)) is not None:
                    ready[cell] = min(reason, ready.get(cell, reason), key=int.bit_count)
        return min(ready.items(), key=lambda pair: (pair[1].bit_count(), pair[0]), default=None)

    def _by_probing(self) -> tuple[int, Reason] | None:
        best, bound = None, inf
        for cell in sorted(self.open.intersection(self.agreement.doubtful + self.agreement.shared)):
            variables = self.cells[cell].variables
            x = max(variables, key=self.values.__getitem__)  # of one Boolean for each value, the one that is true
            reason = self.state.probe((x, self.values[x]), bound)
            if reason is not None and reason.bit_count() < bound:
                best, bound = (cell, reason), reason.bit_count()
        return best

    def _by_neighbourhood(self) -> list[Lead]:
        """Cells that one rule settles together with the narrower ones around it, as a region and its blocks do."""
        scopes, certain, leads = self._scopes(), self._certain(), []
        for members in sorted(set(neighbourhoods(scopes)) - self._barren, key=lambda near: (len(near), near[0].name)):
            cells = {cell for member in members for x in scopes[member] for cell in self._cells_of[x]} & certain
            if cells and (shared := self._settled_by(members, cells)):
                leads.append(self._lead(shared[0], {member: scopes[member] for member in members}))
            else:
                self._barren.add(members)
            if len(leads) == CELLS_TRIED:
                break
        return leads

    def _by_search(self) -> Iterator[Lead]:
        certain = sorted(self._certain())
        certain.sort(key=lambda cell: sum(len(self.state.alive[x]) for x in self.cells[cell].variables))
        return (self._lead(cell, self._scopes()) for cell in certain[:CELLS_TRIED])

    def _certain(self) -> set[int]:
        return self.open.intersection(self.agreement.settle())

    def _settled_by(self, members: Sequence[Member], cells: set[int]) -> list[int]:
        return Agreement(self.book.trial(members), self.agreement.first, sorted(cells), self.budget).settle()

    def _scopes(self) -> dict[Member, Scope]:
        return {member: self.book.variables_of(member) for member in self.members}

    def _lead(self, cell: int, scopes: dict[Member, Scope]) -> Lead:
        unnamed = (self.book.scopes[index] for index in self.book.unnamed)
        return Lead(cell, nearest_first(self.cells[cell].variables, scopes, unnamed), len(scopes) // 2 or 1)
