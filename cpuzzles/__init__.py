"""State a puzzle once as a CP-SAT model; then solve, count, explain and benchmark it beside hand-written solvers.

Each name loads when it is first used, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cpuzzles.api.books import book
    from cpuzzles.api.comparing import compare
    from cpuzzles.api.explaining import explain, propagate
    from cpuzzles.api.exporting import export
    from cpuzzles.api.generating import generate
    from cpuzzles.api.reading import parse, read
    from cpuzzles.api.solving import check, count, solutions, solve
    from cpuzzles.api.tracing import trace
    from cpuzzles.api.verifying import verify
    from cpuzzles.kit import InputError, Result, Stopped

__version__ = "0.2.0"

__all__ = [
    "InputError",
    "Result",
    "Stopped",
    "book",
    "check",
    "compare",
    "count",
    "explain",
    "export",
    "generate",
    "parse",
    "propagate",
    "read",
    "solutions",
    "solve",
    "trace",
    "verify",
]

_HOMES = {
    "api.books": ("book",),
    "api.comparing": ("compare",),
    "api.explaining": ("explain", "propagate"),
    "api.exporting": ("export",),
    "api.generating": ("generate",),
    "api.reading": ("parse", "read"),
    "api.solving": ("check", "count", "solutions", "solve"),
    "api.tracing": ("trace",),
    "api.verifying": ("verify",),
    "kit": ("InputError", "Result", "Stopped"),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = value = getattr(import_module(f"{__name__}.{home}"), name)
            return value
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
