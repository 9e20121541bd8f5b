"""Akari, kakuro, nonogram, slitherlink and star battle, held against brute force."""

from itertools import groupby, product
from random import Random

import pytest
from checked_models import agreed_solutions

import cpuzzles
from cpuzzles.base.grids import in_rows
from cpuzzles.catalogue import find_puzzle
from cpuzzles.kit import nonzero
from cpuzzles.kit.presentation import picture_of


def example(name):
    return cpuzzles.parse(name, find_puzzle(name).example)


def text_of(height, width, token, *extras):
    rows = [" ".join(str(token(r, c)) for c in range(width)) for r in range(height)]
    return "\n".join([" ".join(map(str, (height, width, *extras))), *rows])


def small_akari(rng):
    return text_of(rng.randint(1, 3), rng.randint(1, 3), lambda r, c: rng.choice("-------xx012"))


def small_slitherlink(rng):
    return text_of(rng.randint(1, 3), rng.randint(1, 3), lambda r, c: rng.choice("-----------0122334"))


def small_starbattle(rng):
    def label(r, c):
        return rng.choice("ABCD#") if rng.random() < 0.3 else "ABCD"[r]

    return text_of(4, 4, label, 1)


def small_nonogram(rng):
    height, width = rng.randint(1, 3), rng.randint(1, 3)
    rows = [[rng.random() < 0.5 for _ in range(width)] for _ in range(height)]
    clues = [[len(list(block)) for full, block in groupby(line) if full] for line in [*zip(*rows, strict=True), *rows]]
    if rng.random() < 0.3:
        rng.choice(clues).append(rng.randint(1, 2))
    return "\n".join([f"{height} {width}", *(" ".join(map(str, clue or [0])) for clue in clues)])


def small_kakuro(rng):
    a, b, c = (rng.choice(["", *range(3, 19)]) for _ in range(3))
    return rng.choice([f"3 3/- {a}, -/,{b} 0 0/,{c} 0 -", f"1 4/,{a} 0 0 0", f"3 2/0 {a},/- 0/,{b} 0"])


SMALL = {
    "akari": small_akari,
    "kakuro": small_kakuro,
    "nonogram": small_nonogram,
    "slitherlink": small_slitherlink,
    "starbattle": small_starbattle,
}


def candidates(name, board):
    if name == "starbattle":  # one star a row: test_reasons.py tries the checker on others
        return product([tuple(int(c == star) for c in range(4)) for star in range(4)], repeat=4)
    values = [range(10) if board[square] == "0" else [0] for square in board.squares] if name == "kakuro" else None
    return (in_rows(cells, board.width) for cells in product(*values or [(0, 1)] * len(board.squares)))


@pytest.mark.parametrize("name", SMALL)
def test_a_model_has_just_the_solutions_that_its_checker_accepts(name):
    solvable = set()
    for seed in range(25):
        board = cpuzzles.parse(name, SMALL[name](Random(seed)))
        valid = agreed_solutions(board, candidates(name, board))
        agreed_solutions(board, valid, "python-constraint")
        solvable.add(bool(valid))
    assert solvable == {False, True}


@pytest.mark.parametrize("name", SMALL)
def test_a_picture_shows_each_square_of_the_answer(name):
    board = example(name)
    result = cpuzzles.solve(board)
    before, after = picture_of(board), picture_of(board, result)
    changed = {square for square in board.squares if before.cell(square) != after.cell(square)}
    if name == "akari":
        changed = {square for square in changed if after.cell(square).shape == "lamp"}
    assert changed == set(nonzero(result.solution))


def test_the_drawn_loop_agrees_with_the_clues():
    board = example("slitherlink")
    edges = picture_of(board, cpuzzles.solve(board)).edges
    for (r, c), clue in board.numbers.items():
        assert sum(set(edge) <= set(product((r, r + 1), (c, c + 1))) for edge in edges) == clue


def test_regions_that_cannot_match_the_rows_are_refuted_without_search():
    result = cpuzzles.solve(cpuzzles.parse("starbattle", text_of(20, 20, lambda r, c: min(r, 18), 4)))
    assert (result.status, "19 regions" in result.reason) == ("unsolvable", True)


def test_an_open_akari_needs_next_to_no_search():
    result = cpuzzles.solve(cpuzzles.parse("akari", text_of(16, 16, lambda r, c: "-")), time_limit=20)
    assert result.status == "solved"
    assert result.stats.get("conflicts", 0) < 100
