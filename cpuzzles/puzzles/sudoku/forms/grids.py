"""A sudoku in rows: one grid, or a grid with a second that labels its regions or cages."""

import re
from collections.abc import Iterator

from cpuzzles.base.errors import plural, quote
from cpuzzles.base.grids import flatten
from cpuzzles.files.cells import Cells, is_even, require_even, restore_zeros, symbols_in, translate, whole_number
from cpuzzles.files.forms import DOUBTFUL
from cpuzzles.kit import InputError, Sheet
from cpuzzles.puzzles.sudoku.forms import lines, symbols, tables
from cpuzzles.puzzles.sudoku.forms.building import sudoku_of
from cpuzzles.puzzles.sudoku.forms.variants import cages_of
from cpuzzles.puzzles.sudoku.grid import Sudoku

SAVED_PROGRESS = ("[State]", "[PencilMarks]")  # sections of an .sdk file that follow its [Puzzle]


def is_grid(sheet: Sheet) -> float:
    cells = _cells(sheet)
    if not is_even(cells) or not _has_size(sheet, len(cells[0])):
        return 0.0
    height, width, used = len(cells), len(cells[0]), symbols_in(cells)
    if tables.is_sparse(sheet):
        return tables.Table(sheet).likelihood()
    if "" in used and sheet.paragraph.is_table and not _between_bars(sheet):
        return 0.0
    if _beside_solution(cells) or _has_labels_below(sheet, cells):
        return 1.0
    has_rules = sheet.settings or sheet.options.get("box") or sheet.options.get("answer_to")
    if (
        height != width
        or not (width in lines.SIZES or (has_rules and (width > 1 or len(cells[0][0]) < 2)))
        or _are_small_puzzles(sheet)
    ):
        return 0.0
    return 1.0 if all(len(cell) <= 2 and (whole_number(cell) or 0) <= width for cell in used) else DOUBTFUL


def read_grid(sheet: Sheet) -> Iterator[Sudoku | InputError]:
    cells = _cells(sheet)
    if sheet.title in SAVED_PROGRESS:
        return
    if len(cells) == 1 < len(cells[0]):
        yield lines.read_rows(sheet)
        return
    if cells is not sheet.rows and not sheet.source.workbook and not _between_bars(sheet):
        sheet.remark("starts a grid whose short rows are taken to have lost their leading zeros")
    height, words = len(cells), [line.tokens for line in sheet.lines]
    if all(len(row) == height for row in words) and sum(map(symbols.is_pencilled, flatten(words))) > 2 and height <= 9:
        raise InputError(symbols.PENCIL_MARKS)
    require_even(
        sheet.lines, cells, height if height > 6 and height in lines.SIZES and height in map(len, cells) else None
    )
    if _has_labels_below(sheet, cells):
        has_totals = any((whole_number(cell) or 0) > len(cells[0]) for cell in symbols_in(cells))
        form = "killer" if has_totals else "jigsaw or --from killer"
        raise InputError(f"a second grid follows the first, as labels of regions or cages do: add --from {form}")
    if tables.is_sparse(sheet):
        grids = _without_solutions(tables.Table(sheet).grids())
    elif len(sheet.header) > 1 and not _has_size(sheet, len(cells[0])):
        raise InputError(f"the size line says {quote(sheet.header_text)}, but the rows have {len(cells[0])} cells")
    else:
        grids = [_beside_solution(cells) or cells]
    for grid in grids:
        if len(grid) != len(grid[0]):
            found = f"{plural(len(grid), 'row')} of {plural(len(grid[0]), 'cell')}"
            raise InputError(f"this grid has {found}, but a sudoku is square")
        try:
            yield sudoku_of(sheet, grid)
        except InputError as error:
            yield sheet.source.fault(sheet.lines[0].number, error)


def is_pair(sheet: Sheet) -> bool:
    """Nothing in two grids says whether the second labels regions or cages, so `--from` must."""
    rows, width = sheet.rows, len(sheet.rows[0])
    is_asked_for = sheet.source.form in ("jigsaw", "killer")
    return is_asked_for and is_even(rows) and len(rows) == 2 * width > 2 and _has_size(sheet, width)


