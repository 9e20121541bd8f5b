"""Why propagation removed a value: the implication graph, worked out backwards from the trail when it is asked for."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, TypeVar

from cpuzzles.explanation.rule_network import RuleNetwork
from cpuzzles.explanation.rulebook import ModelPremise
from cpuzzles.propagation.domains import Mask, bits_in, is_single
from cpuzzles.propagation.propagator import COSTLY, Propagator
from cpuzzles.propagation.store import Store

Item = TypeVar("Item")

# What is known about a cell: its variable, and the bit of a value that is gone, or SETTLED if just one is left.
Removal = tuple[int, Mask]
SETTLED = 0

ONE_RULE, WHOLE_RULE = 1, 2  # the hardness of what a cheap propagator finds, and of what takes a costly one
MOST_SEPARATE_VALUES = 100  # where a variable has lost more, a reason doesn't ask which of them matter
LONGEST_DEFINITION = 40  # in variables


class Reason(NamedTuple):
    """Rules and givens, and what was known about other cells before."""

    premises: frozenset[ModelPremise]
    removals: frozenset[Removal]
    hardness: int

    @property
    def size(self) -> int:
        """About how many premises it will have once it is written down."""
        return len(self.premises) + len({variable for variable, _ in self.removals})


class Need(NamedTuple):
    """These values of a variable were gone when the trail had this length."""

    variable: int
    gone: Mask
    time: int


class Implications:
    """A reason stops at the `cited` variables. Through all others, such as auxiliary ones, it is followed back."""

    def __init__(self, network: RuleNetwork, store: Store, cited: Collection[int]) -> None:
        self.network, self.store, self.cited = network, store, cited
        self._cells = set(network.variables)
        self._history: list[list[int]] = [[] for _ in store.masks]  # each variable's places on the trail
        self._indexed = 0
        self._grounds: dict[tuple[int, Mask], list[Need]] = {}

    def reason(self, index: int, gone: Mask) -> Reason:
        """Why these values of its variable were gone after this entry of the trail, which a propagator made."""
        self._catch_up()
        cause = self.store.trail[index][2]
        assert isinstance(cause, Propagator)
        hardness = WHOLE_RULE if cause.priority == COSTLY else ONE_RULE
        return self._followed(cause, self._grounds_of(index, gone), index, hardness)

    def dead_end(self, assumed_at: int, hardness: int) -> Reason:
        """Why propagation has just failed, apart from the assumption at this place on the trail, if there is one."""
        self._catch_up()
        trail, failed = self.store.trail, self.store.failed
        assert failed
        settled_grounds, self._grounds = self._grounds, {}
        needs = self._needs(failed, len(trail), [self.store.masks[x] for x in failed.scope]) or []
        reason = self._followed(failed, needs, assumed_at, hardness)
        self._grounds = settled_grounds
        for variable, *_ in trail[assumed_at:]:  # these entries are about to be undone
            self._history[variable].pop()
        self._indexed = assumed_at
        return reason

    def removed_at(self, variable: int, bit: Mask) -> int:
        """The place on the trail where the variable lost this value."""
        self._catch_up()
        return next(index for index in reversed(self._history[variable]) if self.store.trail[index][1] & bit)

    def _followed(self, cause: Propagator, needs: Iterable[Need], known_until: int, hardness: int) -> Reason:
        """Removals from cited variables before `known_until` are taken as known. The rest are explained in turn."""
        trail, owner = self.store.trail, self.network.owner
        premises, removals = {owner[cause]}, set[Removal]()
        assumed = trail[known_until][0] if trail[known_until:] and trail[known_until][2] is None else None
        explained: dict[int, Mask] = {}
        stack = list(needs)
        while stack:
            variable, gone, time = stack.pop()
            if variable == assumed and time > known_until:
                continue
            before = min(time, known_until)
            if variable in self.cited:
                left = self._mask_at(variable, before)
                if gone & ~left:
                    removals.update(
                        (variable, bit) for bit in ([SETTLED] if is_single(left) else bits_in(gone & ~left))
                    )
                gone &= left
            elif (mirrored := self._by_definition(variable, gone, before)) is not None:
                stack += mirrored
                continue
            for index in reversed(self._history[variable]):
                if index < time and (removed := gone & trail[index][1]):
                    gone ^= removed
                    if removed := removed & ~explained.get(index, 0):
                        explained[index] = explained.get(index, 0) | removed
                        source = trail[index][2]
                        if isinstance(source, Propagator):
                            premises.add(owner[source])
                            stack += self._grounds_of(index, removed)
                            hardness = max(hardness, WHOLE_RULE if source.priority == COSTLY else ONE_RULE)
                        elif isinstance(source, ModelPremise):
                            premises.add(source)
        return Reason(frozenset(filter(None, premises)), frozenset(removals), hardness)

    def _by_definition(self, variable: int, gone: Mask, time: int) -> list[Need] | None:
        """If an auxiliary variable only mirrors what was known of some cells, those cells are the better reason."""
        if variable in self._cells or self._mask_at(variable, time) & gone:
            return None
        for propagator in self.store.propagators_on(variable):
            scope = propagator.scope
            if self.network.owner[propagator] is None and len(scope) <= LONGEST_DEFINITION:
                masks = [self._mask_at(x, time) if x in self._cells else self.network.masks[x] for x in scope]
                if (needs := self._needs(propagator, time, masks, variable, gone)) is not None:
                    return needs
        return None

    def _grounds_of(self, index: int, gone: Mask) -> list[Need]:
        if (index, gone) not in self._grounds:
            variable, _, propagator, time = self.store.trail[index]
            assert isinstance(propagator, Propagator)
            masks = [self._mask_at(x, time) for x in propagator.scope]
            needs = self._needs(propagator, time, masks, variable, gone)
            assert needs is not None, "a propagator must do the same when it is asked again"
            self._grounds[index, gone] = needs
        return self._grounds[index, gone]

    def _needs(
        self, propagator: Propagator, time: int, masks: Sequence[Mask], target: int | None = None, gone: Mask = 0
    ) -> list[Need] | None:
        """As few of the removals in `masks` as let the propagator remove `gone` from the target, or else fail.

        None if all of them together don't. The variables are chosen first, the earliest for choice, then the values.
        """
        scope = propagator.scope
        whole = list(propagator.read(self.network.masks))
        aim = None if target is None else scope.index(target)

        def suffice(removals: list[tuple[int, Mask]]) -> bool:
            trial = whole.copy()
            for position, bits in removals:
                trial[position] &= ~bits
            changes = propagator.narrow(trial)
            return changes is None or (aim is not None and not dict(changes).get(aim, trial[aim]) & gone)

        lost = [(position, whole[position] ^ mask) for position, mask in enumerate(masks) if mask != whole[position]]
        if not suffice(lost):
            return None
        lost.sort(key=lambda removal: self._last_change(scope[removal[0]], time))
        lost = quick_xplain(lost, suffice)
        separate = []
        for position, bits in lost:
            is_settled_cell = scope[position] in self._cells and is_single(masks[position])
            is_one_piece = is_settled_cell or bits.bit_count() > MOST_SEPARATE_VALUES
            separate += [(position, part) for part in ([bits] if is_one_piece else bits_in(bits))]
        needed: dict[int, Mask] = {}
        for position, bits in quick_xplain(separate, suffice) if len(separate) > len(lost) else lost:
            needed[scope[position]] = needed.get(scope[position], 0) | bits
        return [Need(variable, bits, time) for variable, bits in needed.items()]

    def _mask_at(self, variable: int, time: int) -> Mask:
        history = self._history[variable]
        if not history or history[-1] < time:
            return self.store.masks[variable]
        return self.store.trail[history[bisect_left(history, time)]][1]

    def _last_change(self, variable: int, time: int) -> int:
        history = self._history[variable]
        return history[bisect_left(history, time) - 1]

    def _catch_up(self) -> None:
        trail = self.store.trail
        for index in range(self._indexed, len(trail)):
            self._history[trail[index][0]].append(index)
        self._indexed = len(trail)


def quick_xplain(items: list[Item], suffice: Callable[[list[Item]], bool]) -> list[Item]:
    """A part of the items that suffices, as they all do, with none to spare. Junker's algorithm favours the first."""

    def needed(base: list[Item], has_grown: bool, candidates: list[Item]) -> list[Item]:
        if has_grown and suffice(base):
            return []
        if len(candidates) <= 1:
            return candidates
        first, second = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
        later = needed(base + first, True, second)
        return needed(base + later, bool(later), first) + later

    return needed([], True, items)
