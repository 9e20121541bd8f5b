"""A board, described once. The terminal, SVG, PNG, HTML and Jupyter all draw from this description."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from cpuzzles.base.errors import InputError
from cpuzzles.base.grids import Square
from cpuzzles.base.lazy import Lazy
from cpuzzles.pictures.vocabulary import (
    SHAPE_NAMES,
    TONES,
    Direction,
    Place,
    Shape,
    Tone,
    Value,
    check_colours,
    check_direction,
    check_name,
)

if TYPE_CHECKING:  # marks load when first used, so that commands which draw none start sooner
    from cpuzzles.pictures.marks import Mark

Corner = tuple[int, int]  # a point of the grid: (r, c) is the top left corner of the square (r, c)

MOST_SQUARES = 40_000

_highlight = Lazy("cpuzzles.pictures.marks:Highlight")
_as_text = Lazy("cpuzzles.pictures.terminal.rendering:plain_text")
_as_svg = Lazy("cpuzzles.pictures.svg:render")


class TooLarge(InputError):
    """There is too much to draw."""


@dataclass(frozen=True)
class Cell:
    """What one square shows: a number or short text, a shape, or a split clue. Colours are names or `#rrggbb`."""

    text: str | int = ""
    _: KW_ONLY
    given: bool = False  # part of the question, so bold and black; the rest is the answer, in blue
    shape: Shape | None = None
    split: tuple[int | None, int | None] | None = None  # the clues below and above a diagonal: down, then across
    fill: str | None = None
    ink: str | None = None  # by default it follows `given`, and turns white on a dark fill
    mark: Tone | None = None
    corner: str | int = ""  # a small label at the top left
    numbers: Sequence[str | int] = ()  # several clues that share the square
    arrow: Direction | None = None  # drawn beside the text
    candidates: Collection[Value] = ()  # pencil marks, shown if the square has nothing else in it
    struck: Collection[Value] = field(default=(), hash=False)  # candidates that are crossed out
    highlighted: Collection[Value] | Mapping[Value, str] = field(default=(), hash=False)  # or each with its colour

    def __post_init__(self) -> None:
        check_colours(self.fill, self.ink)
        check_name("shape", self.shape, SHAPE_NAMES)
        check_name("mark", self.mark, TONES)
        check_direction(self.arrow)
        if self.numbers != () or self.candidates != ():
            object.__setattr__(self, "numbers", tuple(self.numbers))
            object.__setattr__(self, "candidates", tuple(self.candidates))
        if self.highlighted and isinstance(self.highlighted, Mapping):
            check_colours(*self.highlighted.values())


@dataclass(frozen=True)
class Picture:
    """A board of `height` by `width` squares, where `cell(square)` says what each one shows."""

    height: int
    width: int
    cell: Callable[[Square], Cell] = field(compare=False, repr=False)
    _: KW_ONLY
    grid: Literal["lines", "dashes", "dots", "boxes", "tiles", "none", "bare"] = "lines"
    regions: Sequence[Sequence[Hashable]] | None = None  # a label for each square; heavy lines run where it changes
    cages: Sequence[tuple[Collection[Square], str | int | None]] = ()  # dashed outlines, each with a small label
    edges: Collection[tuple[Corner, Corner]] = ()  # the answer's lines, each along one side of a square
    paths: Collection[tuple[Square, Square]] = ()  # the answer's lines, each from the middle of a square to another
    borders: Collection[tuple[Square, Square]] = ()  # the answer's lines, each between two neighbouring squares
    answer_regions: Sequence[Sequence[Hashable]] | None = None  # like `regions`, but drawn as the answer
    marks: Sequence["Mark"] = ()
    top: Sequence[Sequence[str | int]] = ()  # clues above each column
    left: Sequence[Sequence[str | int]] = ()  # clues before each row
    bottom: Sequence[Sequence[str | int]] = ()
    right: Sequence[Sequence[str | int]] = ()
    alphabet: Sequence[Value] = ()  # every value that a candidate could have, so that each keeps its own spot
    numbered: bool = False  # rows and columns are numbered from 1, in margins that hold no clues
    caption: str = ""
    key: Sequence[tuple[Cell, str]] = ()  # sample cells, and what they mean
    frames: Sequence["Picture"] = ()  # a film strip, drawn in place of the board
    rows: tuple[tuple[Cell, ...], ...] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if not 1 <= self.height * self.width <= MOST_SQUARES:
            size = f"{self.height:,}x{self.width:,}"
            raise TooLarge(f"a {size} board can't be drawn: a picture has 1 to {MOST_SQUARES:,} squares")
        rows = tuple(tuple(self.cell((r, c)) for c in range(self.width)) for r in range(self.height))
        object.__setattr__(self, "rows", rows)
        object.__setattr__(self, "marks", tuple(self.marks))
        object.__setattr__(self, "cell", lambda square: rows[square[0]][square[1]])

    def marked(
        self,
        *,
        reason: Iterable[Place] = (),
        focus: Iterable[Place] = (),
        fault: Iterable[Place] = (),
        caption: str | None = None,
    ) -> "Picture":
        """A numbered copy with some squares, sides or corners highlighted. `fault` covers `focus`, then `reason`."""
        groups: Mapping[Tone, Iterable[Place]] = {"reason": reason, "focus": focus, "fault": fault}
        tones = {place: tone for tone, places in groups.items() for place in places}

        def cell(square: Square) -> Cell:
            return replace(self.cell(square), mark=tones[square]) if square in tones else self.cell(square)

        marks = [*self.marks, *(_highlight(place, tone) for place, tone in tones.items() if self._is_beside(place))]
        caption = self.caption if caption is None else caption
        return replace(self, cell=cell, marks=marks, numbered=True, frames=(), caption=caption)

    def has_square(self, place: Place) -> bool:
        """Whether this place is the middle of one of the board's squares."""
        row, column = place
        return row % 1 == column % 1 == 0 and 0 <= row < self.height and 0 <= column < self.width

    def _is_beside(self, place: Place) -> bool:
        """Whether this place is a side, a corner, or something that is written outside the board."""
        row, column = place
        if self.has_square(place):
            return False
        top, left, bottom, right = (
            max(map(len, clues), default=0) for clues in (self.top, self.left, self.bottom, self.right)
        )
        is_within = (
            -0.5 - top <= row <= self.height - 0.5 + bottom and -0.5 - left <= column <= self.width - 0.5 + right
        )
        return is_within or any(place in mark.places for mark in self.marks)

    def __str__(self) -> str:
        """The picture as a terminal without colour shows it."""
        text: str = _as_text(self)
        return text

    def _repr_svg_(self) -> str:
        svg: str = _as_svg(self)
        return svg
