"""The first layer of `Model`: OR-Tools' CpModel with named rules, plain-data expressions and cheap copies."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral
from typing import Any, Literal, NamedTuple, Self, get_args

from ortools.sat.python import cp_model, cp_model_helper

from cpuzzles.base.errors import InputError, unknown_name
from cpuzzles.base.grids import Square
from cpuzzles.kit.budget import Budget
from cpuzzles.kit.instance import Instance
from cpuzzles.kit.linear import Linear

Expression = Any  # a variable, a linear expression of variables, or a whole number
RuleKind = Literal["symmetry", "bound"]  # a rule that is no part of the puzzle, and rejects valid answers on purpose

# The budget of the search that a model is being built for: a large model must stop at the time limit too.
BUILDING_FOR: ContextVar[Budget | None] = ContextVar("building_for", default=None)


class Rule(NamedTuple):
    """Some constraints under a name, with the squares that a picture should mark for them."""

    name: str
    constraints: Sequence[int]  # their indices in the proto
    squares: tuple[Square, ...] = ()
    kind: RuleKind | None = None


class Given(NamedTuple):
    """A value fixed by narrowing a variable's domain, with the domain that it had before."""

    name: str
    variable: int
    value: int
    old_domain: tuple[int, ...]  # as in the proto: the low and high end of each interval
    squares: tuple[Square, ...] = ()


@dataclass(frozen=True)
class GraphConstraint:
    """A global constraint as plain data, for those who can reason about it better than about its encoding.

    Literals are as in the proto. An edge is the indices of its two nodes, and the literal that it is used (for a
    partition: that it is no border). A node's literal says that it is chosen or visited (for a partition: that
    its size counts).
    """

    kind: Literal["connected", "acyclic", "loop", "path", "partition"]
    nodes: tuple[int, ...]
    edges: tuple[tuple[int, int, int], ...]
    constraints: range  # the indices in the proto of its encoding
    ends: tuple[int, ...] = ()  # the nodes at which a path is known to end
    sizes: tuple[Linear, ...] = ()  # of each node's region, if a partition has them
    cuts: bool = False  # a solver may enforce it by cuts, in place of its encoding

    @property
    def is_encoded(self) -> bool:
        """If not, the proto alone allows too much: see `connectivity.encoding_connectivity`."""
        return bool(self.constraints) or self.kind not in ("connected", "acyclic") or not self.nodes


