"""Finding the stretches of values in a table that also holds titles and notes."""

import re
from dataclasses import replace
from itertools import accumulate, groupby

from cpuzzles.files.cells import is_even
from cpuzzles.files.labels import is_series
from cpuzzles.files.limits import MOST_CELLS
from cpuzzles.files.matching import Matcher
from cpuzzles.files.rows import Paragraph, Row, row_of, words_of
from cpuzzles.files.source import Source
from cpuzzles.files.table_edges import writes_blanks
from cpuzzles.files.vocabulary import Vocabulary

EMPTY, VALUE, TEXT = " ", "v", "t"  # a table's map has one of these for each cell

_NUMBERED_COMMENT = re.compile(r"#+\s*[0-9]+")
_CAPTION = re.compile(r"(?:^ *t+|(?<=v) +t)v(?=[ t]*$)")  # a number that belongs to a note, as in `Clues: | 24`


def tables_in(paragraph: Paragraph, matcher: Matcher) -> list[Paragraph]:
    """The stretches of a table between its titles, each cut off from the notes at its sides. Text is left as it is.

    Empty rows and columns are kept, since they may be part of a grid.
    """
    source, vocabulary = matcher.source, matcher.vocabulary
    if source.range:
        return [replace(paragraph, is_table=True, left=source.range.left)]
    rows = _with_edge_cells(paragraph.rows)
    text = [paragraph if rows is paragraph.rows else replace(paragraph, rows=rows)]
    if 2 * sum(row.delimited for row in rows) <= len(rows) and not source.workbook:
        return text
    width = max(len(row.cells) for row in rows)
    if width * len(rows) > MOST_CELLS:
        cause = f"a table has at most {MOST_CELLS:,} cells, not {len(rows):,} rows of {width:,}"
        raise source.fault(rows[0].number, cause)
    padded = [replace(row, cells=row.cells + [""] * (width - len(row.cells)), delimited=True) for row in rows]
    kinds = _kinds(padded, vocabulary)
    if not source.workbook:
        plain = _without_size_lines([row for row, own in zip(rows, kinds, strict=True) if TEXT not in own])
        if not _may_be_padded(plain):
            return text
        shortest = min((len(row.cells) for row in plain), default=0)
        for row, written in zip(padded, rows, strict=True):
            row.is_padded = len(written.cells) < shortest
    return _stretches(replace(paragraph, rows=padded, is_table=True), kinds, matcher)


def _stretches(table: Paragraph, kinds: list[str], matcher: Matcher) -> list[Paragraph]:
    rows, width, source = table.rows, len(kinds[0]), matcher.source
    columns = ["".join(column) for column in zip(*(row for row in kinds if VALUE in row), strict=True)]
    filled = [c for c, column in enumerate(columns) if column.count(VALUE) >= max(1, column.count(TEXT))]
    span = slice(filled[0], filled[-1] + 1) if filled else slice(0, 0)
    room = _room(kinds, span)

    def is_title(r: int) -> bool:
        words, values = kinds[r][span].count(TEXT), kinds[r][span].count(VALUE)
        return words > values + 1 or (TEXT in kinds[r][room] and not values)

    tables, above = [], table
    frames = accumulate(_follows_frame(row, source) for row in rows)
    for (are_titles, _), group in groupby(range(len(rows)), key=lambda r: (is_title(r), next(frames))):
        members = list(group)
        if are_titles:
            above = replace(above, title=rows[members[0]])
        elif any(VALUE in kinds[r][span] for r in members):
            own = _room([kinds[r] for r in members], span)
            part = replace(above, rows=[rows[r].having(rows[r].cells[own]) for r in members], left=own.start + 1)
            is_last, is_indented = members[-1] == len(rows) - 1, not any(row.cells[own.start] for row in rows)
            part.open_below, part.open_right = (bool(source.workbook) and end for end in (is_last, own.stop == width))
            part.has_bottom_margin = not is_last and not part.rows[-1].filled
            part.has_side_margin = room.stop < width and not any(row.cells[-1] for row in part.rows)
            part.has_side_margin |= is_indented and len(members) < len(rows)
            tables.append(part)
            for r in members if own != slice(0, width) else ():
                _report_notes(rows[r], kinds[r], own, matcher)
            above = above.untitled()
    return tables


def _report_notes(row: Row, kinds: str, kept: slice, matcher: Matcher) -> None:
    """What is cut off at the sides of a row may be a cell or a rule."""
    if VALUE in kinds[kept.start - 1 : kept.start] + kinds[kept.stop : kept.stop + 1]:
        matcher.source.remark(row.number, "has a value among the notes, which is left out; --range says otherwise")
    elif notes := list(filter(None, row.cells[: kept.start] + row.cells[kept.stop :])):
        matcher.show_words(row_of(row.number, notes), is_title=True)


