"""`cpuzzles count`."""

from pathlib import Path
from typing import Any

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
  cpuzzles count queens 8 --distinct
  cpuzzles count sudoku puzzles.txt --limit 2      which have exactly one solution?
  cpuzzles count taquin "8 6 7/2 5 4/3 0 1"        shortest plans
"""


@click.command(epilog=EXAMPLES)
@p.puzzle
@p.argument
@p.engine
@p.limit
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
def command(
    name: str,
    argument: str | None,
    *,
    engine: str,
    limit: int | None,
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
    **options: Any,
) -> None:
    puzzle = find_puzzle(name)
    task = make_task("count", limit=limit, distinct=distinct, optimal=optimal)
    job = Job(puzzle.name, task, choose(puzzle, engine), Limits(time_limit, workers, seed), scheduler)
    source = open_source(puzzle, argument, source_options)
    with Output(puzzle, to=to, path=path, as_json=as_json, source=source, counting=True) as output:
        status = answer_each(puzzle, job, source, options, output)
    raise SystemExit(status)
