"""The Click application. A puzzle's own options are added to the commands once the puzzle is known."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from importlib import import_module
from pathlib import Path
from typing import Any

import click

import cpuzzles
from cpuzzles.catalogue import CORE, LIBRARY, find_puzzle
from cpuzzles.cli import screen
from cpuzzles.cli.exits import Exit
from cpuzzles.files.writing import check_destination
from cpuzzles.kit import InputError, Option, Puzzle

# Each command's module, which has a Click `command`. If that takes `**options`, it gets those of the module's
# `declared(puzzle)`, or else the puzzle's reading options.
COMMANDS = {
    "list": "listing",
    "solve": "solve",
    "count": "count",
    "show": "show",
    "check": "check",
    "explain": "explain",
    "propagate": "propagate",
    "trace": "trace",
    "verify": "verify",
    "compare": "compare",
    "export": "export",
    "generate": "generate",
    "grade": "grade",
    "play": "play",
}

# They stand here so that `--help` need not load the commands.
SUMMARIES = {
    "list": "List the puzzles, their engines and the engines' options.",
    "solve": "Find a solution of each instance, or all of them.",
    "count": "Count the solutions of each instance.",
    "show": "Draw a puzzle unsolved, convert it to another format, or print a book.",
    "check": "Check your own answer, and name any rule that it breaks.",
    "explain": "Give the next steps with their reasons, or say why there is no solution or several.",
    "propagate": "Show the values that constraint propagation leaves in each cell.",
    "trace": "Watch a search step by step, on the terminal or on a page.",
    "verify": "Test a model against the puzzle's checker, or test a heuristic for A*.",
    "compare": "Run engines side by side, check their answers against each other, and report their times.",
    "export": "Write an instance's model for another solver.",
    "generate": "Make new instances: the same ones for the same seed.",
    "grade": "Say how hard each instance is for a person.",
    "play": "Play minesweeper in a browser, or let the solver play.",
}

DESCRIPTION = """Solve, explain and generate logic puzzles from their constraint models, and compare solvers on them."""

EXAMPLES = """Examples:

\b
  cpuzzles solve sudoku --engine cpsat
  cpuzzles solve taquin "8 6 7/2 5 4/3 0 1"
  cpuzzles solve "https://puzz.link/p?akari/4/3/hb.hcg"
  cpuzzles count queens 8 --place b4,d5
  cpuzzles compare queens 8 --task count
  cpuzzles generate kakuro --count 4 -o book.pdf

`cpuzzles COMMAND PUZZLE --help` lists a command's options, with those of that puzzle.
"""


def make_app(arguments: Sequence[str]) -> click.Group:
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True}
    app = _Commands(help=DESCRIPTION, epilog=EXAMPLES, context_settings=settings)
    click.version_option(cpuzzles.__version__, message="cpuzzles %(version)s", help="Print the version.")(app)
    asked = arguments[0] if arguments else ""
    if asked in CORE + LIBRARY:
        raise InputError(f"a command comes before the puzzle, as in `cpuzzles solve {asked}`")
    for name in [asked] if asked in COMMANDS else COMMANDS:
        if name not in arguments:  # it is only listed
            app.add_command(click.Command(name, short_help=SUMMARIES[name]))
            continue
        module = import_module(f"cpuzzles.cli.{COMMANDS[name]}")
        with screen.results_only():
            puzzle = _named_puzzle(arguments[1:], module.command.callback) if name == asked else None
        declared = getattr(module, "declared", lambda puzzle: puzzle.options)(puzzle) if puzzle else ()
        app.add_command(_with_options(name, module.command, declared))
    return app


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """The most used come first. Click would sort them by name."""
        return list(self.commands)


def _named_puzzle(arguments: Sequence[str], command: Callable[..., None]) -> Puzzle | None:
    """The puzzle among a command's arguments. A misspelt one is reported here, before its options are."""
    if "options" not in inspect.signature(command).parameters:
        return None
    # Any word after an option may be that option's value.
    words = [(word, before.startswith("-")) for before, word in zip(["", *arguments], arguments, strict=False)]
    for word, may_be_a_value in words:
        if word.startswith("-") or word.lower().endswith(".toml"):
            continue
        try:
            return find_puzzle(word)
        except InputError:
            if not may_be_a_value and word == arguments[0]:
                raise
    return None


def _with_options(name: str, command: click.Command, declared: Sequence[Option]) -> click.Command:
    """The command, with the declared options in place of its `**options`."""
    if clashes := {option.name for option in declared} & {"source_options", *(each.name for each in command.params)}:
        raise InputError(f"the puzzle's option '{min(clashes)}' has the name of one of the command's own")
    added = [_click_option(option) for option in declared]
    taken = {flag for option in added for flag in option.opts}

    def with_options(**values: Any) -> None:
        assert command.callback
        absent = {option.name for option in declared if values[option.name] is None}
        _spare_inputs(values, declared)
        try:
            with screen.results_only():
                command.callback(**{name: value for name, value in values.items() if name not in absent})
        except KeyboardInterrupt:  # Click would print "Aborted!", and give the status 1
            raise SystemExit(Exit.INTERRUPTED) from None

    parameters = [*(_without_flags(parameter, taken) for parameter in command.params), *added]
    return click.Command(name, callback=with_options, params=parameters, help=SUMMARIES[name], epilog=command.epilog)


def _without_flags(parameter: click.Parameter, taken: set[str]) -> click.Parameter:
    """A puzzle whose own option is called `title` or `paper` keeps it, in place of the book's."""
    if not isinstance(parameter, click.Option):
        return parameter
    option = copy(parameter)
    option.opts = [flag for flag in option.opts if flag not in taken]
    option.hidden = not option.opts
    return option


def _spare_inputs(values: Mapping[str, Any], declared: Sequence[Option]) -> None:
    """The puzzle's own file, and any that its options name, are read too, so they are no place for the output."""
    words = [values.get("name"), *(values[option.name] for option in declared)]
    if (path := values.get("path")) and os.path.isfile(path):
        check_destination(path, [Path(word) for word in words if isinstance(word, str) and os.path.isfile(word)])


def _click_option(option: Option) -> click.Option:
    text = f"{option.help[:1].upper()}{option.help[1:].rstrip('.')}."
    if option.default not in (None, False):
        text += f"  [default: {option.default}]"
    metavar = "|".join(option.choices) or {int: "N", float: "NUMBER", bool: None}.get(option.kind, "TEXT")
    names = [f"--{option.name.replace('_', '-')}", option.name]
    # Values stay text here: the option converts them itself, with the same messages as in Python.
    return click.Option(names, is_flag=option.kind is bool, default=None, metavar=metavar, help=text)
