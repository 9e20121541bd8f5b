"""The named techniques: sound, well worded, and in step with the compiled grader."""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest
from reasons import can_hold
from sudoku_grids import HARD, keeping, line_of, sudoku_of

import cpuzzles
from cpuzzles.kit import Budget, Stopped
from cpuzzles.models.sudoku import build
from cpuzzles.puzzles.sudoku import Sudoku
from cpuzzles.puzzles.sudoku.fast.logic.levels import TECHNIQUES as COMPILED
from cpuzzles.puzzles.sudoku.grading import grade
from cpuzzles.puzzles.sudoku.hints import RATINGS, TECHNIQUES, forcing, walk_through
from cpuzzles.puzzles.sudoku.hints.candidates import Candidates
from cpuzzles.puzzles.sudoku.hints.singles import next_single

JIGSAW = [[0, 0, 0, 1, 1], [0, 0, 1, 1, 1], [2, 2, 2, 3, 3], [2, 4, 4, 3, 3], [2, 4, 4, 4, 3]]


@cache
def generated(count, **options):
    return list(cpuzzles.generate("sudoku", count=count, seed=11, **options))


def steps_of(sudoku, unique=True):
    return list(walk_through(Candidates(sudoku, Budget()), unique=unique))


def assert_true_to(solution, steps):
    for step in steps:
        assert solution[step.cell[0]][step.cell[1]] == step.value
        for elimination in step.eliminations:
            assert elimination.removes
            assert all(solution[r][c] != digit for r, c, digit in elimination.removes), elimination.text


@cache
def stuck_positions():
    """Expert puzzles, as far as singles take them, with their solutions."""
    positions = []
    for item in generated(40, difficulty="expert"):
        grid = Candidates(item.subject, Budget())
        while step := next_single(grid, ()):
            grid.place(step.cell, step.value)
        positions.append((grid, item.solution))
    return positions


@pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda technique: technique.name)
def test_a_technique_fires_and_never_removes_a_true_digit(technique):
    """Every use of it is tried, not only the one that a walk-through would pick."""
    removed = 0
    for grid, solution in stuck_positions()[: 40 if technique.rating < 7 else 4]:
        for argument in technique.find(grid):
            assert all(digit in grid.digits[square] for square, digit in argument.removes)
            assert all(solution[r][c] != digit for (r, c), digit in argument.removes), argument.text
            removed += len(argument.removes)
    assert removed


@pytest.mark.parametrize(
    ("size", "rules", "kept"),
    [(5, {"regions": JIGSAW}, 7), (6, {"diagonals": ("main", "anti")}, 9), (6, {"box": (3, 2)}, 16)],
)
def test_other_shapes_keep_every_solution(size, rules, kept):
    """Without uniqueness no solution may be lost. With it, the grid is finished."""
    rng, seen = Random(3), Counter()
    full = cpuzzles.solve(Sudoku([[0] * size] * size, **rules), engine="backtrack").solution
    for _ in range(15):
        sudoku = keeping(full, kept, rng, **rules)
        solutions = [found.solution for found in cpuzzles.solutions(sudoku, engine="backtrack", limit=30)]
        steps = steps_of(sudoku, unique=len(solutions) == 1)
        for solution in solutions:
            assert_true_to(solution, steps)
        assert (len(steps) == size * size - kept) == (len(solutions) == 1)
        seen[len(solutions) == 1] += 1
    assert seen[True] > 0 < seen[False]


def test_a_walk_through_agrees_with_the_grade():
    assert set(COMPILED) == {name for name, rating in RATINGS.items() if rating < 4}
    for item in generated(40):
        steps, graded = steps_of(item.subject), grade(item.subject)
        assert_true_to(item.solution, steps)
        assert graded.rating == max(step.hardest for step in steps)
        assert graded.difficulty == ("easy", "medium", "hard", "expert")[min(int(graded.rating), 4) - 1]


