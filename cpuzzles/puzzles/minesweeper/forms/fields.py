"""A minefield in rows, under its header if it has one."""

import re
from contextlib import suppress
from dataclasses import replace

from cpuzzles.base.errors import plural, quote
from cpuzzles.files.cells import Cells, is_even, require_even, restore_zeros, symbols_in, usual_width, whole_number
from cpuzzles.files.forms import DOUBTFUL
from cpuzzles.files.labels import is_series
from cpuzzles.files.rows import SIZE_LINE
from cpuzzles.files.table_edges import NO_EDGES, has_holes, writes_blanks
from cpuzzles.kit import InputError, Sheet
from cpuzzles.puzzles.minesweeper.field import FLAG, MOST_CELLS, Minefield
from cpuzzles.puzzles.minesweeper.forms import symbols
from cpuzzles.puzzles.minesweeper.forms.symbols import CROSSES, DOTS, HIDDEN_MARKS

MOST_WEIGHED = 10_000  # cells whose clues are tried, to tell a stray blank line from the end of a field

_TOTAL_IN_TITLE = re.compile(
    r"(?<![\w.,])([0-9]{1,9}) (?:mine|bomb)s?\b"
    r"|(?:(?:mine|bomb)s?|^total)(?:\W{1,5}([0-9]{1,9})\b|[ _]\w{1,10} ?[:=] ?[0-9])",
    re.IGNORECASE,
)


def is_field(sheet: Sheet) -> float:
    cells = _cells(sheet)
    used = symbols_in(cells)
    if not is_even(cells) or not used or not used <= symbols.ALL or ("" in used and not _is_sparse(sheet)):
        return 0.0
    if sheet.header:
        return float(_is_header(sheet, cells) and (len(cells), len(cells[0])) == _shape(sheet, len(cells[0])))
    if _has_size_line(sheet) or _has_labels(cells) or any(_is_drawn_line(row, used) for row in cells):
        return 0.0
    with suppress(InputError):
        if len(cells) * len(cells[0]) > MOST_WEIGHED or symbols.is_consistent(_field(sheet, cells)[1]):
            return 1.0
    return DOUBTFUL


def read_field(sheet: Sheet) -> Minefield:
    cells = _cells(sheet)
    require_even(sheet.lines, cells)
    height, width = len(cells), len(cells[0])
    if height * width > MOST_CELLS:
        raise InputError(f"a minefield has at most {MOST_CELLS:,} cells, not {height * width:,}")
    if sheet.header and (height, width) != _shape(sheet, width):
        found = f"{plural(height, 'row')} of {plural(width, 'cell')}"
        raise InputError(f"the header says {quote(sheet.header_text)}, but the field has {found}")
    if not sheet.has_edges and not sheet.header and symbols_in(cells) == {"*"}:
        raise InputError(NO_EDGES)
    form, field = _field(sheet, cells)
    sheet.source.memory["form"] = form
    total = _total(sheet)
    if total is None and form == "leetcode" and "M" in symbols_in(cells):  # it shows every mine, hidden or not
        total = sum(row.count(FLAG) for row in field.rows)
    return replace(field, mines=total)


def on_words(sheet: Sheet) -> None:
    if sheet.title and sheet.options.get("mines") is None and (total := _TOTAL_IN_TITLE.search(sheet.text)):
        sheet.remark(f"is only a title: to use its total, add --mines {total[1] or total[2] or 'N'}")


def _field(sheet: Sheet, cells: Cells) -> tuple[str, Minefield]:
    usual = "mine" if "x" in sheet.header_text.lower() else "layout" if len(sheet.header) == 2 else None
    if "is_answer" in sheet.options:
        usual = "layout"
    if sheet.source.memory.get("form") == "logic" and symbols_in(cells) <= DOTS:
        usual = "mine"  # its dots are unknown cells too
    form = sheet.source.form or symbols.guess_form(sheet.lines, cells, usual)
    return form, symbols.field_in(form, sheet.lines, cells)


