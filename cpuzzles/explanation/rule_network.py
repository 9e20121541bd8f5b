"""A rulebook as a constraint network, in which each propagator is known to come from one premise."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from cpuzzles.explanation.rulebook import ModelPremise, Rulebook
from cpuzzles.kit import Budget, Unsupported
from cpuzzles.propagation.domains import Mask, bit_of
from cpuzzles.propagation.network import Network, replaced_constraints
from cpuzzles.propagation.propagator import CHEAP, COSTLY, DEFINING, MODERATE, CompactTable, Propagator, Remembering
from cpuzzles.propagation.store import Store
from cpuzzles.propagation.sums import Cardinality
from cpuzzles.translation.primitives import FlatModel, Primitive, Sum
from cpuzzles.translation.translator import Translator

MOST_VALUES = 1024  # of a variable that is followed
LONG = 7  # premises in a reason
WIDE = 12  # a rule on more variables waits for the narrower ones, whose reasons are shorter


class RuleNetwork:
    """What can't be propagated is left to CP-SAT. The background, which has no name, is the premise None."""

    def __init__(self, book: Rulebook, budget: Budget) -> None:
        self.book, self.budget = book, budget
        self.propagators: defaultdict[ModelPremise | None, list[Propagator]] = defaultdict(list)
        self.incomplete: set[ModelPremise | None] = set()  # these say more than their propagators do
        self._replaced = replaced_constraints(book.model)
        self._domains = list(book.domains)
        background = self._translate(None, book.unnamed)
        self._network = network = Network(FlatModel(self._domains, background), budget, most_values=MOST_VALUES)
        self.values, self.masks = network.values, network.masks
        self._add(None, background)
        for premise in book.premises:
            if premise.constraints:
                self._add(premise, self._translate(premise, premise.constraints))
        self._add_graph_constraints()
        self.variables = self._cell_variables()  # one for each cell, and no two the same
        one_hot = [variable for choices in book.model.one_hot.values() for variable in choices.values()]
        self.spellings = [*one_hot, *book.model.placements]  # Booleans that say what cells hold
        self.too_wide = network.too_wide
        self.propagators[None] += network.propagators
        for own in self.propagators.values():
            own[:] = [Remembering(each) if _is_slow(each) else each for each in own]
        self.owner = {propagator: premise for premise, own in self.propagators.items() for propagator in own}
        for propagator, owner in self.owner.items():
            if propagator.priority == CHEAP:
                propagator.priority = DEFINING if owner is None else MODERATE if propagator.scope[WIDE:] else CHEAP
        self._variable_of = dict(zip(book.model.cells, self.variables, strict=True))

    def restrictions(self, premise: ModelPremise) -> list[tuple[int, Mask]]:
        """For a given, a step or an elimination, the values that it leaves each of its variables."""
        found = []
        for pairs, flip in (premise.values, 0), (premise.excluded, -1):
            for expression, value in pairs:
                x = self._variable_of[expression] if expression in self._variable_of else expression.variables[0]
                if x in self.too_wide:
                    self.incomplete.add(premise)
                else:
                    found.append((x, bit_of(self.values[x], value) ^ flip))
        return found

    def store(self, premises: Iterable[ModelPremise]) -> Store:
        """All the rules, and the values that these premises fix, ready to be propagated."""
        store = Store(self.masks, self.owner, self.budget)
        for premise in premises:
            for variable, mask in self.restrictions(premise):
                store.keep(variable, mask, premise)
        return store

    def _translate(self, premise: ModelPremise | None, indices: Sequence[int]) -> list[Primitive]:
        translator = Translator(FlatModel(self._domains))  # its own, so that no premise leans on another's variables
        for index in indices:
            self.budget.check()
            constraint = self.book.proto.constraints[index]
            kind = constraint.WhichOneof("constraint")
            if kind and index not in self._replaced:
                with suppress(Unsupported):
                    if add := getattr(translator, f"add_{kind}", None):
                        add(getattr(constraint, kind), tuple(constraint.enforcement_literal))
                        continue
                self.incomplete.add(premise)
        return translator.flat.constraints

    def _add(self, premise: ModelPremise | None, primitives: Iterable[Primitive]) -> None:
        for primitive in primitives:
            try:
                first, *later = self._in_halves(primitive) if premise else [primitive]
                self.propagators[premise] += self._network.for_primitives([first])
                for propagator in self._network.for_primitives(later):
                    propagator.priority = MODERATE
                    self.propagators[premise].append(propagator)
            except Unsupported:
                self.incomplete.add(premise)

    def _in_halves(self, primitive: Primitive) -> list[Primitive]:
        """`Exactly two of ten` as `at most two` and `at least two`. The second has long reasons, and so waits."""
        if not isinstance(primitive, Sum) or primitive.when or len(primitive.allowed) > 1:
            return [primitive]
        (variables, weights, offset), ((low, high),) = primitive.expression, primitive.allowed
        is_count = set(weights) == {1} and all(self._domains[variable] == ((0, 1),) for variable in variables)
        if not is_count or low <= offset or len(variables) - (low - offset) < LONG:
            return [primitive]
        return [Sum(primitive.expression, (ends,)) for ends in ((offset, high), (low, offset + len(variables)))]

    def _add_graph_constraints(self) -> None:
        constraints = self.book.model.graph_constraints
        owners = (
            {index: premise for premise in self.book.premises for index in premise.constraints} if constraints else {}
        )
        for constraint in constraints:
            owner = next((owners[index] for index in constraint.constraints if index in owners), None)
            try:
                propagators = self._network.for_graph(constraint)
            except Unsupported:
                self.incomplete.add(owner)
                continue
            if constraint.kind in ("loop", "path"):  # the rules for single nodes say most of this, and go first
                for propagator in propagators:
                    propagator.priority = COSTLY
            self.propagators[owner] += propagators

    def _cell_variables(self) -> list[int]:
        variables: dict[int, None] = {}
        for cell in self.book.model.cells:
            try:
                variable = self._network.variable_for(cell)
                if variable in variables:
                    variable = self._network.new_variable_for(cell)
            except Unsupported:
                variable = len(self._domains) - 1  # it is left unconnected
                self._network.too_wide.add(variable)
            variables[variable] = None
        return list(variables)


def _is_slow(propagator: Propagator) -> bool:
    return isinstance(propagator, CompactTable) or (
        propagator.priority > CHEAP and not isinstance(propagator, Cardinality)
    )
