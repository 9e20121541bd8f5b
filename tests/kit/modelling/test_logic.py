"""The small idioms: literals for conditions, local patterns, and placed shapes."""

from itertools import product, takewhile

import pytest

import cpuzzles
from cpuzzles.kit import Graph, InputError, Model, shapes, squares
from cpuzzles.kit.modelling.tilings import add_shapes


def all_solutions(model):
    return sorted(found.solution for found in cpuzzles.solutions(model))


def test_each_condition_is_true_exactly_when_it_holds():
    model = Model()
    x, y, z = model.new_int_var(-1, 2), model.new_one_hot([0, 1, 3]), model.new_bool_var()
    conditions = [model.reify(x < y), model.equals(x, 2), model.equals(y, 3), model.equals(y, 2), model.literal(x)]
    model.answer = [x, y, z, *conditions, model.any_of([x, z, 0]), model.count_leading([z, 1, x, y])]
    assert all_solutions(model) == [
        (x, y, z, x < y, x == 2, y == 3, 0, x != 0, bool(x or z), len(list(takewhile(bool, [z, 1, x, y]))))
        for x, y, z in product(range(-1, 3), [0, 1, 3], [0, 1])
    ]


def test_a_given_does_not_pass_a_number_off_as_a_literal():
    model = Model()
    number = model.new_int_var(0, 4)
    model.given(number, 1)
    assert model.literal(number) is not number


@pytest.mark.parametrize(("size", "count"), [((1, 1), 2), ((1, 4), 8), ((4, 1), 8), ((2, 2), 5)])
def test_no_two_touch_on_a_board_too_narrow_for_several_blocks(size, count):
    model = Model()
    model.add_none_adjacent(model.answer_grid(*size), corners=True)
    assert len(all_solutions(model)) == count


def test_negating_a_constant_of_a_grid_is_refused():
    model = Model()
    cells = model.answer_grid(1, 2, only=[(0, 0)])
    assert (~cells)[0, 1] == 1
    with pytest.raises(InputError, match="not a literal"):
        model.literal(~cells[0, 1])


def test_a_definition_stays_out_of_the_rule_that_first_needs_it():
    model = Model()
    number = model.new_int_var(0, 4)
    with model.rule("it is 3"):
        model.add(number > 0)
        model.add_bool_or(model.equals(number, 3))
    assert [list(rule.constraints) for rule in model.rules] == [[0, 3]]


@pytest.mark.parametrize(
    ("add", "count"),
    [
        (lambda model, cells: model.add_none_adjacent(cells), 63),
        (lambda model, cells: model.add_none_adjacent(cells, corners=True), 35),
        (lambda model, cells: model.add_no_block(cells), 417),
        (lambda model, cells: add_shapes(model, cells, shapes.placements([(0, 0), (0, 1), (0, 2)], squares(3, 3))), 14),
    ],
)
def test_patterns_on_a_board_of_3x3(add, count):
    model = Model()
    add(model, model.answer_grid(3, 3))
    assert cpuzzles.count(model).count == count


def test_connected_sets_are_the_fixed_polyominoes():
    board = Graph.of_squares(9, 9)
    through_the_middle = [len(set(shapes.connected_sets(board, size, (4, 4)))) for size in range(1, 6)]
    assert through_the_middle == [1, 2 * 2, 3 * 6, 4 * 19, 5 * 63]


def test_placements_turn_and_mirror_a_shape():
    ell = [(0, 0), (1, 0), (2, 0), (2, 1)]
    assert len(shapes.placements(ell, squares(3, 3))) == 16
    assert shapes.placements(ell, squares(3, 2), turned=False) == [frozenset(ell)]
