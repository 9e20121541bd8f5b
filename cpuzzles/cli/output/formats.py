"""Which format `--to`, `--json` and the extension of `-o` ask for."""

from pathlib import Path
from typing import NamedTuple

from cpuzzles.base.errors import quote, unknown_name
from cpuzzles.kit import InputError, Puzzle

FORMATS = ("text", "line", "json", "csv", "xlsx", "svg", "png", "html", "pdf")
PICTURES = ("svg", "png", "html", "pdf")
TEXT_OR_PICTURE = ("text", "json", *PICTURES)
BINARY = ("xlsx", "png", "pdf")
OTHER_NAMES = {"txt": "text", "jsonl": "json", "ndjson": "json", "htm": "html"}
# Any format may be written to these. Without `--to` they get text, and .sdm a puzzle to a line.
LOOSE_EXTENSIONS = ("", "text", "line", "out", "log", "dat", "ans", "sol", "mine", "sdk", "sdm")


class PrintOptions(NamedTuple):
    """The options that only a sheet of pictures, or a book, has a use for."""

    title: str | None = None
    paper: str | None = None
    time_limit: float | None = None  # for finding each answer of a book

    def check(self, form: str) -> None:
        if self.title is not None and form not in PICTURES:
            raise InputError(f"--title is printed above pictures, and {form} has none: add -o book.pdf")
        if self.paper is not None and form != "pdf":
            raise InputError(f"--paper is for a PDF, not for {form}: add -o book.pdf")


def require_format(chosen: str, allowed: tuple[str, ...], what: str) -> None:
    """For a command whose output suits only some formats."""
    if chosen not in allowed:
        raise InputError(f"{what} can't be written as {chosen}: choose from {', '.join(allowed)}")


def choose_format(puzzle: Puzzle, to: str | None, path: Path | None, as_json: bool, into: bool) -> str:
    known = list(dict.fromkeys([*FORMATS, *puzzle.writers]))
    asked = to and OTHER_NAMES.get(to.lower(), to.lower())
    if asked is not None and asked not in known:
        raise unknown_name(f"{puzzle.name} output format", asked, known)
    if as_json and asked not in (None, "json"):
        raise InputError(f"--json and --to {asked} ask for different formats")
    option, asked = ("--json", "json") if as_json else (f"--to {asked}", asked)
    if into:
        if asked not in (None, "xlsx"):
            raise InputError(f"--into writes a workbook, so it can't go with {option}")
        return "xlsx"

    suffix = path.suffix.lower() if path else ""
    extension = OTHER_NAMES.get(suffix[1:], suffix[1:])
    if extension in LOOSE_EXTENSIONS:
        return asked or ("line" if extension in ("line", "sdm") else "text")
    if extension not in known and asked is None:
        advice = f"use --to with one of {', '.join(known)}"
        raise InputError(f"the extension {quote(suffix)} names no format that can be written: {advice}")
    if extension in known and asked not in (None, extension):
        raise InputError(f"{option} and the extension {suffix} ask for different formats")
    return asked or extension
