import copy
import gc
import weakref
from itertools import product
from operator import floordiv, mod

import pytest
from ortools.sat.python import cp_model

import cpuzzles
from cpuzzles.kit import LEAN, Model
from cpuzzles.models import queens, sudoku, taquin

EIGHT = cpuzzles.parse("queens", "8")
EMPTY = cpuzzles.parse("sudoku", "." * 16)


@pytest.mark.parametrize(
    "engine",
    [
        "cpsat:threads=2",
        "cpsat:sat.num_workers=2",
        "cpsat:sat.num_search_workers=2",
        "cpsat:tuned=false",
        "cpsat:sat.enumerate_all_solutions=false",
        "cpsat:sat.stop_after_first_solution=true",
        "cpsat:sat.cp_model_presolve=true:sat.symmetry_level=3:encoding=boolean",
    ],
)
def test_no_setting_loses_solutions(engine):
    result = cpuzzles.count(EIGHT, engine=engine)
    assert (result.count, result.complete) == (92, True)


def test_a_parameter_reaches_the_solver_and_stopping_is_not_a_proof():
    result = cpuzzles.count(cpuzzles.parse("queens", "10"), engine="cpsat:sat.max_number_of_conflicts=5")
    assert (result.status, result.complete, result.stopped) == ("unknown", False, "gave-up")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("num_wokers=1", "num_workers"),
        ("num_workers=many", "'many' is not a value"),
        ("search_branching=fixd_search", "fixed_search"),
        ("num_workers=-3", "refuses"),
        ("max_presolve_iterations=0", "could make answers wrong"),
        ("fix_variables_to_their_hinted_value=true", "could make answers wrong"),
        ("random_seed=1,num_workers:2", "is not a value"),
    ],
)
def test_a_bad_parameter_is_named(setting, message):
    with pytest.raises(cpuzzles.InputError, match=message):
        cpuzzles.solve(EIGHT, engine=f"cpsat:sat.{setting}")


@pytest.mark.parametrize("engine", ["cpsat", "python-constraint"])
def test_free_auxiliary_variables_and_objectives_change_no_count(engine):
    model = sudoku.build(cpuzzles.parse("sudoku", "1234" + "." * 12))
    spare = [model.new_bool_var() for _ in range(40)]
    model.maximize(sum(spare))
    assert cpuzzles.count(model, engine=engine).count == 12


@pytest.mark.parametrize("encoding", ["alldifferent", "boolean"])
@pytest.mark.parametrize("engine", ["cpsat", "python-constraint"])
def test_a_model_can_be_extended_without_touching_the_next(encoding, engine):
    model = sudoku.build(EMPTY, encoding=encoding)
    model.add(model.answer[0][0] + model.answer[0, 1] == 3)
    assert cpuzzles.count(model, engine=engine).count == 48
    assert cpuzzles.count(EMPTY, engine=engine, encoding=encoding).count == 288


@pytest.mark.parametrize("engine", ["cpsat", "python-constraint"])
def test_an_objective_is_optimised_and_lex_picks_among_the_best(engine):
    model = sudoku.build(EMPTY)
    model.maximize(model.answer[0][1] + model.answer[1][2])
    result = cpuzzles.solve(model, engine=engine, order="lex")
    assert (result.objective, result.optimal, result.upper_bound) == (8, True, 8)
    assert result.solution[:2] == ((1, 4, 2, 3), (2, 3, 4, 1))


def test_a_gap_limit_proves_no_optimum():
    model = Model()
    picks = model.answer_grid(1, 40)[0]
    model.add(sum((37 * i % 101 + 20) * pick for i, pick in enumerate(picks)) <= 1000)
    model.maximize(sum((53 * i % 97 + 20) * pick for i, pick in enumerate(picks)))
    loose = "cpsat:sat.relative_gap_limit=1000:sat.cp_model_presolve=false:sat.linearization_level=0"
    best, near = (
        cpuzzles.solve(model),
        cpuzzles.solve(model, engine=loose),
    )
    assert best.optimal
    assert (near.status, near.optimal) == ("solved", False)
    assert near.objective <= best.objective <= near.upper_bound


def test_a_given_never_widens_a_domain():
    model = sudoku.build(EMPTY)
    model.given(model.answer[0][0], 12)
    assert cpuzzles.solve(model).status == "unsolvable"


@pytest.mark.parametrize("duplicate", [Model.copy, Model.clone, copy.copy, copy.deepcopy])
def test_copies_are_whole_and_independent(duplicate):
    model = sudoku.build(EMPTY)
    twin = duplicate(model)
    twin.given(twin.answer[0][0], 1)
    assert (cpuzzles.count(model).count, cpuzzles.count(twin).count) == (288, 72)
    assert (twin.instance, twin.rules) == (EMPTY, model.rules)


