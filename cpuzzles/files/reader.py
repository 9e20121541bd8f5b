"""The second pass: paragraphs become clean grids of cells, and the puzzle makes instances of them."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import ClassVar, Generic, TypeVar

from cpuzzles.files import tables
from cpuzzles.files.block import Block, tokens_of, usual_width
from cpuzzles.files.labels import without_labels
from cpuzzles.files.paragraphs import SIZE_LINE, Gatherer, Piece, Single
from cpuzzles.files.rows import Row
from cpuzzles.files.scanning import Lines, Mark, Record, Run, scan
from cpuzzles.files.source import Source
from cpuzzles.kit.errors import InputError, quote

T = TypeVar("T")
Cells = list[list[str]]

_HEADING = re.compile(
    r"\W*(grid|puzzle|sudoku|board|level|problem|case|test|set|easy|medium|hard|expert|total|source|generated)s?\b.*|.*:",
    re.IGNORECASE,
)


class Reader(Gatherer, Generic[T]):
    """What the puzzles' readers share. Each says what its cells look like, and what a grid of them means."""

    noun: ClassVar[str]  # for "this is not a sudoku"
    rule_marks: ClassVar[str] = "-_"  # a line of one of these is a drawn line, or a row of blanks
    runs: re.Pattern[str] | None = None  # lines that `parse_run` takes many at a time

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._held: Block | None = None  # a grid that lacks rows: a blank line may have cut it in two
        self._above = Block()  # the title and size line that wait for their grid
        self._after_line = False  # the line before was a whole instance
        self._titles_alternate = False

    # What a puzzle says.

    @abstractmethod
    def parse(self, block: Block) -> Iterable[T | InputError]:
        """The instances in a block. It may also raise an InputError."""

    @abstractmethod
    def lacks(self, block: Block, cells: Cells) -> int:
        """How many more rows these would need to be a whole grid; negative if they are too many."""

    def parse_line(self, block: Block) -> T:
        """The instance on a line that `is_alone`."""
        raise NotImplementedError

    def parse_record(self, record: Record) -> T:
        raise NotImplementedError

    def parse_run(self, text: str) -> T:
        raise NotImplementedError

    def parse_document(self, first: str, lines: Lines) -> Iterable[T | InputError] | None:
        """Read a form that has no rows, if the first line that isn't blank shows it to be one."""
        return None

    def size_lines(self, rows: list[Row]) -> int:
        """How many of a paragraph's first rows give the size of the grid."""
        return int(bool(SIZE_LINE.fullmatch(" ".join(rows[0].filled))))

    def is_packed(self, rows: list[Row]) -> bool:
        """Whether each character is a cell, as in `53..7....`."""
        tokens = [cell for row in rows[:100] for cell in row.filled[:100]]
        return 2 * sum(len(token.removeprefix("-1")) > 1 for token in tokens) > len(tokens)

    def is_sparse(self, rows: list[Row]) -> bool:
        """Whether a table's empty rows may be part of a grid."""
        return False

    def fits(self, block: Block, cells: Cells) -> bool:
        """Whether these cells look like one whole grid, with no label or drawn line among them."""
        known = all(self.vocabulary.is_value(cell) for cell in {cell for row in cells for cell in row})
        return known and len(set(map(len, cells))) == 1 and self.lacks(block, cells) == 0

    # What it can use.

    def cells(self, rows: list[Row]) -> Cells:
        if self.is_packed(rows):
            return [list("".join(tokens_of(row))) for row in rows]
        if 2 * sum(row.delimited for row in rows) <= len(rows) or _are_spaced(rows):
            return [tokens_of(row) for row in rows]
        return [row.cells for row in rows]

    def fault(self, row: Row | Record, cause: object) -> InputError:
        if self.source.range:
            return InputError(f"{self.source.name}, range {self.source.range}: {cause}")
        return InputError(
            f"{cause}" if self.source.typed and row.number == 1 else f"{self.source.place(row.number)}: {cause}"
        )

    def attempt(self, row: Row | Record, make: Callable[[], T]) -> T | InputError:
        """An instance, or in its place the error that says where and why there is none."""
        try:
            return make()
        except InputError as error:
            return self.fault(error.row if isinstance(error, RowError) else row, error)

    def read(self) -> Iterator[T | InputError]:
        """Each instance of the text, or of the sheet being read."""
        lines = None
        if not self.source.workbook:
            lines = Lines(self.source, None if self.source.range else self.runs)
            while (first := lines.next_text()) is not None and not first.strip(" "):
                pass
            lines.put_back([] if first is None else [first])
            if (document := self.parse_document((first or "").strip(), lines)) is not None:
                yield from document
                return
        for piece in self.gather(scan(self.source, lines)):
            yield from self._receive(piece)
        if any(self._above.size[:2]) and len(self._above.size) > 1:
            yield InputError(f"{self.source.name} ends with the size line {quote(self._above.size_text)}, but no grid")

    # The machinery.

    def _receive(self, piece: Piece) -> Iterator[T | InputError]:
        if isinstance(piece, Block):
            yield from self._receive_block(piece)
        elif piece is not Mark.PAUSE:
            yield from self._release()
        if isinstance(piece, Single):
            title = self._above.title
            self._titles_alternate = title is not None and not title.delimited
            block = Block([piece.row], title if self._titles_alternate else None, piece.settings)
            self._above, self._after_line = Block(), True
            yield self.attempt(piece.row, lambda: self.parse_line(block))
        elif isinstance(piece, Record):
            self._above = Block()
            yield self.attempt(piece, lambda: self.parse_record(piece))
        elif isinstance(piece, Run):
            self._titles_alternate = False
            yield self.parse_run(piece.text)
        elif isinstance(piece, InputError):
            yield piece

    def _receive_block(self, block: Block) -> Iterator[T | InputError]:
        after_line, self._after_line = self._after_line, False
        if title := block.title:
            words = " ".join(title.filled)
            if after_line and type(title) is Row and not self._titles_alternate and not _HEADING.fullmatch(words):
                self._after_line = True  # amid a batch of one-line puzzles, words are a bad line
                yield self.fault(title, f"{quote(words)} is not a {self.noun}")
            else:
                self._above.title = self._above.title or title
        if not block.rows:
            return
        first = next((r for r, row in enumerate(block.rows) if any(row.cells)), 0)
        count = self.size_lines(block.rows[first:]) if not self._held or self._is_sized(block.rows[first]) else 0
        if count:
            yield from self._release()
            self._above.size_text = " ".join(cell for row in block.rows[first : first + count] for cell in row.filled)
            self._above.size = tuple(map(int, re.findall("[0-9]+", self._above.size_text)))
            block.rows = block.rows[first + count :]
        self._above.settings += block.settings
        if not any(any(row.cells) for row in block.rows) and not (block.rows and self._held):
            return
        above, self._above = self._above, Block()
        block = replace(above, rows=block.rows, ruled=block.ruled, follows=above == Block())
        try:
            parts = list(self._parts(block))
        except InputError as error:
            yield self.fault(block.rows[0], error)
            return
        if not parts:  # it was all words
            words = next((row for row in block.rows if any(row.cells)), None)
            self._after_line = after_line
            yield from self._receive_block(Block(title=words)) if words else ()
            self._above = replace(above, title=above.title or self._above.title)
        for part in parts:
            yield from self._join(part)

    def _is_sized(self, row: Row) -> bool:
        assert self._held
        return self.starts_anew(row, self._held.rows)

    def _parts(self, block: Block) -> Iterator[Block]:
        if self.source.range or not block.is_table:
            yield block
            return
        block.open_below = block.open_right = self.source.sheet_read is not None
        lengths = {len(row.cells) for row in block.rows if self.vocabulary.is_value("".join(row.cells)[:50] or "?")}
        if len(lengths) > 1 and self.source.sheet_read is None and not self.is_packed(block.rows):
            yield block  # rows of unequal length are for the puzzle to judge: padding them would hide a lost cell
            return
        for band in tables.bands(block, self.vocabulary):
            packed = self.is_packed(band.rows) or _are_spaced(band.rows)
            yield from [band] if not packed and self.is_sparse(band.rows) else tables.islands(band)

    def _join(self, block: Block) -> Iterator[T | InputError]:
        lacking = self._lacks(block)
        if self._held and block.follows and lacking:
            rows, ruled = self._held.rows + block.rows, self._held.ruled | block.ruled
            joined = replace(self._held, rows=rows, ruled=ruled, open_below=block.open_below)
            if (still := self._lacks(joined)) >= 0:
                self._held, block, lacking = None, joined, still
        yield from self._release()
        self._held = block
        if lacking <= 0:
            yield from self._release()

    def _lacks(self, block: Block) -> int:
        rows = self._bare(block)
        return self.lacks(block, self.cells(self.trimmed(rows))) if rows else 1

    def _release(self) -> Iterator[T | InputError]:
        block, self._held = self._held, None
        if block is None:
            return
        rows = self._bare(block)
        if not rows:
            self._above = replace(block, rows=[])
            return
        count = 0
        try:
            for result in self.parse(replace(block, rows=rows)):
                count += 1
                yield result
        except InputError as error:
            yield self.fault(error.row if isinstance(error, RowError) else rows[0], error)
        self._after_line, self._titles_alternate = count == len(rows), count == 1 and block.title is not None

    def _bare(self, block: Block) -> list[Row]:
        """A block's rows without its labels and drawn lines: the first way of removing them that leaves a grid."""
        choices = self._without_rules(block.rows)
        fallback = None
        for rows in choices:
            stripped = list(without_labels(rows)) if rows else []
            if len(choices) == 1 and not stripped:
                return rows
            certain = [cut for cut, on_both_axes in stripped if on_both_axes]
            for candidate in (*certain, rows, *(cut for cut, _ in reversed(stripped))):
                if candidate and self.fits(block, self.cells(self.trimmed(candidate))):
                    return candidate
            fallback = next(iter(certain), rows)
        return fallback or []

    def trimmed(self, rows: list[Row]) -> list[Row]:
        """A table without its empty columns, unless they may be part of the grid."""
        if not all(row.delimited for row in rows) or self.is_sparse(rows):
            return rows
        columns = tables.filled_columns(rows)
        if len({len(row.cells) for row in rows}) > 1:
            return rows
        return [row.having([row.cells[c] for c in columns]) for row in rows] if columns else rows

    def _without_rules(self, rows: list[Row]) -> list[list[Row]]:
        """The rows as they are, without the bare lines of another width, and without any bare line."""
        marks = [set("".join(row.cells[:200]).replace(" ", "")) for row in rows]
        doubtful = [len(used) == 1 and used <= set(self.rule_marks) for used in marks]
        if not any(doubtful):
            return [rows]
        sure = [row for row, doubt in zip(rows, doubtful, strict=True) if not doubt]
        if not sure:
            return [rows] if len(rows) > 1 or self.source.typed else [[]]
        width, packed = usual_width(self.cells(sure)), self.is_packed(sure)
        widths = [len("".join(row.cells)) if packed or len(row.cells) == 1 else len(row.cells) for row in rows]
        in_use = set().union(*(used for used, doubt in zip(marks, doubtful, strict=True) if not doubt))
        lined = [len(max(row.cells, key=len)) > 2 and not packed and len(row.cells) > 1 for row in rows]
        fitting = [r for r in range(len(rows)) if not doubtful[r] or (abs(widths[r] - width) <= 1 and not lined[r])]
        exact = [rows[r] for r in fitting if not doubtful[r] or widths[r] == width]
        blanks = any(used <= in_use for used, doubt in zip(marks, doubtful, strict=True) if doubt)
        if blanks and self.lacks(Block(), self.cells(sure[:1])) == 0:  # any height would do, so no row may go unseen
            return [[rows[r] for r in fitting]]
        return [exact, sure, exact] if blanks else [exact, sure]


