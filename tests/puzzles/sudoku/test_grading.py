"""The grader: sound, as strong as its definitions, and in step with qqwing."""

import csv
import shutil
import subprocess
from functools import cache
from itertools import combinations, permutations
from random import Random

import pytest
from sudoku_grids import HARD, IMPOSSIBLE, keeping, line_of, relabelled, sudoku_of

import cpuzzles
from cpuzzles.base.grids import flatten
from cpuzzles.kit import Budget, Unsupported, squares
from cpuzzles.puzzles.sudoku import Cage, Sudoku
from cpuzzles.puzzles.sudoku.fast.logic.levels import HARD as HARD_LEVEL
from cpuzzles.puzzles.sudoku.fast.logic.levels import MEDIUM, TECHNIQUES, apply_techniques, names, up_to
from cpuzzles.puzzles.sudoku.fast.logic.notes import as_grid, notes_for, pencil_in
from cpuzzles.puzzles.sudoku.grading import grade

JIGSAW = [[0, 0, 0, 1, 1], [0, 0, 1, 1, 1], [2, 2, 2, 3, 3], [2, 4, 4, 3, 3], [2, 4, 4, 4, 3]]


@cache
def generated(count, **options):
    return list(cpuzzles.generate("sudoku", count=count, seed=11, **options))


