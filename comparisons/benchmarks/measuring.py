"""What the benchmarks share: timing rivals side by side, and printing each figure beside its target."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

CPUZZLES = (sys.executable, "-m", "cpuzzles")


@dataclass(frozen=True)
class Figure:
    """One line of a report."""

    work: str
    ours: str
    peer: str
    ratio: float
    target: str = ""


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tiny", action="store_true", help="only enough work to see that the script runs")
    return parser


def race(*rivals: Callable[[], object], rounds: int = 3, clock: Callable[[], float] = perf_counter) -> list[float]:
    """Each rival's best time. They take turns, so that a busy moment doesn't fall on one of them alone."""
    best = [float("inf")] * len(rivals)
    for _ in range(rounds):
        for index, rival in enumerate(rivals):
            started = clock()
            rival()
            best[index] = min(best[index], clock() - started)
    return best


def output_of(*command: object, stdin: str = "", codes: Sequence[int] = (0,)) -> str:
    """What a whole process prints."""
    done = subprocess.run([str(word) for word in command], input=stdin, capture_output=True, text=True, check=False)
    if done.returncode not in codes:
        raise SystemExit(f"{command[0]} ended with {done.returncode}: {done.stderr[-500:]}")
    return done.stdout


def environment_for(checkout: Path | None) -> dict[str, str]:
    """For a process that is to import the cpuzzles in this folder, or else ours. It must not start in a checkout."""
    return os.environ | ({"PYTHONPATH": str(checkout.resolve())} if checkout else {})


def duration(seconds: float) -> str:
    """A time in its natural unit, to three figures."""
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def against(work: str, ours: float, peer: float, peer_name: str, target: str = "") -> Figure:
    """Our time as a share of a peer's."""
    return Figure(work, duration(ours), f"{peer_name}: {duration(peer)}", ours / peer, target)


def report(figures: Sequence[Figure]) -> None:
    """Print a Markdown table."""
    print("| Work | cpuzzles | Against | Ratio | Target |\n|---|---|---|---|---|")
    for figure in figures:
        ratio = f"{figure.ratio:,.0f}" if figure.ratio >= 1000 else f"{figure.ratio:.3g}"
        print(f"| {figure.work} | {figure.ours} | {figure.peer} | {ratio} | {figure.target} |")
