"""Whatever public_interface.txt lists is promised for good.

Every name in a public module's `__all__`, and every parameter, option and record key, must be listed: run this file to
add what is new. Members of classes and of the kit's modules are public only if they are listed, so add those by hand.
"""

import dataclasses
import inspect
import json
import re
import sys
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from io import StringIO
from pathlib import Path

import pytest

from cpuzzles.base.lazy import Lazy
from cpuzzles.catalogue import CORE, LIBRARY, find_puzzle
from cpuzzles.cli import run
from cpuzzles.cli.app import COMMANDS
from cpuzzles.puzzles.sudoku.variant_rule import rule_kinds
from cpuzzles.solving.choice import engines_of

PROMISED = Path(__file__).with_name("public_interface.txt")

MODULES = ["cpuzzles", "cpuzzles.kit", *(f"cpuzzles.puzzles.{name}" for name in CORE)]
MODULES += ["cpuzzles.models.sudoku_rules"]
FUNCTIONS = [*(f"cpuzzles.models.{name}:build" for name in CORE + LIBRARY), "cpuzzles.puzzles.sudoku.grading:grade"]
RETURNED = {
    "check": "cpuzzles.solving.checking:Verdict",
    "explain": "cpuzzles.explanation.outcome:Explanation",
    "verify": "cpuzzles.verification.outcome:Verification",
    "compare": "cpuzzles.comparison.conclusion:Comparison",
    "grade": "cpuzzles.puzzles.sudoku.grading:Grade",
    "propagate": "cpuzzles.explanation.propagated:Propagated",
    "trace": "cpuzzles.tracing.outcome:Trace",
    "verify of heuristics": "cpuzzles.verification.heuristic_outcome:HeuristicVerification",
    "verify of one heuristic": "cpuzzles.verification.heuristic_outcome:HeuristicReport",
}

TWO_SOLUTIONS = ".....1..1.43.31."
RUNS = [
    ["solve", "sudoku", f"{TWO_SOLUTIONS} a label", "--engine=cpsat", "--seed=1"],
    ["solve", "queens", "3", "--engine=random", "--time-limit=0"],
    ["solve", "minesweeper", "--engine=counting"],
    ["solve", "taquin", "--engine=astar"],
    ["count", "queens", "6", "--limit=2"],
    ["show", "queens"],
    ["list", "queens"],
    ["check", "taquin", "1 2/0 3", "3"],
    ["explain", "sudoku", TWO_SOLUTIONS, "--steps=1"],
    ["explain", "queens", "3"],
    ["explain", "taquin"],
    ["propagate", "sudoku", TWO_SOLUTIONS],
    ["trace", "queens", "4"],
    ["trace", "taquin", "1 2/0 3", "--engine=astar"],
    ["generate", "akari", "--size=4", "--seed=1"],
    ["verify", "queens", "4"],
    ["generate", "queens", "--size=6", "--seed=1"],
    ["generate", "queens", "--random-drop", "--seed=1"],
    ["generate", "minesweeper", "--seed=1"],
    ["generate", "taquin", "--size=3", "--depth=4", "--seed=1"],
    ["generate", "sudoku", "--seed=1"],
    ["grade", "sudoku"],
    ["play", "minesweeper", "--auto", "--seed=1"],
    ["compare", "queens", "5", "--engines=backtrack", "--seed=1"],
]


def printed(*arguments):
    with redirect_stdout(StringIO()) as output:
        run(arguments)
    return output.getvalue()


def members(path, thing, is_method=False):
    yield path
    if inspect.isfunction(thing):
        yield from (f"{path}({name})" for name in list(inspect.signature(thing).parameters)[is_method:])
    elif inspect.ismodule(thing):
        yield from (f"{path}.{name}" for name in vars(thing) if f"{path}.{name}" in promised())
    elif inspect.isclass(thing) and thing.__module__.startswith("cpuzzles"):
        fields = [field.name for field in dataclasses.fields(thing)] if dataclasses.is_dataclass(thing) else []
        for name, member in (dict.fromkeys(fields) | dict(inspect.getmembers_static(thing))).items():
            if f"{path}.{name}" in promised():
                yield from members(f"{path}.{name}", member if inspect.isfunction(member) else None, name not in fields)


def python_names():
    paths = [f"{module}:{name}" for module in MODULES for name in import_module(module).__all__] + FUNCTIONS
    for module, name in (path.split(":") for path in paths):
        yield from members(f"python {module}.{name}", getattr(import_module(module), name))
    for rule in rule_kinds().values():
        if rule.is_built_in():
            yield f"python cpuzzles.models.sudoku_rules.{rule.__name__}"
    for function, returned in RETURNED.items():
        yield from members(f"python what {function} returns", Lazy(returned).target)


def options():
    for command in COMMANDS:
        flags = re.findall(r"^  (?:(-\w), )?(--[\w-]+)", printed(command, "--help"), re.MULTILINE)
        yield from (f"option {command} {flag}" for pair in flags for flag in pair if flag)
    for puzzle in map(find_puzzle, CORE + LIBRARY):
        yield from (f"option puzzle {name}" for name in (puzzle.name, *puzzle.aliases))
        yield from (f"option {puzzle.name} --from {form}" for form in puzzle.forms)
        owners = {"input": puzzle.options, "model": puzzle.model_options}
        owners["generator"] = puzzle.generator.options if puzzle.generator else ()
        if puzzle.name in CORE:
            owners |= {name: engine.options for name, engine in engines_of(puzzle).items()}
            yield from (f"option {puzzle.name} engine {name}" for name in engines_of(puzzle))
        for owner, declared in owners.items():
            for option in declared:
                yield from (f"option {puzzle.name} {owner} {option.name}={value}" for value in option.choices or [""])


def record_keys():
    for arguments in RUNS:
        for record in map(json.loads, printed(*arguments, "--json").splitlines()):
            yield from (f"record {arguments[0]} {key}" for key in record)
            yield from (f"record {arguments[0]} stats.{key}" for key in record.get("stats", ()))
            yield from (f"record {arguments[0]} steps.{key}" for step in record.get("steps", ()) for key in step)


KINDS = {"python": python_names, "option": options, "record": record_keys}


@cache
def promised(kind=""):
    return {line for line in PROMISED.read_text(encoding="utf-8").splitlines() if line.startswith(kind)}


@pytest.mark.parametrize("kind", ["python", "option", pytest.param("record", marks=pytest.mark.slow)])
def test_nothing_promised_has_gone_and_nothing_new_is_unlisted(kind, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    offered = set(KINDS[kind]())
    assert sorted(promised(kind) - offered) == [], "programs rely on these"
    assert sorted(offered - promised(kind)) == [], "if these are meant to be public, run this file to list them"


if __name__ == "__main__":
    sys.stdin = None
    lines = promised().union(*(find() for find in KINDS.values()))
    PROMISED.write_text("\n".join(sorted(lines)) + "\n", encoding="utf-8")
