"""Sudoku as text, in and out."""

from collections.abc import Iterator
from typing import cast

from cpuzzles.files.answers import only
from cpuzzles.files.source import Source
from cpuzzles.kit import InputError, Rows
from cpuzzles.puzzles.sudoku.forms.blocks import GridBlock
from cpuzzles.puzzles.sudoku.forms.plain import write
from cpuzzles.puzzles.sudoku.forms.reader import SudokuReader
from cpuzzles.puzzles.sudoku.grid import Sudoku

__all__ = ["GridBlock", "read", "read_answer", "read_bulk", "write"]


def read(source: Source, *, box: str | None = None) -> Iterator[Sudoku | InputError]:
    return cast("Iterator[Sudoku | InputError]", SudokuReader(source, box).read())


def read_bulk(source: Source, *, box: str | None = None) -> Iterator[Sudoku | GridBlock | InputError]:
    """What `read` gives, but with long runs of plain one-line puzzles in blocks."""
    return SudokuReader(source, box, in_bulk=True).read()


def read_answer(sudoku: Sudoku, source: Source) -> Rows:
    """A grid in the puzzle's own alphabet, with 0 for each cell that is still empty."""
    answer = only(source, lambda: SudokuReader(source, None, answering=sudoku).read())
    assert isinstance(answer, Sudoku)
    return answer.rows
