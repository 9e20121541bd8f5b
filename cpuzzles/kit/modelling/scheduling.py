"""Two scheduling constraints with optional parts, restated so that CP-SAT 9.15 gets them right."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from ortools.sat.python import cp_model

from cpuzzles.base.errors import InputError
from cpuzzles.kit.modelling.core import Expression, as_linear
from cpuzzles.kit.modelling.logic import LogicModel

Interval = cp_model.IntervalVar


def add_no_overlap_2d(
    model: LogicModel, x_intervals: Iterable[Interval], y_intervals: Iterable[Interval]
) -> cp_model.Constraint:
    """No two boxes overlap. A box is present if both its intervals are."""
    boxes = list(zip(x_intervals, y_intervals, strict=True))
    if not any(_is_mishandled(x, y) for x, y in boxes):
        return cp_model.CpModel.add_no_overlap_2d(model, [x for x, _ in boxes], [y for _, y in boxes])
    apart = []
    with model.definitions():
        for (x, y), (other_x, other_y) in combinations(boxes, 2):
            orders: Any = (x, other_x), (other_x, x), (y, other_y), (other_y, y)
            before = [model.reify(first.end_expr() <= second.start_expr()) for first, second in orders]
            absent = [~literal for side in (x, y, other_x, other_y) for literal in side.presence_literals()]
            apart.append(model.any_of(before + absent))
    return model.add_bool_and(apart)


def _is_mishandled(*sides: Interval) -> bool:
    """CP-SAT loses solutions if an optional box's size varies, or if one side can be present without the other."""
    across, down = ([literal.index for literal in side.presence_literals()] for side in sides)
    return across != down or (bool(across) and any(as_linear(side.size_expr()).variables for side in sides))


def add_reservoir_constraint_with_active(
    model: LogicModel,
    times: Sequence[Expression],
    level_changes: Sequence[Expression],
    actives: Sequence[Any],
    min_level: int,
    max_level: int,
) -> cp_model.Constraint:
    """The level starts at 0, and is within its limits after each active event. CP-SAT's own form can abort."""
    if not min_level <= 0 <= max_level:
        raise InputError(f"a reservoir starts at 0, so its limits can't be {min_level} and {max_level}")
    within = []
    with model.definitions():
        events = list(zip(times, level_changes, map(model.literal, actives), strict=True))
        for now, _, is_active in events:
            level = sum(
                _change_if(model, change, model.all_of([active, model.reify(time <= now)]))
                for time, change, active in events
            )
            fits = model.all_of([model.reify(level >= min_level), model.reify(level <= max_level)])
            within.append(model.any_of([~is_active, fits]))
    return model.add_bool_and(within)


def _change_if(model: LogicModel, change: Expression, happened: Any) -> Expression:
    if isinstance(change, int):
        return change * happened
    low, high = model.bounds_before_givens(change)
    counted = model.new_int_var(min(low, 0), max(high, 0))
    model.add(counted == change).only_enforce_if(happened)
    model.add(counted == 0).only_enforce_if(~happened)
    return counted
