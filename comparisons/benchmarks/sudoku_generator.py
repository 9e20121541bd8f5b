"""Sudokus with one solution, made in a second, against qqwing (`apt install qqwing`).

    python comparisons/benchmarks/sudoku_generator.py

Ours are graded too. The generator alone leaves out start-up, the checker and printing; the whole process includes them.
"""

import shutil
from functools import partial

from measuring import CPUZZLES, Figure, duration, output_of, race, report

import cpuzzles
from cpuzzles.kit import Budget
from cpuzzles.puzzles.sudoku.generator import make

OURS, THEIRS = 20_000, 200


def generator_alone(count):
    for _ in make(range(count), Budget(), None, size="9", symmetry="none", difficulty=None, holes=None):
        pass


def whole_process(count):
    lines = output_of(*CPUZZLES, "generate", "sudoku", "--count", count, "--seed", 1, "--to", "line").splitlines()
    if len(set(lines)) != count:
        raise SystemExit(f"{count} different puzzles were asked for, and {len(set(lines))} were made")


def main():
    generator_alone(1)
    if shutil.which("qqwing"):
        qqwing = partial(output_of, "qqwing", "--generate", THEIRS, "--one-line")
        alone, whole, theirs = race(partial(generator_alone, OURS), partial(whole_process, OURS), qqwing, rounds=2)
        rate, peer = THEIRS / theirs, f"qqwing: {THEIRS / theirs:,.0f} a second"
        report(
            [
                Figure(
                    f"{OURS:,} 9x9 sudokus, {name}",
                    f"{OURS / time:,.0f} a second",
                    peer,
                    OURS / time / rate,
                    "20, aim 100",
                )
                for name, time in [("the generator alone", alone), ("the whole process", whole)]
            ]
        )
    else:
        print("qqwing is skipped: it is not installed")
    list(cpuzzles.generate("sudoku", size=4))
    (large,) = race(lambda: list(cpuzzles.generate("sudoku", size=16, count=10, seed=1)), rounds=1)
    print(f"\nA 16x16 sudoku takes {duration(large / 10)}.")


if __name__ == "__main__":
    main()