@cache
def variants():
    """Puzzles of other shapes, each with one of its solutions."""
    rng, cases = Random(5), []
    shapes = [
        (9, {"diagonals": ("main", "anti")}),
        (6, {"diagonals": ("anti",), "box": (3, 2)}),
        (5, {"regions": JIGSAW}),
    ]
    for size, rules in shapes:
        solution = cpuzzles.solve(Sudoku([[0] * size] * size, **rules), engine="cpsat").solution
        cases += [(keeping(solution, size * size * 3 // 10, rng, **rules), solution) for _ in range(40)]
    return cases


def marks_after(sudoku, allowed):
    """The digits still open to each cell, and the techniques used."""
    notes = notes_for(sudoku)
    pencil_in(notes, as_grid(sudoku))
    _, used = apply_techniques(notes, allowed)
    cells = zip(squares(sudoku.size, sudoku.size), notes["grid"].tolist(), notes["candidates"].tolist(), strict=False)
    digits = range(1, sudoku.size + 1)
    return {square: {d for d in digits if d == filled or word >> d - 1 & 1} for square, filled, word in cells}, used


@pytest.mark.parametrize(("number", "name"), list(enumerate(TECHNIQUES)))
def test_a_technique_fires_and_never_removes_a_true_digit(number, name):
    items = [*generated(60, difficulty="expert"), *generated(3, size=12)]
    fired = set()
    for sudoku, solution in [(item.subject, item.solution) for item in items] + variants():
        for allowed in 1 << number, 1 << number | up_to(MEDIUM):
            marks, used = marks_after(sudoku, allowed)
            assert all(solution[row][column] in digits for (row, column), digits in marks.items())
            fired.update(names(used))
    assert name in fired


def overlooked(sudoku, marks):
    """The hard techniques, from their definitions: each cell and digit that one of them would still strike out."""
    units, digits = [set(unit.squares) for unit in sudoku.units], range(1, sudoku.size + 1)
    places = [{d: {cell for cell in unit if d in marks[cell]} for d in digits} for unit in units]
    for unit, where in zip(units, places, strict=True):
        for other in units:
            yield from ((cell, d) for d in digits if where[d] <= other for cell in other - unit)
        for count in 1, 2, 3:
            for cells in combinations(unit, count):
                if len(union := set().union(*(marks[cell] for cell in cells))) == count:
                    yield from ((cell, d) for cell in unit - set(cells) for d in union)
            for chosen in combinations(digits, count):
                if len(union := set().union(*(where[d] for d in chosen))) == count:
                    yield from ((cell, d) for cell in union for d in set(digits) - set(chosen))
    for axis, d, count in ((axis, d, count) for axis in (0, 1) for d in digits for count in (2, 3)):
        for lines in combinations(range(sudoku.size), count):
            crossings = {cell[1 - axis] for line in lines for cell in places[axis * sudoku.size + line][d]}
            if len(crossings) == count:
                yield from ((cell, d) for cell in marks if cell[1 - axis] in crossings and cell[axis] not in lines)
    peers = {cell: set().union(*(unit for unit in units if cell in unit)) - {cell} for cell in marks}
    pairs = {cell for cell in marks if len(marks[cell]) == 2}
    for pivot in pairs:
        for one, two in permutations(pairs & peers[pivot], 2):
            if marks[one] ^ marks[two] == marks[pivot]:
                yield from ((cell, d) for cell in peers[one] & peers[two] for d in marks[one] & marks[two])


def test_where_the_grader_is_stuck_no_technique_applies():
    experts = [item.subject for item in generated(60, difficulty="expert")]
    for sudoku in experts[:30] + [case[0] for case in variants()[::10]]:
        marks, _ = marks_after(sudoku, up_to(HARD_LEVEL))
        assert not [(cell, digit) for cell, digit in overlooked(sudoku, marks) if digit in marks[cell]]


def test_a_disguise_changes_no_difficulty():
    rng = Random(6)
    for item in generated(60):
        assert grade(relabelled(item.subject, rng)).difficulty == item.facts["difficulty"]


@pytest.mark.skipif(not shutil.which("qqwing"), reason="qqwing is not installed")
def test_qqwing_agrees_where_its_techniques_overlap():
    sudokus = [item.subject for item in generated(100)]
    command = ["qqwing", "--solve", "--stats", "--csv", "--nosolution"]
    text = subprocess.run(
        command, input="\n".join(map(line_of, sudokus)), capture_output=True, text=True, check=True
    ).stdout
    expected = {"Simple": {"easy"}, "Easy": {"easy"}, "Intermediate": {"medium"}, "Expert": {"hard", "expert"}}
    for sudoku, stats in zip(sudokus, csv.DictReader(text.splitlines()), strict=True):
        ours = grade(sudoku)
        assert ours.difficulty in expected[stats["Difficulty"]]
        assert (ours.techniques == ("naked single",)) == (stats["Difficulty"] == "Simple")


def test_variants_are_graded_only_if_they_have_one_solution():
    outcomes = set()
    for sudoku, _ in variants()[::3]:
        is_unique = cpuzzles.count(sudoku, engine="cpsat", limit=2).count == 1
        graded = grade(sudoku)
        assert (graded.unique, graded.difficulty is not None) == (is_unique, is_unique)
        outcomes.add(is_unique)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("sudoku", "status", "words"),
    [
        (sudoku_of("11" + "." * 79), "unsolvable", "r1c1 and r1c2"),
        (sudoku_of(IMPOSSIBLE), "unsolvable", "no solution"),
        (sudoku_of(IMPOSSIBLE, diagonals=("anti",)), "unsolvable", "no solution"),
        (sudoku_of("12.." + "..3." + "." * 4 + "..4."), "unsolvable", "no solution"),
        (sudoku_of("." * 81), "solved", "more than one"),
        (Sudoku([[0] * 16] * 16), "solved", "more than one"),
    ],
)
def test_a_faulty_puzzle_has_no_grade(sudoku, status, words):
    graded = grade(sudoku)
    assert (graded.status, graded.difficulty) == (status, None)
    assert words in str(graded)


def test_running_out_of_time_is_no_verdict():
    graded = grade(sudoku_of(HARD), Budget(time_limit=0))
    assert (graded.status, graded.difficulty, graded.unique) == ("unknown", None, None)


def test_the_largest_grid_uses_every_bit():
    rows = [[(row % 8 * 8 + row // 8 + column) % 64 + 1 for column in range(64)] for row in range(64)]
    sudoku = Sudoku([[0 if digit == 64 or digit == row[-1] else digit for digit in row] for row in rows])
    assert flatten(sudoku.rows).count(0) > 64
    assert grade(sudoku).difficulty == "easy"


def test_killer_cages_are_refused_by_name():
    with pytest.raises(Unsupported, match="killer cages"):
        grade(sudoku_of(HARD, cages=(Cage(((0, 1), (0, 2)), 3),)))


def test_the_command_grades_a_batch_line_for_line(cli):
    easy = line_of(generated(1, difficulty="easy")[0].subject)
    expert = line_of(generated(1, difficulty="expert")[0].subject)
    outcome = cli("grade", "sudoku", "-", stdin=f"{easy}\n{expert}\n")
    assert (outcome.code, [line.split(":")[0] for line in outcome.out.splitlines()]) == (0, ["easy", "expert"])
    outcome = cli("grade", "sudoku", "-", "--json", stdin=f"{expert}\n{HARD[1:]}\n{'.' * 81}\n")
    assert outcome.code == 2
    assert [(record["status"], record.get("difficulty")) for record in outcome.records] == [
        ("solved", "expert"),
        ("invalid", None),
        ("solved", None),
    ]
    assert outcome.records[0]["techniques"][-1] == "alternating chain"
    assert outcome.records[0]["rating"] == 6.4


def test_the_command_fails_where_there_is_no_grade(cli):
    assert cli("grade", "sudoku", "." * 81).code == cli("grade", "sudoku", IMPOSSIBLE).code == 1
    assert "queens has no grader" in cli("grade", "queens", 8).err
