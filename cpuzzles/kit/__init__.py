"""Everything that a puzzle's author imports. Where to find it:

A puzzle         puzzle (the record that declares one), instance, engine, generator, fact, hints
Its instances    board, then token_grid with grid_parts and grid_text; graphs and shapes for their geometry
Its model        model, which is built up in modelling/; layout (what an answer's values stand for), linear, settings
Its checker      checks, which shares nothing with the above
Plans            plans, horizons, plan_output
New instances    clues, drafts, symmetry
Reading          reading, text_forms, board_forms, links, answers, blocks
Showing          presentation, layout_output, notebook
One search       events, budget, result

`errors` and `grids` only keep the first release's import paths alive.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cpuzzles.base.errors import InputError, Stopped, Unsupported, plural
from cpuzzles.base.grids import Rows, Square, neighbours, nonzero, pieces, square_name, squares
from cpuzzles.base.lazy import Lazy as Lazy
from cpuzzles.base.options import Option
from cpuzzles.base.regions import Regions
from cpuzzles.files.forms import Form, Sheet
from cpuzzles.kit.board import Board, TextLine
from cpuzzles.kit.budget import Budget
from cpuzzles.kit.clues import ClueGenerator, Draft
from cpuzzles.kit.engine import Engine
from cpuzzles.kit.events import Bound, Counted, Done, Event, Found, Solution, Task
from cpuzzles.kit.events import Forced as Forced
from cpuzzles.kit.generator import Generated, Generator
from cpuzzles.kit.graphs import Edges, Graph
from cpuzzles.kit.grid_parts import Clues, Signs, flag, header_numbers, outside_clues, region_grid, signs_between
from cpuzzles.kit.instance import Instance
from cpuzzles.kit.plans import Plans
from cpuzzles.kit.puzzle import Attempt, Fact, Puzzle
from cpuzzles.kit.puzzle import AutoContext as AutoContext
from cpuzzles.kit.puzzle import Occasion as Occasion
from cpuzzles.kit.puzzle import Search as Search
from cpuzzles.kit.result import Result
from cpuzzles.kit.settings import LEAN, ONE_PRESOLVE
from cpuzzles.kit.token_grid import Grid
from cpuzzles.pictures.picture import Cell, Picture

if TYPE_CHECKING:
    from cpuzzles.files.links import puzzlink, tatham
    from cpuzzles.kit import answers, checks, drafts, shapes
    from cpuzzles.kit.model import Model
    from cpuzzles.pictures.marks import Area, Block, Circle, Label, Line, Mark, Sign, Symbol, between, corner

# Only these are public. The names imported `as` themselves serve cpuzzles' own puzzles, and may change.
__all__ = [
    "LEAN",
    "ONE_PRESOLVE",
    "Area",
    "Attempt",
    "Block",
    "Board",
    "Bound",
    "Budget",
    "Cell",
    "Circle",
    "ClueGenerator",
    "Clues",
    "Counted",
    "Done",
    "Draft",
    "Edges",
    "Engine",
    "Event",
    "Fact",
    "Form",
    "Found",
    "Generated",
    "Generator",
    "Graph",
    "Grid",
    "InputError",
    "Instance",
    "Label",
    "Line",
    "Mark",
    "Model",
    "Option",
    "Picture",
    "Plans",
    "Puzzle",
    "Regions",
    "Result",
    "Rows",
    "Sheet",
    "Sign",
    "Signs",
    "Solution",
    "Square",
    "Stopped",
    "Symbol",
    "Task",
    "TextLine",
    "Unsupported",
    "answers",
    "between",
    "checks",
    "corner",
    "drafts",
    "flag",
    "header_numbers",
    "neighbours",
    "nonzero",
    "outside_clues",
    "pieces",
    "plural",
    "puzzlink",
    "region_grid",
    "shapes",
    "signs_between",
    "square_name",
    "squares",
    "tatham",
]


# These load when first named, so that a command that needs none of them starts sooner.
_MODULES = {
    "answers": "kit.answers",
    "checks": "kit.checks",
    "drafts": "kit.drafts",
    "puzzlink": "files.links.puzzlink",
    "shapes": "kit.shapes",
    "tatham": "files.links.tatham",
}


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"cpuzzles.{_MODULES[name]}")
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = "kit.model" if name == "Model" else "pictures.marks"
    return Lazy(f"cpuzzles.{home}:{name}").target
