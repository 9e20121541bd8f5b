"""The last resort: suppose a candidate, and follow the singles that it forces until a cell or a unit has no room.

Only the singles that the contradiction needs are shown, and the candidate with the fewest is chosen.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NamedTuple

from cpuzzles.kit import square_name
from cpuzzles.kit.hints import Link, Premise
from cpuzzles.puzzles.sudoku.hints.candidates import Argument, Candidates, link
from cpuzzles.puzzles.sudoku.hints.choices import Choice, Choices, Consequences, Position

# The most suppositions in one argument with cases. A larger allowance is tried only if the last fails.
ALLOWANCES_TO_LEAVE_A_SINGLE = (4, 16, 64, 256)
ALLOWANCES_OTHERWISE = (4, 16)
CHOICES_WEIGHED = 16  # before one is split into cases
BITS_TO_DOUBLE = 40  # a case with this many more bits of candidates left is taken to be twice as long to refute


class Placement(NamedTuple):
    candidate: int
    forced_by: Choice | None  # None if it is supposed
    removed: int  # the bits of the candidates that it was the first to rule out


@dataclass
class Refutation:
    """A supposition and what it forces. Then `stuck` has no candidate left, or each one left is refuted in `cases`."""

    placements: list[Placement]
    stuck: Choice
    cases: list["Refutation"]
    relies_on: int  # the bits of candidates that were ruled out before the supposition

    def __len__(self) -> int:
        return len(self.placements) + sum(map(len, self.cases))

    @property
    def suppositions(self) -> int:
        return 1 + sum(case.suppositions for case in self.cases)


def forcing_chains(grid: Candidates) -> Iterator[Argument]:
    search = _Search(grid)
    return search.shortest(range(len(search.choices.candidates)), suppositions=1)


def forcing_chains_with_cases(grid: Candidates) -> Iterator[Argument]:
    """Where the singles run out, each candidate left in some cell or unit is supposed in turn.

    Such arguments are long, so the first tried are those that leave a single, after which no other is needed.
    """
    search = _Search(grid)
    decisive = sorted(search.leaving_a_single)
    others = [index for index in range(len(search.choices.candidates)) if index not in search.leaving_a_single]
    for candidates, allowances in (decisive, ALLOWANCES_TO_LEAVE_A_SINGLE), (others, ALLOWANCES_OTHERWISE):
        for suppositions in allowances:
            for argument in search.shortest(candidates, suppositions):
                yield argument
                return


class _Search:
    def __init__(self, grid: Candidates) -> None:
        self.grid, self.choices = grid, Choices(grid)
        start = self.choices.start
        members = (self.choices.members(choice, start) for choice in self.choices.smallest_first(start))
        self.leaving_a_single = {candidate for pair in members if len(pair) == 2 for candidate in pair}

    def shortest(self, candidates: Iterable[int], suppositions: int) -> Iterator[Argument]:
        """The best refutation: a short one, and better still one that leaves a single."""
        refutations = []
        for candidate in candidates:
            if refutation := self.refute(self.choices.suppose(candidate, self.choices.start), suppositions):
                weight = 1 if candidate in self.leaving_a_single else 2
                refutations.append((weight * len(refutation), candidate, refutation))
                suppositions = refutation.suppositions  # one with more would seldom be shorter
        if refutations:
            yield self.argument(min(refutations)[2])

    def refute(self, supposed: Consequences, suppositions: int) -> Refutation | None:
        """None if the supposition leads to a solution, or takes more than this many suppositions, itself included."""
        self.grid.budget.check()
        placed, position, stuck = supposed
        cases: list[Refutation] = []
        if stuck is None:
            if suppositions < 3 or not position.undecided:
                return None
            stuck, branches = self.best_split(position)
            spare = suppositions - 1 - len(branches)
            for branch in branches:
                if spare < 0 or (case := self.refute(branch, 1 + spare)) is None:
                    return None
                cases.append(case)
                spare -= case.suppositions - 1
        needed = stuck.bits & ~position.left
        for case in cases:
            needed |= case.relies_on
        kept = []
        for candidate, forced_by, removed in reversed(placed):
            if removed & needed or forced_by is None:
                kept.append(Placement(candidate, forced_by, removed & needed))
                needed &= ~removed
                if forced_by:
                    needed |= forced_by.bits & ~position.left
        return Refutation(kept[::-1], stuck, cases, needed)

    def best_split(self, position: Position) -> tuple[Choice, list[Consequences]]:
        """The choice whose cases look quickest to refute, judging by the singles that each forces, and those cases."""
        before = position.left.bit_count()

        @cache
        def look_ahead(candidate: int) -> tuple[float, Consequences]:
            case = self.choices.suppose(candidate, position)
            if case.stuck:  # next to no effort; the length only breaks ties
                return len(case.placed) * 1e-6, case
            return 2 ** ((case.position.left.bit_count() - before) / BITS_TO_DOUBLE), case

        def effort(choice: Choice) -> float:
            return sum(look_ahead(candidate)[0] for candidate in self.choices.members(choice, position))

        best = min(islice(self.choices.smallest_first(position), CHOICES_WEIGHED), key=effort)
        return best, [look_ahead(candidate)[1] for candidate in self.choices.members(best, position)]

    def argument(self, refutation: Refutation) -> Argument:
        candidates = self.choices.candidates
        premises: list[Premise] = []
        links: list[Link] = []
        placed: list[Placement] = []

        def tell(part: Refutation, earlier: list[Placement], label: str) -> str:
            sentences = []
            for placement in part.placements:
                cell, digit = candidates[placement.candidate]
                claim = f"{square_name(cell)} is {self.grid.symbol(digit)}"
                if choice := placement.forced_by:
                    premises.append(self._premise(choice))
                    why = f"the digit's last place in {choice.unit.name}" if choice.unit else "its last candidate"
                    sentences.append(f"Then {claim} ({why})")
                    causes = (cause for cause in earlier if cause.removed & choice.bits)
                    links.extend(link(candidates[cause.candidate], (cell, digit), strong=False) for cause in causes)
                else:
                    sentences.append(f"Case {label}: {claim}" if label else f"suppose that {claim}")
                earlier = [*earlier, placement]
                placed.append(placement)
            premises.append(self._premise(part.stuck))
            sentences.append(self._ending(part.stuck, len(part.cases)))
            for number, case in enumerate(part.cases, start=1):
                sentences.append(tell(case, earlier, f"{label}.{number}".lstrip(".")))
            return ". ".join(sentences)

        text = tell(refutation, [], "")
        supposed, *pattern = (candidates[placement.candidate] for placement in placed)
        return Argument([supposed], text, list(dict.fromkeys(premises)), pattern, links)

    def _premise(self, choice: Choice) -> Premise:
        if choice.unit:
            return self.grid.places_premise(choice.unit, choice.digit)
        assert choice.cell
        return self.grid.cell_premise(choice.cell)

    def _ending(self, stuck: Choice, cases: int) -> str:
        if stuck.unit:
            subject, noun = stuck.unit.name, f"place{'s' * bool(cases)} for {self.grid.symbol(stuck.digit)}"
        else:
            assert stuck.cell
            subject, noun = square_name(stuck.cell), f"candidate{'s' * bool(cases)}"
        return f"Now {subject} has {cases} {noun} left" if cases else f"But then {subject} has no {noun}"
