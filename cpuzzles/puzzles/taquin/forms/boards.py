"""A taquin board: in rows, on one line, or as a game ID of Tatham's Fifteen."""

import re
from math import isqrt, prod
from urllib.parse import unquote

from cpuzzles.base.errors import plural
from cpuzzles.base.grids import flatten, parse_size
from cpuzzles.files.cells import Cells, is_even, require_even, translate
from cpuzzles.files.rows import words_of
from cpuzzles.kit import InputError, Sheet
from cpuzzles.puzzles.taquin.board import Taquin
from cpuzzles.puzzles.taquin.forms.goals import goal_in, with_goal
from cpuzzles.puzzles.taquin.forms.tiles import as_tiles, boards_within, is_complete, is_square, tile_in

Shape = tuple[int, int]

EIGHT_TILES = list("12345678")

_TATHAM = re.compile(r"(?:\S*fifteen\.html#)?([0-9]{1,4})(?:x([0-9]{1,4})(?::([0-9, ]*)|#[0-9]+))")
_DASHED = re.compile(r"\w{0,4}(?:-[\w.*]{0,4})+")


def is_grid(sheet: Sheet) -> bool:
    cells = _cells(sheet)
    if not is_even(cells) or not is_complete(flatten(cells)) or _is_header_a_row(sheet):
        return False
    found = len(cells), len(cells[0])
    if len(sheet.header) > 1:
        return sheet.header in (found, found[::-1]) and (found[0] > 1 or 1 in sheet.header)
    is_like_row = len(sheet.lines[0].filled) == 1 and len(sheet.header_text) >= found[1]
    return found[0] > 1 and not (sheet.header and (found[1] == 1 or is_like_row))


def read_grid(sheet: Sheet) -> Taquin:
    cells = _cells(sheet)
    if len(cells) == 1 and sheet.header[:2] not in ((1, len(cells[0])), (len(cells[0]), 1)):
        return read_line(sheet)
    require_even(sheet.lines, cells)
    translate(sheet.lines, cells, tile_in, "a cell is a tile's number or the blank")
    found, shape = (len(cells), len(cells[0])), _stated_shape(sheet)
    if shape and found not in (shape, shape[::-1] if sheet.header else shape):
        raise InputError(f"the size is given as {shape[0]}x{shape[1]}, but the board is {found[0]}x{found[1]}")
    return _board(sheet, flatten(cells), found)


def is_line(sheet: Sheet) -> bool:
    """One row with a board in it; or, if the size is known, all the tiles on lines of any length."""
    cells, shape = _cells(sheet), _shape(sheet)
    if len(sheet.header) > 2 or max(sheet.header, default=0) > 9999 or is_grid(sheet) or _is_header_a_row(sheet):
        return False
    if len(cells) > 1:
        is_wrapped = shape and not is_even(cells) and len(cells) != shape[0] and sum(map(len, cells)) == prod(shape)
        return bool(is_wrapped) and is_complete(flatten(cells))
    has_board = bool(boards_within(cells[0], shape[0] * shape[1] if shape else None))
    return has_board or (len(cells[0]) > 5 and is_complete(cells[0]) and len(sheet.header) < 2)


def read_line(sheet: Sheet) -> Taquin:
    line, shape = flatten(_cells(sheet)), _shape(sheet)
    if len(line) == 1 and not shape:
        raise InputError("a board lists its tiles, as in '1 2 3/4 5 6/7 0 8'; for a random one, use generate --size N")
    if not shape and len(sheet.header) == 1 and not is_square(len(line)) and is_complete(line):
        shape = len(line) // max(1, sheet.header[0]), sheet.header[0]
    span = _span(sheet, line, shape)
    names = [cell for cell in line[span.stop :] if not cell.isdigit()]
    label = next(iter(line[: span.start] or names), "").strip(":.)")
    return _board(sheet, line[span.start : span.stop], shape or (isqrt(len(span)), isqrt(len(span))), label or None)


def game_id(sheet: Sheet) -> re.Match[str] | None:
    return _TATHAM.fullmatch(unquote(sheet.text.strip('"')))


