"""What `explain` and `verify` need to know about sudoku."""

from cpuzzles.kit import Fact, Square, square_name
from cpuzzles.puzzles.sudoku.grid import Cage, Sudoku

EMPTY = ((0, 0, 0, 0),) * 4

SAMPLES = (
    Sudoku(EMPTY),
    Sudoku(((1, 0, 3, 0), (0, 4, 0, 2), (2, 0, 4, 0), (0, 3, 0, 1))),
    Sudoku(EMPTY, diagonals=("main", "anti")),
    Sudoku(EMPTY, regions=((0, 0, 0, 1), (2, 0, 1, 1), (2, 2, 3, 1), (2, 3, 3, 3))),
    Sudoku(EMPTY, cages=(Cage(((0, 1), (0, 2), (1, 2)), 7), Cage(((1, 0), (2, 0), (2, 1))))),
)


def fact(sudoku: Sudoku, square: Square, digit: int) -> Fact:
    return Fact(f"{square_name(square)} is {sudoku.symbol(digit)}", square)
