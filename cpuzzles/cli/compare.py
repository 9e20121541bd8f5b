"""`cpuzzles compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cpuzzles.catalogue import find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli import screen
from cpuzzles.cli.exits import Exit, gravest
from cpuzzles.cli.inputs import open_source, read_items
from cpuzzles.files.source import Source
from cpuzzles.kit import InputError, Instance, Lazy, Puzzle

if TYPE_CHECKING:
    from cpuzzles.comparison.plan import Entry

EXAMPLES = """Examples:

\b
  cpuzzles compare queens 8 --task count
  cpuzzles compare sudoku puzzles.txt --engines cpsat,cpsat:encoding=boolean,bitboard --repeat 3 -o study
  cpuzzles compare comparisons/queens.toml -o queens-study
  cpuzzles compare --report study
"""


_show = Lazy("cpuzzles.cli.comparison_tables:show")


@click.command(epilog=EXAMPLES)
@click.argument(
    "name",
    required=False,
    metavar="[PUZZLE|SUITE.toml]",
    help="A name from `cpuzzles list`, your own .py file, or a suite.",
)
@p.argument
@click.option(
    "--engines",
    "--engine",
    "-e",
    multiple=True,
    metavar="E,E,...",
    help="Default: all that are installed and accept the task.",
)
@click.option("--task", metavar="solve|count", help="What each engine does.  [default: solve]")
@p.limit
@click.option("--time-limit", type=float, metavar="SECONDS", help="For each run.  [default: 10]")
@click.option("--memory-limit", metavar="MB", help="For each run, such as 500 or 2GB.")
@click.option("--repeat", type=int, metavar="N", help="Make each run this many times, for medians.")
@p.seed
@click.option("--seeds", metavar="N,N,...", help="Make each run with each of these seeds.")
@click.option("--workers", type=int, metavar="N", help="Runs at a time.  [default: 1]")
@p.scheduler
@p.source_options
@p.as_json
@click.option(
    "--output",
    "-o",
    "path",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Keep the runs and a report here; resume if it has some.",
)
@click.option(
    "--report", type=click.Path(path_type=Path), metavar="DIR", help="Run nothing, and draw this study's report."
)
def command(
    name: str | None,
    argument: str | None,
    *,
    engines: tuple[str, ...],
    task: str | None,
    limit: int | None,
    time_limit: float | None,
    memory_limit: str | None,
    repeat: int | None,
    seed: int | None,
    seeds: str | None,
    workers: int | None,
    scheduler: str | None,
    source_options: p.SourceOptions,
    as_json: bool,
    path: Path | None,
    report: Path | None,
    **options: Any,
) -> None:
    from cpuzzles.comparison.folder import RESULTS
    from cpuzzles.comparison.request import plan_for
    from cpuzzles.comparison.running import carry_out
    from cpuzzles.comparison.study import Study

    given: dict[str, Any] = {"engines": ",".join(engines) or None, "task": task, "limit": limit, "seed": seed}
    given |= {"time_limit": time_limit, "memory_limit": memory_limit, "repeat": repeat, "workers": workers}
    given |= {"seeds": None if seeds is None else seeds.split(","), "scheduler": scheduler}
    if report is not None:
        if name or path or any(value is not None for value in given.values()):
            raise InputError("--report draws a study as it stands, so it takes no puzzle, engines or limits")
        study = Study.read(report)
        for record in study.folder.lines(RESULTS) if as_json and study.folder else ():
            screen.echo_json(record)
        raise SystemExit(_show(study, as_json=as_json, interrupted=False))
    if name is None:
        raise InputError("name a puzzle or a suite, as in `cpuzzles compare queens 8`")

    bad: list[dict[str, Any]] = []
    if name.lower().endswith(".toml"):
        if argument or any(source_options):
            raise InputError("a suite names its own instances, so it takes no input")
        plan = plan_for(Path(name), given)
    else:
        puzzle = find_puzzle(name)
        entries, bad = _entries(puzzle, open_source(puzzle, argument, source_options), options)
        for record in bad:
            place = f"instance {record['instance']}: " if entries or len(bad) > 1 else ""
            screen.say(f"error: {place}{record['reason']}")
            if as_json:
                screen.echo_json(record)
        if bad and not entries:
            raise SystemExit(Exit.INVALID)
        plan = plan_for(entries, given, unreadable=len(bad))
        del entries
    study, interrupted = carry_out(plan, path, screen.echo_json if as_json else lambda record: None)
    del plan  # the instances make room for the report
    status = _show(study, as_json=as_json, interrupted=interrupted)
    raise SystemExit(gravest([status, Exit.INVALID if bad else Exit.ANSWERED]))


def _entries(puzzle: Puzzle, source: Source, options: dict[str, Any]) -> tuple[list["Entry"], list[dict[str, Any]]]:
    """The instances of the input, and a record for each one that can't be read."""
    from cpuzzles.comparison.plan import Entry

    entries, bad = [], []
    for place, item in enumerate(read_items(puzzle, source, options), start=1):
        if isinstance(item, Instance):
            entries.append(Entry(item, place))
        else:
            bad.append({"puzzle": puzzle.name, "instance": place, "status": "invalid", "reason": str(item)})
    return entries, bad