def test_a_model_is_a_real_cpmodel_old_names_included():
    model = sudoku.build(EMPTY, encoding="boolean")
    model.Add(model.answer[3][3] == 2)
    solver = cp_model.CpSolver()
    assert solver.solve(model) == cp_model.OPTIMAL
    assert solver.value(model.answer[3][3]) == 2
    assert cpuzzles.check(EMPTY, model.decode(solver.response_proto.solution))


def test_a_batch_builds_the_rules_once(monkeypatch):
    cpuzzles.solve(EMPTY, engine="cpsat")
    monkeypatch.setattr(Model, "add_all_different", lambda *cells: pytest.fail("the rules were built again"))
    for digit in "1234":
        assert cpuzzles.solve(cpuzzles.parse("sudoku", digit + "." * 15), engine="cpsat").status == "solved"


def test_hand_written_engines_refuse_models():
    with pytest.raises(cpuzzles.InputError, match="ignore the model's constraints"):
        cpuzzles.solve(sudoku.build(EMPTY), engine="backtrack")


@pytest.mark.parametrize(("horizon", "plans"), [(0, 0), (1, 1), (2, 0), (3, 4)])
def test_a_horizon_means_exactly_that_many_moves(horizon, plans):
    model = taquin.build(cpuzzles.parse("taquin", "1 2 3/4 5 6/7 0 8"), horizon=horizon)
    found = list(cpuzzles.solutions(model))
    assert [(len(result.solution), result.optimal) for result in found] == [(horizon, horizon == 1)] * plans


def test_a_large_objective_is_exact():
    model = queens.build(EIGHT)
    model.maximize(sum(column * 200 ** (7 - row) for row, column in enumerate(model.answer)))
    for order in ("any", "lex"):
        result = cpuzzles.solve(model, order=order)
        assert (result.solution, result.optimal) == ((7, 3, 0, 2, 5, 1, 6, 4), True)
        assert result.objective == sum(column * 200 ** (7 - row) for row, column in enumerate(result.solution))


def test_an_objective_over_sums_of_booleans_is_whole():
    model = taquin.build(cpuzzles.parse("taquin", "1 2 3/4 5 6/0 7 8"), horizon=6)
    model.minimize(model.answer[0])
    assert repr(cpuzzles.solve(model, order="lex").objective) == "4"


def test_hints_and_unusual_searches_repeat_no_solution():
    model = queens.build(EIGHT)
    model.add_hint(model.answer[0], 0)
    model.add_hint(model.answer[1], 1)
    assert cpuzzles.count(model, engine="cpsat:sat.repair_hint=true").count == 92
    field = cpuzzles.parse("minesweeper", "1HH/HHH", mines=2)
    assert cpuzzles.count(field, engine="cpsat:sat.use_probing_search=true", limit=20).count == 6