def _cells(sheet: Sheet) -> Cells:
    """The rows, with any leading zeros that a spreadsheet has dropped."""
    if is_even(sheet.rows) or not sheet.source.is_spreadsheet or any(len(line.filled) != 1 for line in sheet.lines):
        return sheet.rows
    keeps_zeros = any(re.fullmatch("0[0-9]+", line.filled[0]) for line in sheet.lines)
    return sheet.rows if keeps_zeros else restore_zeros(sheet.rows, max(map(len, sheet.rows)))


def _is_sparse(sheet: Sheet) -> bool:
    only_mines = symbols_in(sheet.rows) <= {"", "*"}
    return only_mines or has_holes(sheet.lines) or bool(sheet.source.range) or "x" in sheet.header_text


def _is_header(sheet: Sheet, cells: Cells) -> bool:
    """`WIDTHxHEIGHTxMINES`, `ROWS COLUMNS`, or those two on a line each. Any of them may be a row instead."""
    first = sheet.header_lines[0]
    if len(sheet.header) > 3 or not first.is_size_line:
        return False
    if "x" in sheet.header_text.lower():
        return not _is_minesweepr_row("".join(first.cells), cells)
    is_sparse = any("" in row.cells for row in sheet.paragraph.rows) and not writes_blanks(sheet.lines)
    may_be_clues = "" in first.cells and not first.is_padded and (is_sparse or len(sheet.header) == 1)
    if may_be_clues and sheet.header[0] < 4 and not symbols_in(cells) & HIDDEN_MARKS:  # a corner has three neighbours
        return False
    if len(first.filled) == 1:
        return max(len(str(number)) for number in sheet.header) < len(cells[0])
    return (
        len(first.filled) != len(sheet.lines[0].filled)
        or "" in first.cells
        or (sheet.header[1] == 2 and bool(symbols_in(cells) & DOTS))
    )


def _has_size_line(sheet: Sheet) -> bool:
    """Whether one of these lines is no row, but the header of this field or the next."""
    lines, first = sheet.lines, sheet.lines[0]
    is_alone = len(lines) == (2 if len(first.filled) == 1 else 1) and not has_holes(lines)
    if is_alone and all(line.is_size_line for line in lines):
        return (not sheet.source.typed and first.filled[0] != "0") or first.filled == ["0", "0"]
    is_packed = usual_width([line.cells for line in lines[::-1]]) == 1
    if is_packed and any(line.is_size_line and len(line.cells) > 1 for line in lines):
        return True
    crossed = {"".join(line.cells) for line in lines if SIZE_LINE.fullmatch(" ".join(line.filled[:4]))}
    return not all(_is_minesweepr_row(text, [row for row in sheet.rows if "".join(row) != text]) for text in crossed)


def _is_minesweepr_row(text: str, others: Cells) -> bool:
    """`1x1` is also a row of three cells."""
    near = ["".join(row) for row in others[:50]]
    return all(len(other) == len(text) and not set(other) & set("HF") for other in near) and "x" in "".join(near)


def _has_labels(cells: Cells) -> bool:
    """A whole edge that counts 1 2 3 4 can't be clues, since it touches too few hidden cells."""
    return any(len(edge) > 3 and is_series(edge) for edge in (cells[0], [row[0] for row in cells]))


def _is_drawn_line(row: list[str], used: set[str]) -> bool:
    """A row of dashes or hashes is one if other symbols mark the hidden cells."""
    if row[0] not in ("-", "_", "#") or len(set(row)) > 1:
        return False
    others = HIDDEN_MARKS | CROSSES | (DOTS if row[0] != "#" else set()) | ({"*"} if "." in used else set())
    return bool(used & others - {row[0]})


def _shape(sheet: Sheet, width: int) -> tuple[int, int]:
    """The header's rows and columns. Forms differ over which comes first, and the width of the rows settles it."""
    first, second = (sheet.header * 2)[:2]
    rows, columns = (second, first) if "x" in sheet.header_text.lower() else (first, second)
    return (columns, rows) if width == rows else (rows, columns)


def _total(sheet: Sheet) -> int | None:
    given: int | None = sheet.options.get("mines")
    if given is not None or (stated := sheet.setting("mines")) is None:
        return sheet.header[2] if given is None and len(sheet.header) == 3 else given
    if (total := whole_number(stated)) is None:
        raise InputError(f"the number of mines must be a whole number, not {quote(stated)}")
    return total
