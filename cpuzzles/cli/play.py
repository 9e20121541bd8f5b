"""`cpuzzles play minesweeper`: the game in a browser, or the solver's own play."""

import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from math import sqrt
from threading import Thread
from typing import Any

import click

from cpuzzles.base.errors import plural
from cpuzzles.base.notices import progress
from cpuzzles.base.options import settle
from cpuzzles.catalogue import find_puzzle
from cpuzzles.cli import parameters as p
from cpuzzles.cli import screen
from cpuzzles.generation.sets import item_seed
from cpuzzles.kit import InputError, Option, Puzzle
from cpuzzles.puzzles import minesweeper
from cpuzzles.puzzles.minesweeper.generator_options import BOARD_OPTIONS, Plan
from cpuzzles.solving.runner import Limits

EXAMPLES = """Examples:

\b
  cpuzzles play minesweeper
  cpuzzles play minesweeper --difficulty expert --no-guess
  cpuzzles play minesweeper --auto --difficulty expert --count 1000
"""

Z_95 = 1.96


def declared(puzzle: Puzzle) -> tuple[Option, ...]:
    return BOARD_OPTIONS


@click.command(epilog=EXAMPLES)
@click.argument("name", metavar="minesweeper", help="The one puzzle that can be played.")
@click.option("--auto", is_flag=True, help="Let the solver play, and print its win rate.")
@click.option("--count", type=click.IntRange(1), metavar="N", help="With --auto: how many games.")
@p.workers
@p.seed
@p.as_json
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="On 127.0.0.1; 0 is any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(
    name: str,
    *,
    auto: bool,
    count: int | None,
    workers: int,
    seed: int | None,
    as_json: bool,
    port: int,
    no_browser: bool,
    **options: Any,
) -> None:
    if find_puzzle(name) is not minesweeper.PUZZLE:
        raise InputError("only minesweeper can be played")
    board, limits = settle(BOARD_OPTIONS, options, "play"), Limits(workers=workers, seed=seed)
    if auto:
        _let_the_solver_play(board, count or 1, limits, as_json)
    elif count or as_json or board.pop("start"):
        raise InputError("--count, --json and --start are for --auto")
    else:
        _serve(Plan.from_options(**board), port, seed, open_browser=not no_browser)


def _serve(plan: Plan, port: int, seed: int | None, *, open_browser: bool) -> None:
    if not find_spec("flask"):
        raise InputError('the browser game needs Flask: pip install flask, or in a checkout, pip install ".[web]"')
    from cpuzzles.web.server import open_server

    with open_server(plan, port=port, seed=seed) as server, suppress(KeyboardInterrupt):
        screen.echo(server.url)
        screen.say("the game is at that address; Ctrl-C stops it")
        if open_browser:  # a text browser would hold the thread until it was closed
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()


def _let_the_solver_play(board: dict[str, Any], count: int, limits: Limits, as_json: bool) -> None:
    from cpuzzles.puzzles.minesweeper.fast.player import play_games

    budget, wins, played = limits.budget(), 0, 0
    seed = budget.use_seed()
    try:
        for record in play_games((item_seed(seed, number) for number in range(1, count + 1)), budget, **board):
            played += 1
            wins += record["won"]
            progress("playing", played, count)
            if as_json:
                screen.echo_json({"puzzle": minesweeper.PUZZLE.name, "instance": played, "seed": seed, **record})
    finally:
        if played:
            low, high = wilson_interval(wins, played)
            rate = f"{wins / played:.1%} (95% confidence interval {low:.1%} to {high:.1%})"
            (screen.say if as_json else screen.echo)(f"won {wins:,} of {plural(played, 'game')}: {rate}; seed {seed}")


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Unlike the normal approximation, it stays sound for few games, and for rates near 0 or 1."""
    centre = (wins + Z_95**2 / 2) / (games + Z_95**2)
    radius = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return max(centre - radius, 0), min(centre + radius, 1)