def read_game_id(sheet: Sheet) -> Taquin:
    match = game_id(sheet)
    if not match or match[3] is None:
        raise InputError("a game ID of Fifteen lists the tiles, as in 3x3:1,2,3,4,5,6,7,0,8; a random seed won't do")
    if "0" not in words_of(match[3]):
        raise InputError("this game ID has no blank, so it is not one of Fifteen")
    return _board(sheet, words_of(match[3]), (int(match[2]), int(match[1])))


def on_words(sheet: Sheet) -> None:
    if sheet.options.get("goal") is None and re.search("blank.first", sheet.text, re.IGNORECASE):
        sheet.remark("speaks of the blank first: for that goal, add --goal blank-first")


def _is_header_a_row(sheet: Sheet) -> bool:
    """In `867/254/301`, the last two rows make a board too, under what looks like a size line."""
    top = flatten(line.cells for line in sheet.header_lines)
    return bool(top) and any(is_complete([*tiles, *flatten(_cells(sheet))]) for tiles in (top, "".join(top)))


def _cells(sheet: Sheet) -> Cells:
    """Dashes may stand between tiles. And a spreadsheet takes `012345678` for a number, and drops the blank."""
    words = [line.filled[0] for line in sheet.lines if len(line.filled) == 1]
    if len(words) < len(sheet.lines):
        return sheet.rows
    if all(_DASHED.fullmatch(word) and not word.startswith("-1") for word in words):
        return [word.split("-") for word in words]
    if not sheet.source.is_spreadsheet or _stated_shape(sheet) not in (None, (3, 3)):
        return sheet.rows
    if sorted("".join(words)) == EIGHT_TILES and (len(words) == 1 or len(words) == 3 == max(map(len, words))):
        return [list(word.zfill(9 // len(words))) for word in words]
    return sheet.rows


def _stated_shape(sheet: Sheet) -> Shape | None:
    if stated := sheet.options.get("size") or sheet.setting("size"):
        return parse_size("x".join(re.findall("[0-9]+", stated)) or stated)
    return (sheet.header[0], sheet.header[1]) if len(sheet.header) > 1 else None


def _shape(sheet: Sheet) -> Shape | None:
    goal = sheet.options.get("goal")
    return _stated_shape(sheet) or ((goal.height, goal.width) if isinstance(goal, Taquin) and goal.height > 1 else None)


def _span(sheet: Sheet, line: list[str], shape: Shape | None) -> range:
    """Where the tiles are on a line. Numbers beside them must stand as they did on the lines before."""
    spans, extras = boards_within(line, shape[0] * shape[1] if shape else None), sheet.source.memory.get("extras")
    for span in spans:
        if (span.start, len(line) - span.stop) == extras:
            return span
    has_other_shapes = not spans or any(len(line) % rows == 0 for rows in range(2, len(line)))
    if is_complete(line) and not is_square(len(line)) and has_other_shapes and not shape:
        raise InputError(f"a line of {plural(len(line), 'cell')} is no square, so it needs --size ROWSxCOLUMNS")
    span = spans[0] if spans else range(len(line))
    has_numbers = any(map(str.isdigit, line[: span.start] + line[span.stop :]))
    is_doubtful = extras == (0, 0) or (len(spans) > 1 and line[0] not in ("0", "1"))
    if has_numbers and (is_doubtful or (sheet.source.typed and not span.start) or (shape and is_complete(line))):
        span, spans = range(len(line)), []
    if spans:
        sheet.source.memory["extras"] = span.start, len(line) - span.stop
    elif not shape and not is_square(len(line)):
        as_tiles(line)
        raise InputError(f"this line has {plural(len(line), 'cell')}, which are not the tiles of a square board")
    return span


def _board(sheet: Sheet, cells: list[str], shape: Shape, label: str | None = None) -> Taquin:
    if len(cells) != shape[0] * shape[1]:
        raise InputError(f"a {shape[0]}x{shape[1]} board has {shape[0] * shape[1]:,} cells, not {len(cells):,}")
    stated = sheet.setting("goal")
    board = Taquin(as_tiles(cells), shape[1], label=label)
    return with_goal(board, sheet.options.get("goal") or (stated and goal_in(stated)) or None)
