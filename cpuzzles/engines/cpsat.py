"""The `cpsat` engine."""

import math
import re
import sys
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, suppress
from itertools import chain
from typing import Any

from ortools.sat.python import cp_model

from cpuzzles.engines.cpsat_cuts import Cuts
from cpuzzles.engines.cpsat_elements import without_variable_elements
from cpuzzles.engines.cpsat_settings import as_text
from cpuzzles.engines.cpsat_thread import SolverThread
from cpuzzles.engines.objective import bound_on, is_maximised, objective_of, objective_value
from cpuzzles.kit import LEAN, Budget, Done, Event, Found, InputError, Model, Solution, Stopped, Task
from cpuzzles.kit.linear import Linear
from cpuzzles.kit.modelling.connectivity import with_connectivity_encoded
from cpuzzles.kit.modelling.core import as_list

# Enumeration with several workers loses solutions and still reports OPTIMAL, so nothing may override these.
LISTING = {"enumerate_all_solutions": True, "num_workers": 1, "num_search_workers": 0}
LISTING |= {"stop_after_first_solution": False, "keep_all_feasible_solutions_in_presolve": True}
LISTING |= {"use_probing_search": False}  # it never finishes an enumeration

USUAL = {*LEAN, "num_workers", "random_seed", "search_branching", "max_alldiff_domain_size"}
USUAL |= {"use_implied_bounds", "auto_detect_greater_than_at_least_one_of"}

# The parameters with which a user or a model can make CP-SAT stop early.
OWN_LIMIT = re.compile("max_(time|deterministic|number_of_conflicts|memory|num_det)|stop_after|gap_limit|_only$")

GUESS_CONFLICTS = 50_000  # after these, the search under all of a model's guesses is given up
REPEATS_BEFORE_RESTART = 8  # in a row; more as the answers to exclude grow, since a restart then costs more


def run(
    model: Model,
    task: Task,
    budget: Budget,
    *,
    threads: int | None,
    tuned: bool,
    parameters: Mapping[str, Any],
    conflicts: int | None = None,
) -> Generator[Event, None, None]:
    """With `conflicts`, it gives up when any one of its searches, such as a round of cuts, has met that many."""
    listing = task.kind != "solve"
    settings: dict[str, Any] = {"num_workers": threads or budget.workers}
    if tuned:
        settings |= model.settings | (model.listing_settings if listing else {})
    if budget.seed is not None:
        settings["random_seed"] = budget.seed % 2**31
    settings |= parameters
    if "num_search_workers" in parameters:  # the older name; CP-SAT refuses to have both
        settings["num_workers"] = 0
    is_one_search = not tuned or model.has_objective() or any(map(OWN_LIMIT.search, settings))  # these speak of one
    if is_one_search:
        model = with_connectivity_encoded(model)
    if not _presolves(settings) and len(set(model.tabled)) < len(model.tabled):
        # Without presolve, OR-Tools 9.15 aborts if one table fixes variables so that an earlier one has no row left.
        settings |= {"cp_model_presolve": True, "max_presolve_iterations": 1}
    if _presolves(settings):
        model = without_variable_elements(model)
    is_usual = not parameters and settings.keys() <= USUAL
    if conflicts is not None:
        settings["max_number_of_conflicts"] = conflicts
    if listing:
        yield from _each_answer(model, settings | LISTING, budget, is_usual=is_usual)
    elif model.has_objective():
        yield from _best_answer(model, settings | {"enumerate_all_solutions": False}, budget)
    else:
        settings["enumerate_all_solutions"] = False
        guessed = [] if is_one_search else _guessed_answer(model, settings, budget)
        yield from guessed or _any_answer(model, settings, budget)
    yield Done()


def _presolves(settings: Mapping[str, Any]) -> bool:
    return str(settings.get("cp_model_presolve")).lower() != "false"


