"""The library's models beside the puzzlekit package, from text to solution, on the same instances.

puzzlekit needs an environment of its own: `python -m venv PEER && PEER/bin/pip install puzzlekit`, and then
`--puzzlekit PEER/bin/python`. It runs with its default threads and with one, and the faster total counts. Ours runs on
one thread, and its time includes the checker. The sides take turns, each time in a new process so that neither can
remember an instance, and each instance's best round counts. Imports and a first warming solve are not timed.

`--data FOLDER` takes public instances from `akari.json` and so on: lists of objects that each have a `problem`.
Without it, each puzzle's example is solved. An instance that puzzlekit can't read is left out of the ratio.
"""

import json
import sys
from pathlib import Path

from measuring import against, argument_parser, duration, output_of, report

from cpuzzles.catalogue import LIBRARY, find_puzzle

SAME_NAME = "akari battleship binairo heyawake hitori kakuro lits masyu mosaic nonogram norinori nurikabe nurimisaki"
PEER_NAMES = {name: name for name in f"{SAME_NAME} shikaku slitherlink starbattle yajilin".split()} | {
    "countryroad": "country_road",
    "dominosa": "dominos",
    "hidato": "hidoku",
    "kenken": "ken_ken",
    "kurodoko": "kuromasu",
    "magnets": "magnetic",
    "skyscrapers": "skyscraper",
    "tents": "tent",
}

# Each side defines `solve(text)`, which says whether it found a solution.
OURS = """
import cpuzzles
def solve(text):
    return cpuzzles.solve(cpuzzles.parse(name, text), time_limit=limit).status == "solved"
"""
PEER = """
import puzzlekit
def solve(text):
    found = puzzlekit.solve(text, name, {"time_limit_sec": limit, **options})
    return found.solution_data["status"] in ("Optimal", "Feasible")
"""
TIMED = """
import gc, json, resource, sys, time
name, texts, limit, clock, options = json.load(sys.stdin)
{side}
def timed(text):
    started = getattr(time, clock)()
    try:
        is_solved = solve(text)
    except ValueError:
        return None
    return getattr(time, clock)() - started, is_solved
timed(min(texts, key=len))
gc.collect()  # or a walk through all that was imported would fall on some instance, and take longer than solving it
print(json.dumps([[timed(text) for text in texts], resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]))
"""


def instances(name, folders):
    """Each instance's text, by its id."""
    if not folders:
        return {"example": find_puzzle(name).example}
    files = [path for folder in folders if (path := folder / f"{name}.json").exists()]
    entries = [entry for path in files for entry in json.loads(path.read_text(encoding="utf-8"))]
    return {entry.get("id", str(number)): entry["problem"] for number, entry in enumerate(entries, start=1)}


def best_rounds(sides, texts, options):
    """For each side, the least (seconds, is_solved) of each instance, and the peak memory in megabytes."""
    clock = "process_time" if options.cpu else "perf_counter"

    def one_round(python, script, name, settings):
        work = json.dumps([name, texts, options.time_limit, clock, settings])
        return json.loads(output_of(python, "-c", TIMED.format(side=script), stdin=work).splitlines()[-1])

    def best(rounds):
        runs, peaks = zip(*rounds, strict=True)
        megabytes = max(peaks) / (2**20 if sys.platform == "darwin" else 2**10)
        return [min(times) if all(times) else None for times in zip(*runs, strict=True)], megabytes

    return list(map(best, zip(*[[one_round(*side) for side in sides] for _ in range(options.rounds)], strict=True)))


def total(runs, kept):
    return sum(runs[index][0] for index in kept)


def unsolved(runs, kept):
    count = sum(not runs[index][1] for index in kept)
    return f" ({count} unsolved)" if count else ""


def measure(name, problems, options):
    """The figure for one puzzle. If there is no peer to hold it against, it is printed instead."""
    sides = [(sys.executable, OURS, name, {})]
    if options.puzzlekit and name in PEER_NAMES:
        threads = [{"num_workers": 1}] + [{}] * (not options.cpu)  # further threads never save CPU time
        sides += [(options.puzzlekit, PEER, PEER_NAMES[name], settings) for settings in threads]
    (ours, memory), *peers = best_rounds(sides, list(problems.values()), options)
    if None in ours:
        raise SystemExit(f"cpuzzles can't read the {name} instance {list(problems)[ours.index(None)]}")
    if options.each:
        for label, *runs in zip(problems, ours, *(runs for runs, _ in peers), strict=True):
            print(name, label, *(duration(run[0]) + " (unsolved)" * (not run[1]) if run else "-" for run in runs))
    kept = [index for index in range(len(ours)) if all(runs[index] for runs, _ in peers)]
    if not (peers and kept):
        kept = range(len(ours))
        print(f"{name}, {len(ours)} instances{unsolved(ours, kept)}: {duration(total(ours, kept))}, {memory:.0f} MB")
        return None
    peer = min((runs for runs, _ in peers), key=lambda runs: total(runs, kept))
    work = f"{name}, {len(kept)} instances{unsolved(ours, kept)}, {memory:.0f} MB"
    return against(work, total(ours, kept), total(peer, kept), f"puzzlekit{unsolved(peer, kept)}", "≤ 1, aim 0.3")


def main():
    parser = argument_parser(__doc__)
    parser.add_argument("--puzzlekit", metavar="PYTHON", help="an interpreter that has puzzlekit")
    parser.add_argument("--data", type=Path, metavar="FOLDER", nargs="+", help="public instances")
    parser.add_argument("--kinds", "--only", metavar="NAME,NAME", help="only these puzzles")
    parser.add_argument("--time-limit", type=float, default=30, metavar="SECONDS", help="for each instance")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cpu", action="store_true", help="compare CPU time, on a busy machine")
    parser.add_argument("--each", action="store_true", help="print each instance's times, ours first")
    options = parser.parse_args()
    if options.tiny:
        options.rounds, options.kinds = 1, options.kinds or "akari"
    names = [find_puzzle(name).name for name in options.kinds.split(",")] if options.kinds else LIBRARY
    measured = [measure(name, problems, options) for name in names if (problems := instances(name, options.data))]
    if figures := list(filter(None, measured)):
        report(figures)


if __name__ == "__main__":
    main()
