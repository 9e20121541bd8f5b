"""`cpuzzles generate`."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from cpuzzles.api.generating import generate
from cpuzzles.base.notices import progress
from cpuzzles.base.text import printable
from cpuzzles.catalogue import find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli import screen
from cpuzzles.cli.exits import Exit
from cpuzzles.cli.output.destination import Output
from cpuzzles.cli.output.formats import PrintOptions
from cpuzzles.kit import Option, Puzzle, Stopped
from cpuzzles.kit.budget import fresh_seed
from cpuzzles.kit.clues import DIFFICULTIES

EXAMPLES = """Examples:

\b
  cpuzzles generate sudoku --difficulty hard --count 6 --seed 1 -o book.pdf
  cpuzzles generate kakuro --size 8 --difficulty easy,hard --count 4
  cpuzzles generate sudoku --rules thermometers,dots
  cpuzzles generate minesweeper --size 16x30 --mines 99 --no-guess
  cpuzzles generate taquin --size 3 --depth 20 | cpuzzles solve taquin
  cpuzzles generate kakuro --help      with --size, --difficulty and that puzzle's other options
"""

UNLABELLED = ("line", "digits")  # these formats have no room for a label, which may be a warning


def declared(puzzle: Puzzle) -> tuple[Option, ...]:
    return puzzle.generator.options if puzzle.generator else ()


@click.command(epilog=EXAMPLES)
@click.argument("name", metavar="PUZZLE", help="A name from `cpuzzles list`, or your own .py file.")
@click.option("--count", default=1, metavar="N", help="How many instances.")
@p.seed
@p.time_limit
@p.workers
@p.as_json
@p.to
@p.output_path
@p.book_title
@p.book_paper
def command(
    name: str,
    *,
    count: int,
    seed: int | None,
    time_limit: float | None,
    workers: int,
    as_json: bool,
    to: str | None,
    path: Path | None,
    book_title: str | None,
    book_paper: str | None,
    **options: Any,
) -> None:
    puzzle, status = find_puzzle(name), Exit.ANSWERED
    used_seed = fresh_seed() if seed is None else seed
    items = generate(puzzle, count=count, seed=used_seed, time_limit=time_limit, workers=workers, **options)
    key = puzzle.generator.tally if puzzle.generator else None
    tally: Counter[Any] = Counter()
    progress("generating", 0, count)
    with Output(
        puzzle, to=to, path=path, as_json=as_json, printing=PrintOptions(book_title, book_paper, time_limit)
    ) as output:
        output.expect_count(count)
        try:
            for item in items:
                output.generated(item)
                if item.instance == 1 and item.subject.label and output.format in UNLABELLED:
                    screen.say(printable(item.subject.label))
                progress("generating", item.instance, count)
                if key and key in item.facts:
                    tally[item.facts[key]] += 1
        except Stopped as stop:  # those made so far are kept
            screen.say(f"stopped: {stop.reason}")
            status = Exit.UNKNOWN
        except KeyboardInterrupt:
            status = Exit.INTERRUPTED
            output.interrupted()
    for value in sorted(tally, key=DIFFICULTIES.index if tally.keys() <= {*DIFFICULTIES} else None):
        times = tally[value]
        share = f" ({times:,} of {tally.total():,}, {times / tally.total():.1%})" if tally.total() > 1 else ""
        screen.say(f"{key}: {value}{share}")
    if seed is None:
        screen.say(f"seed {used_seed}")
    raise SystemExit(status)
