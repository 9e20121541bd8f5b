"""From a paragraph to a grid of cells, without the notes, labels and drawn lines around it."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from cpuzzles.files import tables
from cpuzzles.files.block import Block, tokens_of, usual_width
from cpuzzles.files.cells import Cells, is_even, symbols_in
from cpuzzles.files.labels import without_labels
from cpuzzles.files.paragraphs import Gatherer
from cpuzzles.files.rows import Row

SAMPLE = 100  # rows, and cells of a row, by which the style of a grid is judged

_NUMBERING = re.compile(
    r"\s*+(\(?[0-9]{1,5}[.):]|(19|20)[0-9]{2}[01][0-9][0-3][0-9]|[A-Za-z][0-9]{0,2}[.):]?|([-=*]{2,9}) [0-9]+ \3)\s*"
)


class Shaper(Gatherer):
    """Whether `1 2 3` is labels or `-----` a drawn line depends on whether a whole grid is left without it."""

    rule_marks: ClassVar[str] = "-_"  # a line of one of these is a drawn line, or a row of blanks
    shows_own_size: ClassVar[bool] = True  # a grid that has lost a row no longer fits

    # What a puzzle says.

    @abstractmethod
    def lacks(self, block: Block, cells: Cells) -> int:
        """How many more rows these would need to be a whole grid; negative if they are too many."""

    def fits(self, block: Block, cells: Cells) -> bool:
        """Whether these cells look like one whole grid, with no label or drawn line among them."""
        is_known = all(map(self.vocabulary.is_value, symbols_in(cells)))
        return is_known and is_even(cells) and self.lacks(block, cells) == 0

    def is_packed(self, rows: list[Row]) -> bool:
        """Whether each character is a cell, as in `53..7....`."""
        tokens = sample(rows)
        return 2 * sum(len(token) > 1 and token not in ("-1", "-2") for token in tokens) > len(tokens)

    def is_sparse(self, rows: list[Row]) -> bool:
        """Whether a table's empty rows and columns may be part of a grid."""
        return False

    # What it can use.

    def cells(self, rows: list[Row]) -> Cells:
        """The cells of these rows. A table loses its empty columns, unless they may be part of the grid."""
        if self.is_packed(rows):
            return [list("".join(tokens_of(row))) for row in rows]
        if not Block(rows).is_table or _are_spaced(rows):
            return [tokens_of(row) for row in rows]
        cells = [row.cells for row in rows]
        if not is_even(cells) or self.is_sparse(rows) or not (columns := tables.filled_columns(rows)):
            return cells
        return [[row[c] for c in columns] for row in cells]

    def parts(self, block: Block) -> Iterator[Block]:
        """A paragraph of text is one grid at most, but a table may hold several, among titles and notes."""
        is_sheet = self.source.sheet_read is not None
        plain = [row.cells for row in block.rows if not self.vocabulary.is_title(row)]
        is_ragged = plain and not is_even(plain) and not is_sheet and not self.is_packed(block.rows)
        if self.source.range or not block.is_table or is_ragged:  # padding ragged rows would hide a lost cell
            yield block
            return
        block.open_below = block.open_right = is_sheet
        for band in tables.bands(block, self.vocabulary):
            is_text = self.is_packed(band.rows) or _are_spaced(band.rows)
            yield from [band] if not is_text and self.is_sparse(band.rows) else tables.islands(band)

    def bare(self, block: Block) -> list[Row]:
        """A block's rows without labels and drawn lines: the first way of removing them that leaves a grid."""
        choices = self._without_rules(block.rows)
        if self.shows_own_size and self._has_caption(block.rows):
            below = self.bare(replace(block, rows=block.rows[1:]))
            if below and self.fits(block, self.cells(below)) and not self.fits(block, self.cells(block.rows)):
                return below
        fallback: list[Row] = []
        for rows in filter(None, choices):
            stripped = list(without_labels(rows))
            if len(choices) == 1 and not stripped:
                return rows
            certain = [cut for cut, on_both_axes in stripped if on_both_axes]
            for candidate in (*certain, rows, *(cut for cut, _ in reversed(stripped))):
                if candidate and self.fits(block, self.cells(candidate)):
                    return candidate
            fallback = next(iter(certain), rows)
        return fallback

    def _has_caption(self, rows: list[Row]) -> bool:
        """Whether the first row alone may be a title that is mostly numbers: `2)`, or `Day 5, 2024, 12, 31`."""

        def is_caption(row: Row) -> bool:
            return bool(_NUMBERING.fullmatch(row.text)) or any(map(self.vocabulary.is_word, tokens_of(row)[:1]))

        return len(rows) > 3 and is_caption(rows[0]) and not is_caption(rows[1])

    def _without_rules(self, rows: list[Row]) -> list[list[Row]]:
        """The ways to take lines such as `-----`. If none leaves a grid, the last is the one to complain about."""
        marks = [self.rule_mark(row) for row in rows]
        sure = [row for row, mark in zip(rows, marks, strict=True) if not mark]
        if len(sure) == len(rows):
            return [rows]
        if not sure:
            return [rows] if len(rows) > 1 or self.source.typed else []
        width, packed = usual_width(self.cells(sure)), self.is_packed(sure)

        def within(slack: int) -> list[Row]:
            return [
                r for r, mark in zip(rows, marks, strict=True) if not mark or abs(_width(r, packed) - width) <= slack
            ]

        if not any(mark in cell for mark in set(marks) - {""} for row in sure for cell in row.cells):
            return [within(0), sure]
        if self.lacks(Block(), self.cells(sure[:1])) == 0:  # any height would do, so a slip must not lose a row
            return [within(1)]
        return [within(0), sure, within(0)]

    def rule_mark(self, row: Row) -> str:
        """The one symbol that a row consists of, if lines are drawn with it."""
        used = set("".join(row.cells[:SAMPLE]).replace(" ", ""))
        has_blanks = len(row.filled) < len(row.cells) - 2 and all(len(cell) == 1 for cell in row.filled)
        return used.pop() if len(used) == 1 and used <= set(self.rule_marks) and not has_blanks else ""


def sample(rows: list[Row]) -> list[str]:
    return [cell for row in rows[:SAMPLE] for cell in row.filled[:SAMPLE]]


def _width(row: Row, packed: bool) -> int:
    is_markdown_rule = len(row.filled) > 1 and max(map(len, row.cells)) > 2
    return len("".join(row.cells)) if packed or len(row.cells) == 1 or is_markdown_rule else len(row.filled)


def _are_spaced(rows: list[Row]) -> bool:
    """Whether the cells of a table are rows of text in their turn, as in `1 2 3, 4 5 6`."""
    tokens = sample(rows)
    return 2 * sum(" " in token for token in tokens) > len(tokens)