@pytest.mark.parametrize(("engine", "most"), [("cpsat", 10**9), ("python-constraint", 30_000)])
def test_lexicographic_order_on_wide_domains(engine, most):
    model = Model()
    x, y = model.new_int_var(0, most), model.new_int_var(0, most)
    model.add(2 * x + 3 * y >= most)
    model.answer = [y, x]
    assert cpuzzles.solve(model, engine=engine, order="lex").solution == (0, most // 2)


def test_a_copy_with_another_answer_reads_its_own_cells():
    model = Model()
    model.answer = [model.new_int_var(1, 1), model.new_int_var(2, 2)]
    assert cpuzzles.solve(model).solution == (1, 2)
    twin = model.copy()
    twin.set_cells(model.cells[::-1])
    assert (cpuzzles.solve(twin).solution, cpuzzles.solve(model).solution) == ((2, 1), (1, 2))


@pytest.mark.parametrize(
    ("xs", "ys", "division", "expected"),
    [
        ([-4, 1], [1, 2, 3], lambda x, y: (y + 1, 2 - 2 * x, 3), [(-4, 2)]),
        ([-4, 1], [1, 3, 4], lambda x, y: (y + 1, 2 - 2 * x, 3), []),
        ([-2, 5], [-3, -1], lambda x, y: (-2 * x, 2 - y, 1), []),
        ([-1, 1, 2, 3], [0], lambda x, y: (-x, x, 2), []),
    ],
)
def test_a_division_of_sums_is_solved_without_presolve(xs, ys, division, expected):
    model = Model()
    model.answer = [model.new_int_var_from_domain(cp_model.Domain.from_values(values), "") for values in (xs, ys)]
    model.add_division_equality(*division(*model.answer))
    model.settings |= LEAN
    assert [result.solution for result in cpuzzles.solutions(model, engine="cpsat")] == expected


def test_a_solved_model_is_freed_without_a_garbage_collection():
    made = []

    def build(grid):
        made.append(weakref.ref(model := sudoku.build(grid)))
        return model

    gc.disable()
    try:
        cpuzzles.solve(EMPTY, engine="cpsat", model=build)
        assert [model() for model in made] == [None]
    finally:
        gc.enable()


@pytest.mark.parametrize("settings", [{}, LEAN])
@pytest.mark.parametrize("is_on", [0, 1])
@pytest.mark.parametrize(("kind", "operation"), [("division", floordiv), ("modulo", mod)])
@pytest.mark.parametrize("divisors", [[2], [1, 2], [2, 4]])
def test_a_conditional_division_has_the_solutions_of_brute_force(kind, operation, divisors, is_on, settings):
    model, domains = Model(), [[0, 1, 4], [0, 1, 4], divisors, [0, 1]]
    model.answer = [model.new_int_var_from_domain(cp_model.Domain.from_values(values), "") for values in domains]
    *terms, switch = model.answer
    getattr(model, f"add_{kind}_equality")(*terms).only_enforce_if(switch if is_on else ~switch)
    model.settings |= settings
    expected = [(x, y, z, on) for x, y, z, on in product(*domains) if on != is_on or x == operation(y, z)]
    assert sorted(result.solution for result in cpuzzles.solutions(model, engine="cpsat")) == expected


@pytest.mark.parametrize("through_a_copy", [False, True])
def test_an_element_whose_target_shares_a_variable_with_an_entry(through_a_copy):
    model = Model()
    index, x = model.answer = model.new_int_var(0, 1), model.new_int_var(0, 1)
    model.add_element(index, [0, x], model.as_variable(x - 1) if through_a_copy else x - 1)
    assert [result.solution for result in cpuzzles.solutions(model, engine="cpsat")] == [(0, 1)]
    model.maximize(index)
    assert cpuzzles.solve(model, engine="cpsat:sat.cp_model_presolve=true").solution == (0, 1)


@pytest.mark.parametrize(
    ("engine", "cause"), [("cpsat", "time"), ("cpsat:sat.max_number_of_conflicts=1000000", "gave-up")]
)
def test_a_search_that_ends_ahead_of_the_time_limit_ran_out_of_time(monkeypatch, engine, cause):
    solve = cp_model.CpSolver.solve

    def stop_early(solver, *arguments):
        solver.parameters.max_time_in_seconds = 0
        return solve(solver, *arguments)

    monkeypatch.setattr(cp_model.CpSolver, "solve", stop_early)
    result = cpuzzles.solve(EIGHT, engine=engine, time_limit=20)
    assert (result.status, result.stopped) == ("unknown", cause)


def test_a_long_count_points_to_an_engine_that_need_not_list(caplog, monkeypatch):
    field = cpuzzles.parse("minesweeper", "1" + "H" * 29 + ("/" + "H" * 30) * 15, mines=99)
    assert "--engine counting" in cpuzzles.count(field, engine="cpsat", time_limit=0.05).reason
    assert "counting" not in cpuzzles.count(queens.build(EIGHT), engine="cpsat", time_limit=0).reason
    monkeypatch.setattr("cpuzzles.solving.runner.MANY_SOLUTIONS", 3)
    assert cpuzzles.count(cpuzzles.parse("minesweeper", "1HH/HHH", mines=2), engine="cpsat").count == 6
    assert caplog.text.count("--engine counting") == 1


def test_a_count_that_runs_out_of_time_shows_that_advice(cli):
    field = "1" + "H" * 29 + ("/" + "H" * 30) * 15
    outcome = cli("count", "minesweeper", field, "--mines", 99, "--engine", "cpsat", "--time-limit", 0.05)
    assert "--engine counting" in outcome.err


def test_tables_that_contradict_each_other_need_no_presolve_from_the_model():
    model = Model()
    model.answer = pair = [model.new_bool_var(), model.new_bool_var()]
    model.add_allowed_assignments(pair, [(0, 1), (1, 0)])
    model.add_allowed_assignments(pair, [(1, 1)])
    model.settings["cp_model_presolve"] = False
    assert (cpuzzles.solve(model).status, cpuzzles.count(model.copy()).count) == ("unsolvable", 0)
