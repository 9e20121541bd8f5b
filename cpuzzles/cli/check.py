"""`cpuzzles check`."""

from typing import Any

import click

from cpuzzles.api.solving import check
from cpuzzles.base.notices import progress
from cpuzzles.catalogue import find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli import screen
from cpuzzles.cli.exits import Exit
from cpuzzles.cli.inputs import open_source, read_one
from cpuzzles.kit import InputError

EXAMPLES = """Examples:

\b
  cpuzzles check sudoku puzzle.txt my-answer.txt
  cpuzzles check taquin "0 1 3/4 2 5/7 8 6" "1 2 5 6"      also says whether the plan is shortest
"""

EXITS = {"correct": Exit.ANSWERED, "unfinished": Exit.ANSWERED, "wrong": Exit.NEGATIVE, "unknown": Exit.UNKNOWN}


@click.command(epilog=EXAMPLES)
@p.puzzle
@click.argument("argument", metavar="INPUT", help="A file, a link, - for standard input, or the puzzle itself.")
@click.argument(
    "answer",
    required=False,
    metavar="[ANSWER]",
    help="A file, -, or the answer itself, written as `solve` prints it. "
    "A sudoku, a queens board or a minefield may be part-filled.",
)
@p.engine
@p.time_limit
@p.source_options
@p.as_json
def command(
    name: str,
    argument: str,
    answer: str | None,
    *,
    engine: str,
    time_limit: float | None,
    source_options: p.SourceOptions,
    as_json: bool,
    **options: Any,
) -> None:
    if answer is None:
        raise InputError("`check` needs an ANSWER after INPUT: to test the puzzle alone, use `count` or `explain`")
    if argument == answer == "-":
        raise InputError("only one of INPUT and ANSWER can be standard input")
    puzzle = find_puzzle(name)
    instance = read_one(puzzle, open_source(puzzle, argument, source_options), options)
    progress("checking", 0)
    written = open_source(puzzle, answer, p.SourceOptions(charset=source_options.charset))
    verdict = check(instance, written, engine=engine, time_limit=time_limit)
    if as_json:
        screen.echo_json({"puzzle": puzzle.name, "instance": 1, "instance_id": instance.id, **verdict.to_dict()})
    else:
        screen.echo(f"{verdict.status}: {verdict.reason}")
    raise SystemExit(EXITS[verdict.status])