def _guessed_answer(model: Model, settings: dict[str, Any], budget: Budget) -> list[Event]:
    """An answer that meets as many of the model's first guesses as a short search can, or none."""
    for dropped in range(len(model.guesses)):
        narrowed = model.copy()
        for clause in chain.from_iterable(model.guesses[: len(model.guesses) - dropped]):
            narrowed.proto.constraints.add().bool_or.literals.extend(clause)
        limit = {"max_number_of_conflicts": GUESS_CONFLICTS * 10 ** min(dropped, 2)}  # fewer guesses are safer
        with suppress(Stopped):
            if found := list(_any_answer(narrowed, limit | settings, budget)):
                return found
        budget.check()
    return []


def _any_answer(model: Model, settings: dict[str, Any], budget: Budget) -> Iterator[Event]:
    cuts = Cuts(model, budget)
    while True:
        search = _search(model, settings, stream=False)
        list(_responses(search, budget))
        if search.status == cp_model.INFEASIBLE:
            return
        if search.status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise _cut_short(search, settings, budget)
        values = as_list(search.solver.response_proto.solution)
        if not cuts.reject(values):
            yield Found(model.decode(values))
            return
        model = cuts.added_to(model)


def _best_answer(model: Model, settings: dict[str, Any], budget: Budget) -> Iterator[Event]:
    # CP-SAT measures the gap in floats, so even its tiny default could stop it short of a large optimum.
    exact: dict[str, float] = {"absolute_gap_limit": 0}
    if model.proto.has_floating_point_objective():  # by default it rounds away differences of less than a millionth
        exact |= {"mip_wanted_precision": min(1e-6, objective_value(model, 1) / 4), "mip_drop_tolerance": 0}
    search = _search(model, exact | settings, stream=True)
    try:
        for response in _responses(search, budget):
            yield from _best_so_far(model, response, proved=False)
    except Stopped:
        if search.status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise
        # The last response has the best bound.
    if search.status == cp_model.INFEASIBLE:
        return
    if search.status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise _cut_short(search, settings, budget)
    response, parameters = search.solver.response_proto, search.solver.parameters
    # With a gap limit set, OPTIMAL only means near enough.
    proved = search.status == cp_model.OPTIMAL and not (parameters.absolute_gap_limit or parameters.relative_gap_limit)
    yield from _best_so_far(model, response, proved=proved)
    if not proved:
        raise _cut_short(search, settings, budget)


def _best_so_far(model: Model, response: cp_model.CpSolverResponse, *, proved: bool) -> Iterator[Event]:
    """CP-SAT reports floats. The objective's exact value is worked out from the solution."""
    values, bound = as_list(response.solution), response.best_objective_bound
    value = objective_value(model, objective_of(model).value(values))
    yield Found(model.decode(values), value, optimal=proved)
    if proved:
        yield bound_on(model, value)
    elif math.isfinite(bound):
        yield bound_on(model, _rounded(model, bound) if model.proto.has_objective() else bound)


def _rounded(model: Model, bound: float) -> float:
    """A bound, tightened to the next value that the objective can take."""
    units = bound / objective_value(model, 1)
    error = 1e-6 + 8 * math.ulp(units)
    return objective_value(model, math.floor(units + error) if is_maximised(model) else math.ceil(units - error))


def _each_answer(model: Model, settings: dict[str, Any], budget: Budget, *, is_usual: bool) -> Iterator[Event]:
    """Each distinct answer once. CP-SAT lists assignments of all variables, and many may give the same answer."""
    may_repeat = not is_usual or _may_repeat(model)  # some searches that a user can switch on repeat any assignment
    seen: set[Solution] = set()
    exclusions, cuts = Exclusions(), Cuts(model, budget)
    while True:
        search, repeats, rejected = _search(model, settings, stream=True), 0, 0
        with closing(_responses(search, budget)) as responses:
            for response in responses:
                if cuts.reject(values := as_list(response.solution)):
                    if (rejected := rejected + 1) > len(seen) // 2:
                        break
                    continue
                solution = model.decode(values)
                if solution not in seen:
                    if may_repeat:
                        seen.add(solution)
                    repeats = 0
                    yield Found(solution)
                elif (repeats := repeats + 1) > REPEATS_BEFORE_RESTART + len(seen) // 8:
                    break
            else:
                if search.status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
                    raise _cut_short(search, settings, budget)
                return
        # Free auxiliary variables are multiplying each answer, or cuts are due: start again without those already seen.
        model = cuts.added_to(model)
        if seen:
            model, settings = exclusions.added_to(model, seen), {**settings, **LEAN}


