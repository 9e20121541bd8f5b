"""A sudoku as plain text that reads back the same."""

from string import ascii_uppercase

from cpuzzles.kit import InputError, square_name
from cpuzzles.kit.grids import in_rows
from cpuzzles.puzzles.sudoku.forms.symbols import ALPHABETS, guess_alphabet
from cpuzzles.puzzles.sudoku.grid import Sudoku


def write(sudoku: Sudoku) -> str:
    """A line for each rule beyond the usual ones, and then the grid."""
    alphabet = sudoku.alphabet if _is_standard(sudoku) else None
    symbols = [".", *(alphabet or map(str, range(1, sudoku.size + 1)))]
    cells = [[symbols[digit] for digit in row] for row in sudoku.rows]
    lines = []
    if alphabet and not _is_evident(alphabet, cells):
        lines.append(f"alphabet: {alphabet}")
    if sudoku.box:
        lines.append("box: {}x{}".format(*sudoku.box))
    if sudoku.diagonals:
        lines.append(f"diagonals: {' '.join(sudoku.diagonals)}")
    if sudoku.regions:
        names, gap = (ascii_uppercase, "") if sudoku.size <= 26 else (range(1, sudoku.size + 1), " ")
        lines.append("regions: " + "/".join(gap.join(str(names[region]) for region in row) for row in sudoku.regions))
    for cage in sudoku.cages:
        total = "" if cage.total is None else f"{cage.total} = "
        lines.append(f"cage: {total}{' '.join(map(square_name, cage.squares))}")
    has_boxes = not sudoku.regions and 1 not in sudoku.box_shape
    return "\n".join(lines + _grid(cells, *(sudoku.box_shape if has_boxes else (sudoku.size, sudoku.size))))


def _grid(cells: list[list[str]], height: int, width: int) -> list[str]:
    pad = max(len(cell) for row in cells for cell in row)
    rows = [" | ".join(" ".join(cell.rjust(pad) for cell in part) for part in in_rows(row, width)) for row in cells]
    rule = "".join("+" if character == "|" else "-" for character in rows[0])
    return [line for band in in_rows(rows, height) for line in (rule, *band)][1:]


def _is_standard(sudoku: Sudoku) -> bool:
    standard = {alphabet[: sudoku.size] for alphabet in ALPHABETS.values()}
    return 9 < sudoku.size <= 26 and (sudoku.alphabet or "").upper() in standard


def _is_evident(alphabet: str, cells: list[list[str]]) -> bool:
    try:
        return guess_alphabet(cells) == alphabet
    except InputError:
        return False
