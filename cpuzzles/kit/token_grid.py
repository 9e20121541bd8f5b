"""A ready-made instance for puzzles that are written as a grid of tokens."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, replace
from functools import cache, lru_cache
from itertools import groupby, product
from typing import Any, ClassVar, NamedTuple, Self, cast

from cpuzzles.base.errors import InputError, quote
from cpuzzles.base.grids import Square, flatten, in_rows, square_name
from cpuzzles.base.regions import Regions
from cpuzzles.kit import grid_text
from cpuzzles.kit.board import NUMBER, Board, Group, TextLine
from cpuzzles.kit.grid_parts import SIDES, SQUARE, Part, standard_signs


class SquareRun(NamedTuple):
    """Squares in an unbroken line, from left to right or from top to bottom."""

    name: str
    squares: tuple[Square, ...]
    across: bool


@dataclass(frozen=True)
class Grid(Board):
    """`ROWS COLUMNS`, then a token for each square.

    A subclass's own fields are further numbers after the size, unless they are declared as one of the parts in
    `grid_parts`: clues outside the grid, regions, signs between squares, or rule flags.
    """

    rows: tuple[tuple[str, ...], ...]

    tokens: ClassVar[str] = r"\S+"  # a regular expression that every token must match; `.` is read as `blank`
    legend: ClassVar[str] = ""  # the same in words, for error messages
    synonyms: ClassVar[Mapping[str, str]] = {}  # further words that are read, each with the token that it stands for
    corners: ClassVar[bool] = False  # the tokens are on the corners, so there is one more row and column of them

    def __init_subclass__(cls) -> None:
        """A slip in `tokens` is reported where the class is, not when a grid is first read."""
        super().__init_subclass__()
        try:
            re.compile(cls.tokens)
        except (re.error, TypeError) as error:
            raise InputError(f'`tokens` must be a regular expression, such as "[-01]" ({error})') from None

    def __getitem__(self, square: Square) -> str:
        return self.rows[square[0]][square[1]]

    def where(self, *tokens: str) -> list[Square]:
        """The squares that hold any of these tokens, in reading order."""
        return [(r, c) for r, row in enumerate(self.rows) for c, token in enumerate(row) if token in tokens]

    @property
    def numbers(self) -> dict[Square, int]:
        """The squares whose token is a whole number, each with that number."""
        return {square: int(self[square]) for square in self.where(*filter(NUMBER.fullmatch, set(flatten(self.rows))))}

    def regions(self, *outside: str) -> list[Group]:
        """The squares that share each token, other than the `outside` ones."""
        members = defaultdict(list)
        for square in self.squares:
            members[self[square]].append(square)
        return [Group(f"region {token}", tuple(members[token])) for token in members if token not in outside]

    @property
    def filled(self) -> dict[Square, str]:
        """The squares that are not blank, each with its token."""
        return {(r, c): token for r, row in enumerate(self.rows) for c, token in enumerate(row) if token != self.blank}

    def groups(self, regions: Regions, noun: str = "region") -> list[Group]:
        """Each of these regions, named by its first square."""
        return [Group(f"the {noun} at {square_name(members[0])}", members) for members in regions.members]

    def clued_lines(self) -> Iterator[tuple[str, Group, int]]:
        """Each outside clue, after its side and its row or column. The line's squares start at that side."""
        lines = self.lines
        for side in self.parts("outside"):
            facing = lines[self.height :] if side in ("top", "bottom") else lines[: self.height]
            for (name, squares), clue in zip(facing, getattr(self, side), strict=True):
                if clue is not None:
                    yield side, Group(name, squares[::-1] if side in ("bottom", "right") else squares), clue

    @property
    def margins(self) -> dict[str, Any]:
        """The outside clues as arguments of a `Picture`."""
        sides = self.parts("outside")
        return {side: [() if clue is None else (clue,) for clue in getattr(self, side)] for side in sides}

    def wrong_total(self, sides: str, total: int, needed_by: str) -> str | None:
        """For `refute`: why the outside clues of one of these sides can't add up to this total."""
        for side in sides.split():
            clues = getattr(self, side)
            counted = sum(filter(None, clues))
            if counted > total or (counted < total and None not in clues):
                return f"the clues on the {side} add up to {counted}, but {needed_by} {total}"
        return None

    def require_square(self) -> None:
        """For `__post_init__`: refuse a board that has not as many rows as columns."""
        if self.height != self.width:
            raise InputError(f"the board must be square, not {self.height}x{self.width}")

    def require_numbers(self, low: int, high: int) -> None:
        """For `__post_init__`: refuse a number in the grid that lies outside this range."""
        for square, number in self.numbers.items():
            if not low <= number <= high:
                raise InputError(f"{square_name(square)} is {number}, but the numbers here run from {low} to {high}")

    def runs(self, *tokens: str) -> list[SquareRun]:
        """Each longest line of squares that hold these tokens: those across, then those down."""
        runs, wanted = [], set(self.where(*tokens))
        for index, line in enumerate(self.lines):
            for is_run, members in groupby(line.squares, wanted.__contains__):
                if is_run:
                    run, across = tuple(members), index < self.height
                    name = f"the run {'across' if across else 'down'} from {square_name(run[0])}"
                    runs.append(SquareRun(name, run, across))
        return runs

    def sight(self, *tokens: str) -> Iterator[tuple[Square, list[Square]]]:
        """Each square with one of these tokens, and the squares of its two runs, itself among them."""
        runs_through = defaultdict(list)
        for run in self.runs(*tokens):
            for square in run.squares:
                runs_through[square].append(run.squares)
        for square, (across, down) in runs_through.items():
            yield square, list(dict.fromkeys(across + down))

    @classmethod
    def read(cls, source: Any, **options: Any) -> Iterator[Self | InputError]:
        """An option that has the name of a flag turns that rule on, whatever form the puzzle comes in."""
        flags: dict[str, Any] = {name: True for name in cls.parts("flag") if options.get(name)}
        for board in super().read(source, **options):
            yield replace(board, **flags) if flags and not isinstance(board, InputError) else board

    @classmethod
    def from_lines(cls, lines: list[TextLine]) -> Self:
        given = grid_text.read_fields(cls, lines)
        required = (field.name for field in fields(cls) if field.default is field.default_factory is MISSING)
        if not given.keys() >= cls.parts("number").keys() & required:
            raise lines[0].error(f"expected ROWS COLUMNS {' '.join(cls.parts('number')).upper()}")
        return cls.from_fields(given)

    @classmethod
    def from_fields(cls, given: Mapping[str, Any]) -> Self:
        """The instance with these fields, each checked and put in the one form that gives the puzzle its id."""
        height, width = given["height"], given["width"]
        rows = given.get("rows") or [[cls.blank] * (width + cls.corners)] * (height + cls.corners)
        values = {**given, "rows": tuple(cls.standard_row(row, r) for r, row in enumerate(rows))}
        for name, part in cls.parts("numbers").items():
            numbers = list(given.get(name, ()))
            while numbers and not numbers[-1]:
                numbers.pop()
            values[name] = (*numbers, *[0] * (part.length - len(numbers)))
        for side in cls.parts("outside"):
            values[side] = tuple(given.get(side) or [None] * (width if side in SIDES[:2] else height))
        for name, part in cls.parts("signs").items():
            values[name] = standard_signs(given.get(name, ()), part.word, height, width)
        for name, part in cls.parts("regions").items():
            values[name] = Regions(given[name])
            if part.has_clues:
                values["rows"] = cls._in_first_squares(values["rows"], values[name])
        return cls(**values)

    @classmethod
    def normalise(cls, word: str) -> str:
        """The token that a word stands for. Override it where a table of `synonyms` would be too long."""
        return cls.blank if word == "." else cls.synonyms.get(word, word)

    @classmethod
    def standard_row(cls, words: Sequence[Any], r: int) -> tuple[str, ...]:
        """The tokens of row `r`. A word that stands for none is refused."""
        tokens = tuple(map(_token_finder(cls), map(str, words)))  # type: ignore[arg-type]
        if None in tokens:
            c, wanted = tokens.index(None), cls.legend or f"a match for {cls.tokens}"
            raise InputError(f"{square_name((r, c))} is {quote(str(words[c]))}, but must be {wanted}")
        return cast("tuple[str, ...]", tokens)

    @classmethod
    def is_token(cls, word: str) -> bool:
        return bool(
            super().is_token(cls.normalise(word))
            or word.lower() in (part.word.lower() for part in cls.parts("flag").values())
            or (cls.parts("outside") and word in grid_text.NO_CLUE)
            or (cls.parts("regions") and re.fullmatch("[A-Za-z]{1,2}[0-9]*|@", word))
            or any(re.match(f"{SQUARE}|(?:{part.word}|×)$", word) for part in cls.parts("signs").values())
        )

    def write(self) -> str:
        return grid_text.write(self)

    def header(self) -> str:
        return grid_text.header(self)

    @classmethod
    def parts(cls, kind: str) -> Mapping[str, Part]:
        """The subclass's own fields of one kind, by name and in order."""
        return _parts(cls, kind)  # type: ignore[arg-type]

    @classmethod
    def _in_first_squares(cls, rows: Sequence[Sequence[str]], regions: Regions) -> tuple[tuple[str, ...], ...]:
        """The rows with each region's clue moved to its first square."""
        width = len(rows[0])
        moved = [cls.blank] * (len(rows) * width)
        for r, c in product(range(len(rows)), range(width)):
            if rows[r][c] != cls.blank and not regions[r, c]:
                raise InputError(f"{square_name((r, c))} has a clue, but is in no region")
        for members in regions.members:
            clued = [(r, c) for r, c in members if rows[r][c] != cls.blank]
            if len(clued) > 1:
                raise InputError(f"{square_name(clued[0])} and {square_name(clued[1])} are two clues for one region")
            for r, c in clued:
                moved[members[0][0] * width + members[0][1]] = rows[r][c]
        return in_rows(moved, width)


@lru_cache(64)
def _token_finder(grid: type[Grid]) -> Callable[[str], str | None]:
    @lru_cache(4096)
    def token_for(word: str) -> str | None:
        token = grid.normalise(word)
        return token if re.fullmatch(grid.tokens, token) and token.isprintable() else None

    return token_for


@cache
def _parts(grid: type, kind: str) -> dict[str, Part]:
    own = [field for field in fields(grid)[len(fields(Grid)) :] if field.init and not field.kw_only]
    parts = {field.name: field.metadata.get(Part, Part()) for field in own}
    if strangers := [name for name, part in parts.items() if part.kind == "outside" and name not in SIDES]:
        raise InputError(f"a field of outside clues is named {', '.join(SIDES[:3])} or right, not {strangers[0]}")
    return {name: part for name, part in parts.items() if part.kind == kind}