def test_a_hint_says_what_a_teacher_would(cli):
    (step,) = cli("explain", "sudoku", "1.../..2./.3../...4", "--steps", 1, "--json").record["steps"]
    assert (step["text"], step["technique"]) == ("Hidden single: in box 1, only r1c2 can hold 2", "hidden single")
    assert {"box 1 repeats no digit", "r2c3 is 2", "row 2 repeats no digit"} <= set(step["because"])


def test_a_single_follows_from_the_rules_and_digits_that_it_cites():
    (item,) = generated(1, difficulty="easy")
    for step in steps_of(item.subject)[:25:2]:
        rows = [
            [digit * (f"r{r + 1}c{c + 1} is {digit}" in step.because) for c, digit in enumerate(row)]
            for r, row in enumerate(item.solution)
        ]
        assert len(step.because) <= 12
        assert not can_hold(build(Sudoku(rows)), set(step.because), denied=step)


def test_pencil_marks_are_where_the_reasoning_starts():
    (step, *_) = steps_of(Sudoku([[0] * 4] * 4, pencil_marks={(2, 1): [3]}), unique=False)
    assert (step.text, step.because) == ("Naked single: r3c2 can only be 3", ("r3c2 is marked 3",))


def follow_argument(grid, sentences):
    """Read a forcing chain as a person would, and check each sentence. It must end in a contradiction in every case."""
    units = {unit.name: unit.squares for unit in grid.units}

    def claim_in(sentence):
        row, column, digit = map(int, re.search(r"r(\d)c(\d) is (\d)", sentence).groups())
        return (row - 1, column - 1), digit

    def after(left, cell, digit):
        assert (cell, digit) in left
        return {(at, d) for at, d in left if not (d != digit if at == cell else d == digit and at in grid.peers[cell])}

    def in_unit(left, name, digit):
        return {(cell, digit) for cell in units[name]} & left

    def in_cell(left, cell):
        return {(cell, digit) for digit in grid.all_digits} & left

    def refute(left):
        supposed = claim_in(next(sentences))
        left = after(left, *supposed)
        while (sentence := next(sentences)).startswith("Then"):
            cell, digit = claim_in(sentence)
            unit = re.search(r"last place in (.*)\)", sentence)
            assert (in_unit(left, unit[1], digit) if unit else in_cell(left, cell)) == {(cell, digit)}
            left = after(left, cell, digit)
        if unit := re.search(r"(\w+ \d) has \w+ places? for (\d)", sentence):
            cases = in_unit(left, unit[1], int(unit[2]))
        else:
            cases = in_cell(left, tuple(int(n) - 1 for n in re.search(r"r(\d)c(\d) has", sentence).groups()))
        assert {refute(left) for _ in cases} == cases
        return supposed

    return refute(set(grid.in_cells(grid.digits)))


def test_every_sentence_of_a_forcing_chain_follows():
    hard = Candidates(sudoku_of(HARD), Budget())
    uses = [(grid, forcing.forcing_chains) for grid, _ in stuck_positions()[:10]]
    for grid, find in [*uses, (hard, forcing.forcing_chains_with_cases)]:
        (argument,) = find(grid)
        sentences = iter(argument.text.split(". "))
        assert [follow_argument(grid, sentences)] == argument.removes
        assert not list(sentences)


def test_one_argument_with_cases_is_enough_for_a_hint():
    step = next(walk_through(Candidates(sudoku_of(HARD), Budget()), unique=True))
    assert [each.technique for each in step.eliminations if each.hardness > 9] == ["forcing chain with cases"]


def test_the_time_limit_is_heard():
    with pytest.raises(Stopped):
        list(walk_through(Candidates(sudoku_of(HARD), Budget(time_limit=0)), unique=True))


@pytest.mark.slow
def test_the_hardest_kind_of_puzzle_is_finished_by_forcing_chains(cli):
    record = cli("explain", "sudoku", HARD, "--steps", 81, "--json").record
    eliminations = [elimination for step in record["steps"] for elimination in step["eliminations"]]
    assert len(record["steps"]) == line_of(sudoku_of(HARD)).count(".")
    assert all(record["solution"][r][c] != digit for each in eliminations for r, c, digit in each["removes"])
    assert "forcing chain with cases" in {elimination["technique"] for elimination in eliminations}
