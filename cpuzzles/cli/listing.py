"""`cpuzzles list`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import click

from cpuzzles.catalogue import all_puzzles, find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli import screen
from cpuzzles.engines import MODEL_ENGINES
from cpuzzles.kit import Engine, Option, Puzzle
from cpuzzles.search.engines import hand_written_engines
from cpuzzles.solving.choice import engines_of

EXAMPLES = """Examples:

\b
  cpuzzles list
  cpuzzles list taquin
"""


@click.command(epilog=EXAMPLES)
@click.argument("name", required=False, metavar="[PUZZLE]", help="Only this puzzle.")
@p.as_json
def command(name: str | None, *, as_json: bool) -> None:
    puzzles = [find_puzzle(name)] if name else all_puzzles()
    if as_json:
        for puzzle in puzzles:
            screen.echo_json(_record(puzzle))
        return
    screen.echo("\n".join(_puzzle_lines(puzzles[0]) if name else _family_lines(puzzles)))
    screen.echo("\nEngines that run any puzzle's model")
    for engine in MODEL_ENGINES:
        screen.echo("\n".join([_engine_line(engine), *_option_lines(engine.options if name else ())]))
    screen.echo("\nAn engine is NAME[:option=value]...; the default, auto, picks one for the job.")
    if not name:
        screen.echo("`cpuzzles list PUZZLE` gives a puzzle's other names, and its engines' options.")


def _family_lines(puzzles: Iterable[Puzzle]) -> Iterator[str]:
    """A heading for each family, the core one first and puzzles without one last, and a line for each puzzle."""
    families = defaultdict(list)
    for puzzle in sorted(puzzles, key=lambda puzzle: (puzzle.family != "core", not puzzle.family, puzzle.family)):
        families[puzzle.family or "others"].append(puzzle)
    for place, (family, members) in enumerate(families.items()):
        yield "\n" * bool(place) + family.capitalize()
        for puzzle in members:
            yield f"  {puzzle.name:<13} {puzzle.summary}".rstrip()
            if engines := hand_written_engines(puzzle):
                yield f"  {'':<13} own engines: {', '.join(engine.name for engine in engines)}"


def _puzzle_lines(puzzle: Puzzle) -> Iterator[str]:
    aliases = f" (also {', '.join(puzzle.aliases)})" if puzzle.aliases else ""
    yield f"{puzzle.name}{aliases}: {puzzle.summary}".rstrip(": ")
    if puzzle.model_options:
        yield "  its model, on any engine that runs models"
        yield from _option_lines(puzzle.model_options)
    for engine in hand_written_engines(puzzle):
        yield _engine_line(engine)
        yield from _option_lines(engine.options)


def _engine_line(engine: Engine) -> str:
    advice = engine.missing() if engine.missing else None
    return f"  {engine.name:<18} {engine.summary}{f' (not available: {advice})' if advice else ''}"


def _option_lines(options: Iterable[Option]) -> Iterator[str]:
    for option in options:
        values = "|".join(option.choices) or {int: "N", float: "NUMBER", bool: "true|false"}.get(option.kind, "TEXT")
        default = "" if option.default in (None, "") else f" (default {str(option.default).lower()})"
        yield f"      {option.name}={values}: {option.help}{default}"


def _record(puzzle: Puzzle) -> dict[str, Any]:
    def described(options: Iterable[Option]) -> list[dict[str, Any]]:
        return [{"name": o.name, "help": o.help, "default": o.default, "choices": o.choices} for o in options]

    engines = [
        {
            "name": engine.name,
            "summary": engine.summary,
            "available": not (engine.missing and engine.missing()),
            "options": described([*engine.options, *(puzzle.model_options if engine.takes_model else ())]),
        }
        for engine in engines_of(puzzle).values()
    ]
    record = {"puzzle": puzzle.name, "aliases": puzzle.aliases, "summary": puzzle.summary, "forms": puzzle.forms}
    return {**record, "family": puzzle.family, "options": described(puzzle.options), "engines": engines}
