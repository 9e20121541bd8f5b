"""The one generator for all puzzles that draft their clues: draft, make unique, thin out, and grade."""

from collections import Counter
from random import Random

from cpuzzles.base.errors import plural
from cpuzzles.base.notices import progress
from cpuzzles.explanation.hardness import hardest_step
from cpuzzles.generation.drafting import Drafter, Fault
from cpuzzles.generation.grading import difficulty_of
from cpuzzles.generation.request import Request
from cpuzzles.generation.solver import Solver
from cpuzzles.generation.thinning import thinned
from cpuzzles.kit import Budget, Generated, InputError, Stopped
from cpuzzles.kit.clues import givens
from cpuzzles.kit.result import FrozenDict

ATTEMPTS = 100
MOST_FAILED_DRAFTS = 20  # of those that were mended in vain, which takes far longer

FAILURES = {
    Fault.TOO_EASY: "came out easier",
    Fault.TOO_HARD: "came out harder",
    Fault.AMBIGUOUS: "had several solutions",
    Fault.UNSOLVED: "had no solution that could be found",
    Fault.REJECTED: "could not be drafted",
}


def make(request: Request, seed: int, budget: Budget) -> Generated:
    rng, solver = Random(seed), Solver(request.generator.engine, budget)
    failures: Counter[str] = Counter()
    mended_in_vain = 0
    while failures.total() < ATTEMPTS and mended_in_vain < MOST_FAILED_DRAFTS:
        if failures:
            progress("trying again", failures.total())
        draft = Drafter(request, solver, rng).best()
        if fault := draft.score[0]:
            failures[FAILURES[fault]] += 1
            mended_in_vain += bool(draft.choices)
            continue
        (solution,) = draft.solutions
        clues, is_minimal = thinned(request, solver, rng, draft.fixed, draft.clues, solution)
        count = len(clues) if draft.clues else sum(not isinstance(place, str) for place in draft.fixed)
        if request.clues is not None and count not in request.clues:
            if not count and not draft.clues:
                raise InputError(f"a {request.name} has no clues that could be counted")
            failures[f"had too {'few' if count < request.clues.start else 'many'} clues"] += 1
            continue
        board = request.board(draft.fixed | clues)
        hardness = hardest_step(solver.model(board), solution, budget)
        difficulty = difficulty_of(hardness, request.generator)
        if request.difficulty in (None, difficulty):
            progress("trying again", failures.total(), failures.total())
            facts = FrozenDict(difficulty=difficulty, hardness=hardness, clues=count, unique=True, minimal=is_minimal)
            return Generated(board, solution, facts)
        failures[f"came out {difficulty}"] += 1
    outcomes = ", ".join(f"{times} {outcome}" for outcome, times in failures.most_common())
    if request.generator.draft is givens and set(failures) == {FAILURES[Fault.UNSOLVED]}:
        outcomes += " (unless the clues are values of the solution, `ClueGenerator` needs a function that drafts them)"
    raise Stopped("gave-up", f"no {request.name} met the request in {plural(failures.total(), 'attempt')}: {outcomes}")
