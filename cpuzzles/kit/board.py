"""A base for puzzles on a rectangle of squares: its geometry, its answers, and files of several instances."""

import re
from collections.abc import Collection, Container, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, cast

from cpuzzles.base.errors import InputError, LineError, plural, quote
from cpuzzles.base.grids import Rows, Solution, Square, in_rows, neighbours, square_name, squares
from cpuzzles.base.lazy import Lazy
from cpuzzles.files.limits import LONGEST_SIDE
from cpuzzles.kit.board_forms import read_in_form, with_forms
from cpuzzles.kit.graphs import Graph
from cpuzzles.kit.instance import Instance
from cpuzzles.kit.puzzle import Puzzle

if TYPE_CHECKING:
    from cpuzzles.files.links.codec import Codec
    from cpuzzles.kit.answers import AnswerForm

NUMBER = re.compile("[0-9]{1,9}")

# Reading takes a while to import, and `cpuzzles list` loads every board.
_read_board, _answer_lines = Lazy("cpuzzles.kit.text_forms:read_board"), Lazy("cpuzzles.kit.text_forms:answer_lines")
_source_of = Lazy("cpuzzles.files.source:Source")


class Group(NamedTuple):
    """Some squares, and what a rule calls them."""

    name: str
    squares: tuple[Square, ...]


class TextLine(NamedTuple):
    """One line of the input, split on white space."""

    number: int  # from 1
    words: list[str]

    def error(self, cause: str) -> InputError:
        return LineError(cause, self.number)

    def numbers(self) -> tuple[int, ...]:
        """The words as whole numbers."""
        for word in self.words:
            if not NUMBER.fullmatch(word):
                raise self.error(f"{quote(word)} is not a whole number from 0 to 999,999,999")
        return tuple(map(int, self.words))

    def size(self) -> tuple[int, int]:
        """The first two words as rows and columns."""
        if len(self.words) < 2 or not all(map(NUMBER.fullmatch, self.words[:2])):
            raise self.error(f"expected the size, as ROWS COLUMNS, not {quote(' '.join(self.words))}")
        height, width = map(int, self.words[:2])
        if not (1 <= height <= LONGEST_SIDE and 1 <= width <= LONGEST_SIDE):
            raise self.error(f"a board has 1 to {LONGEST_SIDE:,} rows and columns, not {height}x{width}")
        return height, width


