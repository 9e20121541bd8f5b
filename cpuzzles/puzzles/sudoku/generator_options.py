"""The options of `cpuzzles generate sudoku`."""

from collections.abc import Callable

from cpuzzles.kit import Generator, Lazy, Option, Square

DIFFICULTIES = ("easy", "medium", "hard", "expert")

# Where a symmetry takes (row, column), on a grid whose last row and column are `last`.
SYMMETRIES: dict[str, Callable[[int, int, int], Square]] = {
    "none": lambda row, column, last: (row, column),
    "rotate180": lambda row, column, last: (last - row, last - column),
    "rotate90": lambda row, column, last: (column, last - row),
    "mirror": lambda row, column, last: (row, last - column),
    "flip": lambda row, column, last: (last - row, column),
    "diagonal": lambda row, column, last: (column, row),
}

GENERATOR = Generator(
    Lazy("cpuzzles.puzzles.sudoku.generator:make"),
    options=(
        Option("size", "the number of rows and columns: 4, 6, 8, 9, 10, 12 and so on, up to 25", default="9"),
        Option("symmetry", "the symmetry of the pattern of givens", default="none", choices=tuple(SYMMETRIES)),
        Option("difficulty", "the grade, by the hardest technique needed", choices=DIFFICULTIES),
        Option(
            "holes", "empty this many random cells of a full grid, with no promise of one solution", kind=int, low=0
        ),
    ),
    tally="difficulty",
)
