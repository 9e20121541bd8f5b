"""New sudokus keep their promises."""

from itertools import product

import numpy as np
import pytest
from sudoku_grids import sudoku_of

import cpuzzles
from cpuzzles.base.grids import flatten
from cpuzzles.kit import InputError, squares
from cpuzzles.puzzles.sudoku import Sudoku, generator
from cpuzzles.puzzles.sudoku.fast.logic.levels import EASY, level_needed
from cpuzzles.puzzles.sudoku.fast.logic.notes import notes_for, pencil_in
from cpuzzles.puzzles.sudoku.generator_options import DIFFICULTIES
from cpuzzles.puzzles.sudoku.grading import grade

IMAGES = {
    "rotate180": lambda grid: np.rot90(grid, 2),
    "rotate90": np.rot90,
    "mirror": np.fliplr,
    "flip": np.flipud,
    "diagonal": np.transpose,
}


def generate(count=1, seed=1, **options):
    return list(cpuzzles.generate("sudoku", count=count, seed=seed, **options))


def solutions(sudoku):
    return [result.solution for result in cpuzzles.solutions(sudoku, engine="cpsat:encoding=boolean", limit=2)]


@pytest.mark.parametrize(("size", "count"), [(4, 5), (6, 5), (8, 3), (9, 10), (10, 1), (12, 1), (16, 1)])
def test_there_is_exactly_one_solution(size, count):
    for item in generate(count, size=size):
        assert item.subject.size == size
        assert solutions(item.subject) == [item.solution]
        assert item.facts["unique"] is True
        assert len(item.subject.givens) < 0.45 * size**2


@pytest.mark.parametrize("size", [6, 9])
def test_no_given_can_be_spared(size):
    (item,) = generate(size=size)
    for row, column in item.subject.givens:
        rows = [list(each) for each in item.subject.rows]
        rows[row][column] = 0
        assert cpuzzles.count(Sudoku(rows), limit=2).count == 2


@pytest.mark.parametrize(("size", "difficulty"), list(product([6, 9, 12], DIFFICULTIES)))
def test_the_difficulty_is_the_one_asked_for(size, difficulty):
    (item,) = generate(size=size, difficulty=difficulty)
    assert item.facts["difficulty"] == grade(item.subject).difficulty == difficulty
    assert solutions(item.subject) == [item.solution]


def test_every_puzzle_comes_with_its_grade():
    items = generate(100)
    assert [item.facts["difficulty"] for item in items] == [grade(item.subject).difficulty for item in items]
    assert {item.facts["difficulty"] for item in items} == set(DIFFICULTIES)


@pytest.mark.parametrize(("size", "symmetry"), list(product([6, 9], IMAGES)))
def test_the_pattern_of_givens_is_symmetric(size, symmetry):
    for item in generate(2, size=size, symmetry=symmetry):
        assert solutions(item.subject) == [item.solution]
    for item in generate(2, size=size, symmetry=symmetry) + generate(2, size=size, symmetry=symmetry, holes=24):
        pattern = np.array(item.subject.rows) > 0
        assert (pattern == IMAGES[symmetry](pattern)).all()


@pytest.mark.parametrize("options", [{}, {"size": 10}, {"difficulty": "hard"}, {"holes": 40}])
def test_a_puzzle_depends_on_its_own_seed_alone(options):
    def make(seeds):
        settled = {"size": "9", "symmetry": "none", "difficulty": None, "holes": None} | options
        return [item.subject for item in generator.make(seeds, cpuzzles.kit.Budget(), None, **settled)]

    together = make([5, 2**62 + 5, 7])
    assert together == make([5]) + make([2**62 + 5]) + make([7])
    assert len(set(together)) == 3


def test_every_digit_is_as_likely_in_every_cell():
    grids = np.array([flatten(item.solution) for item in generate(900, holes=0)])
    counts = np.array([(grids == digit).sum(axis=0) for digit in range(1, 10)])
    assert 55 < counts.min() <= counts.max() < 145  # 100 are expected, give or take 9.4


@pytest.mark.parametrize(
    ("size", "holes", "symmetry"), [(9, 0, "none"), (9, 81, "none"), (9, 45, "rotate90"), (16, 99, "none")]
)
def test_holes_are_counted_exactly_and_promise_nothing(size, holes, symmetry):
    for item in generate(3, size=size, holes=holes, symmetry=symmetry):
        assert flatten(item.subject.rows).count(0) == holes
        assert item.facts == {"unique": None}
        assert "may have many" in item.subject.label


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"size": 4, "difficulty": "expert"}, "no 4x4 sudoku is expert"),
        ({"size": 7}, "can't be cut into boxes"),
        ({"size": "6x9"}, "square"),
        ({"size": 36}, "too large"),
        ({"holes": 82}, "81 cells"),
        ({"holes": 42, "symmetry": "rotate90"}, "no pattern of 42 holes"),
        ({"holes": 40, "difficulty": "easy"}, "difficulty"),
    ],
)
def test_impossible_requests_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        generate(**options)


def test_running_out_of_attempts_returns_nothing_weaker(cli, monkeypatch):
    monkeypatch.setattr(generator, "PATIENCE", 6**4)
    outcome = cli("generate", "sudoku", "--size", 6, "--difficulty", "expert", "--seed", 1)
    assert (outcome.code, outcome.out) == (3, "")
    assert "came out expert" in outcome.err


@pytest.mark.slow
def test_singles_solve_every_proper_4x4_sudoku():
    """So harder ones are rightly refused. Up to renaming the digits, every full grid starts with 1234."""
    blank = sudoku_of("." * 16)
    grids = np.array([flatten(result.solution) for result in cpuzzles.solutions(blank)], np.uint8)
    bits, patterns, notes = 1 << np.arange(len(squares(4, 4))), np.arange(2**16), notes_for(blank)
    for grid in grids[(grids[:, :4] == [1, 2, 3, 4]).all(axis=1)]:
        differences = (grids != grid) @ bits
        proper = patterns[(patterns[:, None] & differences[differences > 0]).all(axis=1)]
        for puzzle in grid * (proper[:, None] & bits > 0):
            pencil_in(notes, puzzle)
            assert level_needed(notes, EASY)[0] == EASY
