"""How a puzzle gets a generator: it drafts the clues of a random solution, and `cpuzzles.generation` does the rest."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from random import Random
from typing import Any, TypeVar

from cpuzzles.base.errors import InputError, quote
from cpuzzles.base.grids import Solution, Square, squares
from cpuzzles.base.options import Option
from cpuzzles.kit.graphs import Graph
from cpuzzles.kit.symmetry import SYMMETRIES

# A square; a side and an index along it, such as ("top", 0); two squares with a sign between them; or a field's name.
Place = Any
Item = TypeVar("Item")
Choices = dict[Square, dict[Hashable, float]]  # the random numbers that have been drawn for each square

DIFFICULTIES = ("easy", "medium", "hard", "expert")
CLUES = Option("clues", "how many clues, as MIN-MAX or one number; without it, none is to spare")


class Rejected(Exception):
    """A draft is no good, because of the random choices at these squares."""

    def __init__(self, squares: Iterable[Square]) -> None:
        self.squares = sorted(squares)


@dataclass
class DraftContext:
    """What the drafts of one start from scratch have in common."""

    size: tuple[int, int]
    symmetry: str
    difficulty: str | None
    seed: int
    rng: Random
    solve: Callable[["Draft", int | None], Solution]
    made: dict[Hashable, Any] = field(default_factory=dict)
    is_random: bool = False  # whether a draft has drawn a random number yet


class Draft:
    """One try at a puzzle. The puzzle's function fills in `clues` and `fixed`, each a token for each of some places.

    Random choices are tied to squares. To mend an ambiguity, the generator draws again those made near it, and calls
    the function again. All other choices then come out as before, so the rest of the puzzle stays.
    """

    def __init__(self, context: DraftContext, choices: Choices) -> None:
        self.height, self.width = context.size
        self.symmetry, self.squares = context.symmetry, squares(*context.size)
        self.clues: dict[Place, Any] = {}  # these are left out where the puzzle can do without them
        self.fixed: dict[Place, Any] = {}  # these always stay, and show where a clue has been left out
        self.difficulty = context.difficulty  # the grade that is asked for, if any
        self._context, self._choices = context, choices

    @property
    def graph(self) -> Graph:
        """The squares, each joined to those that share a side with it."""
        return Graph.of_squares(self.height, self.width)

    @cached_property
    def rng(self) -> Random:
        """For choices that concern the whole board. They are not drawn again to mend an ambiguity."""
        self._context.is_random = True
        return Random(self._context.seed)

    def random(self, item: Any, purpose: Hashable = None) -> float:
        """A number from 0 to 1 for a square, or a collection that starts with one. Each purpose has its own."""
        square = item
        while not (type(square) is tuple and type(square[0]) is int):
            square = min(square) if isinstance(square, frozenset) else square[0]
        drawn = self._choices.setdefault(square, {})
        if (number := drawn.get((item, purpose))) is None:
            self._context.is_random = True
            number = drawn[item, purpose] = self._context.rng.random()
        return number

    def once(self, make: Callable[["Draft"], Item]) -> Item:
        """What `make(draft)` gives. It is called once only, so that mending an ambiguity leaves this part alone."""
        if make not in self._context.made:
            self._context.made[make] = make(Draft(self._context, {}))
        made: Item = self._context.made[make]
        return made

    def shuffled(self, items: Iterable[Item], purpose: Hashable = None) -> list[Item]:
        """Squares, edges or shapes in a random order."""
        return sorted(items, key=lambda item: self.random(item, ("order", purpose)))

    def choice(self, square: Square, options: Iterable[Item]) -> Item:
        """A random one of the options. If there is none, the draft is rejected."""
        options = list(options)
        self.reject([] if options else [square])
        return min(options, key=lambda option: self.random(square, ("choice", option)))

    def solve(self, prefer: int | None = None) -> Solution:
        """A random solution of the board that has just the `fixed` tokens. It holds `prefer` wherever it can."""
        return self._context.solve(self, prefer)

    def reject(self, squares: Iterable[Square]) -> None:
        """Give up this draft if there are any such squares, and have the choices near them drawn again."""
        if squares := list(squares):
            raise Rejected(squares)


def givens(draft: Draft) -> None:
    """The simplest draft: any square may show its value in the solution."""
    solution = draft.solve()
    draft.clues = {(r, c): solution[r][c] for r, c in draft.squares}


def board_with(kind: Any, height: int, width: int, tokens: Mapping[Place, Any]) -> Any:
    """The `Board` that has these tokens, and blanks elsewhere."""
    fields: dict[str, Any] = {"height": height, "width": width}
    sides: defaultdict[str, dict[int, Any]] = defaultdict(dict)
    signs = []
    extra = getattr(kind, "corners", False)
    rows = [[kind.blank] * (width + extra) for _ in range(height + extra)]
    for place, token in tokens.items():
        match place:
            case str():
                fields[place] = token
            case (str(side), index) if side in ("top", "bottom", "left", "right"):
                sides[side][index] = token
            case (int(r), int(c)) if 0 <= r < len(rows) and 0 <= c < len(rows[0]):
                rows[r][c] = str(token)
                fields["rows"] = rows
            case (tuple(first), tuple(second)):
                signs.append((first, token, second))
            case _:
                raise InputError(f"the draft has a clue at {place!r}, which is no place on a {height}x{width} board")
    for side, clues in sides.items():
        fields[side] = tuple(map(clues.get, range(width if side in ("top", "bottom") else height)))
    parts = getattr(kind, "parts", lambda _: ())  # only a `Grid` has them
    needed = [*parts("regions"), *(name for name in parts("number") if not hasattr(kind, name))]
    if missing := [name for name in needed if name not in fields]:
        raise InputError(
            f"the generator can't make up the field `{missing[0]}`: "
            f'give `ClueGenerator` a function that sets `draft.fixed["{missing[0]}"]` before it calls `draft.solve()`'
        )
    return kind.from_fields(fields | (dict.fromkeys(parts("signs"), signs) if signs else {}))


@dataclass(frozen=True)
class ClueGenerator:
    """A generator of puzzles with exactly one solution, from a function `draft(Draft, **own_options)`."""

    draft: Callable[..., None] = givens
    _: KW_ONLY
    size: int | str = 8  # when none is asked for
    wider: int = 0  # `--size N` stands for N rows, and this many more columns
    symmetry: str | None = "none"  # when none is asked for; None if the clues can't be placed symmetrically
    grades: tuple[int, int, int] = (2, 4, 6)  # the hardest step that an easy, a medium and a hard puzzle may take
    own_options: tuple[Option, ...] = ()
    board: Callable[[Any, int, int, Mapping[Place, Any]], Any] = board_with
    engine: str = "cpsat"  # or one of the puzzle's own, to count solutions with

    tally = "difficulty"

    @property
    def options(self) -> tuple[Option, ...]:
        symmetries = tuple(SYMMETRIES) if self.symmetry else ("none",)
        return (
            Option("size", "N or ROWSxCOLUMNS", default=str(self.size)),
            Option(
                "symmetry", "the symmetry of the clues' places", default=self.symmetry or "none", choices=symmetries
            ),
            CLUES,
            Option(
                "difficulty",
                "the grade, by the walk-through's hardest step; A,B shares the count",
                choices=DIFFICULTIES,
            ),
            *self.own_options,
        )


def clue_range(text: str) -> range:
    """The numbers that a value of `--clues` allows."""
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", text)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise InputError(f"clues is MIN-MAX, such as 20-25, or one number, not {quote(text)}")
    return range(int(match[1]), int(match[2] or match[1]) + 1)