def _may_repeat(model: Model) -> bool:
    proto, shown = model.proto, {cell.variables[0] for cell in model.cells if len(cell.variables) == 1}
    if len(shown) < len(proto.variables) or proto.has_solution_hint():
        return True
    if not all(each.is_encoded for each in model.graph_constraints):  # each round of cuts starts again
        return True
    # CP-SAT rewrites constraints with hidden variables, and may leave those free where a constraint is switched off.
    # It may do so for an automaton or a table even if that always holds.
    return any(len(each.enforcement_literal) or each.has_automaton() or each.has_table() for each in proto.constraints)


class Exclusions:
    """One clause for each answer that a model must not give again."""

    def __init__(self) -> None:
        self.excluded: set[Solution] = set()
        self.differs: dict[tuple[Linear, int], int] = {}  # literals as in the proto

    def added_to(self, model: Model, solutions: set[Solution]) -> Model:
        """A copy without these solutions. After the first time, the model must stem from the last such copy."""
        model = model.copy()
        for solution in solutions - self.excluded:
            pairs = zip(model.cells, model.flat(solution), strict=True)
            clause = [self._differs(model, cell, value) for cell, value in pairs if cell.variables]
            model.proto.constraints.add().bool_or.literals.extend(clause)
        self.excluded |= solutions
        return model

    def _differs(self, model: Model, cell: Linear, value: int) -> int:
        if (cell, value) not in self.differs:
            expression = model.expression(cell)
            if isinstance(expression, cp_model.IntVar) and expression.is_boolean:
                self.differs[cell, value] = ~expression.index if value else expression.index
            else:
                self.differs[cell, value] = model.reify(expression != value).index
        return self.differs[cell, value]


def _search(model: Model, settings: dict[str, Any], *, stream: bool) -> SolverThread:
    solver = cp_model.CpSolver()
    # CP-SAT's own handler would swallow Ctrl-C, and its log would land among the results.
    solver.parameters.merge_text_format(as_text(settings | {"catch_sigint_signal": False, "log_to_stdout": False}))
    if solver.parameters.log_search_progress:
        solver.log_callback = lambda line: print(line, file=sys.stderr)
    return SolverThread(solver, model, stream=stream)


def _responses(search: SolverThread, budget: Budget) -> Generator[cp_model.CpSolverResponse, None, None]:
    try:
        yield from search.responses(budget)
    finally:
        if search.status is not None:
            budget.add("branches", search.solver.num_branches)
            budget.add("conflicts", search.solver.num_conflicts)
    if search.status == cp_model.MODEL_INVALID:
        problem = search.model.validate() or search.solver.solution_info()
        raise InputError(f"CP-SAT refuses the model or its parameters: {' '.join(problem.split())[:200]}")


def _cut_short(search: SolverThread, settings: Mapping[str, Any], budget: Budget) -> Stopped:
    """CP-SAT doesn't say which limit it met, and it may stop well ahead of a time limit."""
    has_time_limit = math.isfinite(search.solver.parameters.max_time_in_seconds)
    if budget.remaining == 0 or (has_time_limit and not any(map(OWN_LIMIT.search, settings))):
        return budget.out_of_time()
    return Stopped("gave-up", "CP-SAT stopped before it had finished its search")
