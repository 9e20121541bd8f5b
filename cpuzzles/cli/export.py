"""`cpuzzles export`."""

from pathlib import Path
from typing import Any

import click

from cpuzzles.catalogue import find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli import screen
from cpuzzles.cli.inputs import open_source, read_one, split_options
from cpuzzles.engines.flatzinc import DIALECT
from cpuzzles.files.writing import check_destination
from cpuzzles.kit import InputError, Lazy, Option, Puzzle

EXAMPLES = """Examples:

\b
  cpuzzles export queens 8 -o queens.fzn
  cpuzzles export sudoku -o sudoku.cnf
  cpuzzles export sudoku --encoding boolean --to proto-text
  cpuzzles export taquin "0 1 3/4 2 5/7 8 6" --horizon 4 -o plan.pb
"""

FORMAT_HELP = (
    "flatzinc (.fzn), dimacs (.cnf), opb, lp, or CP-SAT's own: proto (.pb) or proto-text (.pbtxt).  [default: flatzinc]"
)
DIALECT_HELP = "Whose global constraints FlatZinc uses. Every solver reads builtin.  [default: builtin]"

_exported = Lazy("cpuzzles.solving.export:exported")
_needed_options = Lazy("cpuzzles.solving.export:needed_options")
_format_named = Lazy("cpuzzles.engines.export:format_named")


def declared(puzzle: Puzzle) -> tuple[Option, ...]:
    return (*puzzle.options, *puzzle.model_options, *_needed_options(puzzle))


@click.command(epilog=EXAMPLES)
@p.puzzle
@p.argument
@click.option("--to", metavar="FORMAT", help=FORMAT_HELP)
@p.output_path
@click.option("--dialect", metavar="|".join(DIALECT.choices), help=DIALECT_HELP)
@p.source_options
def command(
    name: str,
    argument: str | None,
    *,
    to: str | None,
    path: Path | None,
    dialect: str | None,
    source_options: p.SourceOptions,
    **options: Any,
) -> None:
    puzzle = find_puzzle(name)
    if _format_named(to, path) == "proto" and path is None and screen.is_terminal():
        raise InputError("a proto is binary: write it to a file with -o, or ask for proto-text")
    source = open_source(puzzle, argument, source_options)
    if path is not None:
        check_destination(path, [source.path])
    for_reading, for_the_model = split_options(puzzle, options)
    content = _exported(read_one(puzzle, source, for_reading), to, path, dialect, for_the_model)
    if path is None:
        with screen.printing() as stream:
            stream.buffer.write(content.encode() if isinstance(content, str) else content)
