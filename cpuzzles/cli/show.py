"""`cpuzzles show`."""

from pathlib import Path
from typing import Any

import click

from cpuzzles.catalogue import find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli.exits import Exit
from cpuzzles.cli.inputs import open_source, read_items
from cpuzzles.cli.output.destination import Output
from cpuzzles.cli.output.formats import PrintOptions
from cpuzzles.kit import InputError, Lazy

EXAMPLES = """Examples:

\b
  cpuzzles show sudoku
  cpuzzles show queens 8 --place b4,d5
  cpuzzles show sudoku puzzles.txt -o handout.html
  cpuzzles show sudoku puzzles.txt --title "Week 3" -o book.pdf
"""

gathered = Lazy("cpuzzles.api.books:gathered")


@click.command(epilog=EXAMPLES)
@p.puzzle
@p.argument
@p.source_options
@p.as_json
@p.to
@p.output_path
@p.book_title
@p.book_paper
@click.option(
    "--time-limit", type=float, metavar="SECONDS", help="For finding each answer of a PDF book.  [default: 30]"
)
def command(
    name: str,
    argument: str | None,
    *,
    source_options: p.SourceOptions,
    as_json: bool,
    to: str | None,
    path: Path | None,
    book_title: str | None,
    book_paper: str | None,
    time_limit: float | None,
    **options: Any,
) -> None:
    puzzle, status = find_puzzle(name), Exit.ANSWERED
    source = open_source(puzzle, argument, source_options)
    printing = PrintOptions(book_title, book_paper, time_limit)
    with Output(puzzle, to=to, path=path, as_json=as_json, source=source, printing=printing) as output:
        try:
            items = read_items(puzzle, source, options)
            for number, item in enumerate(gathered(items) if output.format == "pdf" else items, start=1):
                if isinstance(item, InputError):
                    output.invalid(number, item)
                    status = Exit.INVALID
                else:
                    output.instance(item, number)
        except KeyboardInterrupt:  # a book's answers may have taken a while
            status = Exit.INTERRUPTED
            output.interrupted()
    raise SystemExit(status)
