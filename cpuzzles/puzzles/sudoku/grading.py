"""How hard a sudoku is for a person: the level of the hardest technique that it can't be solved without."""

from dataclasses import dataclass, replace
from typing import Any

from cpuzzles.compiled.jit import warm_up
from cpuzzles.kit import Budget, Counted, Found, Stopped, Task, Unsupported
from cpuzzles.kit.result import Status
from cpuzzles.puzzles.sudoku import checker
from cpuzzles.puzzles.sudoku.engines import BACKTRACK, BITBOARD, MAC
from cpuzzles.puzzles.sudoku.fast.logic.levels import EXPERT, apply_techniques, level_needed, names
from cpuzzles.puzzles.sudoku.fast.logic.notes import as_grid, notes_for, pencil_in
from cpuzzles.puzzles.sudoku.generator_options import DIFFICULTIES
from cpuzzles.puzzles.sudoku.grid import Sudoku
from cpuzzles.puzzles.sudoku.hints import RATINGS, walk_through
from cpuzzles.puzzles.sudoku.hints.candidates import Candidates
from cpuzzles.puzzles.sudoku.hints.singles import SINGLE_RATING

BEYOND, BEYOND_RATING = "trial and error", 10.0  # for a puzzle that no technique finishes


@dataclass(frozen=True)
class Grade:
    """Only a puzzle with exactly one solution has a `difficulty`. For any other, `reason` says what is wrong."""

    status: Status
    difficulty: str | None = None
    techniques: tuple[str, ...] = ()  # easiest first; each was used where no easier one would help
    unique: bool | None = None
    reason: str | None = None
    rating: float | None = None  # that of the hardest technique

    def to_dict(self) -> dict[str, Any]:
        """The JSON record."""
        record: dict[str, Any] = {"status": self.status, "difficulty": self.difficulty, "rating": self.rating}
        record |= {"techniques": list(self.techniques), "unique": self.unique}
        return record | ({"reason": self.reason} if self.reason else {})

    def __str__(self) -> str:
        if self.difficulty is None:
            return f"no grade: {self.reason}"
        rating = "" if self.rating is None else f" (rating {self.rating})"
        return f"{self.difficulty}: {', '.join(self.techniques) or 'the grid is full'}{rating}"


def grade(sudoku: Sudoku, budget: Budget | None = None) -> Grade:
    """Solve by human techniques: the compiled ones, and for an expert puzzle all those of the hints."""
    budget = budget or Budget()
    graded = quick_grade(sudoku, budget)
    if graded.difficulty != DIFFICULTIES[EXPERT]:
        return graded
    try:
        techniques = _expert_techniques(sudoku, budget)
    except Stopped:  # the difficulty is proved all the same
        return graded
    return replace(graded, techniques=techniques, rating=_rating(techniques))


def quick_grade(sudoku: Sudoku, budget: Budget) -> Grade:
    """By the compiled techniques. Past them, a search tells a faulty puzzle from an expert one, which is not rated."""
    if sudoku.cages:
        raise Unsupported("the grader has no techniques for killer cages")
    if sudoku.rules or sudoku.pencil_marks:
        raise Unsupported(f"the grader has no techniques for {sudoku.variants[-1]}")
    notes, givens = notes_for(sudoku), as_grid(sudoku)
    warm_up(budget, "the sudoku grader", lambda: (pencil_in(notes, givens), apply_techniques(notes, 0)))
    if not pencil_in(notes, givens):
        return Grade("unsolvable", reason=f"it has no solution: {checker.clash(sudoku)}")
    level, used = level_needed(notes, EXPERT)
    techniques = tuple(names(used))
    if level == EXPERT:
        try:
            solutions = _count_to_two(sudoku, budget)
        except Stopped as stop:
            return Grade("unknown", reason=f"its solutions could not be counted: {stop.reason}")
        if solutions == 0:
            return Grade("unsolvable", reason="it has no solution")
        if solutions > 1:
            return Grade("solved", unique=False, reason="it has more than one solution")
        return Grade("solved", DIFFICULTIES[level], (*techniques, BEYOND), unique=True)
    return Grade("solved", DIFFICULTIES[level], techniques, unique=True, rating=_rating(techniques))


def _rating(techniques: tuple[str, ...]) -> float:
    return max((RATINGS.get(name, BEYOND_RATING) for name in techniques), default=SINGLE_RATING)


def _expert_techniques(sudoku: Sudoku, budget: Budget) -> tuple[str, ...]:
    grid = Candidates(sudoku, budget)
    used = {each.technique for step in walk_through(grid, unique=True) for each in (*step.eliminations, step)}
    return tuple(name for name in RATINGS if name in used) + (BEYOND,) * bool(grid.digits)


def _count_to_two(sudoku: Sudoku, budget: Budget) -> int:
    task, count = Task("count", limit=2), 0
    engine = next(each for each in (BITBOARD, MAC, BACKTRACK) if not (each.refuses and each.refuses(sudoku, task)))
    for event in engine.run(sudoku, task, budget, **{option.name: option.default for option in engine.options}):
        count += event.number if isinstance(event, Counted) else isinstance(event, Found)
        if count >= 2:
            break
    return count