class CoreModel(cp_model.CpModel):
    """A real `CpModel`, whose constraints can be gathered into named rules."""

    def __init__(self, instance: Instance | None = None) -> None:
        super().__init__()
        self.instance = instance
        self._rules: list[Rule] = []
        self._pending_rules: list[tuple[int, Iterable[Rule]]] = []  # of `add_many`, each with its place in the above
        self.givens: list[Given] = []
        self.graph_constraints: list[GraphConstraint] = []
        self.placements: list[int] = []  # the Booleans of a tiling's pieces, for a solver to branch on
        self.guesses: list[list[list[int]]] = []  # the clauses of each guess, with literals as in the proto
        self.tabled: list[int] = []  # the variables of each table, one after another
        self.settings: dict[str, Any] = {}  # the CP-SAT parameters that suit this model
        self.listing_settings: dict[str, Any] = {}  # further ones for listing and counting solutions
        self._old_domains: dict[int, tuple[int, ...]] = {}  # of the givens' variables
        self._givens_seen = 0
        self._open_rule: _OpenRule | None = None
        # Each look at the proto costs a microsecond or two.
        self._proto = self.proto
        self._variables, self._constraints = self._proto.variables, self._proto.constraints

    @property
    def rules(self) -> list[Rule]:
        """The named rules, in the order in which they were stated."""
        while self._pending_rules:
            place, rules = self._pending_rules.pop()
            self._rules[place:place] = rules
        return self._rules

    @rules.setter
    def rules(self, rules: list[Rule]) -> None:
        self._rules, self._pending_rules = rules, []

    def rule(
        self, name: str, where: Iterable[Square] = (), *, kind: RuleKind | None = None
    ) -> AbstractContextManager[None]:
        """Name the constraints added in this block, for explanations. Within another rule, they belong to that one.

        A rule of the kind "symmetry" keeps one solution of each set that are equally good mirror images. A "bound"
        rejects only solutions that are not the best.
        """
        mind_the_clock()
        if kind is not None:
            if kind not in get_args(RuleKind):
                raise unknown_name("kind of rule", str(kind), get_args(RuleKind))
            if self._open_rule and self._open_rule.kind != kind:
                raise InputError(f"the {kind} {name!r} can't stand within the rule {self._open_rule.name!r}")
        return nullcontext() if self._open_rule else _OpenRule(self, name, tuple(where), kind)

    @contextmanager
    def definitions(self) -> Iterator[None]:
        """Keep this block's constraints out of the open rule, so that switching that rule off leaves them on.

        It is for constraints that only say what a new variable means, where other rules use that variable too.
        """
        rule, first, self._open_rule = self._open_rule, len(self._constraints), None
        try:
            yield
        finally:
            self._open_rule = rule
            if rule:
                rule.left_out.extend(range(first, len(self._constraints)))

    def add_many(
        self,
        kind: Literal["bool_or", "at_most_one", "exactly_one"],
        lists: Iterable[Sequence[int]],
        rules: Iterable[tuple[str, tuple[Square, ...]]] = (),
    ) -> None:
        """A constraint on each list of literals, which are as in the proto. It is for the global constraints' own use.

        `rules` has a name and squares for each constraint, as a `rule` block around it would. Solving needs no names,
        so they are read only when someone asks for the model's rules.
        """
        first, append, constraint = len(self._constraints), self._constraints.append, cp_model_helper.ConstraintProto()
        literals = getattr(constraint, kind).literals  # copying one constraint is quicker than reaching into each
        for count, members in enumerate(lists):
            if not count % 256:
                mind_the_clock()
            literals.clear()
            literals.extend(members)
            append(constraint)
        if not self._open_rule:
            named = (Rule(name, range(at, at + 1), where) for at, (name, where) in enumerate(rules, first))
            self._pending_rules.append((len(self._rules), named))

    def narrow(self, given: Given) -> None:
        """The last step of `given`, for a caller who knows the variable's domain, and that it holds the value."""
        self.variable(given.variable).with_domain(domain_of(given.value))
        self.givens.append(given)

    def guess(self, clauses: Iterable[Iterable[Any]]) -> None:
        """Say that a solution probably has a true literal in each of these lists. That never loses a solution.

        CP-SAT first makes a short search under all the guesses, then one without the last of them, and so on.
        """
        if indices := [[self.get_or_make_boolean_index(literal) for literal in clause] for clause in clauses]:
            self.guesses.append(indices)

    def copy(self, instance: Instance | None = None) -> Self:
        """An independent model with all that this one has, for the same instance or another."""
        twin = type(self)(instance or self.instance)
        twin.proto.copy_from(self.proto)
        twin.rules, twin.givens = list(self.rules), list(self.givens)
        twin.graph_constraints, twin.placements = list(self.graph_constraints), list(self.placements)
        twin.tabled, twin.guesses = list(self.tabled), list(self.guesses)
        twin.settings, twin.listing_settings = dict(self.settings), dict(self.listing_settings)
        return twin

    def variable(self, index: int) -> cp_model.IntVar:
        """The variable at this index in the proto."""
        return cp_model.IntVar(self._proto, index)

    def expression(self, linear: Linear) -> Expression:
        """Plain data as an expression over this model's variables."""
        if not linear.variables:
            return linear.offset
        if linear.coefficients == (1,) and not linear.offset:
            return self.variable(linear.variables[0])
        variables = [self.variable(index) for index in linear.variables]
        return cp_model.LinearExpr.weighted_sum(variables, linear.coefficients) + linear.offset

    def as_variable(self, expression: Expression) -> cp_model.IntVar:
        """A variable equal to the expression, for the constraints that take no sums."""
        return expression if isinstance(expression, cp_model.IntVar) else self._stand_in(expression)

    def add_allowed_assignments(
        self, expressions: Sequence[Expression], tuples_list: Iterable[Sequence[Any]]
    ) -> cp_model.Constraint:
        constraint = super().add_allowed_assignments(expressions, tuples_list)
        self.tabled += {variable for each in expressions for variable in as_linear(each).variables}
        return constraint

    def add_division_equality(self, target: Expression, num: Expression, denom: Expression) -> cp_model.Constraint:
        return self.add(target == self._divided(super().add_division_equality, num, denom))

    def add_modulo_equality(self, target: Expression, expr: Expression, mod: Expression) -> cp_model.Constraint:
        return self.add(target == self._divided(super().add_modulo_equality, expr, mod))

    def _divided(self, add: Callable[..., object], dividend: Expression, divisor: Expression) -> cp_model.IntVar:
        """CP-SAT 9.15 can abort, or answer wrongly, unless a division always holds and has variables of its own."""
        variable = self._stand_in(dividend)
        most = max(map(abs, self.bounds(as_linear(variable))))
        add(outcome := self.new_int_var(-most, most), variable, divisor)
        return outcome

    def _stand_in(self, expression: Expression) -> cp_model.IntVar:
        variable = self.new_int_var(*self.bounds_before_givens(expression))
        self.add(variable == expression)
        return variable

    def bounds_before_givens(self, expression: Expression) -> tuple[int, int]:
        """The bounds on which an encoding may rely. An explanation switches givens off, so they narrow nothing."""
        return self.bounds(as_linear(expression), self._domains_before_givens())

    def _domains_before_givens(self) -> dict[int, tuple[int, ...]]:
        for given in self.givens[self._givens_seen :]:
            self._old_domains.setdefault(given.variable, given.old_domain)
        self._givens_seen = len(self.givens)
        return self._old_domains

    def bounds(self, linear: Linear, domains: Mapping[int, Sequence[int]] | None = None) -> tuple[int, int]:
        """The least and the most that the variables' domains allow. Those in `domains` stand in for their own."""
        low = high = linear.offset
        for variable, weight in linear.terms:
            domain = (domains and domains.get(variable)) or as_list(self._variables[variable].domain)
            ends = weight * domain[0], weight * domain[-1]
            low, high = low + min(ends), high + max(ends)
        return low, high

    def new_bool_var(self, name: str = "") -> cp_model.IntVar:
        mind_the_clock()
        variable = cp_model.IntVar(self._proto).with_domain(_BOOLEAN)  # quicker than making a domain each time
        return variable.with_name(name) if name else variable

    def new_bool_vars(self, count: int) -> list[cp_model.IntVar]:
        """So many Booleans without names, at consecutive indices. It is several times quicker than one at a time."""
        proto = self.proto
        return [cp_model.IntVar(proto, index) for index in self.new_indices(count, 0, 1)]

    def new_indices(self, count: int, low: int, high: int) -> range:
        """Add so many variables to the proto, without making OR-Tools' Python object for each."""
        mind_the_clock()
        first = len(self._variables)
        self._variables.extend([_variable_proto(low, high)] * count)
        return range(first, first + count)

    def new_int_var(self, lb: Any, ub: Any, name: str = "") -> cp_model.IntVar:
        mind_the_clock()
        return super().new_int_var(lb, ub, name)

    def without_objective(self) -> Self:
        """A copy in which any solution will do."""
        twin = self.copy()
        if self.proto.has_objective() and len((objective := self.proto.objective).domain):  # it binds like any rule
            total = twin.expression(Linear(tuple(objective.vars), tuple(objective.coeffs)))
            twin.add_linear_expression_in_domain(total, cp_model.Domain.from_flat_intervals(list(objective.domain)))
        twin.proto.clear_objective()
        twin.proto.clear_floating_point_objective()
        return twin

    def clone(self) -> Self:
        return self.copy()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _add_pre_pep8_methods(self) -> None:
        """CpModel spends a millisecond on its old CamelCase names in each constructor. `__getattr__` serves them."""

    def __getattr__(self, name: str) -> Any:
        if name[:1].isupper():
            return getattr(self, "".join(f"_{c.lower()}" if c.isupper() else c for c in name)[1:].replace("2_d", "_2d"))
        raise AttributeError(f"'Model' object has no attribute {name!r}")


