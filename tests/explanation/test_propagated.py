from itertools import pairwise

import pytest
from model_brute_force import all_answers
from random_models import random_model

import cpuzzles
from cpuzzles.catalogue import find_puzzle
from cpuzzles.explanation.propagated import LEVELS
from cpuzzles.kit import Graph, Model

EASY = "29.1.76.8..8.......1.2..4.........466..4..231..7.............8...3...1..821...3.7"
TWO_WAYS = ".....1..1.43.31."


def left_at(model, level):
    return [set(cell.candidates) for cell in cpuzzles.propagate(model, level=level).cells]


def test_each_level_keeps_every_solution_and_no_more_than_the_level_below():
    for seed in range(30):
        model = random_model(seed)
        answers = all_answers(model)
        levels = [left_at(model, level) for level in LEVELS]
        assert levels[-1] == [{answer[cell] for answer in answers} for cell in range(len(model.cells))], seed
        for weaker, stronger in pairwise(levels):
            assert all(less <= more for more, less in zip(weaker, stronger, strict=True)), seed


def test_shaving_leaves_just_the_values_with_which_domain_consistency_survives():
    model = Model()
    model.answer = x, y, z = [model.new_int_var(1, high) for high in (2, 2, 3)]
    for a, b in (x, y), (y, z), (x, z):
        model.add(a != b)
    assert left_at(model, "domain") == [{1, 2}, {1, 2}, {1, 2, 3}]
    assert left_at(model, "shaving") == [{1, 2}, {1, 2}, {3}]


@pytest.mark.parametrize("encoding", ["alldifferent", "boolean"])
def test_a_cell_has_its_digits_in_either_encoding(encoding):
    outcome = cpuzzles.propagate(cpuzzles.parse("sudoku", TWO_WAYS), encoding=encoding)
    assert outcome.domains[0] == ((2, 3), (4,), (2, 3), (1,))
    assert not outcome.settled
    assert [str(digit) for digit in outcome.picture().cell((0, 0)).candidates] == ["2", "3"]


def test_a_list_is_printed_in_the_puzzles_own_words():
    left = cpuzzles.propagate(cpuzzles.parse("queens", "Q..../...../...../...../....."), level="forward")
    assert str(left).splitlines()[:2] == ["a queen stands on r1c1", "a queen stands on r2c3, r2c4 or r2c5"]


def test_edges_are_listed_with_their_ends():
    model = Model()
    model.add_loop(model.answer_edges(Graph.of_squares(2, 2)))
    record = cpuzzles.propagate(model, level="shaving").to_dict()
    assert (record["settled"], record["domains"][0]) == (True, [[0, 0], [0, 1], [1]])


def test_a_matching_lets_backtracking_solve_an_easy_sudoku_without_a_guess():
    assert cpuzzles.solve(cpuzzles.parse("sudoku", EASY), engine="python-constraint").stats["nodes"] == 0


def test_settled_cells_are_drawn_as_the_puzzle_draws_them():
    picture = cpuzzles.propagate(cpuzzles.parse("masyu", find_puzzle("masyu").example), level="exact").picture()
    solved = cpuzzles.solve(cpuzzles.parse("masyu", find_puzzle("masyu").example)).solution
    assert sorted(picture.paths) == sorted(solved)


def test_a_batch_has_a_record_for_each_instance_and_a_tally(cli):
    outcome = cli("propagate", "sudoku", "-", "--json", stdin=f"{EASY}\n{TWO_WAYS}\n11{'.' * 14}\n")
    assert [(r["status"], r["settled"]) for r in outcome.records] == [
        ("solved", True),
        ("solved", False),
        ("unsolvable", False),
    ]
    assert outcome.records[2]["domains"] == [[[]] * 4] * 4
    assert "domain consistency settles 1 of 3 instances" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["sudoku", "--level", "arc"], 2),
        (["sudoku", "--to", "csv"], 2),
        (["sudoku", "--time-limit", 0], 3),
        (["queens", 3, "--level", "shaving"], 1),
        (["queens", 3, "--level", "forward", "--to", "svg"], 0),
        (["queens", 3, "--level", "exact", "--to", "svg"], 1),
        (["taquin", "1 2/0 3"], 2),
        (["taquin", "1 2/0 3", "--horizon", 1], 0),
    ],
)
def test_exit_statuses(cli, arguments, code):
    assert cli("propagate", *arguments).code == code
