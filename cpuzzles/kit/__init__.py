"""Everything that a puzzle's author imports. `Model` brings in OR-Tools, so it loads when it is first named."""

from typing import TYPE_CHECKING, Any

from cpuzzles.kit.budget import Budget
from cpuzzles.kit.engine import Engine
from cpuzzles.kit.errors import InputError, Stopped, Unsupported
from cpuzzles.kit.events import Bound, Counted, Done, Event, Forced, Found, Solution, Task
from cpuzzles.kit.generator import Generated, Generator
from cpuzzles.kit.grids import Rows, Square, neighbours, square_name, squares
from cpuzzles.kit.instance import Instance
from cpuzzles.kit.lazy import Lazy
from cpuzzles.kit.options import Option
from cpuzzles.kit.picture import Cell, Picture
from cpuzzles.kit.puzzle import Attempt, Occasion, Puzzle, Search
from cpuzzles.kit.result import Result
from cpuzzles.kit.settings import LEAN

if TYPE_CHECKING:
    from cpuzzles.kit.model import Model

__all__ = [
    "LEAN",
    "Attempt",
    "Bound",
    "Budget",
    "Cell",
    "Counted",
    "Done",
    "Engine",
    "Event",
    "Forced",
    "Found",
    "Generated",
    "Generator",
    "InputError",
    "Instance",
    "Lazy",
    "Model",
    "Occasion",
    "Option",
    "Picture",
    "Puzzle",
    "Result",
    "Rows",
    "Search",
    "Solution",
    "Square",
    "Stopped",
    "Task",
    "Unsupported",
    "neighbours",
    "square_name",
    "squares",
]


def __getattr__(name: str) -> Any:
    if name != "Model":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return Lazy("cpuzzles.kit.model:Model").target
