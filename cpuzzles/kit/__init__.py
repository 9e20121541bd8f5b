"""Everything that a puzzle's author imports. `Model` brings in OR-Tools, so it loads when it is first named."""

from typing import TYPE_CHECKING, Any

from cpuzzles.kit.board import Board, Group, TextLine
from cpuzzles.kit.budget import Budget
from cpuzzles.kit.engine import Engine
from cpuzzles.kit.errors import InputError, Stopped, Unsupported, plural
from cpuzzles.kit.events import Bound, Counted, Done, Event, Forced, Found, Solution, Task
from cpuzzles.kit.generator import Generated, Generator
from cpuzzles.kit.grids import Rows, Square, neighbours, nonzero, pieces, square_name, squares
from cpuzzles.kit.instance import Instance
from cpuzzles.kit.lazy import Lazy
from cpuzzles.kit.options import Option
from cpuzzles.kit.picture import Cell, Picture
from cpuzzles.kit.puzzle import Attempt, Fact, Occasion, Puzzle, Search
from cpuzzles.kit.result import Result
from cpuzzles.kit.settings import LEAN
from cpuzzles.kit.token_grid import Grid

if TYPE_CHECKING:
    from cpuzzles.kit.model import Model

__all__ = [
    "LEAN",
    "Attempt",
    "Board",
    "Bound",
    "Budget",
    "Cell",
    "Counted",
    "Done",
    "Engine",
    "Event",
    "Fact",
    "Forced",
    "Found",
    "Generated",
    "Generator",
    "Grid",
    "Group",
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
    "TextLine",
    "Unsupported",
    "neighbours",
    "nonzero",
    "pieces",
    "plural",
    "square_name",
    "squares",
]


def __getattr__(name: str) -> Any:
    if name != "Model":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return Lazy("cpuzzles.kit.model:Model").target
