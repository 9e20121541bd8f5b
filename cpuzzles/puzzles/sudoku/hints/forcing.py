"""The last resort: suppose a candidate, and follow the singles that it forces until a cell or a unit has no room.

Only the singles that the contradiction needs are shown, and the candidate with the fewest is chosen.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from cpuzzles.kit import Square, square_name
from cpuzzles.kit.hints import Link, Premise
from cpuzzles.puzzles.sudoku.grid import Unit
from cpuzzles.puzzles.sudoku.hints.bitsets import Numbering, set_bits
from cpuzzles.puzzles.sudoku.hints.candidates import Argument, Candidates, link

MOST_SUPPOSITIONS = (4, 16, 64)  # in one argument with cases; a larger allowance is tried only if the last fails


class Choice(NamedTuple):
    """Candidates of which one must be true: those of a cell, or a digit's places in a unit."""

    members: int
    cell: Square | None = None
    unit: Unit | None = None
    digit: int = 0


class Placement(NamedTuple):
    candidate: int
    forced_by: Choice | None  # None if it is supposed
    removed: int  # the candidates that it was the first to rule out


@dataclass
class Refutation:
    """A supposition and what it forces. Then `stuck` has no candidate left, or each one left is refuted in `cases`."""

    placements: list[Placement]
    stuck: Choice
    cases: list["Refutation"]
    relies_on: int  # candidates that were ruled out before the supposition

    def __len__(self) -> int:
        return len(self.placements) + sum(map(len, self.cases))


def forcing_chains(grid: Candidates) -> Iterator[Argument]:
    return _Search(grid).shortest(suppositions=1)


def forcing_chains_with_cases(grid: Candidates) -> Iterator[Argument]:
    """Where the singles run out, each candidate left in some cell or unit is supposed in turn."""
    search = _Search(grid)
    for suppositions in MOST_SUPPOSITIONS:
        for argument in search.shortest(suppositions):
            yield argument
            return


class _Search:
    def __init__(self, grid: Candidates) -> None:
        self.grid, self.numbering = grid, Numbering(grid)
        set_of = self.numbering.set_of
        self.choices = [Choice(set_of(grid.in_cells([cell])), cell=cell) for cell in grid.digits]
        for unit in grid.units:
            for digit, places in grid.places(unit).items():
                self.choices.append(Choice(set_of((cell, digit) for cell in places), unit=unit, digit=digit))
        self.choices_with = defaultdict(list)
        for choice in self.choices:
            for candidate in set_bits(choice.members):
                self.choices_with[candidate].append(choice)
        self.suppositions_left = 0

    def shortest(self, suppositions: int) -> Iterator[Argument]:
        """The best refutation: a short one, and better still one that leaves a single."""
        refutations = []
        for candidate in range(len(self.numbering.candidates)):
            self.suppositions_left = suppositions
            if refutation := self.refute(candidate, self.numbering.everything):
                makes_progress = self.grid.leaves_a_single([self.numbering.candidates[candidate]])
                refutations.append((len(refutation) * (1 if makes_progress else 2), candidate, refutation))
        if refutations:
            yield self.argument(min(refutations)[2])

    def refute(self, supposed: int, left: int) -> Refutation | None:
        """None if the supposition leads to a solution, or takes too many cases. `left` are the candidates left."""
        self.grid.budget.check()
        if not self.suppositions_left:
            return None
        self.suppositions_left -= 1
        placements, left, stuck = self.follow_singles(supposed, left)
        cases = []
        if stuck is None:
            undecided = [choice for choice in self.choices if (choice.members & left).bit_count() > 1]
            if not undecided or not self.suppositions_left:
                return None
            stuck = min(undecided, key=lambda choice: (choice.members & left).bit_count())
            for candidate in set_bits(stuck.members & left):
                if (case := self.refute(candidate, left)) is None:
                    return None
                cases.append(case)
        needed = stuck.members & ~left
        for case in cases:
            needed |= case.relies_on
        kept = []
        for placement in reversed(placements):
            if placement.removed & needed or placement.forced_by is None:
                kept.append(placement._replace(removed=placement.removed & needed))
                needed &= ~placement.removed
                if placement.forced_by:
                    needed |= placement.forced_by.members & ~(1 << placement.candidate)
        return Refutation(kept[::-1], stuck, cases, needed)

    def follow_singles(self, supposed: int, left: int) -> tuple[list[Placement], int, Choice | None]:
        """What the supposition forces, nearest first; the candidates then left; and a choice that has none, if any."""
        placements, queued = [], 1 << supposed
        queue: deque[tuple[int, Choice | None]] = deque([(supposed, None)])
        while queue:
            candidate, forced_by = queue.popleft()
            removed = left & self.numbering.conflicts[candidate]
            left ^= removed
            placements.append(Placement(candidate, forced_by, removed))
            for gone in set_bits(removed):
                for choice in self.choices_with[gone]:
                    remaining = choice.members & left
                    if not remaining:
                        return placements, left, choice
                    if remaining.bit_count() == 1 and not remaining & queued:
                        queued |= remaining
                        queue.append((remaining.bit_length() - 1, choice))
        return placements, left, None

    def argument(self, refutation: Refutation) -> Argument:
        candidates = self.numbering.candidates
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
                    causes = (cause for cause in earlier if cause.removed & choice.members)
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
