"""The whole process of a few short commands, beside an earlier release.

    python comparisons/benchmarks/start_up.py [--release CHECKOUT]

CHECKOUT is a folder that holds another version of cpuzzles. The versions take turns, and the best round counts. One
more round comes first, in which Python compiles and caches both.
"""

import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import CPUZZLES, Figure, against, argument_parser, duration, environment_for, race, report

from cpuzzles.base.clock import cpu_clock

COMMANDS = ("--help", "list", "solve sudoku", "solve sudoku --engine cpsat")


def run(command: str, checkout: Path | None) -> None:
    environment = environment_for(checkout)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    with TemporaryDirectory() as folder:
        words = [*CPUZZLES, *command.split()]
        subprocess.run(words, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=True)


def figure(command: str, release: Path | None, rounds: int) -> Figure:
    versions = [partial(run, command, checkout) for checkout in ([None, release] if release else [None])]
    ours, *theirs = race(*versions, rounds=rounds + 1, clock=cpu_clock)  # that clock counts finished child processes
    work = f"`cpuzzles {command}`, CPU time"
    return against(work, ours, theirs[0], "release", "at most 1") if theirs else Figure(work, duration(ours), "-", 1)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--release", type=Path, metavar="CHECKOUT")
    arguments = parser.parse_args()
    report([figure(command, arguments.release, 0 if arguments.tiny else 10) for command in COMMANDS])


if __name__ == "__main__":
    main()
