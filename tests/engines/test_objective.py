import shutil

import pytest

import cpuzzles
from cpuzzles.kit import Model

pytestmark = pytest.mark.parametrize(
    "engine", ["cpsat", "python-constraint", *["gecode"] * bool(shutil.which("fzn-gecode"))]
)


def two_digits():
    model = Model()
    x, y = model.answer = model.new_int_var(0, 9), model.new_int_var(0, 9)
    model.add(x + y <= 12)
    return model, x, y


@pytest.mark.parametrize("order", ["any", "lex"])
@pytest.mark.parametrize(
    ("objective", "value"),
    [
        (lambda x, y: 2.0 * x + y, 21.0),
        (lambda x, y: 0.3 * x + 0.1 * y + 0.25, 3.25),
        (lambda x, y: x * (2 / 3) + y * (1 / 3), 7.0),
    ],
)
def test_an_objective_may_have_fractions(engine, objective, value, order):
    model, x, y = two_digits()
    model.maximize(objective(x, y))
    result = cpuzzles.solve(model, engine=engine, order=order)
    assert (result.solution, result.objective, result.upper_bound, result.optimal) == ((9, 3), value, value, True)


@pytest.mark.parametrize("order", ["any", "lex"])
def test_a_scaling_factor_scales_the_value(engine, order):
    model, x, y = two_digits()
    model.maximize(2 * x + y + 2)
    model.proto.objective.scaling_factor *= 2.5
    result = cpuzzles.solve(model, engine=engine, order=order)
    assert (result.solution, result.objective, result.upper_bound) == ((9, 3), 57.5, 57.5)


def test_an_objectives_domain_binds_solving_and_counting(engine):
    model, x, y = two_digits()
    model.minimize(x + 10 * y + 100)
    model.proto.objective.domain.extend([23, 25, 40, 40])  # without the offset
    result = cpuzzles.solve(model, engine=engine)
    assert (result.solution, result.objective, result.optimal) == ((3, 2), 123, True)
    assert cpuzzles.count(model, engine=engine).count == 4


@pytest.mark.parametrize(
    ("objective", "value"), [(lambda x, y: 2e-9 * x + 1e-9 * y, 2.1e-8), (lambda x, y: 1.0000001 * x + y, 12.0000009)]
)
def test_a_small_difference_decides_the_optimum(engine, objective, value):
    model, x, y = two_digits()
    model.maximize(objective(x, y))
    result = cpuzzles.solve(model, engine=engine)
    assert (result.solution, result.objective, result.optimal) == ((9, 3), value, True)
