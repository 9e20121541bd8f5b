"""Other solutions, and the cells that all solutions share."""

from collections.abc import Iterable

from cpuzzles.explanation.oracle import Values, satisfy
from cpuzzles.explanation.rulebook import Rulebook, fix
from cpuzzles.kit import Budget, Model

CELLS_AT_ONCE = 200


class Agreement:
    """Sorts cells into those that some solution gives another value than `first` does, and those that none does."""

    def __init__(self, book: Rulebook, first: Values, cells: Iterable[int], budget: Budget) -> None:
        self.book, self.first, self.budget = book, first, budget
        self.doubtful = list(cells)
        self.shared: list[int] = []
        self._whole = book.trial(book.members)

    def another(self, cells: list[int]) -> Values | None:
        """A solution that differs in one of the first doubtful cells. If there is none, they are shared."""
        trial = self._whole.copy()
        require_difference(trial, self.first, cells)
        other = satisfy(trial, self.budget)
        if other is not None:
            self.doubtful = [cell for cell in self.doubtful if other[cell] == self.first[cell]]
            return other
        for cell in cells:
            fix(self._whole, trial.cells[cell], self.first[cell])
        self.shared, self.doubtful = self.shared + cells, self.doubtful[len(cells) :]
        return None

    def settle(self) -> list[int]:
        """Decide every cell, and give the shared ones."""
        while self.doubtful:
            self.another(self.doubtful[:CELLS_AT_ONCE])
        return self.shared


def require_difference(trial: Model, values: Values, cells: Iterable[int]) -> None:
    """At least one of the cells has another value. The search is hinted to change them all, which settles the most."""
    differences = []
    for cell in cells:
        differences.append(trial.new_bool_var())
        trial.add(trial.expression(trial.cells[cell]) != values[cell]).only_enforce_if(differences[-1])
        trial.add_hint(differences[-1], True)
    trial.add_bool_or(differences)
