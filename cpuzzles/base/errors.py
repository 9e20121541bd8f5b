"""What can go wrong, and how it is worded."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Literal

Cause = Literal["limit", "time", "memory", "interrupt", "gave-up"]


class InputError(ValueError):
    """Bad input or usage. The message is one sentence that names the place and the cause."""


class LineError(InputError):
    """A fault on one line of the input. The reader adds the name of the file."""

    def __init__(self, cause: str, number: int) -> None:
        super().__init__(cause, number)
        self.cause, self.number = cause, number

    def __str__(self) -> str:
        return f"line {self.number}: {self.cause}"


class WrongAnswer(InputError):
    """A written answer shows a fault that the solution read from it would hide, such as a ship's wrong end."""


class Unsupported(InputError):
    """The input is sound, but this engine can't take it on."""


class SolverFailed(Exception):
    """An external solver broke down. The message says all: no line of ours is to blame."""


class Stopped(Exception):
    """Raised inside an engine to end a search early. What it had yielded so far is kept."""

    def __init__(self, cause: Cause, reason: str) -> None:
        super().__init__(cause, reason)
        self.cause: Cause = cause
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


def unknown_name(kind: str, name: str, known: Iterable[str], advice: str | None = None) -> InputError:
    """The error for a name that isn't among `known`, with a suggestion when it looks like a slip."""
    choices = list(known)
    close = get_close_matches(name.lower(), choices, n=1)
    if close:
        return InputError(f"unknown {kind} {quote(name)}: did you mean '{close[0]}'?")
    listed = f"choose from {', '.join(choices[:15])}{', ...' * (len(choices) > 15)}" if choices else "there are none"
    return InputError(f"unknown {kind} {quote(name)}: {advice or listed}")


def quote(text: str, width: int = 40) -> str:
    """Users' text, made short and harmless enough to stand in a message."""
    return repr(text if len(text) <= width else text[: width - 3] + "...")


def plural(number: int, noun: str) -> str:
    """`1 move`, `1,200 moves`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def interrupted(result: object) -> KeyboardInterrupt:
    """Ctrl-C must still end the caller's own loop, so it is raised again, with what was found as its `result`."""
    interrupt = KeyboardInterrupt()
    interrupt.result = result  # type: ignore[attr-defined]
    return interrupt
