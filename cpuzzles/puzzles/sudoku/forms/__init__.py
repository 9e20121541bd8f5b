"""Text in and out."""

import re
from collections.abc import Iterator
from math import isqrt

from cpuzzles.files.source import Source
from cpuzzles.kit import InputError
from cpuzzles.kit.grids import flatten, in_rows, parse_size
from cpuzzles.puzzles.sudoku.grid import Sudoku


def read(source: Source, *, box=None) -> Iterator[Sudoku | InputError]:
    for block in source.blocks():
        for text in block if len(block[0]) >= 81 and " " not in block[0] else ["\n".join(block)]:
            cells = re.findall(r"[0-9]+|\." if " " in text else r"[0-9.]", text)
            try:
                rows = in_rows([int(c.replace(".", "0")) for c in cells], isqrt(len(cells)) or 1)
                yield Sudoku(rows, box=parse_size(box) if box else None)
            except InputError as error:
                yield error


def write(sudoku: Sudoku) -> str:
    return "\n".join(" ".join(str(digit or ".") for digit in row) for row in sudoku.rows)


def read_answer(sudoku: Sudoku, source: Source):
    return next(read(source)).rows
