"""A draft whose clues leave exactly one solution, found by drawing again the random choices near each ambiguity."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from random import Random
from typing import Any

from cpuzzles.base.grids import neighbours, squares
from cpuzzles.base.notices import progress
from cpuzzles.explanation.hardness import reason_out
from cpuzzles.explanation.implications import WHOLE_RULE
from cpuzzles.explanation.probing import PROBE, SEARCH
from cpuzzles.generation.request import Request
from cpuzzles.generation.solver import GaveUp, Solver
from cpuzzles.generation.thinning import orbits
from cpuzzles.kit import Draft, InputError, Instance, Model, Solution, Square
from cpuzzles.kit.clues import Choices, DraftContext, Place, Rejected
from cpuzzles.kit.layout import Place as AnswerPlace

MOST_SOLUTIONS = 24  # counted of an ambiguous draft, to tell whether a change has helped
DEDUCTIONS = ((0, 0), (12, WHOLE_RULE), (50, PROBE + 1))  # after so many drafts with more, how hard a step may be
CHANGES_PER_SEARCH = 8  # a change is cheaper than a search, so the solver sees only the most promising of these
PATIENCE = 15  # changes in a row that don't help, and one more for every two squares, before a fresh start


class Fault(IntEnum):
    NONE = 0
    TOO_EASY = 1
    TOO_HARD = 2
    AMBIGUOUS = 3
    UNSOLVED = 4
    REJECTED = 5


Score = tuple[Fault, int]  # the fault, and how much of it there is; less is better


@dataclass
class Candidate:
    choices: Choices
    board: Instance | None = None
    fixed: dict[Place, Any] = field(default_factory=dict)
    clues: dict[Place, Any] = field(default_factory=dict)
    score: Score = (Fault.REJECTED, 0)
    solutions: tuple[Solution, ...] = ()
    squares_at_fault: tuple[Square, ...] = ()


class Drafter:
    """One start from fresh random choices, and a local search from there."""

    def __init__(self, request: Request, solver: Solver, rng: Random) -> None:
        self.request, self.solver, self.rng = request, solver, rng
        self.context = DraftContext(
            request.size, request.symmetry, request.difficulty, rng.getrandbits(63), rng, self._solution
        )
        self._solved: dict[tuple[Instance, int | None], Solution | None] = {}
        self._uncounted = 0
        self._wishes: dict[Hashable, float] = {}

    def best(self) -> Candidate:
        """A draft with no fault, or else the best that was seen."""
        current = self._assessed(self._drafted({}))
        height, width = self.request.size
        stalled = steps = 0
        while current.score[0] and current.choices and stalled < PATIENCE + height * width // 2:
            self.solver.budget.check()
            progress("mending the draft", steps := steps + 1)
            stalled += 1
            if changed := self._changed(current):
                candidate = self._assessed(changed)
                if candidate.score < current.score:
                    stalled = 0
                if candidate.score <= current.score:
                    current = candidate
        progress("mending the draft", steps, steps)
        return current

    def _changed(self, current: Candidate) -> Candidate | None:
        """Of a few changes, the one that leaves the fewest of the known solutions valid."""
        known, check = current.solutions, self.request.kind.puzzle.check
        best, fewest, size = None, len(known), 1
        for _ in range(CHANGES_PER_SEARCH):
            around = self.rng.choices(current.squares_at_fault, k=size)
            candidate = self._drafted(self._forgetting(current.choices, around))
            if current.board is None:
                return candidate
            if candidate.board in (None, current.board):
                size = 1 if candidate.board is None else size + 2  # it broke the draft, or had no effect
                continue
            if len(known) < 2:
                return candidate
            if (valid := sum(not check(candidate.board, solution) for solution in known)) < fewest:
                best, fewest = candidate, valid
                if valid <= (len(known) + 1) // 2:
                    break
        return best

    def _forgetting(self, choices: Choices, around: list[Square]) -> Choices:
        """The choices, without some of those at these squares or near them."""
        near = list(around)
        while self.rng.random() < 0.5:
            near.append(self.rng.choice(neighbours(near[-1], *self.request.size, corners=True)))
        kept = {place: drawn.copy() for place, drawn in choices.items()}
        for place in dict.fromkeys(near):
            kept[place] = {key: value for key, value in kept.get(place, {}).items() if self.rng.random() < 0.3}
        return kept

    def _drafted(self, choices: Choices) -> Candidate:
        request, draft = self.request, Draft(self.context, choices)
        try:
            request.generator.draft(draft, **request.own_options)
        except Rejected as rejected:
            at_fault = tuple(rejected.squares)
            return Candidate(choices, score=(Fault.REJECTED, len(at_fault)), squares_at_fault=at_fault)
        clues = {place: draft.clues[place] for orbit in orbits(request, draft.clues) for place in orbit}
        return Candidate(choices, request.board(draft.fixed | clues), draft.fixed, clues)

    def _solution(self, draft: Draft, prefer: int | None) -> Solution:
        def random(place: AnswerPlace, purpose: str) -> float:
            return self._wishes.setdefault((place.key, purpose), self.rng.random())

        board = self.request.board(draft.fixed)
        if (board, prefer) not in self._solved:
            reason = board.puzzle.refute(board) if board.puzzle.refute else None
            try:
                solution = None if reason else self.solver.random_solution(board, random, prefer, self.context.seed)
            except GaveUp:
                raise Rejected(draft.squares) from None
            if solution is None and not self.context.is_random:  # another try would go no better
                raise InputError(f"there is no {self.request.name}: {reason or 'nothing fits its rules'}")
            self._solved[board, prefer] = solution
        if (solution := self._solved[board, prefer]) is None:
            raise Rejected(draft.squares)
        return solution

    def _assessed(self, candidate: Candidate) -> Candidate:
        if (board := candidate.board) is None:
            return candidate
        with suppress(GaveUp):
            candidate.solutions = tuple(self.solver.solutions(board, MOST_SOLUTIONS))
        model, cells = self.solver.model(board), list[int]()
        if not candidate.solutions:
            candidate.score = Fault.UNSOLVED, 0
        elif len(candidate.solutions) > 1:
            candidate.score, cells = self._ambiguity(model, candidate.solutions)
        else:
            candidate.score, cells = self._difficulty(model, candidate.solutions[0], can_thin=bool(candidate.clues))
        at_fault = [square for index in cells for square in model.layout.places[index].squares]
        candidate.squares_at_fault = tuple(at_fault or squares(*self.request.size))
        return candidate

    def _ambiguity(self, model: Model, solutions: Sequence[Solution]) -> tuple[Score, list[int]]:
        """The score, and the cells in which the solutions differ."""
        values = zip(*map(model.flat, solutions), strict=True)
        amount = len(solutions)
        if amount == MOST_SOLUTIONS:
            # With too many to count, progress shows in what can be deduced. That is slow, so it is stepped up slowly.
            self._uncounted += 1
            hardness = max(hardness for changes, hardness in DEDUCTIONS if self._uncounted > changes)
            amount += len(reason_out(model, solutions[0], self.solver.budget, hardness)[1] if hardness else model.cells)
        return (Fault.AMBIGUOUS, amount), [index for index, held in enumerate(values) if len(set(held)) > 1]

    def _difficulty(self, model: Model, solution: Solution, *, can_thin: bool) -> tuple[Score, list[int]]:
        """The score, and the cells that are too hard. A draft that can be thinned gets harder by that."""
        floor, ceiling, budget = 1 if can_thin else self.request.floor, self.request.ceiling, self.solver.budget
        if floor == 1 and ceiling == SEARCH:
            return (Fault.NONE, 0), []
        hardness, left_open = reason_out(model, solution, budget, ceiling)
        if hardness > ceiling:
            return (Fault.TOO_HARD, len(left_open)), left_open
        if hardness < floor:  # the more is left for the hardest step, the likelier a harder one is needed soon
            left_open = reason_out(model, solution, budget, hardness - 1)[1] if hardness > 1 else []
            return (Fault.TOO_EASY, -hardness * len(model.cells) - len(left_open)), []
        return (Fault.NONE, 0), []
