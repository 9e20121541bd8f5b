"""The puzzles whose answer is made of lines: each model against its checker, and what is particular to each."""

from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest
from checked_models import agreed_solutions

import cpuzzles
from cpuzzles.kit import Graph, Model, squares


def grid(rows):
    return "\n".join(" ".join(map(str, row)) for row in rows)


def scattered(rng, height, width, tokens):
    """A grid with each of these tokens on a square of its own."""
    placed = dict(zip(rng.sample(squares(height, width), len(tokens)), tokens, strict=True))
    return grid([placed.get((r, c), "-") for c in range(width)] for r in range(height))


def yajilin(rng):
    clues = rng.choices(["x", "?e", "1", "0n", "0s", "1e", "1w", "1s", "1n"], k=rng.randint(0, 2))
    return "3 3\n" + scattered(rng, 3, 3, clues)


def countryroad(rng):
    labels = rng.choice(["aaa aaa aaa", "aab aab ccb", "@ab aab abb", "abc abc abc", "aaa aba aaa", "aab a@b ccb"])
    clues = f"- {rng.choice('--234')} -\n- - -\n- - -"
    return f"3 3\n{clues}\n{grid(labels.split())}\n{rng.choice(['', 'r1c2#r2c2', 'r2c1#r3c1 r2c3#r3c3'])}"


def numberlink(rng):
    return f"3 3 {rng.choice(['', 'fill'])}\n" + scattered(rng, 3, 3, [*range(1, rng.randint(2, 3))] * 2)


def tracks(rng):
    counts = [" ".join(rng.choices("-----23", k=length)) for length in (3, 2)]
    rows = [[rng.choice(["ew", "sw", "ns"]), rng.choice(["-", "-", "se", "sw"]), "-"], ["-", "-", "ns"]]
    return "\n".join(["2 3", *counts, grid(rows)])


def hashi(rng):
    header = f"3 3 {rng.randint(1, 3)} {rng.choice(['', 'noloops'])}\n"
    return header + scattered(rng, 3, 3, rng.choices("????123", k=rng.randint(3, 5)))


def slant(rng):
    return "3 3\n" + scattered(rng, 4, 4, rng.choices("01122", k=rng.randint(0, 3)))


def subsets(items):
    return (subset for size in range(len(items) + 1) for subset in combinations(items, size))


def candidates(board):
    """Every answer that could be right, and many that are not."""
    kind, steps = board.puzzle.name, Graph.of_squares(board.height, board.width).edges
    if kind == "slant":
        return product(product((0, 1), repeat=3), repeat=3)
    if kind == "hashi":
        pairs = [(a, b) for a, b in combinations(board.filled, 2) if a[0] == b[0] or a[1] == b[1]]
        counts = product(range(board.most_bridges + 1), repeat=len(pairs))
        return (tuple(pair for pair, n in zip(pairs, each, strict=True) for _ in range(n)) for each in counts)
    if kind == "tracks":
        return subsets(sorted([*steps, ((0, -1), (0, 0)), ((-1, 0), (0, 0)), ((1, 2), (2, 2)), ((0, 2), (0, 3))]))
    if kind == "yajilin":
        return ((loop, shading_beside(board, loop)) for loop in subsets(steps))
    return subsets(steps)


def shading_beside(board, loop):
    visited = {end for edge in loop for end in edge}
    return tuple(tuple(int(board[r, c] == "-" and (r, c) not in visited) for c in range(3)) for r in range(3))


@pytest.mark.parametrize("boards", [8, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("make", [yajilin, countryroad, numberlink, tracks, hashi, slant])
def test_the_model_lists_what_the_checker_accepts(make, boards):
    rng, solvable = Random(boards), 0
    for _ in range(boards):
        board = cpuzzles.parse(make.__name__, make(rng))
        solvable += bool(agreed_solutions(board, candidates(board)))
    assert solvable


@pytest.mark.parametrize("answer", ["/ \\ /\n\\ / /", "2 3\n/ \\ /\n\\ / /", "/\\/\n\\//", "/,\\,/\n\\,/,/"])
def test_a_slash_in_a_slant_answer_is_a_diagonal(answer, cli):
    Path("answer.txt").write_text(answer)
    assert "form a loop through r2c2" in cli("check", "slant", "2 3/- - - -/- - - -/- - - -", "answer.txt").out


def test_fill_is_part_of_the_instance(cli):
    link = "https://puzz.link/p?numlin/3/3/1m1"
    filled = cpuzzles.parse("numberlink", link, fill=True)
    assert filled == cpuzzles.parse("numberlink", "3 3 fill/1 - -/- - -/- - 1") != cpuzzles.parse("numberlink", link)
    assert cli("show", link, "--fill").out.startswith("3 3 fill")
    assert len({cli("show", link, "--json", *more).record["instance_id"] for more in ([], ["--fill"])}) == 2
    assert "no place for the rule 'fill'" in cli("show", link, "--fill", "--to", "puzzlink").err


def test_bridges_between_neighbours_are_written_as_edges(cli):
    answer = cli("solve", "hashi", "2 2/2 3/- 1").out
    assert answer.splitlines() == ["r1c1 to r1c2", "r1c1 to r1c2", "r1c2 to r2c2"]
    Path("answer.txt").write_text(answer)
    assert cli("check", "hashi", "2 2/2 3/- 1", "answer.txt").out.startswith("correct")


def test_guesses_steer_the_search_but_lose_no_solution():
    model = Model()
    (row,) = model.answer_grid(1, 6)
    model.add_exactly_one(row)
    model.guess([[row[3]]])
    model.guess([[row[4]]])
    assert cpuzzles.solve(model).solution == ((0, 0, 0, 1, 0, 0),)
    assert cpuzzles.count(model).count == 6
    model.add(row[3] == 0)
    assert cpuzzles.solve(model).status == "solved"


def test_a_numberlink_without_numbers_is_refuted_at_once():
    result = cpuzzles.solve(cpuzzles.parse("numberlink", "/".join(["- " * 9] * 9)), time_limit=5)
    assert (result.status, result.reason) == ("unsolvable", "there are no numbers to join")
