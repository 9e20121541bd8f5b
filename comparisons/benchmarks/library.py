"""The library's five models beside the puzzlekit package, from text to solution, on the same instances.

puzzlekit needs an environment of its own: `python -m venv PEER && PEER/bin/pip install puzzlekit`, and then
`--puzzlekit PEER/bin/python`. It runs with its default threads and with one, and the faster total counts. Ours runs on
one thread, and its time includes the checker. The sides take turns, each time in a new process so that neither can
remember an instance, and the best round of each counts. Neither side's imports are timed.

`--data FOLDER` takes public instances from `akari.json` and so on: lists of objects that each have a `problem`.
"""

import argparse
import json
import sys
from itertools import groupby, pairwise
from pathlib import Path
from random import Random

from measuring import against, output_of, report

import cpuzzles
from cpuzzles.kit import neighbours, pieces, squares

ROUNDS = 7
OURS = """
import json, sys, time, cpuzzles
name, texts, clock = json.load(sys.stdin)
cpuzzles.solve(cpuzzles.parse(name, texts[0]))
started = getattr(time, clock)()
statuses = [cpuzzles.solve(cpuzzles.parse(name, text)).status for text in texts]
print(json.dumps((getattr(time, clock)() - started, sum(s != "solved" for s in statuses))))
"""
PEER = """
import json, sys, time, puzzlekit
name, texts, clock = json.load(sys.stdin)
puzzlekit.solve(texts[0], name)
totals = []
for options in ({}, {"num_workers": 1}):
    started = getattr(time, clock)()
    statuses = [puzzlekit.solve(text, name, dict(options)).solution_data["status"] for text in texts]
    totals.append((getattr(time, clock)() - started, sum(s not in ("Optimal", "Feasible") for s in statuses)))
print(json.dumps(min(totals)))
"""


def grid_text(size, token, *extras):
    rows = [" ".join(str(token((r, c))) for c in range(size)) for r in range(size)]
    return "\n".join([" ".join(map(str, (size, size, *extras))), *rows])


def akari(rng, size=20):
    walls = set(rng.sample(squares(size, size), size * size // 4))
    bare = cpuzzles.parse("akari", grid_text(size, lambda square: "x" if square in walls else "-"))
    sight, lamps = dict(bare.sight("-")), set()
    for square in rng.sample(list(sight), len(sight)):
        if lamps.isdisjoint(sight[square]):
            lamps.add(square)
    clues = {wall: len(lamps.intersection(neighbours(wall, size, size))) for wall in walls}
    return grid_text(size, lambda square: rng.choice([clues[square]] * 2 + ["x"]) if square in walls else "-")


def kakuro(rng, size=12):
    digits = {}

    def run(square, dr, dc):
        following = square[0] + dr, square[1] + dc
        return [digits[following], *run(following, dr, dc)] if following in digits else []

    for square in squares(size, size):
        taken = run(square, -1, 0) + run(square, 0, -1)
        if min(square) and len(taken) < 7 and rng.random() < 0.8:
            digits[square] = rng.choice([digit for digit in range(1, 10) if digit not in taken])

    def token(square):
        clue = ",".join(str(sum(run(square, *step)) or "") for step in [(1, 0), (0, 1)])
        return 0 if square in digits else "-" if clue == "," else clue

    return grid_text(size, token)


def nonogram(rng, size=20):
    rows = [[rng.random() < 0.6 for _ in range(size)] for _ in range(size)]
    clues = [[len(list(block)) for full, block in groupby(line) if full] for line in [*zip(*rows, strict=True), *rows]]
    return "\n".join([f"{size} {size}", *(" ".join(map(str, clue or [0])) for clue in clues)])


def slitherlink(rng, size=12):
    inside, everywhere = {(size // 2, size // 2)}, {(r - 1, c - 1) for r, c in squares(size + 2, size + 2)}
    for _ in range(4 * size * size):
        square = rng.choice(neighbours(rng.choice(sorted(inside)), size, size))
        is_a_tip = len(inside.intersection(neighbours(square, size, size))) == 1
        if is_a_tip and len(pieces(everywhere - inside - {square})) == 1:
            inside.add(square)

    def clue(r, c):
        return sum((s in inside) != ((r, c) in inside) for s in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])

    return grid_text(size, lambda square: clue(*square) if rng.random() < 0.55 else "-")


def starbattle(rng, size=12):
    columns = list(range(size))
    while any(abs(a - b) == 1 for a, b in pairwise(columns)):
        rng.shuffle(columns)
    region = {star: star[0] + 1 for star in enumerate(columns)}
    while len(region) < size * size:
        square = rng.choice(list(region))
        region.setdefault(rng.choice(neighbours(square, size, size)), region[square])
    return grid_text(size, region.get, 1)


def best_rounds(sides, work):
    """For each (interpreter, script), its shortest time and how many instances it left unsolved."""

    def one_round(python, script):
        return json.loads(output_of(python, "-c", script, stdin=json.dumps(work)).splitlines()[-1])

    rounds = [[one_round(*side) for side in sides] for _ in range(ROUNDS)]
    return [min(of_a_side) for of_a_side in zip(*rounds, strict=True)]


def main():
    makers = {maker.__name__: maker for maker in (akari, kakuro, nonogram, slitherlink, starbattle)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--puzzlekit", metavar="PYTHON", help="an interpreter that has puzzlekit")
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="public instances")
    parser.add_argument("--only", choices=makers, help="one puzzle")
    parser.add_argument("--cpu", action="store_true", help="compare CPU time, on a busy machine")
    options = parser.parse_args()
    clock, figures = "process_time" if options.cpu else "perf_counter", []
    sides = [(sys.executable, OURS), *([(options.puzzlekit, PEER)] if options.puzzlekit else [])]
    for name in [options.only] if options.only else makers:
        if options.data:
            entries = json.loads((options.data / f"{name}.json").read_text(encoding="utf-8"))
            texts = [entry["problem"] for entry in entries]
        else:
            texts = [makers[name](Random(seed)) for seed in range(5)]
        (ours, failed), *peers = best_rounds(sides, [name, texts, clock])
        if failed:
            raise SystemExit(f"cpuzzles left {failed} {name} instances unsolved")
        work = f"{name}, {len(texts)} {'public' if options.data else 'seeded'} instances"
        if not options.puzzlekit:
            print(f"{work}: {ours:.3f} s; puzzlekit is skipped without --puzzlekit")
            continue
        peer, unsolved = peers[0]
        figures.append(against(work, ours, peer, f"puzzlekit{f' ({unsolved} unsolved)' if unsolved else ''}", "≤ 1"))
    if figures:
        report(figures)


if __name__ == "__main__":
    main()