@dataclass(frozen=True)
class Board(Instance):
    """Subclass it with the clues as further fields, and write `from_lines` and `write`. Or start from `Grid`."""

    height: int
    width: int

    mark: ClassVar[str | None] = None  # the letter that stands for 1 in a written answer
    blank: ClassVar[str] = "-"  # the token that an empty cell of a table stands for
    link: ClassVar["Codec | None"] = None  # how puzz.link writes it
    game_id: ClassVar["Codec | None"] = None  # how Simon Tatham's puzzles write it
    answer_form: ClassVar["AnswerForm | None"] = None  # how its solutions are written, square by square

    def __post_init__(self) -> None:
        """Override this to refuse, with an InputError, clues that can be read but make no sense."""

    @classmethod
    def from_lines(cls, lines: list[TextLine]) -> Self:
        """One instance, from its lines. There is at least one, and none is blank or a comment."""
        raise InputError(f"{cls.__name__} needs a `from_lines` class method")

    @classmethod
    def from_fields(cls, given: Mapping[str, Any]) -> Self:
        """The instance with these fields, as a link gives them."""
        return cls(**given)

    @classmethod
    def is_token(cls, word: str) -> bool:
        """Whether this word may stand in one of the puzzle's lines. That is what tells rows from titles."""
        return bool(NUMBER.fullmatch(word) or re.fullmatch(getattr(cls, "tokens", r"\S+"), word))

    def write(self) -> str:
        """Text that reads back as this instance."""
        return repr(self)

    def header(self) -> str:
        """The line above a solution in the `answer_form`."""
        return f"{self.height} {self.width}"

    @classmethod
    def declare(cls, **fields: Any) -> Puzzle:
        """The `Puzzle` with these fields, whose instances are of this class, and are read and written by it."""
        own: dict[str, Any] = {"write": cls.write, "read_answer": cls.read_answer}
        if fields.get("plans") and cls.read_answer is Board.read_answer:  # a plan is no grid, and has its own reader
            del own["read_answer"]
        if "parse" not in fields:
            own |= {"parse": cls.parse, "read": cls.read}
        return Puzzle(instance=cls, **own | with_forms(cls, fields))

    @classmethod
    def parse(cls, text: str) -> Self:
        """The one instance in the text."""
        first, *others = [*cls.read(_source_of.target.from_text(text))] or [InputError("the input holds no puzzle")]
        for board in first, *others:
            if isinstance(board, InputError):
                raise board
        if others:
            raise InputError("the text holds more than one instance")
        return cast("Self", first)

    @classmethod
    def read(cls, source: Any, **options: Any) -> Iterator[Self | InputError]:
        """Each instance of a file, or the error that stands for it. The words just above one are its label."""
        boards: Iterator[Self | InputError] = _read_board(cls, source, options)
        return boards

    def read_answer(self, source: Any) -> Solution:
        """Rows of numbers, or rows of `-` and the puzzle's `mark`; either may have the size on a line above it."""
        lines = _answer_lines(source, self)
        if len(lines) == self.height + 1 and lines[0].words[:2] == [str(self.height), str(self.width)]:
            del lines[0]
        if not lines:
            raise InputError("the answer is empty")
        rows = [self._cells(line, self.width) for line in lines]
        if self.answer_form and not self.mark:
            return read_in_form(self, [row.words for row in rows])
        words = {word for row in rows for word in row.words}
        is_unmarked = words & {"-", "."} and "1" not in words and all(map(self.is_token, words))
        if self.mark and (self.mark in words or is_unmarked):
            return tuple(tuple(int(word == self.mark) for word in row.words) for row in rows)
        try:
            return tuple(TextLine(n, ["0" if w in ("-", ".") else w for w in words]).numbers() for n, words in rows)
        except InputError as error:
            raise InputError(f"{error}: write the answer in numbers, as `solve` prints it") from None

    @property
    def squares(self) -> list[Square]:
        """Every square, in reading order."""
        return squares(self.height, self.width)

    @property
    def lines(self) -> list[Group]:
        """The rows, then the columns."""
        rows = in_rows(self.squares, self.width)
        across = [Group(f"row {number}", row) for number, row in enumerate(rows, start=1)]
        return across + [Group(f"column {c + 1}", column) for c, column in enumerate(zip(*rows, strict=True))]

    @property
    def graph(self) -> Graph:
        """The squares, each joined to those that share a side with it."""
        return Graph.of_squares(self.height, self.width)

    def neighbours(self, square: Square, *, corners: bool = False) -> list[Square]:
        """The squares that share a side with this one, or with `corners`, that touch it at all."""
        return neighbours(square, self.height, self.width, corners=corners)

    def misfit(
        self, solution: Rows, values: Container[int] = (0, 1), only: Collection[Square] | None = None
    ) -> str | None:
        """Why these rows aren't a grid of this size, with `values` on the squares of `only` and 0 elsewhere."""
        if len(solution) != self.height or any(not isinstance(row, tuple | list) for row in solution):
            return f"the answer must have {plural(self.height, 'row')} of {plural(self.width, 'number')}"
        free = None if only is None else set(only)
        for r, row in enumerate(solution):
            if len(row) != self.width:
                return f"row {r + 1} has {plural(len(row), 'number')}, not {self.width}"
            for c, value in enumerate(row):
                if value not in (values if free is None or (r, c) in free else (0,)):
                    return f"{square_name((r, c))} can't hold {value}"
        return None

    @staticmethod
    def _cells(line: TextLine, width: int | None) -> TextLine:
        """A row may be written without spaces, one character a square."""
        if len(line.words) == 1 and width in (None, len(line.words[0])):
            return TextLine(line.number, list(line.words[0]))
        return line
