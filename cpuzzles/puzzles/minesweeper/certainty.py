"""Certain cells from any model engine: a cell is certain when no solution gives it the other value."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cpuzzles.kit import Done, Event, Forced, Found, Search, Square, Task
from cpuzzles.puzzles.minesweeper.field import Minefield

if TYPE_CHECKING:
    from cpuzzles.kit import Model

PROBED_TOGETHER = 24  # one refutation proves them all, and what is proved is reported as the search goes


def drive(subject: "Minefield | Model", task: Task, search: Search) -> Iterator[Event]:
    model = search.build(subject) if isinstance(subject, Minefield) else subject
    if task.kind != "solve":
        yield from search(model, task)
        return
    first = None
    for event in search(model, task):
        if isinstance(event, Found):
            first = event
            yield from (event, Forced(safe=(), mines=()))
        elif not isinstance(event, Done):
            yield event
    if first is not None:
        assert isinstance(model.instance, Minefield)
        # A user's added constraints may tell apart cells that the clues don't.
        is_plain = isinstance(subject, Minefield) and not search.is_own_model
        alike = _alike(model.instance) if is_plain else [[cell] for cell in model.instance.hidden]
        yield from _certain_cells(model.without_objective(), first, alike, search)
    yield Done()


def _certain_cells(model: "Model", first: Found, doubtful: list[list[Square]], search: Search) -> Iterator[Forced]:
    def value(found: Found, group: list[Square]) -> int | None:
        values = {found.solution[row][column] for row, column in group}
        return values.pop() if len(values) == 1 else None

    certain: tuple[list[Square], list[Square]] = ([], [])
    doubtful = [group for group in doubtful if value(first, group) is not None]
    while doubtful:
        probed = [(group, first.solution[group[0][0]][group[0][1]]) for group in doubtful[:PROBED_TOGETHER]]
        probe = model.copy()
        probe.add_bool_or(~probe.answer[group[0]] if mine else probe.answer[group[0]] for group, mine in probed)
        other = _solution(search(probe, Task()))
        if other is not None:
            doubtful = [group for group in doubtful if value(other, group) == value(first, group)]
            continue
        for group, mine in probed:
            certain[mine].extend(group)
            for cell in group:
                model.given(model.answer[cell], mine)
        doubtful = doubtful[PROBED_TOGETHER:]
        yield Forced(safe=tuple(sorted(certain[0])), mines=tuple(sorted(certain[1])))


def _alike(field: Minefield) -> list[list[Square]]:
    """Hidden cells that touch the same clues can trade places, so all of them are certain or none is."""
    groups: dict[tuple[Square, ...], list[Square]] = {}
    for cell in field.hidden:
        groups.setdefault(tuple((r, c) for r, c in field.around(cell) if field.rows[r][c] >= 0), []).append(cell)
    return list(groups.values())


def _solution(events: Iterator[Event]) -> Found | None:
    found = [event for event in events if isinstance(event, Found)]
    return found[-1] if found else None
