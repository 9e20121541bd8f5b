"""Battleship, tents, magnets and shakashaka: each model's solutions are just the grids that its checker accepts."""

from itertools import permutations, product
from random import Random

import pytest
from checked_models import agreed_solutions

import cpuzzles
from cpuzzles.kit import checks


def clues(rng, *lengths):
    return [" ".join(rng.choices("-012", (12, 1, 2, 1), k=length)) for length in lengths]


def grid(rng, height, width, tokens, weights):
    return [" ".join(rng.choices(tokens, weights, k=width)) for _ in range(height)]


def random_lines(kind, rng):
    if kind == "tents":
        return ["3 4", *clues(rng, 4, 3), *grid(rng, 3, 4, "-x", (3, 1))]
    if kind == "battleship":
        fleet = rng.choice(["2", "1 1", "0 2", "1 0 1", "0 0 1"])
        return [f"3 3 {fleet}", *clues(rng, 3, 3), *grid(rng, 3, 3, "-xomnswe?", (70, 2, 1, 2, 1, 1, 1, 1, 2))]
    if kind == "magnets":
        plates = rng.choice(["1 1 2/3 3 2", "1 2 3/1 2 3", "1 1 2/@ 3 3"])
        return ["2 3", *clues(rng, 3, 3, 2, 2), *grid(rng, 2, 3, ".+-x", (20, 1, 1, 1)), plates]
    return ["2 3", *(f"{rng.choice('--x01')} - -" for _ in range(2))]


def every_grid(board, values, free):
    """Every grid with these values on the free squares, and 0 elsewhere."""
    fillings = (dict(zip(free, chosen, strict=True)) for chosen in product(values, repeat=len(free)))
    rows, columns = range(board.height), range(board.width)
    return (tuple(tuple(filling.get((r, c), 0) for c in columns) for r in rows) for filling in fillings)


@pytest.mark.parametrize(
    ("kind", "values", "boards"), [("tents", 2, 20), ("battleship", 2, 30), ("magnets", 3, 20), ("shakashaka", 5, 6)]
)
def test_the_model_agrees_with_brute_force(kind, values, boards):
    rng, solvable = Random(1), 0
    for _ in range(boards):
        board = cpuzzles.parse(kind, "/".join(random_lines(kind, rng)))
        free = board.where("-") if kind in ("tents", "shakashaka") else board.squares
        solvable += bool(agreed_solutions(board, every_grid(board, range(values), free)))
    assert solvable > 1


@pytest.mark.parametrize("engine", ["cpsat", "python-constraint"])
def test_tents_that_pair_in_two_ways_count_once(engine):
    board = cpuzzles.parse("tents", "3 3/- - -/- - -/- x -/x - x/- x -")
    assert cpuzzles.count(board, engine=engine).count == 1


def test_tents_need_a_matching():
    """Each tree has a tent beside it, each tent a tree, and there are three of each."""
    board = cpuzzles.parse("tents", "1 7/- - - - - - -/-/x - x - - x -")
    assert board.puzzle.check(board, ((0, 1, 0, 0, 1, 0, 1),)) == "no tent is left for the tree at r1c3"


def test_unmatched_agrees_with_brute_force():
    rng = Random(0)
    for _ in range(200):
        options = {key: rng.sample(range(4), rng.randint(1, 2)) for key in range(4)}
        can_match = any(all(order[key] in options[key] for key in options) for order in permutations(range(4)))
        assert (checks.unmatched(options) is None) == can_match


@pytest.mark.parametrize("wall", [(1, 1), (1, 2), (2, 1), (2, 2)])
def test_a_tilted_rectangle_has_no_hole(wall):
    diamond = ((0, 1, 2, 0), (1, 0, 0, 2), (3, 0, 0, 4), (0, 3, 4, 0))
    rows = [" ".join("x" if (r, c) == wall else "-" for c in range(4)) for r in range(4)]
    whole, holed = (cpuzzles.parse("shakashaka", "/".join(["4 4", *each])) for each in (["- - - -"] * 4, rows))
    assert diamond in [found.solution for found in cpuzzles.solutions(whole)]
    assert diamond not in [found.solution for found in cpuzzles.solutions(holed)]
    assert holed.puzzle.check(holed, diamond).endswith("is not a rectangle")
