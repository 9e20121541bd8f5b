"""Where a board ends, in a table whose empty cells may be its blanks."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from cpuzzles.files.labels import filled_columns
from cpuzzles.files.rows import Paragraph, Row
from cpuzzles.files.source import Source

BLANKS = (".", "-", "_")
NO_EDGES = "nothing shows where the board ends, as some of its cells are empty: give its --range"


def cuts(table: Paragraph, header: list[Row], source: Source, may_shrink: bool) -> Iterator[tuple[list[Row], bool]]:
    """Each way of cutting a board from a table, and whether something shows its edges.

    They are shown by `--range`, a size line, borders, labels or the edges of the file. Otherwise it ends at its values.
    """
    if not table.is_table:
        yield table.rows, True
        return
    rows, columns = table.rows, filled_columns(table.rows)
    used = [r for r, row in enumerate(rows) if any(row.cells)]
    are_blanks = not writes_blanks(rows)
    if header and are_blanks and _is_amid_borders(header[0], table, source):
        return
    if header:
        yield from ((lines, True) for lines in _under_header(table, header[0], columns, used, are_blanks))
        number, *others = header[0].filled
        if are_blanks and used and number.isdigit() and not others and 0 < header[0].cells.index(number) < columns[0]:
            return  # a lone number amid empty cells, with no board directly below it, is a clue
    if source.range or not used:
        yield rows, True
        return
    down, across = range(used[0], used[-1] + 1), range(columns[0], columns[-1] + 1)
    if are_blanks and (frame := _within_borders(table, source, down, across)):
        yield frame, True
    if are_blanks and not (table.open_right or table.open_below or table.has_side_margin):
        width, inner = len(rows[0].cells), rows[bool(table.title and used[0]) : len(rows) - table.has_bottom_margin]
        if len(rows) in (width, len(inner)):
            yield rows, True
        elif len(inner) == width and (any(inner[-1].cells) or not may_shrink):  # empty rows part it from words
            yield inner, True
    if len(used) == len(down) or ((are_blanks or (may_shrink and not header)) and has_holes(rows)):
        yield window(rows, down, across), False
        if may_shrink and len(columns) < len(across):
            yield window(rows, down, columns), False


def writes_blanks(rows: list[Row]) -> bool:
    """Whether blanks have a symbol, so that an empty cell is no part of the grid."""
    return any(blank in row.cells for row in rows for blank in BLANKS)


def has_holes(rows: list[Row]) -> bool:
    """Whether any cell is empty, apart from whole rows and columns. Grids between empty rows may differ in width."""
    shapes = (tuple(map(bool, row.cells)) for row in rows)
    stretches = [list(group) for filled, group in groupby(shapes, key=any) if filled]
    if all(len(stretch) > 1 for stretch in stretches):
        return any(len(set(stretch)) > 1 for stretch in stretches)
    return len({shape for stretch in stretches for shape in stretch}) > 1


def without_padding(cells: list[str]) -> list[str]:
    return cells[: max((c + 1 for c, cell in enumerate(cells) if cell), default=0)]


def window(rows: list[Row], down: Sequence[int], across: Sequence[int]) -> list[Row]:
    """Some cells of a table. Those beyond its edges are empty."""
    lines = [rows[r] if r < len(rows) else Row(rows[-1].number + r + 1 - len(rows), "", [], True) for r in down]
    return [row.having([row.cells[c] if c < len(row.cells) else "" for c in across]) for row in lines]


def _under_header(
    table: Paragraph, header: Row, columns: list[int], used: list[int], are_blanks: bool
) -> Iterator[list[Row]]:
    """Rows that each end at their last value, as lists of clues do; and rows as long as the size line says."""
    rows, words = table.rows, re.sub(r"^([0-9]+)x\1$", r"\1", " ".join(header.tokens)).split()
    left = min(header.cells.index(header.filled[0]), *columns[:1], len(header.cells))
    ragged = [rows[r].having(without_padding(rows[r].cells[left:])) for r in used]
    has_blanks = are_blanks and (any("" in row.cells for row in ragged) or not used)
    if not has_blanks and ragged:
        yield ragged
    has_rows = len(used) >= (2 if table.open_right else 1)
    is_full = has_rows and all(len(row.cells) == len(words) for row in ragged) and not has_blanks
    if are_blanks and not is_full and all(word.isdigit() and 0 < int(word) <= 2000 for word in words[:2]):
        height, width = map(int, (words * 2)[:2])
        last = max(used, default=-1) + 1
        for more in 0, 1:  # clues on the corners take one more row and column
            for count in dict.fromkeys((max(last, height + more), max(last, len(rows)))):
                lines = window(rows, range(count), range(left, max(left + width + more, len(rows[0].cells))))
                yield [
                    line.having(_fitted(line.cells, width + more, height if r < min(4, last - height) else None))
                    for r, line in enumerate(lines)
                ]


def _fitted(cells: list[str], width: int, other_width: int | None) -> list[str]:
    """A row filled up to the board's width. Outside clues may have the other width, and rules any."""
    own = without_padding(cells)
    is_as_it_is = len(own) > width or (own and "" not in own and (len(own) == other_width or len(own[0]) > 8))
    return own if is_as_it_is else cells[:width]


def _is_amid_borders(row: Row, table: Paragraph, source: Source) -> bool:
    """Whether an empty cell with borders comes before the row's first value, which makes it a row of the board."""
    before = row.number, table.left + row.cells.index(row.filled[0]) - 1
    return bool(source.workbook and before in source.workbook.drawn)


def _within_borders(table: Paragraph, source: Source, down: range, across: range) -> list[Row] | None:
    """The rectangle of bordered cells that holds all the values."""
    if not (book := source.workbook):
        return None
    rows, first, last = {row.number: row for row in table.rows}, table.rows[down[0]].number, table.rows[down[-1]].number
    tops = [r for r in book.drawn_rows if r <= first and r in rows and not (r - 1 in book.drawn_rows and r - 1 in rows)]
    bottoms = [r for r in book.drawn_rows if r >= last and r + 1 not in book.drawn_rows]
    if not tops or not bottoms:
        return None
    top, bottom = max(tops), min(bottoms)
    columns = [c - table.left for r, c in book.drawn if r == top and (bottom, c) in book.drawn]
    if not columns or not 0 <= min(columns) <= across[0] <= across[-1] <= max(columns):
        return None
    lines = [rows.get(r) or Row(r, "", [], True) for r in range(top, bottom + 1)]
    return window(lines, range(len(lines)), range(min(columns), max(columns) + 1))
