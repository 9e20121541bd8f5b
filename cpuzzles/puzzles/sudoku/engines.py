"""The hand-written engines for sudoku, and how `auto` chooses among all engines. Nothing heavy is imported here."""

from cpuzzles.kit import Attempt, Engine, Lazy, Occasion, Option, Task
from cpuzzles.puzzles.sudoku.grid import Sudoku

BACKTRACK = Engine(
    "backtrack",
    Lazy("cpuzzles.puzzles.sudoku.backtrack:run"),
    summary="plain backtracking over the candidates of each cell",
    options=(
        Option(
            "choose",
            "which empty cell to fill next",
            default="fewest",
            choices=("fewest", "first", "random"),
            takes_function=True,
        ),
    ),
    lex=True,
)

ENGINES = (BACKTRACK,)


def auto(sudoku: Sudoku, task: Task, occasion: Occasion) -> list[Attempt]:
    return [Attempt("backtrack", effort=20_000), Attempt("cpsat")]
