"""What the engines have established about one instance. Nothing enters without passing the puzzle's checker."""

from collections.abc import Iterable
from operator import index
from time import perf_counter
from typing import Any

from cpuzzles.base.objectives import differ, exactly
from cpuzzles.kit import Bound, Counted, Done, Event, Forced, Found, Instance, Solution, Task, Unsupported
from cpuzzles.kit.layout import LaidOut


class Contradiction(Exception):
    """An engine said something that the checker, or its own earlier word, contradicts."""


class Findings:
    def __init__(self, instance: Instance | None, task: Task) -> None:
        self.instance, self.task = instance, task
        self.best: Found | None = None
        self.forced: Forced | None = None
        self.lower: float | None = None
        self.upper: float | None = None
        self.done: Done | None = None
        self.count = 0
        self.check_seconds = 0.0
        self._counted = 0  # by the engine now running
        self._seen: set[Solution] = set()
        self._remember = self._is_hand_written = False

    def new_engine(self, *, is_hand_written: bool, may_be_followed: bool, filter_symmetry: bool) -> None:
        """Turn to another engine. It counts from 0, but may not list again what an earlier one has listed."""
        self.done, self._is_hand_written = None, is_hand_written
        self._remember = filter_symmetry or (may_be_followed and self.task.kind == "all")
        if self.task.kind == "count":
            self._counted = 0
            self._seen.clear()

    def record(self, event: Event) -> Found | None:
        """Take in an event. A new solution is returned, in its checked form."""
        if isinstance(event, Found):
            return self._record_solution(self._checked(event))
        if isinstance(event, Counted):
            self._count(int(event.number))
        elif isinstance(event, Bound):
            self.lower = max(_known(self.lower, event.lower), default=None)
            self.upper = min(_known(self.upper, event.upper), default=None)
        elif isinstance(event, Forced):
            self._record_forced(event)
        elif isinstance(event, Done):
            self.done = event
        else:
            raise Contradiction(f"it yielded a {type(event).__name__}, not an event such as Found(solution) or Done()")
        return None

    @property
    def at_limit(self) -> bool:
        return self.task.kind != "solve" and self.task.limit is not None and self.count >= self.task.limit

    @property
    def optimal(self) -> bool | None:
        """Whether the best solution is proved best, by its engine or by meeting a bound."""
        if self.best is None or self.best.optimal is None:
            return None
        return self.best.optimal or (
            self.best.objective is not None and self.best.objective in (self.lower, self.upper)
        )

    def _record_solution(self, found: Found) -> Found | None:
        if self.task.kind == "solve":
            self.best, self.count = found, 1
            return found
        if self.task.optimal and not found.optimal:
            raise Unsupported("`optimal` asks for the best solutions, but there is no objective to tell which they are")
        if self._remember or self._seen:
            key = found.solution
            if self.task.distinct and self.instance:
                key = min(self.instance.puzzle.symmetries(key))
            if key in self._seen:
                return None
            if self._remember:
                self._seen.add(key)
        self.best = self.best or found
        self._count(1)
        return found

    def _count(self, more: int) -> None:
        self._counted += more
        self.count = max(self.count, self._counted)
        if self.task.limit is not None:
            self.count = min(self.count, self.task.limit)

    def _record_forced(self, forced: Forced) -> None:
        if self.best and any(self.best.solution[r][c] != value for (r, c), value in forced.values.items()):
            raise Contradiction("it called a cell certain, and gave it another value in its own solution")
        self.forced = forced

    def _checked(self, found: Found) -> Found:
        started = perf_counter()
        solution = frozen(found.solution)
        if self.instance is not None and (broken := self.instance.puzzle.check(self.instance, solution)):
            raise Contradiction(f"its answer failed the checker: {broken}")
        objective, optimal = plain_number(found.objective), plain_number(found.optimal)
        # A model may have been given another objective than the puzzle's.
        if self._is_hand_written and self.instance is not None and self.instance.puzzle.cost and objective is not None:
            checked_cost(self.instance, solution, objective)
        self.check_seconds += perf_counter() - started
        return Found(solution, objective, bool(optimal) if objective is not None else optimal)


def checked_cost(instance: Instance, solution: Solution, claim: float | None = None) -> float:
    """What the puzzle's `cost` makes of a solution. A claim that differs raises Contradiction."""
    cost: float = plain_number(instance.puzzle.cost(instance, solution))
    if claim is not None and differ(claim, cost):
        raise Contradiction(f"it said {exactly(claim)} of a solution that costs {exactly(cost)}")
    return cost


def plain_number(value: Any) -> Any:
    """NumPy's numbers as Python's."""
    return value.item() if hasattr(value, "item") else value


def frozen(solution: Iterable[Any]) -> Solution:
    """Lists, arrays or tuples as tuples of plain whole numbers. Anything else raises TypeError."""
    if isinstance(solution, LaidOut):
        return solution
    items = tuple(solution.tolist() if hasattr(solution, "tolist") else solution)
    if items and isinstance(items[0], Iterable):
        try:
            return tuple([tuple(map(index, row)) for row in items])
        except TypeError:
            return tuple(map(_frozen_part, items))
    return tuple(map(index, items))


def _frozen_part(part: Iterable[Any]) -> Solution:
    """An edge, or one part of an answer of several. Only an edge's two nodes may be text."""
    if isinstance(part, tuple | list) and len(part) == 2 and all(isinstance(node, str) for node in part):
        return tuple(part)
    if isinstance(part, str):
        raise TypeError("expected whole numbers, not text")
    return frozen(part)


def _known(*values: float | None) -> list[float]:
    return [plain_number(value) for value in values if value is not None]
