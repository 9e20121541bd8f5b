"""The hand-written engines for queens, and how `auto` chooses among all engines. Nothing heavy is imported here."""

from cpuzzles.kit import Attempt, Engine, Lazy, Occasion, Task
from cpuzzles.puzzles.queens.board import Queens

BACKTRACK = Engine(
    "backtrack",
    Lazy("cpuzzles.puzzles.queens.backtrack:run"),
    summary="plain backtracking, one row after another",
    lex=True,
)

RANDOM = Engine(
    "random",
    Lazy("cpuzzles.puzzles.queens.random_drop:run"),
    summary="drops queens on random free squares, and starts again when stuck",
    complete=False,
    refuses=lambda board, task: "it takes boards of up to 1,000 rows" if board.size > 1000 else None,
)

ENGINES = (BACKTRACK, RANDOM)


def auto(board: Queens, task: Task, occasion: Occasion) -> list[Attempt]:
    return [Attempt("backtrack", effort=200_000), Attempt("cpsat")]
