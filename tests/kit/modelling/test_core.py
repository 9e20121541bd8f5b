"""The quick ways into and out of a model's proto agree with the plain ones."""

from random import Random

import pytest
from ortools.sat.python.cp_model import Domain

import cpuzzles
from cpuzzles.kit import Budget, Graph, Model, Stopped
from cpuzzles.kit.linear import Linear
from cpuzzles.kit.modelling.core import BUILDING_FOR, as_list
from cpuzzles.models.sudoku import ENCODINGS, build
from cpuzzles.puzzles.sudoku import Sudoku


@pytest.mark.parametrize("length", [0, 1, 2, 200_000])
@pytest.mark.parametrize("pool", [range(10), range(11), range(-1, 2), [0, 2**63 - 1, -(2**63)]])
def test_a_repeated_field_is_read_whole_and_exactly(length, pool):
    random = Random(length)
    numbers = [random.choice(pool) for _ in range(length)]
    model = Model()
    model.proto.solution_hint.values.extend(numbers)
    assert as_list(model.proto.solution_hint.values) == numbers


def test_the_value_and_bounds_of_plain_data():
    model = Model()
    model.new_int_var(-2, 3), model.new_int_var_from_domain(Domain.from_values([1, 4, 9]), "")
    sums = [Linear(offset=5), Linear((1,), (-2,), 1), Linear((0, 1), (3, -1), 2)]
    assert [each.value([-1, 4]) for each in sums] == [5, -7, -5]
    assert [model.bounds(each) for each in sums] == [(5, 5), (-17, -1), (-13, 10)]


@pytest.mark.parametrize("value", range(-1, 9))
def test_a_given_narrows_a_domain_only_to_one_of_its_values(value):
    model, values = Model(), [0, 1, 2, 4, 6, 7]
    model.given(model.new_int_var_from_domain(Domain.from_values(values), "x"), value)
    is_possible = value in values
    assert list(model.proto.variables[0].domain) == ([value, value] if is_possible else [0, 2, 4, 4, 6, 7])
    assert (len(model.givens), len(model.rules)) == ((1, 0) if is_possible else (0, 1))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_sudoku_posts_its_givens_as_the_kit_would(encoding):
    sudoku = Sudoku(((1, 0, 0, 4), (0, 0, 0, 0), (0, 3, 0, 0), (0, 0, 2, 0)))
    quick, plain = build(sudoku, encoding=encoding), ENCODINGS[encoding](sudoku)
    for square, digit in sudoku.givens.items():
        plain.given(plain.answer[square], digit)
    assert (quick.givens, str(quick.proto)) == (plain.givens, str(plain.proto))


def test_many_constraints_at_once_are_those_of_one_rule_at_a_time():
    quick, plain = Model(), Model()
    quick.new_bool_vars(3)
    a, b, c = plain.new_bool_vars(3)
    quick.add_many("exactly_one", [[0, ~1, 2], [1]], [("first", ((0, 0),)), ("second", ())])
    with quick.rule("outer"):
        quick.add_many("bool_or", [[~0]], [("inner", ())])
    with plain.rule("first", [(0, 0)]):
        plain.add_exactly_one(a, ~b, c)
    with plain.rule("second"):
        plain.add_exactly_one(b)
    with plain.rule("outer"):
        plain.add_bool_or(~a)
    assert (quick.rules, str(quick.proto)) == (plain.rules, str(plain.proto))


def test_many_constraints_at_once_stop_at_the_time_limit():
    model, token = Model(), BUILDING_FOR.set(Budget(time_limit=0))
    try:
        with pytest.raises(Stopped):
            model.add_many("bool_or", [[]])
    finally:
        BUILDING_FOR.reset(token)


@pytest.mark.parametrize("corners", [False, True])
@pytest.mark.parametrize("size", [(1, 1), (1, 4), (4, 1), (3, 5)])
def test_a_boards_graph_is_in_the_order_that_sorting_gives(size, corners):
    quick = Graph.of_squares(*size, corners=corners)
    plain = Graph(reversed(quick.edges), reversed(quick.nodes))
    assert (quick.nodes, quick.edges, quick.size) == (plain.nodes, plain.edges, plain.size)


def test_a_tiling_says_whether_each_shape_is_used():
    model, graph = Model(), Graph.of_squares(2, 2)
    used = model.add_tiling(model.answer_regions(graph), [*graph.edges, graph.edges[0]])
    assert list(used) == list(map(frozenset, graph.edges))
    model.add(used[frozenset([(0, 1), (1, 1)])] == 1)
    assert [found.solution for found in cpuzzles.solutions(model)] == [((1, 2), (1, 2))]
