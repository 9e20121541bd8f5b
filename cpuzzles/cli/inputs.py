"""What INPUT means: a file, a pipe, the puzzle itself, or the built-in example."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from cpuzzles.base.errors import quote
from cpuzzles.base.notices import remark
from cpuzzles.cli.parameters import SourceOptions
from cpuzzles.files.source import Source
from cpuzzles.kit import InputError, Instance, Puzzle
from cpuzzles.kit.reading import read_instances

T = TypeVar("T")

# A word of letters, or anything that ends in an extension. Rows of hidden cells, flags or queens are neither.
FILE_NAME = re.compile(r"(?!.*://)(?![hfxq./]*$)(?:.*\w\.(?![hfxq]+$)[a-z][a-z0-9]{1,9}|[a-z_/\\~-]*[a-z]{2})", re.I)
LONGEST_WORD = 24  # more letters than this in a row are a board on one line


def open_source(puzzle: Puzzle, argument: str | None, options: SourceOptions) -> Source:
    """The source that a command's INPUT stands for."""
    form, sheet, cells, charset = options
    if argument == "-" or (argument is None and sys.stdin is not None and not sys.stdin.isatty()):
        if sys.stdin is None:
            raise InputError("standard input is closed")
        source = Source.from_stream(sys.stdin.buffer, form=form, sheet=sheet, range=cells, charset=charset)
        if not source.is_empty():
            return source
        if argument == "-":
            raise InputError("standard input is empty")
    elif argument is not None and os.path.exists(argument):
        return Source.from_path(Path(argument), form=form, sheet=sheet, range=cells, charset=charset)
    if argument is not None and _looks_like_a_name(argument):
        raise InputError(f"{quote(argument, 100)} is neither a file nor a {puzzle.name} puzzle")
    if sheet or cells:
        raise InputError("--sheet and --range need a workbook as the input")
    if argument is not None:
        return Source.from_text(argument, form=form)
    if puzzle.example is None:
        raise InputError(f"no input was given, and {puzzle.name} has no example")
    remark(f"no input given: using the built-in {puzzle.name} example")
    return Source.from_text(puzzle.example)


def _looks_like_a_name(argument: str) -> bool:
    rows = argument.split("/")
    has_even_rows = len(rows) > 1 and len({len(row) for row in rows}) == 1
    is_grid = "".join(rows).isalpha() and (has_even_rows or (len(rows) == 1 and len(argument) > LONGEST_WORD))
    return len(argument) < 250 and not is_grid and bool(FILE_NAME.fullmatch(argument))


def split_options(puzzle: Puzzle, options: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options that are for reading the puzzle, and the rest, which are for its model."""
    names = {option.name for option in puzzle.options}
    for_reading = {name: value for name, value in options.items() if name in names}
    return for_reading, {name: value for name, value in options.items() if name not in names}


def read_items(puzzle: Puzzle, source: Source, options: dict[str, Any]) -> Iterator[Instance | InputError]:
    """Each instance, or the error that stands for it."""
    return ending_in_error(read_instances(puzzle, source, **options))


def ending_in_error(items: Iterable[T]) -> Iterator[T | InputError]:
    """An error that ends the input becomes its last item, so that what came before it is still dealt with."""
    try:
        yield from items
    except InputError as error:
        yield error


def read_one(puzzle: Puzzle, source: Source, options: dict[str, Any]) -> Instance:
    """The instance, for commands that take just one."""
    items = read_instances(puzzle, source, **options)
    instance = next(items)
    if isinstance(instance, InputError):
        raise instance
    if next(items, None) is not None:
        raise InputError(f"{source.name} holds several instances, and this command takes one")
    return instance
