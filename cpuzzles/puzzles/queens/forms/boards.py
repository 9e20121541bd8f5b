"""Queens in rows: a drawn board, its size alone, or the column of each row's queen."""

import re
from collections.abc import Iterator
from dataclasses import replace

from cpuzzles.base.errors import plural, quote
from cpuzzles.base.grids import flatten
from cpuzzles.files.cells import is_even, require_even, symbols_in, translate, whole_number
from cpuzzles.files.forms import DOUBTFUL
from cpuzzles.files.rows import Row
from cpuzzles.files.table_edges import NO_EDGES, has_holes
from cpuzzles.kit import InputError, Sheet
from cpuzzles.puzzles.queens.board import LARGEST_SIZE, Queens
from cpuzzles.puzzles.queens.forms.squares import names_in, squares_named

FREE, QUEEN, BLOCKED = range(3)
MEANINGS = dict.fromkeys("._-0□⬜⬛", FREE) | dict.fromkeys("Qq1♛♕👑", QUEEN) | {"#": BLOCKED, "": FREE}
LONGEST_LIST_OF_SIZES = 200  # a longer column of shuffled numbers is a placement

_SIZE = re.compile(
    r"(?:n\s*[:=]?\s*)?(0|-?[1-9][0-9_]*|[1-9][0-9]{0,2}(?: [0-9]{3})+)(?:\.(?!000\b)0+|\s*[x ]\s*\1|[ -]queens)?",
    re.IGNORECASE,
)
_REGION = re.compile("[0-9A-Z🟥-🟫🔴🔵🟠-🟤]")


def is_token(word: str) -> bool:
    """Labels of regions count, so that such a grid is refused for what it is."""
    return word in MEANINGS or bool(_REGION.fullmatch(word))


def is_board(sheet: Sheet) -> float:
    rows, size = sheet.rows, len(sheet.rows)
    if len(rows[0]) == 1 < size and not sheet.paragraph.is_table:
        return 0.0
    are_sizes = not _is_matrix(sheet.lines) and all(map(_is_size, sheet.lines)) and not _is_sparse(sheet)
    if are_sizes and sheet.source.form != "board":
        return 0.0
    is_square = is_even(rows) and len(rows[0]) == size and set(sheet.header) <= {size} and len(sheet.header_lines) < 2
    if _is_sparse(sheet) and not (sheet.header and is_square) and not (is_square and _shows_edges(sheet)):
        return DOUBTFUL / 2 * (not sheet.header)
    if not is_square or len(sheet.header) > 2:
        return 0.0
    used = symbols_in(rows)
    if used <= MEANINGS.keys():
        return DOUBTFUL if "" in used and used & set(".0") else 1.0
    return DOUBTFUL * (size > 1 and (bool(used & set("Qq.#")) or _are_regions(sheet)))


def read_board(sheet: Sheet) -> Queens:
    require_even(sheet.lines, sheet.rows)
    if _are_regions(sheet):
        raise InputError("this is a grid of regions: for a queen in each region and no two touching, solve starbattle")
    values = translate(sheet.lines, sheet.rows, MEANINGS.get, "a square is Q, '.' or '#' (blocked)")
    size = len(values[0])
    has_size = sheet.header or sheet.source.range or (len(values) == size and _shows_edges(sheet))
    if _is_sparse(sheet) and not has_size:
        raise InputError(NO_EDGES)
    if len(values) != size:
        raise InputError(
            f"the board has {plural(len(values), 'row')} of {plural(size, 'square')}, but it must be square"
        )
    if sheet.header and sheet.header[0] != size:
        raise InputError(f"the size line says {quote(sheet.header_text)}, but the board is {size}x{size}")
    marked = [(r, c, mark) for r, row in enumerate(values) for c, mark in enumerate(row) if mark]
    placed, blocked = (frozenset((r, c) for r, c, mark in marked if mark == kind) for kind in (QUEEN, BLOCKED))
    return with_named_squares(sheet, Queens(size, placed, blocked))


def are_numbers(sheet: Sheet) -> float:
    """One size, or the columns of a placement: on one line, or down a long column."""
    lines, words = sheet.lines, sheet.lines[0].filled
    if sheet.header or sheet.source.form == "board" or (words == ["1"] and _is_sparse(sheet)):
        return 0.0
    if len(lines) > 1:
        numbers = [whole_number("".join(line.cells)) or 0 for line in lines]
        is_shuffled = numbers != sorted(numbers) and len(set(numbers)) == len(numbers) and all(numbers)
        is_answer = "size" in sheet.options and all("".join(line.cells).isdigit() for line in lines)
        return float((is_answer and not _is_matrix(lines)) or (len(lines) > LONGEST_LIST_OF_SIZES and is_shuffled))
    if _is_size(lines[0]) or (len(words) > 1 and all(map(str.isdigit, words)) and not set(words) <= {"0", "1"}):
        return 1.0
    is_like_numbers = re.search(r"[2-9]|^1[.,][0-9]", sheet.text) and not re.search(
        "[Qq#]| [-._]( |$)|[._]{2}", sheet.text
    )
    return DOUBTFUL * bool(is_like_numbers and not _are_regions(sheet))


