"""The easiest next step, and a minimal reason for it. The fewer members a reason has, the easier its step is."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from math import inf

from cpuzzles.explanation.ambiguity import Agreement
from cpuzzles.explanation.oracle import Values, satisfy, shrink
from cpuzzles.explanation.propagation import Propagation, Reason
from cpuzzles.explanation.rulebook import Member, Rulebook
from cpuzzles.kit import Budget, Model

CELLS_TRIED = 3  # when neither propagation nor probing finds a step


class Walk:
    """Steps through the cells that all solutions share. `values` has every variable's value in one solution."""

    def __init__(self, book: Rulebook, values: Values, agreement: Agreement, budget: Budget) -> None:
        self.book, self.values, self.agreement, self.budget = book, values, agreement, budget
        self.cells = book.model.cells
        self.open = set(agreement.doubtful + agreement.shared)
        self.state = Propagation(book, budget)
        self._ready: dict[int, Reason] = {}
        self._cells_of: defaultdict[int, list[int]] = defaultdict(list)
        for cell in self.open:
            for x in self.cells[cell].variables:
                self._cells_of[x].append(cell)

    def proofs(self) -> Iterator[tuple[int, list[Member]]]:
        """Ever better proofs of a next step. The last has a minimal reason. There are none if no step is left."""
        suggestion = self._by_propagation() or self._by_probing()
        if suggestion:
            cell, members = suggestion[0], self.state.members_of(suggestion[1])
            if satisfy(self._denial(cell, members), self.budget, ()) is None:
                yield cell, members
                for smaller in shrink(members, partial(self._denial, cell), self.budget):
                    yield cell, smaller
                return
        yield from self._by_search([suggestion[0]] if suggestion else [])

    def take(self, cell: int, step: Member) -> None:
        """From now on, the step counts as a given."""
        self.open.remove(cell)
        self._ready.pop(cell, None)
        self.state.add(step, [(x, self.values[x]) for x in self.cells[cell].variables])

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

    def _by_search(self, favourites: list[int]) -> Iterator[tuple[int, list[Member]]]:
        certain = sorted(self.open.intersection(self.agreement.settle()))
        certain.sort(key=lambda cell: (cell not in favourites, self._choices_left(cell)))
        shortest = inf
        for cell in certain[:CELLS_TRIED]:
            members = self._nearest_first(cell)
            if shortest == inf:
                yield cell, members
            for smaller in shrink(members, partial(self._denial, cell), self.budget, len(members) // 2 or 1):
                if len(smaller) < shortest:
                    shortest = len(smaller)
                    yield cell, smaller
            shortest = min(shortest, len(members))

    def _choices_left(self, cell: int) -> int:
        return sum(len(self.state.alive[x]) for x in self.cells[cell].variables)

    def _nearest_first(self, cell: int) -> list[Member]:
        """The members by their distance from the cell, where passing through a rule costs its number of variables."""
        scopes = [self.book.variables_of(member) for member in self.state.members]
        distance = _distances(
            self.cells[cell].variables, scopes + [set(self.book.scopes[i]) for i in self.book.unnamed]
        )
        order = sorted(range(len(scopes)), key=lambda i: min(map(distance, scopes[i]), default=0) + len(scopes[i]))
        return [self.state.members[index] for index in order]


def _distances(sources: Sequence[int], scopes: list[set[int]]) -> Callable[[int], float]:
    links = defaultdict(list)
    for index, scope in enumerate(scopes):
        for x in scope:
            links[x].append(index)
    reached: dict[int, int] = {}
    queue, crossed = [(0, x) for x in sorted(sources)], set()
    while queue:
        length, x = heappop(queue)
        if x not in reached:
            reached[x] = length
            for index in set(links[x]) - crossed:
                crossed.add(index)
                for other in scopes[index]:
                    heappush(queue, (length + len(scopes[index]), other))
    return lambda x: reached.get(x, inf)
