"""Skyscrapers, kenken, futoshiki, binairo and hidato, held against brute force."""

from functools import cache
from itertools import permutations, product
from random import Random

import pytest
from checked_models import agreed_solutions

import cpuzzles
from cpuzzles.base.grids import in_rows
from cpuzzles.kit import Graph, Regions, square_name


def grid(height, width, token=lambda: "-"):
    return "\n".join(" ".join(str(token()) for _ in range(width)) for _ in range(height))


@cache
def latin_squares(*values):
    """Those in which every row and column holds these values."""
    found = [()]
    for _ in values:
        grown = [(*rows, row) for rows in found for row in set(permutations(values))]
        found = [
            rows
            for rows in grown
            if all(line.count(line[-1]) <= values.count(line[-1]) for line in zip(*rows, strict=True))
        ]
    return found


def signs(rng, height, width, choices):
    pairs = rng.sample(Graph.of_squares(height, width).edges, rng.randint(0, 3))
    return "\n" + " ".join(square_name(a) + rng.choice(choices) + square_name(b) for a, b in pairs)


def skyscrapers(rng):
    values = rng.choice([(1, 2, 3, 4), (1, 2, 3), (0, 1, 2), (0, 0, 1)])
    size, clues = len(values), "-" * 25 + "0122334"
    header = f"{size} {size} {max(values)} {rng.choice(['', '', 'D'])}"
    return f"{header}\n{grid(4, size, lambda: rng.choice(clues))}\n{grid(size, size)}", latin_squares(*values)


def kenken(rng):
    cages = Regions.joining(4, 4, [pair for pair in Graph.of_squares(4, 4).edges if rng.random() < 0.4])
    clued = max(cages.members, key=len) if rng.random() < 0.6 else rng.choice(cages.members)
    clue = rng.choice(["0-", "1-", "2-", "1/", "2/", "4/", "9+", "0*", "12x", "48*", "14*", "1", "2", "8", "12"])
    tokens = iter([clue if (r, c) == clued[-1] else "-" for r in range(4) for c in range(4)])
    labels = iter([label for row in cages for label in row])
    return f"4 4\n{grid(4, 4, tokens.__next__)}\n{grid(4, 4, labels.__next__)}", latin_squares(1, 2, 3, 4)


def futoshiki(rng):
    size, flag = rng.choice([(4, ""), (4, ""), (3, "adjacent")])
    rows = grid(size, size, lambda: rng.choice("-" * 12 + "123"))
    return f"{size} {size} {flag}\n{rows}" + signs(rng, size, size, ["<", ">", "~1", "~2"]), latin_squares(
        *range(1, size + 1)
    )


def binairo(rng):
    (height, width), low = rng.choice([(2, 4), (3, 3), (2, 5)]), rng.randint(0, 1)
    rows = f"{low}{grid(height, width, lambda: rng.choice('------1'))[1:]}"
    text = f"{height} {width} {rng.choice(['', 'distinct'])}\n{rows}" + signs(rng, height, width, "=x")
    return text, [in_rows(cells, width) for cells in product((low, low + 1), repeat=height * width)]


def hidato(rng):
    tokens = rng.sample("xxx" + rng.choice(["------", "1-----", "3-----", "25----", "16----", "22----"]), 9)
    filled = [iter(order) for order in permutations(range(1, 7))]
    candidates = [in_rows([0 if token == "x" else next(order) for token in tokens], 3) for order in filled]
    return "3 3\n" + grid(3, 3, iter(tokens).__next__), candidates


@pytest.mark.parametrize("make", [skyscrapers, kenken, futoshiki, binairo, hidato])
def test_a_model_has_just_the_solutions_that_its_checker_accepts(make):
    solvable = set()
    for seed in range(20):
        text, candidates = make(Random(seed))
        board = cpuzzles.parse(make.__name__, text)
        solvable.add(bool(agreed_solutions(board, candidates)))
    assert solvable == {False, True}
