"""Shikaku, galaxies and dominosa: each model's solutions are just the partitions that its checker accepts."""

from functools import cache
from itertools import compress, product
from random import Random

import pytest
from checked_models import agreed_solutions

import cpuzzles
from cpuzzles.kit import Graph, checks


@cache
def partitions(height, width):
    """Every way to cut the board into connected regions, numbered in reading order."""
    graph, found = Graph.of_squares(height, width), set()
    for joined in product((0, 1), repeat=len(graph.edges)):
        parts = sorted(checks.components(graph.nodes, list(compress(graph.edges, joined))), key=min)
        label = {square: number for number, part in enumerate(parts, start=1) for square in part}
        found.add(tuple(tuple(label[r, c] for c in range(width)) for r in range(height)))
    return found


def random_rows(kind, rng):
    if kind == "dominosa":
        tokens = rng.sample("000111", 6)
        return [tokens[:3], tokens[3:]]
    if kind == "shikaku":
        return [rng.choices("-?23", (10, 4, 2, 1), k=3) for _ in range(3)]
    on_the_board = lambda r, c: "--000" + "1" * (c < 3) + "2" * (r < 1) + "3" * (c < 3 and r < 1)  # noqa: E731
    return [[rng.choice(on_the_board(r, c)) for c in range(4)] for r in range(2)]


@pytest.mark.parametrize("kind", ["shikaku", "galaxies", "dominosa"])
def test_the_model_agrees_with_brute_force(kind):
    rng, solvable = Random(1), 0
    for _ in range(15):
        rows = random_rows(kind, rng)
        board = cpuzzles.parse(kind, "/".join([f"{len(rows)} {len(rows[0])}", *map(" ".join, rows)]))
        solvable += bool(agreed_solutions(board, partitions(board.height, board.width)))
    assert solvable


def test_a_border_may_not_run_through_a_dot():
    """The diagonal squares round the dot join up round the outside, and are symmetric."""
    board = cpuzzles.parse("galaxies", "4 4/- - - -/- 3 0 -/- 0 - -/- - - -")
    ring = ((1, 1, 1, 1), (1, 1, 2, 1), (1, 3, 1, 1), (1, 1, 1, 1))
    assert cpuzzles.check(board, ring).reason == "a border runs through the dot of r2c2"


def test_numbers_that_cannot_add_up_are_named():
    assert "add up to 3" in cpuzzles.solve(cpuzzles.parse("shikaku", "2 2/3 -/- -")).reason
    assert "0 occurs 4 times" in cpuzzles.solve(cpuzzles.parse("dominosa", "2 3/0 0 0/0 1 1")).reason
