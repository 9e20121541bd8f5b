"""The grade of any puzzle with a clue generator: how hard the hardest step of its walk-through is."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from cpuzzles.base.lazy import Lazy, preload
from cpuzzles.generation.inner_run import solve_within
from cpuzzles.kit import Budget, ClueGenerator, Generator, Instance, Puzzle, Stopped, Task, Unsupported
from cpuzzles.kit.clues import DIFFICULTIES
from cpuzzles.kit.result import Status
from cpuzzles.solving.choice import choose

STEPS = (
    "one rule at a time",
    "a whole rule at once, such as a matching or a connection",
    "an assumption that fails at once",
    "an assumption that fails in two rounds",
    "an assumption that fails within four rounds",
    "an assumption that fails after a long chain",
    "a search through several assumptions",
)

# These load OR-Tools, which a puzzle's own grader may not need.
_build_model = Lazy("cpuzzles.solving.model_search:build_model")
_hardest_step = Lazy("cpuzzles.explanation.hardness:hardest_step")


@dataclass(frozen=True)
class Grade:
    """Only a puzzle with exactly one solution has a `difficulty`. For any other, `reason` says what is wrong."""

    status: Status
    difficulty: str | None = None
    hardness: int | None = None
    unique: bool | None = None
    reason: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "reason" or value}

    def __str__(self) -> str:
        if self.hardness is None:
            return f"no grade: {self.reason}"
        return f"{self.difficulty}: {STEPS[self.hardness - 1]} (hardness {self.hardness})"


def grader_of(puzzle: Puzzle, *, quick: bool = False) -> Callable[[Any, Budget], Any] | None:
    """The puzzle's own `grade`, or else the one that comes with a clue generator. `quick` is for a book's label."""
    generator, own = puzzle.generator, (puzzle.quick_grade if quick else None) or puzzle.grade
    if own is None:
        return partial(grade, generator) if isinstance(generator, ClueGenerator) else None
    preload(own)
    if isinstance(generator, Generator) and generator.delegate:
        return partial(_own_grade_if_any, own, generator.delegate[1])
    return own


def _own_grade_if_any(own: Callable[..., Any], generator: ClueGenerator, instance: Instance, budget: Budget) -> Any:
    try:
        return own(instance, budget)
    except Unsupported:
        return grade(generator, instance, budget)


def difficulty_of(hardness: int, generator: ClueGenerator) -> str:
    return DIFFICULTIES[bisect_left(generator.grades, hardness)]


def grade(generator: ClueGenerator, board: Instance, budget: Budget) -> Grade:
    with budget.setup():
        preload(_build_model, _hardest_step)
    result = solve_within(budget, board, Task("count", 2))
    if result.status == "unsolvable":
        return Grade("unsolvable", reason="it has no solution")
    if result.count == 2:
        return Grade("solved", unique=False, reason="it has more than one solution")
    if not result.complete:
        return Grade("unknown", reason=f"its solutions could not be counted: {result.reason}")
    try:
        if (solution := solve_within(budget, board, Task()).solution) is None:
            raise budget.out_of_time()
        model = _build_model(board, choose(board.puzzle, "cpsat"), budget)
        hardness = _hardest_step(model, solution, budget)
    except Stopped as stop:
        return Grade("unknown", unique=True, reason=f"its walk-through was not finished: {stop.reason}")
    return Grade("solved", difficulty_of(hardness, generator), hardness, unique=True)
