"""`cpuzzles propagate`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from cpuzzles.base.errors import unknown_name
from cpuzzles.base.notices import progress
from cpuzzles.catalogue import find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli import screen
from cpuzzles.cli.exits import BY_STATUS, Exit, gravest
from cpuzzles.cli.export import declared
from cpuzzles.cli.inputs import open_source, read_items, split_options
from cpuzzles.cli.output.destination import Output
from cpuzzles.cli.output.entries import Entry
from cpuzzles.cli.output.formats import TEXT_OR_PICTURE, require_format
from cpuzzles.explanation.propagated import LEVELS, Propagated, propagate
from cpuzzles.kit import InputError, Picture, plural
from cpuzzles.solving.runner import Limits

__all__ = ["EXAMPLES", "command", "declared"]

EXAMPLES = """Examples:

\b
  cpuzzles propagate sudoku puzzle.txt --level forward
  cpuzzles propagate sudoku draft.txt --level exact -o candidates.png
  cpuzzles propagate sudoku puzzles.txt --level shaving --json      how many need no search?
  cpuzzles propagate queens 8 --place b4,d5
"""


@click.command(epilog=EXAMPLES)
@p.puzzle
@p.argument
@click.option("--level", default="domain", metavar="LEVEL", help=f"{', '.join(LEVELS)}.")
@p.time_limit
@p.source_options
@p.as_json
@p.to_text_or_picture
@p.output_path
def command(
    name: str,
    argument: str | None,
    *,
    level: str,
    time_limit: float | None,
    source_options: p.SourceOptions,
    as_json: bool,
    to: str | None,
    path: Path | None,
    **options: Any,
) -> None:
    puzzle, limits = find_puzzle(name), Limits(time_limit)
    if level not in LEVELS:
        raise unknown_name("level", level, LEVELS)
    for_reading, for_the_model = split_options(puzzle, options)
    source = open_source(puzzle, argument, source_options)
    output = Output(puzzle, to=to, path=path, as_json=as_json, source=source)
    require_format(output.format, TEXT_OR_PICTURE, "domains")
    exits, settled = [], 0
    with output:
        try:
            for number, item in enumerate(read_items(puzzle, source, for_reading), start=1):
                try:
                    if isinstance(item, InputError):
                        raise item
                    outcome = replace(propagate(item, level, for_the_model, limits.budget()), instance=number)
                except InputError as error:
                    output.invalid(number, error)
                    exits.append(Exit.INVALID)
                    continue
                output.add(Domains(outcome))
                exits.append(BY_STATUS[outcome.status])
                settled += outcome.settled
                progress("propagating", number)
        except KeyboardInterrupt:
            output.interrupted()
            raise SystemExit(Exit.INTERRUPTED) from None
    if len(exits) > 1:
        screen.say(f"{LEVELS[level]} settles {settled:,} of {plural(len(exits), 'instance')}")
    raise SystemExit(gravest(exits))


class Domains(Entry):
    def __init__(self, outcome: Propagated) -> None:
        super().__init__(outcome.instance, outcome.subject)
        self.outcome = outcome

    def record(self) -> dict[str, Any]:
        return self.outcome.to_dict()

    def text(self) -> str:
        return str(self.outcome)

    def picture(self) -> Picture | None:
        return self.outcome.picture()
