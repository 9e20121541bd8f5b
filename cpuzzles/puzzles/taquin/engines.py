"""The hand-written engines for taquin, and how `auto` chooses among all engines. Nothing heavy is imported here."""

from cpuzzles.kit import Attempt, Engine, Lazy, Occasion, Option, Task
from cpuzzles.puzzles.taquin.board import Taquin

ASTAR = Engine(
    "astar",
    Lazy("cpuzzles.puzzles.taquin.astar:run"),
    summary="A* with open and closed sets and a bucket queue",
    options=(
        Option(
            "heuristic",
            "the lower bound that guides the search",
            default="manhattan",
            choices=("manhattan", "linear-conflict", "misplaced", "zero"),
            takes_function=True,
        ),
        Option("memory", "megabytes of positions to keep before giving up", kind=float, default=2000, low=0),
    ),
    lex=True,
)

ENGINES = (ASTAR,)


def auto(board: Taquin, task: Task, occasion: Occasion) -> list[Attempt]:
    return [Attempt("astar", effort=200_000), Attempt("cpsat")]
