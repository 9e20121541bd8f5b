"""The one generator for all puzzles that draft their clues."""

import logging
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import cpuzzles
from cpuzzles.catalogue import LIBRARY, find_puzzle
from cpuzzles.kit import ClueGenerator, InputError, Stopped
from cpuzzles.kit.symmetry import SYMMETRIES

BOARDS = [name for name in LIBRARY if not find_puzzle(name).plans]
SIZES = {"fillomino": 4, "hidato": 4, "skyscrapers": 4, "futoshiki": 4, "dominosa": 4, "starbattle": 6, "battleship": 6}
TUTORIAL = Path(__file__).parents[2] / "docs/examples/unruly.py"


def one(kind, seed=1, **options):
    (made,) = cpuzzles.generate(kind, seed=seed, **options)
    return made


def with_token(board, square, token):
    rows = [list(row) for row in board.rows]
    rows[square[0]][square[1]] = token
    return replace(board, rows=tuple(map(tuple, rows)))


@pytest.mark.parametrize("name", BOARDS)
def test_every_kind_is_unique_on_a_second_engine(name):
    made = one(name, size=SIZES.get(name, 5))
    board = cpuzzles.parse(name, made.text)
    assert board == made.subject
    assert [found.solution for found in cpuzzles.solutions(board, engine="python-constraint")] == [made.solution]


@pytest.mark.slow
@pytest.mark.parametrize("name", BOARDS)
def test_every_kind_is_made_or_refused_on_a_narrow_board(name):
    try:
        made = one(name, size="3x4")
    except (InputError, Stopped) as refusal:
        message = str(refusal)
    else:
        message = f"{made.subject.height}x{made.subject.width}"
        assert cpuzzles.count(made.subject).count == 1
    assert "3x4" in message


@pytest.mark.parametrize(("name", "blank"), [("slitherlink", "-"), ("akari", "x"), ("kurodoko", "-")])
def test_no_clue_is_to_spare(name, blank):
    made = one(name, size=5)
    assert made.facts["minimal"]
    assert made.facts["clues"] == len(made.subject.numbers) > 0
    for square in made.subject.numbers:
        assert cpuzzles.count(with_token(made.subject, square, blank), limit=2).count == 2


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_clues_in_squares_on_corners_and_outside_have_the_symmetry(symmetry):
    city = one("skyscrapers", size=4, symmetry=symmetry, clues=8 + 4 * (symmetry == "rotate90")).subject
    outside = {
        "top": lambda i: (-1, i),
        "bottom": lambda i: (4, i),
        "left": lambda i: (i, -1),
        "right": lambda i: (i, 4),
    }
    around = {outside[side](i) for side in outside for i, clue in enumerate(getattr(city, side)) if clue}
    for places, last in (
        (around | city.numbers.keys(), 3),
        (set(one("slant", size=3, symmetry=symmetry).subject.numbers), 3),
    ):
        assert {SYMMETRIES[symmetry](*place, last, last) for place in places} == places != set()


def test_clues_stay_within_the_range():
    made = one("binairo", size=6, clues="20-22")
    assert (len(made.subject.numbers), made.facts["minimal"]) == (20, False)
    assert len(one("binairo", size=6, clues="0-9").subject.numbers) <= 9


def test_a_hard_puzzle_takes_a_harder_step_and_grade_agrees(cli):
    made = cli(
        "generate", "kenken", "--size", 5, "--difficulty", "easy,hard", "--count", 3, "--seed", 1, "--json"
    ).records
    assert [record["difficulty"] for record in made] == ["easy", "easy", "hard"]
    hardest = []
    for record in made:
        steps = cpuzzles.explain(cpuzzles.parse("kenken", record["text"]), steps=25).steps
        hardest.append(max(step.hardest for step in steps))
        graded = cli("grade", "kenken", record["text"], "--json").record
        assert (graded["difficulty"], graded["hardness"]) == (record["difficulty"], record["hardness"])
    assert max(hardest[:2]) < hardest[2]