def _follows_frame(row: Row, source: Source) -> bool:
    """Whether this is an empty row without borders, directly below a board that has them."""
    drawn = source.workbook.drawn_rows if source.workbook else set()
    above = [row.number - step in drawn for step in (0, 1, 2, 3)]
    # Of a board with only an outline, just the corners count as drawn.
    is_between_outlines = above == [False, True, False, False] and row.number + 1 in drawn
    return not any(row.cells) and (above[:3] == [False, True, True] or is_between_outlines)


def _without_size_lines(rows: list[Row]) -> list[Row]:
    rows = [row for row in rows if row.filled or row.cells[1:]]
    size = next((len(row.cells) * row.is_size_line for row in rows if row.filled), 0)
    others = [row for row in rows if not (len(row.cells) == size and row.is_size_line)]
    return others if all(len(row.cells) > size for row in others) else rows


def _with_edge_cells(rows: list[Row]) -> list[Row]:
    """Alone, `| 5 | 7` seems to start with a frame. Among rows with as many bars, it starts with an empty cell."""
    if len({len(row.cells) for row in rows}) < 2 or len({row.text.count("|") for row in rows}) > 1:
        return rows
    table = [[cell.strip() for cell in row.text.split("|")] for row in rows]
    if len(table[0]) < 3 or any(len(words_of(cell)) > 1 for cells in table for cell in cells):
        return rows
    cut = slice(None) if any(cells[0] or cells[-1] for cells in table) else slice(1, -1)
    return [row_of(row.number, cells[cut], row.text) for row, cells in zip(rows, table, strict=True)]


def _may_be_padded(rows: list[Row]) -> bool:
    """Filling up short rows would hide a lost cell, unless the file's habit is to end each row at its last value."""
    cells = [row.cells for row in rows]
    if not cells or is_even(cells) or all(len(row.filled) <= 1 and len("".join(row.cells)) != 1 for row in rows):
        return True
    width = max(map(len, cells))
    is_habit = sum(len(row) < width for row in cells) > 1 and all(row[-1] for row in cells if any(row))
    return is_habit and any("" in row for row in cells if any(row)) and not writes_blanks(rows)


def _kinds(rows: list[Row], vocabulary: Vocabulary) -> list[str]:
    """The table's map. A mistyped value such as `7z` is a value, so that it is refused and not passed over."""
    cells = {cell for row in rows for cell in row.cells}
    values = {cell for cell in cells if len(cell) == 1 or (cell and vocabulary.is_value(cell))}
    values -= {cell for cell in cells if len(rows[0].cells) > 2 and _NUMBERED_COMMENT.fullmatch(cell)}
    slips = {
        cell
        for cell in cells - values
        if re.search("[0-9]", cell) and len(cell) < 8 and not vocabulary.is_word(cell.split()[0])
    }
    kind = dict.fromkeys(cells, TEXT) | dict.fromkeys(values, VALUE) | {"": EMPTY}
    kinds = []
    for row in rows:
        own = (
            kind if slips.isdisjoint(row.cells) or values.isdisjoint(row.cells) else kind | dict.fromkeys(slips, VALUE)
        )
        kinds.append(_CAPTION.sub(lambda caption: caption[0][:-1] + TEXT, "".join(map(own.__getitem__, row.cells))))
    for r, row in enumerate(rows[:1000]):
        if _are_repeated_labels(row.filled):
            kinds[r] = kinds[r].replace(VALUE, TEXT)
    for c in _words_written_down(rows, vocabulary):
        kinds = [row[:c] + row[c].replace(VALUE, TEXT) + row[c + 1 :] for row in kinds]
    return kinds


def _are_repeated_labels(cells: list[str]) -> bool:
    """Whether these are the column letters of grids that stand side by side: `A B C D A B C D`."""
    letters = cells[: len(set(cells))]
    return len(letters) > 3 and is_series(letters) and letters[0].isalpha() and cells[len(letters) :][:4] == letters[:4]


def _words_written_down(rows: list[Row], vocabulary: Vocabulary) -> list[int]:
    """The columns that spell a word, a letter to a cell, beside a grid that has no such letters."""
    columns = [list(filter(None, column)) for column in zip(*(row.cells for row in rows[:200]), strict=True)]
    letters = [[c for c in column if len(c) == 1 and c.isalpha() and not vocabulary.is_token(c)] for column in columns]
    words = [c for c, own in enumerate(letters) if own == columns[c] and len(set(own)) > 2 and not is_series(own)]
    return words if sum(map(bool, letters)) == len(words) <= 2 else []


def _room(kinds: list[str], span: slice) -> slice:
    """The columns between the nearest notes that stand beside rows of values."""
    used = [r for r, row in enumerate(kinds) if VALUE in row[span]] or [0]
    walls = {c for row in kinds[used[0] : used[-1] + 1] for c, kind in enumerate(row) if kind == TEXT}
    beside = {c for row in kinds if VALUE in row[span] for c, kind in enumerate(row) if kind == TEXT}
    walls -= {row.index(TEXT) for row in kinds[: used[0]] if TEXT in row} - beside  # where titles stand
    left = max((c + 1 for c in walls if c < span.start), default=0)
    return slice(left, min((c for c in walls if c >= span.stop), default=len(kinds[0])))
