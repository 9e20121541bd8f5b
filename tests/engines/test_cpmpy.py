import signal
import subprocess
import sys
from importlib.util import find_spec
from threading import Timer

import psutil
import pytest
from model_brute_force import all_answers, optimum
from processes import eventually, is_gone
from random_models import KINDS, random_model

import cpuzzles
from cpuzzles.kit import Model

pytest.importorskip("cpmpy", reason="the extra `solvers` is not installed")

SAT, PUMPKIN, _ = ENGINES = [f"cpmpy:solver={name}" for name in ("cadical", "pumpkin", "z3")]
MOST_ANSWERS = 100  # each costs a call of the solver


def pigeons(holes):
    """A proof that there is no solution takes a SAT solver for ever."""
    model = Model()
    rows = model.answer_grid(holes + 1, holes)
    for row in rows:
        model.add_bool_or(row)
    for column in zip(*rows, strict=True):
        model.add_at_most_one(column)
    return model


def hold_against_brute_force(model, engine):
    expected = all_answers(model)
    listed = [result.solution for result in cpuzzles.solutions(model, engine=engine, limit=MOST_ANSWERS)]
    assert len(set(listed)) == len(listed) == min(len(expected), MOST_ANSWERS)
    assert set(listed) <= set(expected)
    best = cpuzzles.solve(model, engine=engine)
    assert (best.status, best.objective) == ("solved" if expected else "unsolvable", optimum(model))


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(KINDS)))
def test_each_kind_of_constraint_has_the_solutions_of_brute_force(seed, kind):
    hold_against_brute_force(random_model(seed, objective=True, kinds=[kind]), [SAT, PUMPKIN][seed % 2])


@pytest.mark.slow
@pytest.mark.parametrize("engine", [*ENGINES, "cpmpy:solver=pysat"])
def test_mixed_models_have_the_solutions_of_brute_force(engine):
    for seed in range(100, 112):
        hold_against_brute_force(random_model(seed, objective=True), engine)


@pytest.mark.parametrize("solver", ["pysat", "pysat:cadical153", "kissat", "pumpkin", "z3", "ortools"])
def test_queens_are_counted_and_building_is_timed_apart(solver):
    result = cpuzzles.count(cpuzzles.parse("queens", 6), engine=f"cpmpy:solver={solver}")
    assert (result.count, result.complete) == (4, True)
    assert 0 < result.stats["build_seconds"] < result.seconds


def test_a_circuit_is_one_loop_through_any_of_the_nodes():
    model = Model()
    arcs = [(tail, head, model.new_bool_var()) for tail in range(5) for head in range(5)]
    model.add_circuit([(tail, head, ~chosen if head % 2 else chosen) for tail, head, chosen in arcs])
    model.answer = [chosen for *_, chosen in arcs]
    assert cpuzzles.count(model, engine=SAT).count == 1 + 10 + 10 * 2 + 5 * 6 + 24


def test_an_answer_that_many_assignments_give_is_found_once():
    model = Model()
    model.answer = [sum(model.new_bool_var() for _ in range(20))]
    assert cpuzzles.count(model, engine=PUMPKIN, time_limit=20).count == 21


@pytest.mark.parametrize("engine", ENGINES)
def test_an_optimum_far_away_is_reached_in_long_steps(engine):
    model = Model()
    x, y = model.answer = model.new_int_var(0, 10**6), model.new_int_var(0, 10**6)
    model.add(x + y <= 765_432)
    model.maximize(0.5 * x)
    result = cpuzzles.solve(model, engine=engine, time_limit=20)
    assert (result.solution, result.objective, result.optimal) == ((765_432, 0), 382_716, True)


def test_sums_beyond_32_bits_are_solved_or_refused():
    model = Model()
    x, y = model.answer = model.new_int_var(5000, 5000 + 2**20), model.new_int_var(0, 10_000)
    model.add(2**20 * x == 2**19 * y)
    assert cpuzzles.solve(model, engine=SAT).solution == (5000, 10_000)
    with pytest.raises(cpuzzles.InputError, match="takes numbers up to"):
        cpuzzles.solve(model, engine=PUMPKIN)


def test_two_searches_can_be_open_at_once():
    six, five = (cpuzzles.solutions(cpuzzles.parse("queens", size), engine=SAT) for size in (6, 5))
    pairs = [(len(one.solution), len(other.solution)) for one, other in zip(six, five, strict=False)]
    assert pairs == [(6, 5)] * 4


def test_the_time_limit_stops_a_solver_that_hears_none_and_its_cpu_time_is_counted_once():
    result = cpuzzles.solve(pigeons(14), engine=SAT, time_limit=0.3)
    assert (result.status, result.stopped) == ("unknown", "time")
    assert 0 < result.stats["cpu_seconds"] < result.seconds + 0.2


@pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")
def test_ctrl_c_stops_the_solver_and_the_next_search_works():
    cpuzzles.solve(pigeons(2), engine=SAT)
    model, before = pigeons(14), set(psutil.Process().children())
    Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        cpuzzles.solve(model, engine=SAT)
    assert set(psutil.Process().children()) < before
    assert cpuzzles.solve(pigeons(2), engine=SAT).status == "unsolvable"


@pytest.mark.slow
def test_the_solver_does_not_outlive_a_killed_command():
    command = [sys.executable, "-m", "cpuzzles", "count", "queens", "30", "-e", PUMPKIN]
    with subprocess.Popen(command) as process:
        assert eventually(lambda: len(psutil.Process(process.pid).children()) == 2)
        children = psutil.Process(process.pid).children()
        process.kill()
    assert eventually(lambda: all(is_gone(child.pid) for child in children))


@pytest.mark.parametrize(
    ("solver", "words"),
    [
        ("pumkin", "did you mean 'pumpkin'"),
        ("pysat:none", "unknown SAT solver"),
        *[("choco", "pip install 'cpmpy[choco]'")] * (not find_spec("pychoco")),
    ],
)
def test_a_solver_that_is_not_there_is_named(cli, solver, words):
    outcome = cli("solve", "queens", 4, "--engine", f"cpmpy:solver={solver}")
    assert outcome.code == 2
    assert words in outcome.err


def test_without_cpmpy_the_extra_is_named(cli, monkeypatch):
    monkeypatch.setattr("cpuzzles.engines.cpmpy.find_spec", lambda name: None)
    assert "cpuzzles[solvers]" in cli("solve", "queens", 4, "--engine", "cpmpy").err