def read_pair(sheet: Sheet) -> Sudoku:
    require_even(sheet.lines, sheet.rows)
    size = len(sheet.rows[0])
    if len(sheet.rows) != 2 * size:
        raise InputError(f"a grid of this width and its grid of labels have {2 * size} rows, not {len(sheet.rows)}")
    first, labels = sheet.rows[:size], sheet.rows[size:]
    if sheet.source.form == "jigsaw":
        return sudoku_of(sheet, first, regions=labels)
    filled = [["0" if symbols.is_blank(cell) else cell for cell in row] for row in first]
    totals = translate(sheet.lines, filled, whole_number, "a cage's total is a number")
    return sudoku_of(sheet, [[""] * size] * size, cages=cages_of(labels, totals))


def _cells(sheet: Sheet) -> Cells:
    """The rows, with any leading zeros that a spreadsheet has dropped."""
    cells, size = _between_bars(sheet) or sheet.rows, len(sheet.rows)
    if is_even(cells) or size not in (4, 6, 8, 9) or "0" not in symbols_in(cells):
        return cells
    is_habit = sum(len(row) < size for row in cells) > 1  # one short row is a slip
    are_numbers = all(re.fullmatch("0|[1-9][0-9]*", " ".join(line.filled)) for line in sheet.lines)
    return restore_zeros(cells, size) if are_numbers and (is_habit or sheet.source.is_spreadsheet) else cells


def _has_size(sheet: Sheet, width: int) -> bool:
    """Whether any header is the size, the shape of a box, or one number, which may count the grids."""
    if not sheet.header:
        return True
    line, book = sheet.header_lines[0], sheet.source.workbook
    if sheet.paragraph.is_table and sheet.header_text.isdigit() and not line.is_padded:
        # It may be a given in the top row, unless there are enough rows below it, or it stands above the borders.
        is_apart = any(sheet.rows[-1]) or bool(book and book.drawn and line.number not in book.drawn_rows)
        return sheet.header[0] == len(sheet.rows) == width and sheet.has_edges and is_apart
    first, *rest = sheet.header
    if len(rest) == 1 and len(sheet.header_lines) == 1:
        is_box = width == first * rest[0] and ("x" in sheet.header_text.lower() or not sheet.paragraph.is_table)
        return is_box or first == rest[0] == width or (first == rest[0] and not sheet.has_edges)
    return not rest and len(str(first)) < min(width - 1, 7)


def _are_small_puzzles(sheet: Sheet) -> bool:
    """Whether rows of 16 or 36 cells are each a 4x4 or 6x6 puzzle, and not the rows of one large grid."""
    rows = sheet.rows
    if len(rows) not in (16, 36, 64) or sheet.source.form or sheet.settings or "|" in sheet.lines[0].text:
        return False
    return 2 * sum(lines.is_small_puzzle(row) and lines.repeats_a_digit(row) for row in rows) > len(rows)


def _has_labels_below(sheet: Sheet, cells: Cells) -> bool:
    width = len(cells[0])
    if len(cells) != 2 * width or width < 4:
        return False
    is_full = not any(map(symbols.is_blank, symbols_in(cells[width:])))
    return sheet.header == (width, width) or (is_full and 2 * sum(map(lines.repeats_a_digit, cells[width:])) > width)


def _beside_solution(cells: Cells) -> Cells | None:
    size = len(cells)
    if size not in lines.SIZES or len(cells[0]) != 2 * size:
        return None
    halves = _without_solutions([[row[c : c + size] for row in cells] for c in (0, size)])
    return halves[0] if len(halves) == 1 else None


def _between_bars(sheet: Sheet) -> Cells | None:
    """Rows such as `|  6|9  |7 3|`, in which a space is a blank."""
    if not all(re.fullmatch(r"\s*\|[1-9 |]*\|\s*", line.text) for line in sheet.lines):
        return None
    cells = [[cell.strip() for cell in line.text.strip().replace("|", "")] for line in sheet.lines]
    return cells if {len(row) for row in cells} == {len(cells)} else None


def _without_solutions(grids: list[Cells]) -> list[Cells]:
    """A full grid that agrees with the puzzle before it is that puzzle's solution."""

    def solves(full: Cells, puzzle: Cells) -> bool:
        pairs = list(zip(flatten(full), flatten(puzzle), strict=True))
        agrees = all(not symbols.is_blank(cell) and (symbols.is_blank(given) or given == cell) for cell, given in pairs)
        return agrees and full != puzzle

    return [grid for index, grid in enumerate(grids) if not index or not solves(grid, grids[index - 1])]
