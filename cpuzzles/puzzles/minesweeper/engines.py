"""The hand-written engines for minesweeper, and how `auto` chooses among all engines. Nothing heavy is imported here."""

from cpuzzles.kit import Attempt, Engine, Lazy, Occasion, Task
from cpuzzles.puzzles.minesweeper.field import Minefield

BACKTRACK = Engine(
    "backtrack",
    Lazy("cpuzzles.puzzles.minesweeper.backtrack:run"),
    summary="plain backtracking over the cells that touch a clue",
    lex=True,
)

ENGINES = (BACKTRACK,)


def auto(field: Minefield, task: Task, occasion: Occasion) -> list[Attempt]:
    return [Attempt("backtrack", effort=200_000), Attempt("cpsat")]
