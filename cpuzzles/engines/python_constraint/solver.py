"""A solver for python-constraint's `Problem`.

The package's own solvers have no time limit, list every assignment of auxiliary variables, and order variables by
degree first, which is 25 times slower on sudoku than taking the smallest domain first.
"""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from constraint import Domain, Solver

from cpuzzles.engines.python_constraint.constraints import Domains, Pruner
from cpuzzles.kit import Budget
from cpuzzles.kit.search import depth_first

Watchers = Mapping[int, list[tuple[Pruner, Any]]]  # the constraints on each variable
Trail = list[tuple["TrailedDomain", list[int]]]  # each domain that was narrowed, in order, with its values before


class TrailedDomain(Domain):  # type: ignore[misc]
    """Notes each narrowing on a shared trail, so that backing up costs only as much as had changed."""

    def __init__(self, variable: int, values: Iterable[int], trail: Trail) -> None:
        super().__init__(values)
        self.variable, self.trail = variable, trail

    def keep(self, values: list[int]) -> bool:
        """Narrow to these of its values, in one step: hiding them one by one is quadratic. False if none is left."""
        if len(values) < len(self):
            self.trail.append((self, self[:]))
            self[:] = values
        return bool(values)


class SmallestDomainSolver(Solver):  # type: ignore[misc]
    """Yields one solution for each assignment of the `shown` variables that has any."""

    def __init__(self, shown: Collection[int], budget: Budget) -> None:
        self.shown, self.budget = shown, budget
        self.failures: Counter[int] = Counter()
        self.trail: Trail = []
        self.always: list[Pruner] = []  # checked at every node, because they tighten as the search goes

    def getSolutionIter(self, domains: Domains, constraints: Any, watchers: Watchers) -> Iterator[dict[int, int]]:
        self.domains = {variable: TrailedDomain(variable, values, self.trail) for variable, values in domains.items()}
        self.watchers = watchers
        if not self._propagate(constraint for constraint, _ in constraints):
            return
        shown = [variable for variable in domains if variable in self.shown]
        auxiliary = [variable for variable in domains if variable not in self.shown]
        for _ in self._settle(shown):
            mark = len(self.trail)
            if next(self._settle(auxiliary), None) is not None:
                yield {variable: domain[0] for variable, domain in self.domains.items()}
            self._restore(mark)

    def _settle(self, variables: list[int]) -> Iterator[list[int]]:
        """Stop at each way to leave one value in each of these variables' domains."""
        domains = self.domains

        def unsettled(among: list[int]) -> list[int]:
            return [variable for variable in among if len(domains[variable]) > 1]

        def assign_one(waiting: list[int]) -> Iterator[list[int]]:
            # Among equals, a variable that has often met dead ends goes first: it keeps the search on the hard spot.
            variable = min(waiting, key=lambda v: (len(domains[v]), -self.failures[v]))
            mark = len(self.trail)
            for value in sorted(domains[variable]):
                self.budget.spend()
                domains[variable].keep([value])
                if self._propagate([*(constraint for constraint, _ in self.watchers[variable]), *self.always]):
                    yield unsettled(waiting)
                self._restore(mark)

        return depth_first(unsettled(variables), assign_one, is_goal=lambda waiting: not waiting)

    def _propagate(self, constraints: Iterable[Pruner]) -> bool:
        """Prune until nothing changes; False at a dead end."""
        queue = deque(constraints)
        queued = set(queue)
        while queue:
            self.budget.check()
            constraint = queue.popleft()
            queued.discard(constraint)
            before = len(self.trail)
            if not constraint.prune(self.domains):
                self.failures.update(constraint.scope)
                return False
            for variable in {domain.variable for domain, _ in self.trail[before:]}:
                for watcher, _ in self.watchers[variable]:
                    if watcher not in queued:
                        queued.add(watcher)
                        queue.append(watcher)
        return True

    def _restore(self, mark: int) -> None:
        while len(self.trail) > mark:
            domain, values = self.trail.pop()
            domain[:] = values