class RowError(InputError):
    """A fault in one row of a grid, whose line the message should name."""

    def __init__(self, cause: str, row: Row) -> None:
        super().__init__(cause)
        self.row = row


def require_even(rows: list[Row], cells: Cells, width: int | None = None) -> None:
    """Refuse the first row whose length is not that of the others."""
    wanted = usual_width(cells) if width is None else width
    for r, row in enumerate(cells):
        if len(row) != wanted:
            count = f"{len(row):,} cell{'' if len(row) == 1 else 's'}"
            raise RowError(f"row {r + 1} has {count}, not {wanted:,}", rows[min(r, len(rows) - 1)])


def translate(rows: list[Row], cells: Cells, meaning: Callable[[str], int | None], wanted: str) -> list[list[int]]:
    """Each cell's meaning. The first that has none is refused by name."""
    known = {cell: meaning(cell) for cell in {cell for row in cells for cell in row}}
    values = {cell: value for cell, value in known.items() if value is not None}
    for r, row in enumerate(cells) if len(values) < len(known) else ():
        for c, cell in enumerate(row):
            if cell not in values:
                what = (
                    "a formula that was never calculated" if cell == "#FORMULA!" else quote(cell) if cell else "empty"
                )
                raise RowError(f"r{r + 1}c{c + 1} is {what}, but {wanted}", rows[min(r, len(rows) - 1)])
    return [[values[cell] for cell in row] for row in cells]


def _are_spaced(rows: list[Row]) -> bool:
    """Whether the cells of a table are rows of text in their turn, as in `1 2 3, 4 5 6`."""
    tokens = [cell for row in rows[:100] for cell in row.filled[:100]]
    return 2 * sum(" " in token for token in tokens) > len(tokens)
