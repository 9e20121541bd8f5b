"""Dropping the premises that a reason can do without.

A premise is needed if the others allow a counterexample. One is usually found a few changes away from the known
solution, in far less time than it takes to hand CP-SAT a model.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress

from cpuzzles.explanation.oracle import Undecided, Values, satisfy
from cpuzzles.explanation.rule_network import RuleNetwork
from cpuzzles.explanation.rulebook import ModelPremise
from cpuzzles.kit import Model
from cpuzzles.propagation.domains import Mask, bit_of, bits_in, is_single
from cpuzzles.propagation.propagator import Propagator
from cpuzzles.propagation.store import Store

MOST_NODES = 25  # in the search for one counterexample
WIDE = 20  # a broken constraint with more undecided variables is not repaired one variable at a time
MOST_ROUNDS = 4  # of CP-SAT's, after which a premise stays in without proof that it is needed
QUICK_RESTARTS = {"search_branching": "PORTFOLIO_WITH_QUICK_RESTART_SEARCH"}  # best where there are many solutions


class Minimiser:
    """`values` has the value of each of the model's variables in one solution."""

    def __init__(self, network: RuleNetwork, values: Values) -> None:
        self.network = network
        self.store = Store(network.masks, network.propagators[None], network.budget)
        self.store.propagate()
        self._root = len(self.store.trail)
        self._solution = _extended(network, values)
        self._nodes = 0

    def minimised(
        self,
        premises: Sequence[ModelPremise],
        denials: Sequence[tuple[int, Mask]],
        trial: Callable[[list[ModelPremise]], Model] | None = None,
    ) -> tuple[list[ModelPremise], bool]:
        """The premises that it takes to rule out these values of each variable, and whether all are proved needed.

        Hard cases go to CP-SAT if there is a `trial`: a model whose solutions are the counterexamples. Once one is
        too hard even for that, there is no proof left to finish.
        """
        kept, is_minimal = list(premises), True
        for premise in reversed(premises):
            rest = [other for other in kept if other is not premise]
            try:
                if not self._has_counterexample(rest, denials, trial if is_minimal else None):
                    kept = rest
            except Undecided:
                is_minimal = False
        return kept, is_minimal

    def _has_counterexample(
        self,
        premises: list[ModelPremise],
        denials: Sequence[tuple[int, Mask]],
        trial: Callable[[list[ModelPremise]], Model] | None,
    ) -> bool:
        try:
            return any(self._allows(premises, variable, mask) for variable, mask in denials)
        except Undecided:
            if trial is None:
                raise
        model, budget = trial(premises), self.network.budget
        with suppress(Undecided):
            return satisfy(model, budget, (), [0], QUICK_RESTARTS) is not None
        return satisfy(model, budget, (), range(MOST_ROUNDS)) is not None

    def _allows(self, premises: Sequence[ModelPremise], variable: int, mask: Mask) -> bool:
        """Whether the background and these premises let the variable have one of these values."""
        network, store = self.network, self.store
        if variable in network.too_wide:
            raise Undecided
        propagators = [propagator for premise in premises for propagator in network.propagators.get(premise, ())]
        restrictions = [(variable, mask), *(each for premise in premises for each in network.restrictions(premise))]
        for propagator in propagators:
            store.add(propagator)
        try:
            self._nodes = 0
            is_allowed = all(store.keep(*restriction) for restriction in restrictions) and self._repair()
        finally:
            store.undo(self._root)
            for propagator in propagators:
                store.remove(propagator)
        if is_allowed and (0 in self._solution or not network.incomplete.isdisjoint([None, *premises])):
            raise Undecided
        return is_allowed

    def _repair(self) -> bool:
        """Backtracking that only looks at constraints which the nearest assignment to the solution breaks."""
        store = self.store
        self._nodes += 1
        if self._nodes > MOST_NODES:
            raise Undecided
        if not store.propagate():
            return False
        broken = self._broken_constraint()
        if broken is None:
            return True
        undecided = sorted(variable for variable in broken.scope if not is_single(store.masks[variable]))
        if len(undecided) > WIDE and (kept := self._can_stay(broken, undecided)):
            for variable in kept:
                store.keep(variable, self._nearest(variable))
            if self._repair():
                return True
            raise Undecided  # many choices were made at once, so this failure proves nothing
        variable = undecided[0]  # later variables are usually defined by earlier ones
        mark, nearest = len(store.trail), self._nearest(variable)
        for bit in (nearest, *bits_in(store.masks[variable] ^ nearest)):
            store.keep(variable, bit)
            if self._repair():
                return True
            store.undo(mark)
        return False

    def _broken_constraint(self) -> Propagator | None:
        """The narrowest that the nearest assignment breaks. It can only be one on a variable that had to change."""
        store, masks = self.store, self.store.masks
        moved = [entry[0] for entry in store.trail[self._root :] if not masks[entry[0]] & self._solution[entry[0]]]
        suspects = dict.fromkeys(propagator for variable in moved for propagator in store.propagators_on(variable))
        for propagator in sorted(suspects, key=lambda propagator: len(propagator.scope)):
            if propagator.narrow(list(map(self._nearest, propagator.scope))) is None:
                return propagator
        return None

    def _can_stay(self, broken: Propagator, undecided: list[int]) -> list[int]:
        """The longest run of these variables that can keep their nearest values, as far as this constraint sees."""

        def fails(count: int) -> bool:
            staying, masks = set(undecided[:count]), self.store.masks
            return broken.narrow([self._nearest(x) if x in staying else masks[x] for x in broken.scope]) is None

        return undecided[: bisect_left(range(1, len(undecided)), True, key=fails)]

    def _nearest(self, variable: int) -> Mask:
        mask = self.store.masks[variable]
        return mask & self._solution[variable] or mask & -mask


def _extended(network: RuleNetwork, values: Values) -> list[Mask]:
    """The solution's bit for every variable, those that the translation added included. It is 0 if it isn't known."""
    known = [1 if x in network.too_wide else bit_of(network.values[x], value) for x, value in enumerate(values)]
    definitions = (propagator for propagator in network.owner if max(propagator.scope, default=0) >= len(known))
    store = Store([*known, *network.masks[len(known) :]], definitions, network.budget)
    store.propagate()
    return [mask if is_single(mask) else 0 for mask in store.masks]