def read_numbers(sheet: Sheet) -> Iterator[Queens]:
    words, lines = flatten(line.filled for line in sheet.lines), sheet.lines
    if (size := sheet.options.get("size")) and not sheet.settings and all(map(str.isdigit, words)):  # in an answer
        boards = [_from_columns(list(words[0]) if len(words) == 1 and len(words[0]) == size <= 10 else words)]
    elif len(lines) > 1:
        is_placement = {word.lstrip("0") for word in words} == set(map(str, range(1, len(lines) + 1)))
        boards = [_from_columns(words)] if is_placement else list(map(_from_size, lines))
    else:
        boards = [_from_columns(words) if len(words) > 1 and not _is_size(lines[0]) else _from_size(lines[0])]
    return (with_named_squares(sheet, board) for board in boards)


def is_named_size(sheet: Sheet) -> bool:
    """In a file, `8 queens` is a title."""
    return sheet.source.typed and sheet.source.is_one_line and bool(re.fullmatch(r"[0-9]+[ -]queens", sheet.text))


def with_named_squares(sheet: Sheet, board: Queens) -> Queens:
    """The board with the squares that `--place`, and lines such as `place: b4`, name."""
    place, block = (names_in([value for key, value in sheet.settings if key == name]) for name in ("place", "block"))
    placed = squares_named(names_in(sheet.options.get("place")) + place, board.size)
    return replace(board, placed=board.placed | placed, blocked=board.blocked | squares_named(block, board.size))


def _from_columns(words: list[str]) -> Queens:
    """The column of each row's queen: counted from 0 if any is 0, and otherwise from 1."""
    for word in words:
        if whole_number(word) is None or word.startswith("-"):
            raise InputError(f"{quote(word)} is neither a number of queens nor the column of one")
    columns = list(map(int, words))
    first, size = int(min(columns) > 0), len(columns)
    if max(columns) - first >= size:
        span = f"from 1 to {size:,}" if first else f"from 0 to {size - 1:,}, since one of them is 0"
        advice = "" if first else ": to leave some rows empty, draw the board or use --place"
        raise InputError(f"{max(columns):,} is off the board: the columns of {size:,} queens run {span}{advice}")
    return Queens(size, frozenset((row, column - first) for row, column in enumerate(columns)))


def _from_size(line: Row) -> Queens:
    match = _SIZE.fullmatch(" ".join(line.filled))
    if not match:
        raise InputError(
            f"{quote(line.text)} is not a number of queens: write a whole number without dots, such as 1000"
        )
    if len(match[1]) > 18:
        raise InputError(f"the number of queens runs from 1 to {LARGEST_SIZE:,}, not {quote(match[1])}")
    return Queens(int(re.sub("[_ ]", "", match[1])))


def _is_size(line: Row) -> bool:
    return len(line.text) < 10_000 and bool(_SIZE.fullmatch(" ".join(line.filled)))


def _is_matrix(lines: list[Row]) -> bool:
    """Rows of 0 and 1, with 1 for a queen. But 10 and 100, a line each, are sizes."""
    if len(lines) < 2 or any("".join(line.cells).strip("01") for line in lines):
        return False
    return any(len(line.cells) > 1 or line.cells[0].startswith("0") for line in lines)


def _is_sparse(sheet: Sheet) -> bool:
    """Whether this is from a table in which the free squares are empty cells."""
    table = sheet.paragraph
    marks = {MEANINGS.get(cell) for line in sheet.lines for cell in line.filled}
    has_room = len(table.rows) > 1 and len(table.rows[0].cells) > 1
    return table.is_table and has_room and FREE not in marks and (marks <= {QUEEN, BLOCKED} or has_holes(sheet.lines))


def _shows_edges(sheet: Sheet) -> bool:
    """A board of more than three rows also ends at its marks if each row and column has one."""
    rows = sheet.rows
    return sheet.has_edges or (len(rows) > 3 and all(map(any, rows)) and all(map(any, zip(*rows, strict=True))))


def _are_regions(sheet: Sheet) -> bool:
    labels = symbols_in(sheet.rows)
    is_square = len(sheet.rows) == len(sheet.rows[0]) > 3
    has_areas = len(labels) == len(sheet.rows) and all(len(set(row)) < len(row) for row in sheet.rows)
    return (
        is_square
        and (len(labels - MEANINGS.keys()) > 2 or (has_areas and "Q" not in labels))
        and not labels & {".", "_", "-", ""}
    )
