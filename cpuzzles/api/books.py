"""Printing puzzles as a book."""

from collections.abc import Iterable
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TypeVar

from cpuzzles.api.solving import count, solve
from cpuzzles.base.errors import quote
from cpuzzles.base.notices import remark
from cpuzzles.files.writing import check_destination, output_file
from cpuzzles.generation.grading import grader_of
from cpuzzles.kit import Generated, InputError, Instance, Lazy, Result
from cpuzzles.kit.presentation import answer_picture, picture_of, puzzle_picture, verdict
from cpuzzles.pictures.sheets import MOST_FIGURES, Figure, Figures, check_paper, check_room, check_title, figure_title
from cpuzzles.solving.runner import Limits

T = TypeVar("T")

TIME_LIMIT = 30.0  # seconds for each puzzle, so that one hard puzzle doesn't hold up the book

_as_pdf = Lazy("cpuzzles.pictures.pdf:of_sections")


def book(
    puzzles: Iterable[Instance | Generated | Result],
    path: str | PathLike[str],
    *,
    title: str | None = None,
    paper: str = "a4",
    answers: bool = True,
    time_limit: float | None = None,
) -> None:
    """Write a PDF of numbered puzzles, with their grades, and with the answers at the back.

    `puzzles` is what `generate` or `read` gives. Those that come without a solution are solved. A result of
    `solve` is drawn as it is, with its answer in place.
    """
    path, paper, title = Path(path), check_paper(paper), check_title(title)
    if path.suffix.lower() != ".pdf":
        raise InputError(f"a book is a PDF, so its name must end in .pdf, unlike {quote(path.name, 200)}")
    check_destination(path)
    items = gathered([puzzles] if isinstance(puzzles, Instance | Generated | Result) else puzzles)
    instances = [_instance_of(item) for item in items]
    kinds = {instance.puzzle.name for instance in instances}
    if not kinds:
        raise InputError("a book needs at least one puzzle")
    figures = Figures()
    for number, (item, instance) in enumerate(zip(items, instances, strict=True), start=1):
        kind = instance.puzzle.name if len(kinds) > 1 else None
        if isinstance(item, Result):
            figures.add(Figure(picture_of(instance, item), figure_title(number, instance.label, kind)))
        else:
            heading = figure_title(number, instance.label, kind, grade_of(item, time_limit))
            answer = answer_figure(item, number, time_limit) if answers else None
            figures.add(Figure(puzzle_picture(instance), heading), answer)
    title = title or (kinds.pop().capitalize() if len(kinds) == 1 else "Puzzles")
    document = _as_pdf(figures.sections(title), title, paper)
    with output_file(path) as file:
        file.write(document)


def gathered(items: Iterable[T]) -> list[T]:
    """All the items, so that too many for a book are refused before any is solved."""
    first = list(islice(items, MOST_FIGURES + 1))
    check_room(len(first))
    return first


def _instance_of(item: object) -> Instance:
    instance = item.subject if isinstance(item, Generated | Result) else item
    if not isinstance(instance, Instance):
        raise InputError(f"a book is made of what `generate`, `read` or `solve` gives, not {quote(repr(item))}")
    return instance


def grade_of(item: Instance | Generated, time_limit: float | None) -> str | None:
    """The grade that a generator gave, or else the one that the puzzle's grader gives, if it has one."""
    if isinstance(item, Generated):
        return item.facts.get("difficulty")
    if (grader := grader_of(item.puzzle, quick=True)) is None:
        return None
    try:
        grade: str | None = grader(item, _limits(time_limit).budget()).to_dict().get("difficulty")
    except InputError:  # the grader doesn't know this board's rules
        return None
    return grade


def answer_figure(item: Instance | Generated, number: int, time_limit: float | None) -> Figure:
    """A puzzle's answer. Where there is none, or more than one, the figure and a remark both say so."""
    if isinstance(item, Generated) and item.solution is not None:
        return Figure(answer_picture(item))
    instance = _instance_of(item)
    seconds = _limits(time_limit).time_limit
    result = solve(instance, time_limit=seconds)
    if result.status != "solved":
        figure = Figure(None, note=verdict(result))
    else:
        figure = Figure(picture_of(instance, result), note=_doubt(instance, result, seconds))
    if figure.note:
        remark(f"puzzle {number}: {figure.note}")
    return figure


def _doubt(instance: Instance, result: Result, seconds: float | None) -> str:
    """Why a reader's right answer might differ from this one. Plans and certain cells carry their own words."""
    if result.solution is None or result.objective is not None or result.forced is not None:
        return ""
    counted = count(instance, limit=2, time_limit=seconds)
    if (counted.count or 0) > 1:
        return "one of several solutions"
    return "" if counted.complete else "not proved to be the only solution"


def _limits(time_limit: float | None) -> Limits:
    return Limits(TIME_LIMIT if time_limit is None else time_limit)
