"""`cpuzzles solve`."""

from pathlib import Path
from typing import Any, Literal

import click

from cpuzzles.api.solving import make_task
from cpuzzles.catalogue import find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli.batch import answer_each
from cpuzzles.cli.inputs import open_source
from cpuzzles.cli.output.destination import Output
from cpuzzles.solving.batch import Job
from cpuzzles.solving.choice import choose
from cpuzzles.solving.runner import Limits

EXAMPLES = """Examples:

\b
  cpuzzles solve sudoku --engine cpsat
  cpuzzles solve sudoku puzzles.txt --to line --workers 2
  cpuzzles solve queens 6 --all
  cpuzzles solve minesweeper 1HH/HHH --mines 2
  cpuzzles solve taquin "8 6 7/2 5 4/3 0 1" -e astar:heuristic=linear-conflict
"""


@click.command(epilog=EXAMPLES)
@p.puzzle
@p.argument
@p.engine
@click.option("--all", "every", is_flag=True, help="Every solution, as each is found.")
@click.option("--limit", type=int, metavar="N", help="List at most this many solutions.")
@click.option("--order", default="any", metavar="any|lex", help="With lex, the smallest solution comes first.")
@p.distinct
@p.optimal
@p.time_limit
@p.workers
@p.scheduler
@p.seed
@p.source_options
@p.as_json
@p.to
@p.output_path
@p.into
def command(
    name: str,
    argument: str | None,
    *,
    engine: str,
    every: bool,
    limit: int | None,
    order: str,
    distinct: bool,
    optimal: bool,
    time_limit: float | None,
    workers: int,
    scheduler: str | None,
    seed: int | None,
    source_options: p.SourceOptions,
    as_json: bool,
    to: str | None,
    path: Path | None,
    into: str | None,
    **options: Any,
) -> None:
    puzzle = find_puzzle(name)
    kind: Literal["all", "solve"] = "all" if every or limit is not None else "solve"
    task = make_task(kind, limit=limit, order=order, distinct=distinct, optimal=optimal)
    job = Job(puzzle.name, task, choose(puzzle, engine), Limits(time_limit, workers, seed), scheduler)
    source = open_source(puzzle, argument, source_options)
    with Output(puzzle, to=to, path=path, as_json=as_json, into=into, source=source) as output:
        status = answer_each(puzzle, job, source, options, output)
    raise SystemExit(status)