class _OpenRule:
    """A `with model.rule(...)` block. A model may have thousands, and `contextmanager` takes twice as long."""

    __slots__ = ("first", "kind", "left_out", "model", "name", "where")

    def __init__(self, model: CoreModel, name: str, where: tuple[Square, ...], kind: RuleKind | None) -> None:
        self.model, self.name, self.where, self.kind = model, name, where, kind
        self.left_out: list[int] = []

    def __enter__(self) -> None:
        self.first, self.model._open_rule = len(self.model._constraints), self

    def __exit__(self, failure: object, error: object, traceback: object) -> None:
        model = self.model
        model._open_rule = None
        if failure is None:
            constraints: Sequence[int] = range(self.first, len(model._constraints))
            if self.left_out:
                constraints = tuple(sorted(set(constraints).difference(self.left_out)))
            model._rules.append(Rule(self.name, constraints, self.where, self.kind))


_BOOLEAN = cp_model.Domain(0, 1)
_VALUE_OF_DIGIT = bytes.maketrans(b"0123456789", bytes(range(10)))


@lru_cache(maxsize=64)
def _variable_proto(low: int, high: int) -> cp_model_helper.IntegerVariableProto:
    variable = cp_model_helper.IntegerVariableProto()
    variable.domain.extend(cp_model.Domain(low, high).flattened_intervals())
    return variable


def mind_the_clock() -> None:
    if budget := BUILDING_FOR.get():
        budget.check()


def as_list(numbers: Any) -> list[int]:
    """A proto's repeated field of whole numbers. It prints as a list, and is several times slower to iterate over."""
    text = str(numbers)
    if len(text) == 3 * len(numbers):  # each is one digit, as in `[0, 1, 1]`
        return list(text[1::3].encode().translate(_VALUE_OF_DIGIT))
    values: list[int] = json.loads(text)
    return values


def as_linear(expression: Expression) -> Linear:
    if isinstance(expression, cp_model.IntVar):
        return linear_of_variable(expression.index)
    if isinstance(expression, cp_model.LinearExpr) and expression.is_integer():
        flat = cp_model_helper.FlatIntExpr(expression)
        return Linear(tuple([variable.index for variable in flat.vars]), tuple(flat.coeffs), flat.offset)
    if isinstance(expression, int | Integral):
        return Linear((), (), int(expression))
    raise InputError(f"expected a variable, a whole number or a sum of them, not {expression!r}")


@lru_cache(maxsize=2**14)
def linear_of_variable(index: int) -> Linear:
    """Plain data belongs to no model, so the models of a batch can share it."""
    return Linear((index,), (1,))


@lru_cache(maxsize=1024)
def domain_of(*values: int) -> cp_model.Domain:
    """A model asks for the same few many times, and making one takes as long as the rest of its constraint."""
    return cp_model.Domain.from_values(list(values))
