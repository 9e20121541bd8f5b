"""`cpuzzles explain`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from shutil import get_terminal_size
from typing import Any

import click

from cpuzzles.base.notices import progress
from cpuzzles.base.options import settle
from cpuzzles.catalogue import find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli import screen
from cpuzzles.cli.exits import BY_STATUS, Exit, gravest
from cpuzzles.cli.inputs import open_source, read_items, split_options
from cpuzzles.cli.output.destination import Output
from cpuzzles.cli.output.entries import Entry
from cpuzzles.cli.output.formats import TEXT_OR_PICTURE, require_format
from cpuzzles.cli.output.streams import render, width_of
from cpuzzles.explanation import wording
from cpuzzles.explanation.drawing import Boards
from cpuzzles.explanation.job import ExplainJob
from cpuzzles.explanation.outcome import Explanation
from cpuzzles.kit import InputError, Option, Picture, Puzzle, Result
from cpuzzles.solving.batch import ordered_map
from cpuzzles.solving.runner import Limits

EXAMPLES = """Examples:

\b
  cpuzzles explain sudoku puzzle.txt                          a hint, or what is wrong with the puzzle
  cpuzzles explain sudoku puzzle.txt --steps 81 -o walk.html
  cpuzzles explain minesweeper position.mine --steps 3
  cpuzzles explain queens 6 --place a1
  cpuzzles explain taquin "2 1 3/4 5 6/7 8 0"
"""


def declared(puzzle: Puzzle) -> tuple[Option, ...]:
    return puzzle.options + puzzle.model_options


@click.command(epilog=EXAMPLES)
@p.puzzle
@p.argument
@click.option("--steps", type=int, metavar="N", help="Up to this many steps.  [default: 1 if there is one solution]")
@p.time_limit
@p.workers
@p.source_options
@p.as_json
@p.to_text_or_picture
@p.output_path
def command(
    name: str,
    argument: str | None,
    *,
    steps: int | None,
    time_limit: float | None,
    workers: int,
    source_options: p.SourceOptions,
    as_json: bool,
    to: str | None,
    path: Path | None,
    **options: Any,
) -> None:
    puzzle = find_puzzle(name)
    for_reading, for_the_model = split_options(puzzle, options)
    settle(puzzle.model_options, for_the_model, f"{puzzle.name} model")  # a bad value is refused before any reading
    job = ExplainJob(steps, Limits(time_limit, workers), for_the_model)
    source = open_source(puzzle, argument, source_options)
    output = Output(puzzle, to=to, path=path, as_json=as_json, source=source)
    require_format(output.format, TEXT_OR_PICTURE, "an explanation")
    items = enumerate(read_items(puzzle, source, for_reading), start=1)
    outcomes = ordered_map(job, items, workers) if workers > 1 else map(job, items)
    with output:
        status = _report(puzzle, outcomes, output, output.format == "text" and not path and screen.is_terminal())
    raise SystemExit(status)


class Explained(Entry):
    def __init__(self, explanation: Explanation) -> None:
        super().__init__(explanation.instance, explanation.subject)
        self.explanation = explanation

    def record(self) -> dict[str, Any]:
        return self.explanation.to_dict()

    def text(self) -> str:
        """An explanation has empty lines in it, so in a batch it needs a heading. A label is one already."""
        heading = f"# instance {self.number}\n" if self.number > 1 and not self.label else ""
        return heading + str(self.explanation)

    def picture(self) -> Picture | None:
        return self.explanation.picture()


def _report(puzzle: Puzzle, outcomes: Iterable[Explanation | InputError], output: Output, drawn: bool) -> Exit:
    statuses = []
    progress("explaining", 0)
    try:
        for number, outcome in enumerate(outcomes, start=1):
            if isinstance(outcome, InputError) or outcome.status == "error":
                failure = Result(
                    puzzle=puzzle.name, instance=number, engine="cpsat", status="invalid", reason=str(outcome)
                )
                if isinstance(outcome, Explanation):
                    failure = replace(failure, status="error", reason=outcome.reason, subject=outcome.subject)
                screen.say_error(number, failure.reason)
                output.result(failure)
                statuses.append(BY_STATUS[failure.status])
                continue
            if drawn:
                _draw(Explained(outcome))
            else:
                output.add(Explained(outcome))
            if outcome.stopped == "interrupt":
                raise KeyboardInterrupt
            statuses.append(Exit.UNKNOWN if outcome.status == "unknown" else Exit.ANSWERED)
    except KeyboardInterrupt:
        output.interrupted()
        return Exit.INTERRUPTED
    return gravest(statuses)


def _draw(entry: Explained) -> None:
    """Words and boards in turn, for a terminal."""
    if entry.number > 1 or entry.label:
        screen.echo("\n" * (entry.number > 1) + (entry.label or f"instance {entry.number}"))
    boards = Boards.of(entry.explanation)
    if boards is None or width_of(boards.blank.marked()) > get_terminal_size().columns:
        screen.echo(str(entry.explanation))
        return
    for part in _parts(entry.explanation, boards):
        if isinstance(part, Picture):
            screen.display(render(part))
        elif part:
            screen.echo("\n".join(part))


def _parts(explanation: Explanation, boards: Boards) -> Iterator[Picture | list[str]]:
    yield wording.headline(explanation)
    if explanation.status == "unsolvable":
        yield boards.verdict()
    if witnesses := list(boards.witnesses()):
        yield replace(witnesses[0], frames=witnesses, caption="")
    if findings := wording.findings(explanation):
        yield ["", *findings]
    if explanation.shared:
        yield boards.shared()
    for lines, board in boards.deductions():
        yield ["", *lines]
        yield board
    yield wording.caveats(explanation)
