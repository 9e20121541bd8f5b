"""Options that puzzles, engines and generators declare, for the command line and for Python alike."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from cpuzzles.base.errors import InputError, quote, unknown_name

TRUTH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Option:
    """One option. `no_guess` is `no_guess=True` in Python and `--no-guess` on the command line."""

    name: str
    help: str
    _: KW_ONLY
    kind: type = str  # str, int, float or bool; `object` passes any value through
    default: Any = None
    choices: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None
    takes_function: bool = False  # a function, or its FILE.py:NAME, may stand in for a choice

    def convert(self, value: Any) -> Any:
        """The value as this option's kind, whether it came as text or from Python."""
        if self.kind is object or (self.takes_function and callable(value)):
            return value
        text = str(value)
        if self.kind is bool:
            if text.lower() not in TRUTH:
                raise InputError(f"{self.name} is true or false, not {quote(text)}")
            return TRUTH[text.lower()]
        if self.kind in (int, float):
            return self._number(text)
        if self.choices and text not in self.choices:
            raise unknown_name(self.name, text, self.choices)
        return text

    def _number(self, text: str) -> float:
        try:
            number: float = self.kind(text)
            if math.isnan(number):
                raise ValueError(text)
        except (ValueError, OverflowError):
            wanted = "a whole number" if self.kind is int else "a number"
            raise InputError(f"{self.name} must be {wanted}, not {quote(text)}") from None
        if self.low is not None and number < self.low:
            raise InputError(f"{self.name} must be at least {self.low:,}, not {text}")
        if self.high is not None and number > self.high:
            raise InputError(f"{self.name} must be at most {self.high:,}, not {text}")
        return number


def settle(declared: Iterable[Option], given: Mapping[str, Any], owner: str) -> dict[str, Any]:
    """A value for every declared option: the one given, checked and converted, or its default."""
    options = {option.name: option for option in declared}
    values = {name: option.default for name, option in options.items()}
    for spelling, value in given.items():
        name = spelling.replace("-", "_")
        if name not in options:
            raise unknown_name(f"{owner} option", spelling, options)
        if value is not None:
            values[name] = options[name].convert(value)
    return values
