"""Telling the forms of taquin apart."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from math import isqrt
from os.path import isfile
from urllib.parse import unquote

from cpuzzles.files.answers import only
from cpuzzles.files.block import Block, by_position, usual_width
from cpuzzles.files.cells import Cells, is_even, require_even, translate
from cpuzzles.files.paragraphs import SIZE_LINE
from cpuzzles.files.reader import Reader
from cpuzzles.files.rows import Row, words_of
from cpuzzles.files.source import Source
from cpuzzles.files.vocabulary import Vocabulary
from cpuzzles.kit import InputError
from cpuzzles.kit.errors import plural, quote, unknown_name
from cpuzzles.kit.grids import flatten, in_rows, parse_size
from cpuzzles.kit.notices import remark
from cpuzzles.puzzles.taquin.board import BLANK, GOALS, MOST_CELLS, Taquin, named_goal
from cpuzzles.puzzles.taquin.forms.plans import MOVE
from cpuzzles.puzzles.taquin.forms.tiles import as_tiles, boards_within, is_complete, is_square, tile_in

Goal = str | Taquin  # a name, or a board whose tiles are the goal
Shape = tuple[int, int]

_TATHAM = re.compile(r"(?:\S*fifteen\.html#)?([0-9]{1,4})(?:x([0-9]{1,4})(?::([0-9, ]*)|#[0-9]+))")
_START = re.compile(r"\W*(start|initial|begin)", re.IGNORECASE)
_GOAL = re.compile(r"\W*(goal|target|final)\b", re.IGNORECASE)


class TaquinReader(Reader[Taquin]):
    noun = "taquin board"
    vocabulary = Vocabulary("0123456789_.*-xX?□")
    settings = ("goal", "size")
    rule_marks = "-"

    def __init__(self, source: Source, size: str | None, goal: object) -> None:
        super().__init__(source)
        self.shape = parse_size(size) if size is not None else None
        self.goal = None if goal is None else goal_from(goal)
        self.has_warned = False
        self.extras: tuple[int, int] | None = None  # how many fields stood before and after the last one-line board

    def read(self) -> Iterator[Taquin | InputError]:
        """A board titled `Goal` is no instance: it belongs to the `Start` just before it, or to the boards after it."""
        start: Taquin | None = None
        goal: Taquin | None = None
        is_used = True
        for result in super().read():
            is_goal = isinstance(result, Taquin) and bool(_GOAL.match(result.label or ""))
            if isinstance(result, Taquin) and is_goal:
                goal, is_used = result, start is not None
            if start:
                yield self._toward(start, goal)
            start = None
            if isinstance(result, InputError):
                yield result
            elif not is_goal:
                start, is_used = result if _START.match(result.label or "") else None, True
                yield from () if start else [self._toward(result, goal)]
        yield from [self._toward(start, goal)] if start else ()
        if not is_used:
            yield InputError(f"{self.source.name} ends with a goal: put it above its board, or title the board 'Start'")

    def _toward(self, board: Taquin, goal: Taquin | None) -> Taquin | InputError:
        try:
            return _with_goal(board, self.goal or goal) if goal else board
        except InputError as error:
            return InputError(f"{self.source.name}: {error}")

    def is_comment(self, row: Row) -> bool:
        return super().is_comment(row) or (len(row.text) < 100 and bool(MOVE.fullmatch(row.text)))

    def notice(self, words: Row) -> Iterable[InputError]:
        if self.goal is None and not self.has_warned and re.search("blank.first", words.text, re.IGNORECASE):
            self.has_warned = True
            remark(
                f"{self.source.place(words.number)} speaks of the blank first: for that goal, add --goal blank-first"
            )
        return ()

    def is_alone(self, row: Row) -> bool:
        return bool(_TATHAM.fullmatch(unquote(row.text.strip(' \t"')))) or (
            self.source.form == "tatham" and any(row.cells)
        )

    def parse_line(self, block: Block) -> Taquin:
        match = _TATHAM.fullmatch(unquote(block.rows[0].text.strip(' \t"')))
        if not match or match[3] is None:
            raise InputError(
                "a game ID of Fifteen lists the tiles, as in 3x3:1,2,3,4,5,6,7,0,8; a random seed won't do"
            )
        cells = words_of(match[3])
        if "0" not in cells:
            raise InputError("this game ID has no blank, so it is not one of Fifteen")
        return self._board(block, cells, (int(match[2]), int(match[1])))

    def size_lines(self, rows: list[Row]) -> int:
        """`3x4`, `3 4`, `3`, or the two numbers on a line each."""
        first = rows[0].filled
        if SIZE_LINE.fullmatch(" ".join(first)) and (len(rows) == 1 or not is_complete(flatten(self.cells(rows)))):
            return 1
        if len(first) not in (1, 2) or not all(re.fullmatch("[1-9][0-9]{0,4}", cell) for cell in first):
            return 0
        if len(rows) == 1:
            return int(not self.source.typed and len(rows[0].cells) <= 2 and len(set(first)) == 1 and len(first[0]) < 3)
        count = (
            2
            if len(first) == 1
            and len(rows) > 2
            and len(rows[1].filled) == 1 < len(rows[2].filled)
            and rows[1].filled[0].isdigit()
            and len(rows[1].cells) == 1
            else 1
        )
        rest = self.cells(rows[count:])
        if is_complete(flatten(self.cells(rows))):
            return 0
        if len(first) == 2:
            return int(
                int(first[0]) * int(first[1]) == len(flatten(rest)) or (first[0] == first[1] and len(rest[0]) > 2)
            )
        return count if usual_width(rest) > len(first[0]) or len(rows[count].cells) > 1 else 0

    def starts_anew(self, row: Row, above: list[Row]) -> bool:
        if len(above[-1].cells) < 3:
            return False
        is_number = (
            len(row.cells) == 1
            and row.cells[0].isdigit()
            and len(above) > 1
            and row.cells[0] == str(len(above[-1].cells))
        )
        return is_number or bool(SIZE_LINE.fullmatch(" ".join(row.filled)))

    def is_packed(self, rows: list[Row]) -> bool:
        """`123/456/780`: only a board of up to ten cells can be written so."""
        tokens = [cell for row in rows[:100] for cell in row.filled]
        lengths = set(map(len, tokens))
        if len(lengths) != 1 or lengths == {1}:
            return len(tokens) == len(rows[:100]) and 2 * sum(len(token) == 9 for token in tokens) > len(tokens)
        return (len("".join(tokens)) <= 10 and not is_complete(tokens)) or (
            len(tokens) == len(rows[:100]) and min(lengths) > 3
        )

    def lacks(self, block: Block, cells: Cells) -> int:
        width, flat = usual_width(cells), flatten(cells)
        if not width or (is_complete(flat) and (len(cells) >= width or (len(cells) == 1 and width > 8))):
            return 0
        shape = self._shape(block)
        if (shape and shape[0] * shape[1] == len(flat)) or self._are_lines(block, cells):
            return 0 if shape or width > 8 or len(cells) > 1 else 3
        tiles = [tile_in(cell) or 0 for cell in flat]
        needed = min(max(tiles) + (BLANK in tiles), MOST_CELLS)
        return -(-needed // width) - len(cells) or 1

    def fits(self, block: Block, cells: Cells) -> bool:
        return (is_even(cells) and is_complete(flatten(cells))) or all(self._spans(block, row) for row in cells)

    def portion(self, rows: list[Row]) -> int:
        if self.source.range or (self.size_lines(rows[:50]) and not is_complete(flatten(self.cells(rows[1:])))):
            return 0
        cells = self.cells(rows)
        width = usual_width(cells)
        if self._are_lines(Block(), cells) and (len(rows) > 1 or width > 8):
            return len(rows)
        is_stack = (
            width > 1
            and is_complete(flatten(cells[:width]))
            and is_complete(flatten(cells[width : 2 * width] or cells))
        )
        return len(rows) // width * width if is_stack else 0

    def parse(self, block: Block) -> Iterator[Taquin | InputError]:
        rows = block.rows
        cells = self.cells(rows)
        if not is_even(cells) and not self._are_lines(block, cells):
            cells = self._evened(block, cells)
        flat, width = flatten(cells), usual_width(cells)
        if len(cells) == 1 or ((not is_complete(flat) or self.source.form == "line") and self._are_lines(block, cells)):
            for row, line in zip(rows, cells, strict=False):
                yield self.attempt(
                    row, partial(self._line, replace(block, title=block.title if len(rows) == 1 else None), line)
                )
            return
        translate(rows, cells, tile_in, "a cell is a tile's number or the blank")
        shape = self._shape(block)
        height = shape[0] if shape and shape[1] == width else width
        if (
            is_complete(flat)
            or len(cells) % height
            or not any(is_complete(flatten(part)) for part in in_rows(cells, height))
        ):
            height = len(cells)
        for top in range(0, len(cells), height):
            yield self.attempt(rows[top], partial(self._grid, block, cells[top : top + height]))

    def _evened(self, block: Block, cells: Cells) -> Cells:
        """Rows of unequal length are sound only if the blank is a visible gap, or the size is known."""
        spaced = by_position(block.rows)
        if spaced and is_complete(flatten(spaced)) and (all(row[-1] for row in spaced) or "|" in block.rows[0].text):
            return spaced
        shape = self._shape(block)
        if shape and shape[0] * shape[1] == len(flatten(cells)) and len(cells) != shape[0]:
            return [flatten(cells)]
        require_even(block.rows, cells)
        return cells

    def _shape(self, block: Block) -> Shape | None:
        if self.shape or (stated := block.setting("size")):
            return self.shape or parse_size("x".join(re.findall("[0-9]+", stated or "")) or stated or "")
        if len(block.size) > 1:
            return block.size[0], block.size[1]
        return (self.goal.height, self.goal.width) if isinstance(self.goal, Taquin) and self.goal.height > 1 else None

    def _spans(self, block: Block, line: list[str]) -> list[range]:
        shape = self._shape(block)
        return boards_within(line, shape[0] * shape[1] if shape else None)

    def _are_lines(self, block: Block, cells: Cells) -> bool:
        """Whether each row is meant as a board."""
        if self.source.form in ("line", "grid"):
            return self.source.form == "line"
        boards = sum(bool(self._spans(block, row)) or (len(row) > 5 and is_complete(row)) for row in cells[:100])
        return 2 * boards > len(cells[:100]) or (boards > 0 and len(cells) != usual_width(cells) > 8)

    def _line(self, block: Block, line: list[str]) -> Taquin:
        shape, spans = self._shape(block), self._spans(block, line)
        known = [span for span in spans if (span.start, len(line) - span.stop) == self.extras]
        if not shape and not known and is_complete(line) and not is_square(len(line)):
            if block.size and len(line) % block.size[0] == 0:
                return self._board(block, line, (len(line) // block.size[0], block.size[0]))
            if not spans or any(len(line) % rows == 0 for rows in range(2, len(line))):
                raise InputError(f"{len(line)} cells make no square, so the board needs its --size, as ROWSxCOLUMNS")
        if len(spans) > 1 and not known and line[0] not in ("0", "1"):
            raise InputError("the numbers beside the board can't be told from its tiles: leave them out")
        span = (known or spans or [range(len(line))])[0]
        self.extras = (span.start, len(line) - span.stop) if spans else self.extras
        if not spans and not shape and not is_square(len(line)):
            as_tiles(line)
            raise InputError(f"this line has {plural(len(line), 'cell')}, which are not the tiles of a square board")
        board = self._board(block, line[span.start : span.stop], shape or (isqrt(len(span)), isqrt(len(span))))
        names = [cell for cell in line[span.stop :] if not cell.isdigit()]
        label = next(iter(line[: span.start] or names), "").strip(":.)")
        return replace(board, label=label) if label else board

    def _grid(self, block: Block, cells: Cells) -> Taquin:
        found, shape = (len(cells), len(cells[0])), self._shape(block)
        if (
            shape
            and (self.shape or block.size or block.setting("size"))
            and found not in (shape, shape[::-1] if block.size else shape)
        ):
            raise InputError(f"the size is given as {shape[0]}x{shape[1]}, but the board is {found[0]}x{found[1]}")
        if self.source.range and not is_complete(flatten(cells)):
            raise InputError(f"its {found[0]}x{found[1]} cells are not the tiles of a board, each once")
        return self._board(block, flatten(cells), found)

    def _board(self, block: Block, cells: list[str], shape: Shape) -> Taquin:
        if len(cells) != shape[0] * shape[1]:
            raise InputError(f"a {shape[0]}x{shape[1]} board has {shape[0] * shape[1]:,} cells, not {len(cells):,}")
        stated = block.setting("goal")
        board = Taquin(as_tiles(cells), shape[1], label=block.label)
        return _with_goal(board, self.goal or (stated and _goal_in(stated)) or None)


def goal_from(given: object) -> Goal:
    """A name, a board as text or in a file, or from Python a board or its tiles."""
    if isinstance(given, Taquin):
        return given
    if isinstance(given, str) and given not in GOALS and isfile(given):
        source = Source.from_path(given)
        return only(source, lambda: Reader.read(TaquinReader(source, None, None)), "goal")
    return _goal_in(str(given))


def _goal_in(text: str) -> Goal:
    name = re.sub("[ _]", "-", text.strip().lower())
    if name in GOALS:
        return name
    if not re.search("[0-9]", text):
        raise unknown_name("goal", text, GOALS)
    try:
        if "/" not in text and "\n" not in text.strip() and is_complete(cells := words_of(text.strip("[]() "))):
            return Taquin(as_tiles(cells), len(cells))
        source = Source.from_text(text)
        return only(source, TaquinReader(source, None, None).read, "board")
    except InputError as error:
        raise InputError(f"in the goal {quote(text)}, {error}") from None


def _with_goal(board: Taquin, goal: Goal | None) -> Taquin:
    if not isinstance(goal, Taquin):
        return replace(board, goal=named_goal(goal, board.height, board.width)) if goal else board
    if goal.height > 1 and (goal.height, goal.width) != (board.height, board.width):
        raise InputError(f"the goal is {goal.height}x{goal.width}, but the board is {board.height}x{board.width}")
    return replace(board, goal=goal.tiles)
