"""The tuned models on CP-SAT with one thread: against the textbook ones, and against an earlier release.

    python comparisons/benchmarks/cpsat_models.py [--sudokus top1465.txt] [--korf korf100.txt] [--release CHECKOUT]

The figures are CPU times, and ours include parsing, building and checking. CHECKOUT is a folder that holds another
version of cpuzzles. Each version solves each taquin in a new process, by turns, and imports aren't timed. The boards
are seeded ones of several shapes and, with --korf (lines of `id length tiles...`), Korf's boards 12, 55 and 79.
"""

import json
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from measuring import CPUZZLES, Figure, against, argument_parser, duration, environment_for, race, report
from taquin_search import read_cases
from textbook import solve_queens, solve_sudoku

import cpuzzles
from cpuzzles.puzzles.taquin import Taquin

DEFAULT, BOOLEAN = "cpsat", "cpsat:encoding=boolean"
KORF_BOARDS = (12, 55, 79)
WALKS = {(3, 3): 60, (2, 5): 50, (3, 4): 44, (4, 4): 40, (5, 5): 36}  # by shape: the random moves that make a board

# For each line of input, it prints the CPU time to solve that line's texts.
SOLVER = """
import json, sys, time, cpuzzles
puzzle = sys.argv[1]
cpuzzles.solve(cpuzzles.parse("queens", "4"), engine="cpsat")  # so that imports aren't timed
for engine, texts in map(json.loads, sys.stdin):
    started = time.process_time()
    assert all(cpuzzles.solve(cpuzzles.parse(puzzle, text), engine=engine).status == "solved" for text in texts)
    print(time.process_time() - started, flush=True)
"""


def sudoku_lines(path: Path | None, count: int) -> list[str]:
    if path:
        return [line[:81] for line in path.read_text().splitlines() if line and not line.startswith("#")]
    made = cpuzzles.generate("sudoku", count=count, seed=1, difficulty="expert")
    return ["".join(str(digit or ".") for row in item.subject.rows for digit in row) for item in made]


def solve_each(puzzle: str, texts: list[str], engine: str) -> None:
    for text in texts:
        result = cpuzzles.solve(cpuzzles.parse(puzzle, text), engine=engine)
        assert result.status == "solved", result.reason


def race_on(lines: list[str], *engines: str) -> list[float]:
    ours = [partial(solve_each, "sudoku", lines, engine) for engine in engines]
    return race(*ours, lambda: [solve_sudoku(line) for line in lines], rounds=1, clock=process_time)


def in_tens(lines: list[str]) -> list[list[str]]:
    """The rivals take turns every few grids, so that a slow minute of the machine falls on all of them alike."""
    return [lines[start : start + 10] for start in range(0, len(lines), 10)]


def sudoku_figures(lines: list[str], name: str) -> list[Figure]:
    *times, peer = map(sum, zip(*(race_on(ten, BOOLEAN, DEFAULT) for ten in in_tens(lines)), strict=True))
    return [
        against(f"Sudoku, {name}, `{BOOLEAN}`", times[0], peer, "textbook", "at most 0.5"),
        against(f"Sudoku, {name}, `{DEFAULT}`", times[1], peer, "textbook", "at most 1"),
    ]


def queens_figures(size: int) -> list[Figure]:
    ours = [partial(solve_each, "queens", [str(size)], engine) for engine in (DEFAULT, BOOLEAN)]
    *times, peer = race(*ours, partial(solve_queens, size), rounds=1, clock=process_time)
    pairs = zip((DEFAULT, BOOLEAN), times, strict=True)
    return [
        against(f"{size} queens, `{engine}`", seconds, peer, "textbook", "at most 0.1") for engine, seconds in pairs
    ]


