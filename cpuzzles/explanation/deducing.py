"""Narrowing the domains by the easiest means that works, and remembering why each value went."""

from collections.abc import Callable, Collection, Iterator, Sequence

from cpuzzles.explanation.implications import ONE_RULE, SETTLED, Implications, Reason, Removal
from cpuzzles.explanation.oracle import Values
from cpuzzles.explanation.probing import ROUNDS, SEARCH, Prober
from cpuzzles.explanation.rule_network import RuleNetwork
from cpuzzles.explanation.rulebook import ModelPremise
from cpuzzles.explanation.searching import Searcher
from cpuzzles.propagation.domains import Mask, bit_of, bits_in, is_single, values_left

SHORT = 7  # a probe with a reason of this size is used at once; a longer one only if there is no better
NEARLY_AS_SHORT = 2
DIRECT = 6  # a step with a longer reason is split into eliminations, if theirs are shorter


class Deducer:
    """Works on the `open_cells`, from `premises`: the rulebook's, and any steps that were taken some other way."""

    def __init__(
        self, network: RuleNetwork, premises: Sequence[ModelPremise], answer: Values, open_cells: Collection[int]
    ) -> None:
        self.network, self.premises = network, premises
        self.cell_of = {network.variables[cell]: cell for cell in open_cells}
        # A variable that is too wide to follow has two values: its own, and all the others.
        self.truth = {
            x: 1 if x in network.too_wide else bit_of(network.values[x], answer[cell])
            for x, cell in self.cell_of.items()
        }
        self.store = network.store(premises)
        self.implications = Implications(network, self.store, self.cell_of)
        self.searcher = Searcher(network.book, answer, network.budget)
        self._prober = Prober(self.store, self.truth, network.spellings, self.implications.dead_end)
        self._reasons: dict[Removal, Reason] = {}
        self._known: dict[tuple[int, Mask], ModelPremise] = {}

    def settled(self, certain_cells: Callable[[], Collection[int]]) -> Iterator[list[int]]:
        """The variables of the cells that each deduction settles, until all that the solutions share is known."""
        masks, trail = self.store.masks, self.store.trail
        yield [x for x in self.cell_of if is_single(self.network.masks[x])]
        seen = 0
        for _ in self._deductions(certain_cells):
            latest = dict.fromkeys(x for x, *_ in reversed(trail[seen:]) if x in self.cell_of and is_single(masks[x]))
            seen = len(trail)
            yield list(reversed(latest))

    def reason(self, removal: Removal) -> Reason:
        if removal not in self._reasons:
            variable, bit = removal
            self._reasons[removal] = self._why_settled(variable) if bit == SETTLED else self._why_gone(variable, bit)
        return self._reasons[removal]

    def _why_gone(self, variable: int, gone: Mask) -> Reason:
        index = max(self.implications.removed_at(variable, bit) for bit in bits_in(gone))
        cause = self.store.trail[index][2]
        if isinstance(cause, ModelPremise):
            return Reason(frozenset([cause]), frozenset(), ONE_RULE)
        return cause if isinstance(cause, Reason) else self.implications.reason(index, gone)

    def _why_settled(self, variable: int) -> Reason:
        """Either what took its last wrong values, or simply that each of them has been ruled out."""
        wrong = self.network.masks[variable] ^ self.truth[variable]
        one_by_one = Reason(frozenset(), frozenset((variable, bit) for bit in bits_in(wrong)), ONE_RULE)
        if is_single(wrong):
            return self._why_gone(variable, wrong) if wrong else one_by_one
        last = max(self.implications.removed_at(variable, bit) for bit in bits_in(wrong))
        _, before, cause, _ = self.store.trail[last]
        if isinstance(cause, Reason):
            return one_by_one
        direct = self._why_gone(variable, wrong)
        if direct.size <= DIRECT:
            return direct
        longest = max(self.reason((variable, bit)).size for bit in bits_in(before & wrong))
        return one_by_one if longest < direct.size else direct

    def _deductions(self, certain_cells: Callable[[], Collection[int]]) -> Iterator[None]:
        """It pauses after each one has been propagated."""
        self._propagate()
        yield
        while left := [cell for cell in certain_cells() if self._is_undecided(self.network.variables[cell])]:
            before = len(self.store.trail)
            for rounds in ROUNDS:
                yield from self._by_probing(rounds)
                if len(self.store.trail) > before:
                    break
            else:
                self._by_search(left)
                yield

    def _is_undecided(self, variable: int) -> bool:
        return variable in self.cell_of and not is_single(self.store.masks[variable])

    def _by_probing(self, rounds: int) -> Iterator[None]:
        before, long = len(self.store.trail), []
        for variable, bit, reason in self._prober.refuted(rounds):
            if reason.size <= SHORT:
                self._remove(variable, bit, reason)
                yield
            else:
                long.append((variable, bit, reason))
        if long and len(self.store.trail) == before:
            long.sort(key=lambda found: found[2].size)
            for variable, bit, reason in long:
                if reason.size <= long[0][2].size + NEARLY_AS_SHORT:
                    self._remove(variable, bit, reason)
                    yield

    def _by_search(self, cells: list[int]) -> None:
        network, masks = self.network, self.store.masks
        known = {self._as_premise(x): x for x in self.cell_of if masks[x] != network.masks[x]}
        variables = {cell: network.variables[cell] for cell in cells}
        wrong_values = {cell: values_left(network.values[x], masks[x] ^ self.truth[x]) for cell, x in variables.items()}
        cell, wrong, premises = self.searcher.proof([*self.premises, *known], wrong_values)
        removals = [
            (x, bit)
            for x in (known[premise] for premise in premises if premise in known)
            for bit in ([SETTLED] if is_single(masks[x]) else bits_in(network.masks[x] ^ masks[x]))
        ]
        reason = Reason(frozenset(premises).difference(known), frozenset(removals), SEARCH)
        x = variables[cell]
        self._remove(x, masks[x] ^ self.truth[x] if wrong is None else bit_of(network.values[x], wrong), reason)

    def _as_premise(self, variable: int) -> ModelPremise:
        """All that is known about a cell. It stays the same premise for as long as nothing more is learned."""
        mask, cell = self.store.masks[variable], self.cell_of[variable]
        if (variable, mask) not in self._known:
            expression = self.network.book.model.cells[cell]
            if is_single(mask):
                premise = ModelPremise("", values=((expression, self.searcher.answer[cell]),))
            else:
                gone = values_left(self.network.values[variable], self.network.masks[variable] ^ mask)
                premise = ModelPremise("", excluded=tuple((expression, value) for value in gone))
            self._known[variable, mask] = premise
        return self._known[variable, mask]

    def _remove(self, variable: int, bit: Mask, reason: Reason) -> None:
        self.store.keep(variable, ~bit, reason)
        self._propagate()

    def _propagate(self) -> None:
        is_consistent = self.store.propagate()
        assert is_consistent, "propagation can't fail, since there is a solution"
