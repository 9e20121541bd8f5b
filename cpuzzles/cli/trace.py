"""`cpuzzles trace`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cpuzzles.catalogue import find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli import screen
from cpuzzles.cli.exits import BY_STATUS, Exit, gravest
from cpuzzles.cli.inputs import open_source, read_one
from cpuzzles.cli.output.formats import choose_format, require_format
from cpuzzles.files.writing import check_destination, output_file
from cpuzzles.kit import Lazy, Option

if TYPE_CHECKING:
    from cpuzzles.tracing.outcome import Trace

EXAMPLES = """Examples:

\b
  cpuzzles trace queens 6
  cpuzzles trace sudoku -e backtrack:choose=first -e backtrack:choose=fewest -o sudoku.html
  cpuzzles trace taquin "1 3 6/5 0 2/4 7 8" -e astar -e greedy -o taquin.html
  cpuzzles trace queens 8 -e random --seed 1 --json
"""

FORMATS = ("text", "json", "html")
SPEED = Option("speed", "", kind=float, low=0.1)
ENGINE_HELP = "Give it twice for two side by side.  [default: backtrack, astar or python-constraint]"
LIMIT_HELP = "Cut each search after this many events."

_trace = Lazy("cpuzzles.api.tracing:trace")
_play = Lazy("cpuzzles.tracing.animation:play")
_console = Lazy("rich.console:Console")


@click.command(epilog=EXAMPLES)
@p.puzzle
@p.argument
@click.option("--engine", "-e", "engines", multiple=True, metavar="NAME[:OPTION=VALUE]...", help=ENGINE_HELP)
@click.option("--limit", default=20_000, metavar="N", help=LIMIT_HELP)
@click.option("--all", "all_solutions", is_flag=True, help="Go on after the first solution.")
@click.option("--speed", type=float, metavar="N", help="Events a second, on a terminal.")
@p.time_limit
@p.seed
@p.source_options
@p.as_json
@click.option("--to", metavar="FORMAT", help="text, json or html.")
@p.output_path
def command(
    name: str,
    argument: str | None,
    *,
    engines: tuple[str, ...],
    limit: int,
    all_solutions: bool,
    speed: float | None,
    time_limit: float | None,
    seed: int | None,
    source_options: p.SourceOptions,
    as_json: bool,
    to: str | None,
    path: Path | None,
    **options: Any,
) -> None:
    puzzle, path = find_puzzle(name), None if path == Path("-") else path
    chosen = choose_format(puzzle, to, path, as_json, into=False)
    require_format(chosen, FORMATS, "a trace")
    speed = None if speed is None else SPEED.convert(speed)
    source = open_source(puzzle, argument, source_options)
    if path:
        check_destination(path, [source.path])
    instance = read_one(puzzle, source, options)
    trace: Trace = _trace(
        instance,
        engine=list(engines) or "auto",
        limit=limit,
        all_solutions=all_solutions,
        time_limit=time_limit,
        seed=seed,
    )
    if path:
        text = _written(trace, chosen)
        with output_file(path) as file:
            file.write(f"{text}\n".encode())
    elif chosen == "text" and to is None and screen.is_terminal():
        with screen.printing() as stream:
            _play(trace.recordings, _console(file=stream), speed)
    else:
        screen.echo(_written(trace, chosen))
    for each in trace.recordings:
        if path or each.result.status == "error":
            screen.say(f"{each.result.engine}: {each.tree.events[-1]['text']}")
    raise SystemExit(
        gravest(Exit.ANSWERED if each.is_cut else BY_STATUS[each.result.status] for each in trace.recordings)
    )


def _written(trace: "Trace", chosen: str) -> str:
    if chosen == "json":
        return "\n".join(map(json.dumps, trace.events))
    return trace.page() if chosen == "html" else str(trace)
