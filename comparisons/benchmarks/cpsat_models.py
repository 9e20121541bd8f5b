"""The tuned models against the textbook ones, all on CP-SAT with one thread.

    python comparisons/benchmarks/cpsat_models.py [--sudokus top1465.txt] [--korf korf100.txt] [--taquin-peer SCRIPT]

Our times include parsing, building and checking. SCRIPT is run as `python SCRIPT "TILES" "GOAL"`, and prints the
shortest length; it and `cpuzzles solve` are then timed as whole processes, on board 12 of --korf (lines of
`id length tiles...`) or on a seeded board of 40 moves.
"""

import argparse
import sys
from functools import partial
from pathlib import Path

from measuring import CPUZZLES, against, output_of, race, report
from taquin_search import random_cases, read_cases
from textbook import solve_queens, solve_sudoku

import cpuzzles


def sudoku_lines(path: Path | None) -> list[str]:
    if path:
        return [line[:81] for line in path.read_text().splitlines() if line and not line.startswith("#")]
    made = cpuzzles.generate("sudoku", count=300, seed=1, difficulty="expert")
    return ["".join(str(digit or ".") for row in item.subject.rows for digit in row) for item in made]


def solve_each(puzzle: str, texts: list[str], engine: str) -> None:
    for text in texts:
        result = cpuzzles.solve(cpuzzles.parse(puzzle, text), engine=engine)
        assert result.status == "solved", result.reason


def race_on(lines: list[str], *engines: str) -> list[float]:
    ours = [partial(solve_each, "sudoku", lines, engine) for engine in engines]
    return race(*ours, lambda: [solve_sudoku(line) for line in lines], rounds=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sudokus", type=Path, help="one puzzle a line")
    parser.add_argument("--korf", type=Path)
    parser.add_argument("--taquin-peer", type=Path)
    arguments = parser.parse_args()
    default, boolean = "cpsat", "cpsat:encoding=boolean"

    lines = sudoku_lines(arguments.sudokus)
    name = arguments.sudokus.stem if arguments.sudokus else f"{len(lines)} generated"
    # The rivals take turns every few grids, so that a slow minute of the machine falls on all of them alike.
    laps = [race_on(lines[start : start + 10], boolean, default) for start in range(0, len(lines), 10)]
    *times, peer = map(sum, zip(*laps, strict=True))
    figures = [
        against(f"Sudoku, {name}, `{boolean}`", times[0], peer, "textbook", "at most 0.5"),
        against(f"Sudoku, {name}, `{default}`", times[1], peer, "textbook", "at most 1"),
    ]

    ours = [partial(solve_each, "queens", ["200"], engine) for engine in (default, boolean)]
    *times, peer = race(*ours, partial(solve_queens, 200), rounds=1)
    for engine, seconds in zip((default, boolean), times, strict=True):
        figures.append(against(f"200 queens, `{engine}`", seconds, peer, "textbook", "at most 0.1"))

    if arguments.taquin_peer:
        board, length = read_cases(arguments.korf)[11] if arguments.korf else random_cases(1, depth=40)[0]
        tiles, goal = (" ".join(map(str, position)) for position in (board.tiles, board.goal))

        def our_plan() -> None:
            plan = output_of(*CPUZZLES, "solve", "taquin", tiles, "--goal=blank-first", "-ecpsat", "--to=line")
            assert len(plan.split()) == length

        def their_plan() -> None:
            assert int(output_of(sys.executable, arguments.taquin_peer, tiles, goal)) == length

        work = "Korf's board 12, `cpsat`" if arguments.korf else "A 15-puzzle of 40 moves, `cpsat`"
        figures.append(against(work, *race(our_plan, their_plan, rounds=1), "peer", "at most 1.3"))
    else:
        print("no --taquin-peer: skipping taquin", file=sys.stderr)
    report(figures)


if __name__ == "__main__":
    main()