def test_only_a_puzzle_with_one_solution_has_a_grade(cli):
    for text, reason in ("2 2/- -/- -", "more than one solution"), ("2 2/0 0/0 0", "no solution"):
        done = cli("grade", "slitherlink", text)
        assert (done.code, reason in done.out) == (1, True)


def test_difficulties_share_the_count_for_core_puzzles_too():
    fields = cpuzzles.generate("minesweeper", difficulty="intermediate, beginner", count=3, seed=1)
    assert [len(made.solution) for made in fields] == [16, 16, 9]
    mixed = [made.text for made in cpuzzles.generate("sudoku", difficulty="easy,hard", count=2, seed=1)]
    assert mixed[1] == [*cpuzzles.generate("sudoku", difficulty="hard", count=2, seed=1)][1].text


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("slitherlink", {"size": 41}, "3 to 40 rows"),
        ("slitherlink", {"size": "4x5", "symmetry": "rotate90"}, "needs a square board"),
        ("slitherlink", {"clues": "9-3"}, "MIN-MAX"),
        ("slitherlink", {"difficulty": "easy,hard"}, "raise the count"),
        ("slitherlink", {"difficulty": "easy,hrad", "count": 2}, "hrad"),
        ("nonogram", {"symmetry": "mirror"}, "symmetry"),
        ("nonogram", {"size": 4, "clues": "3"}, "no clues that could be counted"),
        ("hitori", {"difficulty": "medium"}, "no hitori is medium"),
        ("kenken", {"size": "4x5"}, "must be square"),
        ("starbattle", {"size": 5, "stars": 2}, "there is no 5x5 starbattle"),
        ("dominosa", {"size": "5x5"}, "N by N\\+1"),
    ],
)
def test_a_request_that_is_plainly_impossible_is_refused(name, options, message):
    with pytest.raises(InputError, match=message):
        list(cpuzzles.generate(name, **options))


def test_a_request_that_fails_in_the_trying_says_how(cli, monkeypatch):
    monkeypatch.setattr("cpuzzles.generation.from_clues.ATTEMPTS", 3)
    done = cli("generate", "binairo", "--size", 4, "--clues", "0-1", "--seed", 1)
    assert (done.code, done.out) == (3, "")
    assert "no 4x4 binairo met the request in 3 attempts: 3 had too many clues" in done.err


def test_the_time_limit_stops_the_work():
    with pytest.raises(Stopped, match="time limit"):
        one("fillomino", size=30, time_limit=0.2)


def test_long_work_reports_progress(caplog):
    with caplog.at_level(logging.DEBUG, logger="cpuzzles"):
        one("binairo", size=4)
    assert ("removing clues", 16, 16) in [getattr(record, "progress", None) for record in caplog.records]


def test_the_tutorials_puzzle_is_generated(cli):
    made = cli("generate", TUTORIAL, "--size", "4x6", "--seed", 1, "--json").record
    assert cli("count", TUTORIAL, made["text"], "--json").record["count"] == 1
    assert "there is no 5x5 unruly" in cli("generate", TUTORIAL, "--size", 5).err


@pytest.mark.parametrize(
    ("name", "error", "advice"),
    [
        ("norinori", InputError, r'a function that sets `draft.fixed\["rooms"\]`'),
        ("slitherlink", Stopped, "needs a function that drafts them"),
    ],
)
def test_a_puzzle_that_the_default_draft_cannot_serve_is_told_to_write_one(name, error, advice):
    with pytest.raises(error, match=advice):
        one(replace(find_puzzle(name), generator=ClueGenerator()), size=3)


@pytest.mark.slow
@pytest.mark.parametrize("name", [str(TUTORIAL), "nurikabe"])
def test_a_seed_gives_the_same_puzzles_on_any_workers_and_with_any_hashes(name, cli):
    command = ["generate", name, "--size", "6", "--count", "3", "--seed", "5"]
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    words = [sys.executable, "-m", "cpuzzles", *command, "--workers", "2"]
    assert (
        subprocess.run(words, env=environment, capture_output=True, text=True, check=True).stdout == cli(*command).out
    )
