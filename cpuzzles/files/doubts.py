"""A form may recognise a sheet that could also be read another way. Then it is refused, or gets a remark."""

import re

from cpuzzles.base.errors import InputError, LineError, quote
from cpuzzles.files.cells import symbols_in
from cpuzzles.files.forms import Sheet
from cpuzzles.files.labels import is_heading
from cpuzzles.files.matching import Match, Matcher
from cpuzzles.files.table_edges import NO_EDGES, has_holes, writes_blanks
from cpuzzles.files.vocabulary import is_like_row


def report_doubts(match: Match, matcher: Matcher) -> None:
    sheet = match.sheet
    if sheet.paragraph and match.has_any_height:
        _check_rows(sheet, matcher)
        if match.score and sheet.paragraph.is_table and "" in symbols_in(sheet.rows) and not sheet.source.range:
            _check_edges(sheet)
    elif sheet.header and sheet.paragraph.is_table and not sheet.source.workbook and matcher.main.any_height:
        _check_size_line(sheet)


def _check_rows(sheet: Sheet, matcher: Matcher) -> None:
    """Where any height would do, nothing confirms that a line is a row. A doubtful one is refused, or gets a remark."""
    width = max(map(len, sheet.rows))
    for line in sheet.lines if matcher.vocabulary.is_known else ():
        is_marked = line.text.lstrip(' \t,;"').startswith("#") and matcher.layouts.mark_of(line)
        if is_marked and (max(width, matcher.layouts.width_of(line)) <= 2 or re.match(r"#[0-9]+ ", line.text)):
            cause = f"{quote(line.text.strip())} may be a comment or a row: add a size line if it is a row"
            raise LineError(f"{cause}, or a blank line after it if it is a comment", line.number)
    first, title = sheet.lines[0], sheet.paragraph.title
    if (len(first.filled) == width > 2 or width > 3) and matcher.vocabulary.is_known and is_heading(first):
        doubt = "may be column labels, but is read as a row"
    elif sheet.paragraph.has_doubtful_labels:
        doubt = "has numbers at its edge that may be cells, but are left out as labels"
    elif title and title.number + 1 == first.number and is_like_row(title, sheet.lines[-1]):
        doubt = "follows a line that may be a row, but is taken for a title"
    elif title and title.number + 1 == first.number and first.text.strip() == "-" * len(title.text.strip()):
        doubt = "may underline the title, but is read as a row"
    else:
        return
    sheet.remark(f"{doubt}; a size line would settle it")


def _check_size_line(sheet: Sheet) -> None:
    """Where blanks are empty cells, two clues side by side look like a size line. The rest should then fit it."""
    line, rows = sheet.header_lines[0], sheet.paragraph.rows
    is_filled_up = len(sheet.rows) > len(rows) or max(map(len, sheet.rows)) > len(line.cells)
    if is_filled_up and len(line.filled) == 2 and not line.is_padded and "" in symbols_in(sheet.rows):
        sheet.source.remark(line.number, "is taken for the size, and the board is filled up to it with empty cells")


def _check_edges(sheet: Sheet) -> None:
    """Nothing confirms where a board ends, if its blanks are a table's empty cells."""
    rows, columns = sheet.rows, list(zip(*sheet.rows, strict=False))
    if sheet.has_edges:
        has_empty_line = not all(map(any, [*rows, columns[0], columns[-1]]))
        if (
            has_empty_line
            and len(rows) != len(columns)
            and not sheet.source.workbook
            and "[" not in sheet.source.opening
        ):
            sheet.remark(f"starts a board of {len(rows)}x{len(columns)}, empty lines included; --range says otherwise")
    elif has_holes(sheet.lines) and not writes_blanks(sheet.lines):
        raise InputError(NO_EDGES)
    elif not all(map(any, columns)):
        raise InputError("an empty column parts the cells, as if there were two boards: give the board's --range")