def release_figures(work: str, puzzle: str, turns: list[list[str]], release: Path) -> list[Figure]:
    """Both versions stay loaded, each in a process of its own, and solve each turn's texts one after the other."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        command, pipes = [sys.executable, "-c", SOLVER, puzzle], {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        versions = [
            stack.enter_context(subprocess.Popen(command, cwd=folder, env=environment_for(each), text=True, **pipes))
            for each in (None, release)
        ]

        def seconds(version: subprocess.Popen, engine: str, texts: list[str]) -> float:
            print(json.dumps([engine, texts]), file=version.stdin, flush=True)
            return float(version.stdout.readline())

        figures = []
        for engine in (BOOLEAN, DEFAULT):
            laps = [[seconds(version, engine, texts) for version in versions] for texts in turns]
            figures.append(against(f"{work}, `{engine}`", *map(sum, zip(*laps, strict=True)), "release", "at most 1"))
        return figures


def scrambled(height: int, width: int, moves: int, seed: int) -> Taquin:
    random, board, last = Random(seed), Taquin((*range(1, height * width), 0), width), None
    for _ in range(moves):
        last, board = random.choice([(tile, after) for tile, after in board.moves() if tile != last])
    return board


def solve_taquin(board: Taquin, checkout: Path | None) -> tuple[int, float]:
    """The length of the shortest plan, and the CPU time to prove it."""
    environment = environment_for(checkout)
    with TemporaryDirectory() as folder:  # so that the current folder's cpuzzles can't hide the checkout's
        command = [*CPUZZLES, "solve", "taquin", "-", "--engine", "cpsat", "--json"]
        done = subprocess.run(command, input=str(board), capture_output=True, text=True, cwd=folder, env=environment)
    if done.returncode:
        raise SystemExit(f"{checkout or 'cpuzzles'} ended with {done.returncode}: {done.stderr[-500:]}")
    record = json.loads(done.stdout)
    return record["objective"], record["stats"]["cpu_seconds"]


def taquin_figure(name: str, board: Taquin, release: Path | None, target: str = "") -> Figure:
    length, ours = solve_taquin(board, None)
    work = f"{name}, {length} moves, `cpsat`"
    if release is None:
        return Figure(work, duration(ours), "-", 1)
    their_length, theirs = solve_taquin(board, release)
    if their_length != length:
        raise SystemExit(f"the shortest plan of {name} has {length} moves here, and {their_length} in the release")
    return against(work, ours, theirs, "release", target)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--sudokus", type=Path, help="one puzzle a line")
    parser.add_argument("--korf", type=Path)
    parser.add_argument("--release", type=Path, metavar="CHECKOUT")
    parser.add_argument("--only-taquin", action="store_true")
    arguments = parser.parse_args()

    figures = []
    if not arguments.only_taquin:
        solve_each("queens", ["4"], DEFAULT)  # so that imports aren't timed
        lines = sudoku_lines(arguments.sudokus, 2 if arguments.tiny else 300)
        name = arguments.sudokus.stem if arguments.sudokus else f"{len(lines)} generated"
        size = 12 if arguments.tiny else 200
        figures += sudoku_figures(lines, name) + queens_figures(size)
        if arguments.release:
            figures += release_figures(f"Sudoku, {name}", "sudoku", in_tens(lines), arguments.release)
            # A size's model is built only once, so each turn has a size of its own.
            turns = [[str(size + more)] for more in range(-2, 3)]
            figures += release_figures(f"{size - 2} to {size + 2} queens", "queens", turns, arguments.release)
    if arguments.release is None:
        print("no --release: taquin is timed alone", file=sys.stderr)
    for number in KORF_BOARDS if arguments.korf else ():
        board, _ = read_cases(arguments.korf)[number - 1]
        figures.append(taquin_figure(f"Korf's board {number}", board, arguments.release, "at most 0.55"))
    for (height, width), moves in ({(3, 3): 8} if arguments.tiny else WALKS).items():
        board = scrambled(height, width, moves, seed=1)
        figures.append(taquin_figure(f"Taquin, {height}x{width}", board, arguments.release))
    report(figures)


if __name__ == "__main__":
    main()
