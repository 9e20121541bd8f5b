"""`cpuzzles verify`."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from io import BufferedReader
from typing import Any, cast

import click

from cpuzzles.base.notices import progress, remark
from cpuzzles.catalogue import find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli import screen
from cpuzzles.cli.exits import Exit, gravest
from cpuzzles.cli.inputs import open_source, read_items, read_one
from cpuzzles.kit import InputError, Instance, Lazy
from cpuzzles.kit.budget import fresh_seed
from cpuzzles.solving.runner import Limits
from cpuzzles.verification.heuristic_outcome import HeuristicReport, HeuristicVerification
from cpuzzles.verification.outcome import Report, Verification
from cpuzzles.verification.samples import audit, samples_of

EXAMPLES = """Examples:

\b
  cpuzzles verify my_puzzle.py               on its `samples`, or else its example
  cpuzzles verify my_puzzle.py small.txt
  cpuzzles verify queens 5 --place a2
  cpuzzles verify taquin --heuristic work.py:estimate
  cpuzzles verify taquin --heuristic "class/*.py:estimate" --size 2x4
"""

EXITS = {"correct": Exit.ANSWERED, "wrong": Exit.NEGATIVE, "unknown": Exit.UNKNOWN, "invalid": Exit.INVALID}
HEURISTIC = "Check this function on every position of a small board, in place of the model. Give it once for each file."

_verify_heuristics = Lazy("cpuzzles.verification.heuristics:verify_heuristics")


@click.command(epilog=EXAMPLES)
@p.puzzle
@p.argument
@click.option("--heuristic", "heuristics", multiple=True, metavar="FILE.py:NAME", help=HEURISTIC)
@p.time_limit
@click.option("--workers", default=1, metavar="N", help="Heuristics to check at once.")
@p.seed
@p.source_options
@p.as_json
def command(
    name: str,
    argument: str | None,
    *,
    heuristics: tuple[str, ...],
    time_limit: float | None,
    workers: int,
    seed: int | None,
    source_options: p.SourceOptions,
    as_json: bool,
    **options: Any,
) -> None:
    puzzle = find_puzzle(name)
    if heuristics:
        given = None if argument is None else read_one(puzzle, open_source(puzzle, argument, source_options), options)
        checked = _verify_heuristics(puzzle, given, heuristics, Limits(time_limit, workers), options)
        raise SystemExit(_show_heuristics(checked, as_json=as_json))
    limits = Limits(time_limit, seed=fresh_seed() if seed is None else seed)
    items: Iterator[Instance | InputError]
    asks_for_input = argument is not None or options or source_options.sheet or source_options.cells
    if puzzle.samples and not (asks_for_input or _is_piped()):
        remark(f"no input given: using the built-in {puzzle.name} samples")
        items = samples_of(puzzle)
    else:
        items = read_items(puzzle, open_source(puzzle, argument, source_options), options)
    reports: list[Report] = []
    statuses = []
    for number, item in enumerate(items, start=1):
        progress("verifying", number - 1)
        try:
            if isinstance(item, InputError):
                raise item
            reports.append(report := replace(audit(item, limits), instance=number))
        except InputError as error:
            screen.say_error(number, error)
            if as_json:
                screen.echo_json({"puzzle": puzzle.name, "instance": number, "status": "invalid", "reason": str(error)})
            statuses.append(Exit.INVALID)
            continue
        screen.echo_json(report.to_dict()) if as_json else screen.echo(str(report))
        statuses.append(Exit.INTERRUPTED if report.stopped == "interrupt" else EXITS[report.status])
        if report.stopped == "interrupt":
            break
    if reports and not as_json:
        screen.echo(f"{Verification(tuple(reports)).summary} (seed {limits.seed})")
    raise SystemExit(gravest(statuses))


def _show_heuristics(checked: Iterator[HeuristicReport], *, as_json: bool) -> Exit:
    """Records go out as they come. The table waits for them all, but is shown after Ctrl-C too."""
    reports: list[HeuristicReport] = []
    try:
        for report in checked:
            reports.append(report)
            if as_json:
                screen.echo_json(report.to_dict())
    finally:
        if reports and not as_json:
            screen.echo(str(HeuristicVerification(tuple(reports))))
    return gravest(EXITS[report.status] for report in reports)


def _is_piped() -> bool:
    return sys.stdin is not None and not sys.stdin.isatty() and bool(cast(BufferedReader, sys.stdin.buffer).peek(1))
