"""Asking CP-SAT about a trial model, and shrinking a set of premises until each one is needed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from cpuzzles.engines import cpsat
from cpuzzles.explanation.rulebook import ModelPremise
from cpuzzles.kit import LEAN, Budget, Found, Model, Stopped, Task
from cpuzzles.kit.linear import Linear

Values = tuple[int, ...]

FIRST_EFFORT = 0.05  # in CP-SAT's deterministic seconds, so that the same question always gets the same answer
# Counting arguments, such as too few digits for a row, defeat clause learning. Presolve and the LP see them at once.
THOROUGH = {"linearization_level": 2}


class Undecided(Exception):
    """The question takes more than the effort allowed."""


def satisfy(
    trial: Model,
    budget: Budget,
    read: Sequence[Linear] | None = None,
    rounds: Iterable[int] | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Values | None:
    """The values of `read` (by default, the answer) in some solution; None if there is no solution.

    Lean and thorough settings take turns, with more effort in each round.
    """
    trial.set_cells(trial.cells if read is None else read)
    for turn in count() if rounds is None else rounds:
        budget.check()
        parameters = dict(trial.settings | THOROUGH if turn % 2 else {**LEAN, **trial.settings}, **settings or {})
        if turn % 2:
            parameters["cp_model_presolve"] = True
        parameters["max_deterministic_time"] = FIRST_EFFORT * 2**turn
        try:
            events = list(cpsat.run(trial, Task(), budget, threads=1, tuned=False, parameters=parameters))
        except Stopped as stop:
            if stop.cause != "gave-up":
                raise
        else:
            return next((event.solution for event in events if isinstance(event, Found)), None)
    raise Undecided


def shrink(
    premises: Sequence[ModelPremise],
    trial: Callable[[Sequence[ModelPremise]], Model],
    budget: Budget,
    chunk: int = 1,
    *,
    is_patient: bool = True,
) -> Iterator[list[ModelPremise]]:
    """Ever smaller parts of `premises`, whose trial has no solution. The last is minimal; each one is a proof.

    Members are dropped from the end, `chunk` at a time: more while that works, and fewer when it doesn't. One whose
    trial is hard is put off, since it gets easier as the others go. Without patience it is kept, so the last
    part may not be minimal.
    """
    needed: list[ModelPremise] = []
    rest = list(premises)
    for patience in count(1):
        put_off: list[ModelPremise] = []
        streak = 0
        while rest:
            chunk = min(chunk, len(rest))
            smaller = rest[:-chunk] + put_off + needed
            rounds = range(2 * patience - 2, 2 * patience - (chunk > 1))
            try:
                clashes, kept = satisfy(trial(smaller), budget, (), rounds) is None, needed
            except Undecided:
                clashes, kept = False, put_off
            streak = streak + 1 if clashes else 0
            if clashes:
                del rest[-chunk:]
                chunk *= 2 if streak > 1 else 1
                yield smaller
            elif chunk > 1:
                chunk //= 2
            else:
                kept.insert(0, rest.pop())
        if not (put_off and is_patient):
            return
        rest, chunk = put_off, 1
