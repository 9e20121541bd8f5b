"""`cpuzzles grade`."""

from collections import Counter
from functools import partial
from typing import Any

import click

from cpuzzles.base.errors import plural
from cpuzzles.base.notices import progress
from cpuzzles.base.text import printable
from cpuzzles.catalogue import find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli import screen
from cpuzzles.cli.exits import BY_STATUS, Exit, gravest
from cpuzzles.cli.inputs import open_source, read_items
from cpuzzles.generation.grading import grader_of
from cpuzzles.kit import InputError, Instance
from cpuzzles.solving.batch import ordered_map
from cpuzzles.solving.runner import Limits

EXAMPLES = """Examples:

\b
  cpuzzles grade sudoku puzzles.txt
  cpuzzles grade slitherlink loops.txt
  cpuzzles generate sudoku --count 5 | cpuzzles grade sudoku --json
"""


@click.command(epilog=EXAMPLES)
@p.puzzle
@p.argument
@p.time_limit
@p.workers
@p.source_options
@p.as_json
def command(
    name: str,
    argument: str | None,
    *,
    time_limit: float | None,
    workers: int,
    source_options: p.SourceOptions,
    as_json: bool,
    **options: Any,
) -> None:
    puzzle, limits = find_puzzle(name), Limits(time_limit, workers)
    if grader_of(puzzle) is None:
        raise InputError(f"{puzzle.name} has no grader")
    items = read_items(puzzle, open_source(puzzle, argument, source_options), options)
    grade = partial(_grade, limits)
    graded = map(grade, items) if limits.workers == 1 else ordered_map(grade, items, limits.workers)
    tally: Counter[str] = Counter()
    exits = set()
    progress("grading", 0)
    for number, (record, line) in enumerate(graded, start=1):
        status = BY_STATUS[record["status"]]
        if status == Exit.INVALID:
            screen.say_error(number, record["reason"])
        if as_json:
            screen.echo_json({"puzzle": puzzle.name, "instance": number, **record})
        else:
            screen.echo(printable(line))
        exits.add(status if record.get("difficulty") else gravest([status, Exit.NEGATIVE]))
        tally[record.get("difficulty") or "without a grade"] += 1
        progress("grading", number)
    if tally.total() > 1 and not as_json:
        shares = ", ".join(f"{number:,} {difficulty}" for difficulty, number in tally.most_common())
        screen.say(f"{plural(tally.total(), 'instance')}: {shares}")
    raise SystemExit(gravest(exits))


def _grade(limits: Limits, item: Instance | InputError) -> tuple[dict[str, Any], str]:
    """One instance's record, and its line of text."""
    try:
        if isinstance(item, InputError):
            raise item
        grader = grader_of(item.puzzle)
        assert grader
        budget = limits.budget()
        grade = grader(item, budget)
    except InputError as error:
        return {"status": "invalid", "reason": str(error)}, "no grade: invalid input"
    record: dict[str, Any] = {"label": item.label} if item.label else {}
    record |= {"instance_id": item.id, "status": "solved", **grade.to_dict(), "seconds": budget.seconds}
    return record, f"{grade}  # {item.label}" if item.label else str(grade)
