"""The arguments and options that several commands share, so that each means the same everywhere."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

puzzle = click.argument(
    "name", metavar="PUZZLE", help="A name from `cpuzzles list`, or your own .py file. Leave it out before a link."
)
argument = click.argument(
    "argument",
    required=False,
    metavar="[INPUT]",
    help="A file, a link, - for standard input, or the puzzle's rows with / between them. "
    "Without it, piped input is read, or else the puzzle's example.",
)

engine = click.option(
    "--engine",
    "-e",
    default="auto",
    metavar="NAME[:OPTION=VALUE]...",
    help="The solver to use: `cpuzzles list PUZZLE` names them.",
)
limit = click.option("--limit", type=int, metavar="N", help="Stop after this many solutions.")
distinct = click.option("--distinct", is_flag=True, help="Take solutions that are symmetric to each other as one.")
optimal = click.option("--optimal", is_flag=True, help="List or count only the best solutions.")
time_limit = click.option("--time-limit", type=float, metavar="SECONDS", help="Give up on an instance after this long.")
workers = click.option("--workers", default=1, metavar="N", help="How many processor cores to use.")
seed = click.option("--seed", type=int, metavar="N", help="The same seed gives the same random choices.")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")

form = click.option("--from", "form", metavar="FORMAT", help="The input's format, if it could be read in two ways.")
sheet = click.option("--sheet", metavar="NAME", help="The sheet to read, in an Excel workbook.")
cells = click.option("--range", "cells", metavar="B3:J11", help="The cells of a workbook to read.")
charset = click.option("--charset", metavar="NAME", help="The input's encoding, unless it is Unicode or Windows-1252.")

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, one record on each line.")
to = click.option(
    "--to",
    metavar="FORMAT",
    help="text, line, json, csv, xlsx, svg, png, html or pdf. Some puzzles also have digits, puzzlekit, "
    "puzzlink or tatham.",
)
to_text_or_picture = click.option("--to", metavar="FORMAT", help="text, json, html, svg, png or pdf.")
output_path = click.option(
    "--output",
    "-o",
    "path",
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="Write to this file; its extension picks the format.",
)
book_title = click.option("--title", "book_title", metavar="TEXT", help="The heading of a book or a sheet of pictures.")
book_paper = click.option(
    "--paper", "book_paper", metavar="a4|letter", help="The size of a PDF's pages.  [default: a4]"
)
into = click.option("--into", metavar="L3:T11", help="Write to these cells of a copy of the workbook.")


class SourceOptions(NamedTuple):
    """How INPUT is read."""

    form: str | None = None
    sheet: str | None = None
    cells: str | None = None
    charset: str | None = None


def source_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add those four options to a command, which gets them as one argument."""

    @wraps(command)
    def with_source_options(**values: Any) -> None:
        given = SourceOptions(*map(values.pop, SourceOptions._fields))
        command(source_options=given, **values)

    return form(sheet(cells(charset(with_source_options))))
