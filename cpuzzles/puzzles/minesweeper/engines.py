"""The hand-written engines for minesweeper, and how `auto` chooses among all engines. Nothing heavy is imported."""

from cpuzzles.kit import Attempt, AutoContext, Engine, Lazy, Task
from cpuzzles.puzzles.minesweeper.field import Minefield

BACKTRACK = Engine(
    "backtrack",
    Lazy("cpuzzles.puzzles.minesweeper.layouts:run"),
    summary="plain backtracking over the cells that touch a clue",
    traced_as="backtracking",
    nodes=Lazy("cpuzzles.puzzles.minesweeper.nodes:backtracking_nodes"),
    lex=True,
)


def _refuses_listing(field: Minefield, task: Task) -> str | None:
    return "it counts layouts without listing them" if task.kind == "all" else None


COUNTING = Engine(
    "counting",
    Lazy("cpuzzles.puzzles.minesweeper.counting.engine:run"),
    summary="the exact number of layouts, and each cell's chance of a mine",
    counts_quickly=True,
    refuses=_refuses_listing,
)

ENGINES = (BACKTRACK, COUNTING)


def auto(field: Minefield, task: Task, context: AutoContext) -> list[Attempt]:
    """`counting` starts at once and answers most. It needs no cap: what is too wide for it ends it within seconds."""
    if "counting" in context.available:
        return [Attempt("counting"), Attempt("cpsat")]
    return [Attempt("backtrack", effort=200_000 + 10 * field.height * field.width), Attempt("cpsat")]
