"""Minesweeper's probabilities and no-guess boards against ms_toollib, and how the flood fill scales.

    pip install ms_toollib
    python comparisons/benchmarks/minesweeper.py [--positions FOLDER]

--positions names a folder of .mine files without flags, to use in place of positions from seeded expert games.
Loading and compiling are left out on every side. Only the row for `cpuzzles.solve` includes checking the answers.
"""

import importlib.util
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random
from time import process_time
from types import ModuleType

from measuring import Figure, against, argument_parser, duration, race, report

import cpuzzles
from cpuzzles.kit import Budget, Task
from cpuzzles.puzzles.minesweeper import HIDDEN, Minefield
from cpuzzles.puzzles.minesweeper.counting import engine
from cpuzzles.puzzles.minesweeper.game import Game
from cpuzzles.puzzles.minesweeper.generator import make

PEER_HIDDEN = 10


def expert_positions() -> Iterator[Minefield]:
    """One position from each game, when a random share of it has been opened. Its guesses are always lucky."""
    for seed in count():
        (board,) = make([seed], Budget(), difficulty="expert")
        game, enough = Game.from_layout(board.solution), Random(seed).randint(60, 330)
        game.open(board.facts["start"])
        while len((view := game.view()).clues) < enough:
            result = cpuzzles.solve(view, engine="counting")
            lucky = [(r, c) for r, c in view.hidden if not board.solution[r][c]]
            for square in result.safe or [min(lucky, key=lambda at: result.probabilities[at[0]][at[1]])]:
                game.open(square)
        if not game.over:
            yield view


def probabilities(peer: ModuleType, fields: list[Minefield]) -> list[Figure]:
    views = [[[PEER_HIDDEN if cell == HIDDEN else cell for cell in row] for row in field.rows] for field in fields]

    def ours() -> list:
        return [list(engine.run(field, Task(), Budget()))[1].probabilities for field in fields]

    def checked() -> list:
        return [cpuzzles.solve(field, engine="counting") for field in fields]

    def theirs() -> list:
        return [peer.cal_probability_onboard(view, field.mines)[0] for view, field in zip(views, fields, strict=True)]

    agreed = sum(
        all(abs(exact[r][c] - other[r][c]) < 1e-6 for r, c in field.hidden)
        for field, exact, other in zip(fields, ours(), theirs(), strict=True)
    )
    times = race(ours, checked, theirs, rounds=7, clock=process_time)
    mine, whole, peers = (seconds / len(fields) for seconds in times)
    work = f"Exact probabilities of an expert position (the same on {agreed} of {len(fields)})"
    return [
        against(work, mine, peers, "ms_toollib", "must 1.0, aim 0.3"),
        against("The same through `cpuzzles.solve`", whole, peers, "ms_toollib"),
    ]


def no_guess_boards(peer: ModuleType, boards: int) -> Figure:
    def ours() -> None:
        list(make(range(boards), Budget(), difficulty="expert", no_guess=True, start="r9c16"))

    def theirs() -> None:
        if not all(peer.laymine_solvable(16, 30, 99, 8, 15)[1] for _ in range(boards)):
            raise SystemExit("ms_toollib gave up on a board")

    ours()
    mine, peers = (boards / seconds for seconds in race(ours, theirs, clock=process_time))
    work = "No-guess expert boards a second, one core"
    return Figure(work, f"{mine:,.0f}", f"ms_toollib: {peers:,.0f}", mine / peers, "must 0.5 times, aim 3 times")


def flood_fill(side: int) -> Figure:
    def opening(length: int) -> None:
        game = Game(length, length, 0)
        game.open((0, 0))
        if game.state != "won":
            raise SystemExit("the empty board didn't open")

    # As many cells on each side: the best of a few short runs would catch the machine's quickest moment.
    large, small = race(lambda: opening(side), lambda: [opening(side // 4) for _ in range(16)], clock=process_time)
    work = f"Open an empty {side:,}x{side:,} board, time for each cell"
    return Figure(
        work,
        duration(large / side**2),
        f"{side // 4}x{side // 4}: {duration(small / side**2)}",
        large / small,
        "about 1",
    )


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--positions", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    folder, size = options.positions, 2 if options.tiny else 200
    figures = []
    if importlib.util.find_spec("ms_toollib"):
        peer = importlib.import_module("ms_toollib")
        if folder:
            fields = [field for path in sorted(folder.glob("*.mine")) for field in cpuzzles.read("minesweeper", path)]
        else:
            fields = list(islice(expert_positions(), size))
        figures += [*probabilities(peer, fields), no_guess_boards(peer, size)]
    else:
        print("Skipped the comparisons with ms_toollib, which isn't installed.")
    report([*figures, flood_fill(40 if options.tiny else 1_000)])


if __name__ == "__main__":
    main()
