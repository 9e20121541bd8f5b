"""Reading any puzzle's instances and answers from a source."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from inspect import unwrap
from typing import Any

from cpuzzles.base.errors import quote, unknown_name
from cpuzzles.base.grids import flatten
from cpuzzles.base.options import settle
from cpuzzles.files.answers import literal_solution, recorded_solution, rows_of_numbers, worksheet_text
from cpuzzles.files.links.addresses import named_puzzle
from cpuzzles.files.reader import read_forms
from cpuzzles.files.source import Source
from cpuzzles.files.worksheets import read_worksheet
from cpuzzles.kit import Board, InputError, Instance, Puzzle, Rows, Solution
from cpuzzles.kit.blocks import Block
from cpuzzles.kit.layout import Layout, ListPart, RegionsPart
from cpuzzles.kit.layout_output import EDGE_LINE, read_rows
from cpuzzles.kit.text_forms import parse_forms


def read_instances(puzzle: Puzzle, source: Source, **options: Any) -> Iterator[Instance | InputError]:
    """Each instance, or in its place the error that says why it can't be read. A fault of the whole input is raised."""
    return _read(puzzle, puzzle.read, source, options)


def read_blocks(puzzle: Puzzle, source: Source, **options: Any) -> Iterator[Instance | Block | InputError]:
    """The same, but a puzzle that can do so gives long runs of instances in blocks."""
    return _read(puzzle, puzzle.bulk or puzzle.read, source, options)


def read_answer(instance: Instance, source: Source) -> Solution | Instance:
    """A proposed solution: a record of `solve --json`, or the puzzle's own form (by default, rows of numbers)."""
    if (solution := recorded_solution(source)) is not None:
        return solution
    own = instance.puzzle.read_answer
    is_default = own is None or unwrap(own) is Board.read_answer
    if is_default and (solution := _listed_edges(instance, source)) is not None:
        return solution
    answer: Solution | Instance = own(instance, source) if own else _in_shape(rows_of_numbers(source), instance)
    return answer


def _listed_edges(instance: Instance, source: Source) -> Solution | None:
    """An answer that lists its edges: one to a row, or as JSON and Python print them."""
    if source.workbook and _layout(instance).is_numbers:
        return None
    opening = worksheet_text(source) if source.workbook else source.peek(4096).decode(errors="replace")
    is_literal = re.match(r"\W*?([(\[]\s*){3}", opening)
    if not (is_literal or EDGE_LINE.search(opening)) or (layout := _layout(instance)).is_numbers:
        return None
    return literal_solution(source) if is_literal else read_rows(layout, opening if source.workbook else source.text())


def _in_shape(rows: Rows, instance: Instance) -> Solution:
    """One row or column of numbers may be a grid or a plain list. Only the model knows which."""
    if len(rows) == 1 or all(len(row) == 1 for row in rows):
        (part, *_) = _layout(instance).parts
        if isinstance(part, ListPart) or (isinstance(part, RegionsPart) and not part.board):
            return tuple(flatten(rows))
    return rows


def _layout(instance: Instance) -> Layout:
    puzzle = instance.puzzle
    layout: Layout = puzzle.model(instance, **settle(puzzle.model_options, {}, "model")).layout
    return layout


def _read(
    puzzle: Puzzle, read: Callable[..., Iterable[Any]] | None, source: Source, given: dict[str, Any]
) -> Iterator[Any]:
    if source.form is not None and source.form not in puzzle.forms:
        raise unknown_name(f"{puzzle.name} form", source.form, map(str, puzzle.forms))
    options = settle(puzzle.options, given, puzzle.name)
    read = read or partial(read_listed_forms, puzzle)
    items = read_worksheet(source, f"{puzzle.name} puzzle", partial(read, source, **options))
    return _naming_a_foreign_link(items, puzzle, source)


def _naming_a_foreign_link(items: Iterator[Any], puzzle: Puzzle, source: Source) -> Iterator[Any]:
    """If the input fails at a link for another puzzle, that is the cause to give. Above a grid, one is only a title."""

    def with_cause(error: InputError) -> InputError:
        link = source.opening.partition("\n")[0]
        if (name := named_puzzle(link)) and not (puzzle.claims and puzzle.claims(link)):
            if name == puzzle.name:
                return InputError(f"this is a link, but the puzzle {quote(name)} declares no `link` to read it by")
            return InputError(f"the link is for the puzzle {quote(name)}, and can't be read as {puzzle.name}")
        return error

    try:
        for first in items:
            yield with_cause(first) if isinstance(first, InputError) else first
            break
    except InputError as error:
        raise with_cause(error) from error.__cause__
    yield from items


def read_listed_forms(puzzle: Puzzle, source: Source, **options: Any) -> Iterator[Instance | InputError]:
    """What a puzzle reads unless it has a `read` of its own: the forms that it lists, and what its `parse` takes."""
    own = parse_forms(partial(puzzle.parse, **options)) if puzzle.parse else []
    return read_forms(source, [*own, *puzzle.listed_forms], f"{puzzle.name} puzzle", options)
