"""Lines that look like titles, sizes or notes, but hold part of a puzzle. Each is read, refused or remarked on."""

import json
from dataclasses import dataclass
from itertools import permutations

import pytest
from reading_aids import LINE, ROWS, read_all, read_one, source_of

import cpuzzles
from cpuzzles.kit import Grid, InputError, Instance, Puzzle
from cpuzzles.kit.reading import read_instances

SUDOKU, TAQUIN = "1..4\n.41.\n....\n.1..\n", "1 2 3\n4 5 6\n7 0 8\n"
MK = "2 2\n2\n1\n#\n1\n2\n"


def plain(name, text):
    return [None if isinstance(found, InputError) else found for found in read_all(name, text)]


@pytest.mark.parametrize(
    "text",
    [f"Duck\n{MK}", f"# duck\n{MK}", f"```\n{MK}```\n", MK.replace(" ", ","), "2 2\n# rows\n2\n1\n# columns\n1\n2\n"],
)
def test_a_nonogram_with_its_rows_first_is_not_transposed(text):
    nonogram = read_one("nonogram", text)
    assert (nonogram.left, nonogram.top) == (((2,), (1,)), ((1,), (2,)))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("sudoku", f"regions:\nAAAB\nABBB\nCCDD\nCCDD\n{SUDOKU}", "same line"),
        ("sudoku", f"antiknight:\n{SUDOKU}", "same line"),
        ("sudoku", f"sum: 5 = r1c2 r1c3\n{SUDOKU}", "'sum'"),
        ("sudoku", f"{LINE}\n12345\n", "line 2"),
        ("taquin", f"goal:\nsnail\n{TAQUIN}", "same line"),
        ("akari", ".....\nBW.BW\n..1..\n", "r2c1"),
        ("minesweeper", "HHHH\n1OOl\nHHHH\n", "r2c2"),
        ("slitherlink", "[[3,-1,-1],[-1,2,-1],[-1,-1,1]]", "'-1'"),
        ("minesweeper", '{"rows": 9, "cols": 9, "mines": 10}', "holds no puzzle"),
    ],
)
def test_refused(name, text, cause):
    assert any(cause in str(found) for found in read_all(name, text) if isinstance(found, InputError))


@pytest.mark.parametrize(
    ("name", "text", "remark"),
    [
        ("sudoku", f"cage: 9 = r1c2 r1c3\n  r2c1 r3c1\n{SUDOKU}", "adds no rule"),
        ("sudoku", f"diagonals main anti\n{SUDOKU}", "adds no rule"),
        ("minesweeper", '{"grid": ["1HH", "1HH"], "mine_count": 2}', "'mine_count'"),
        ("minesweeper", "total: 2\n1HH\n1HH\n", "--mines 2"),
        ("minesweeper", "1,H,H,,mines: 2\n1,H,H,,\nH,H,H,,\n", "--mines 2"),
        ("akari", "wall,-,-,-\nwall,-,1,-\n-,-,-,-\n", "among the notes"),
        ("fillomino", "5,4,\n,4,4\n", "filled up"),
        ("futoshiki", "2 2\n- -\n- -\nsigns: r1c1<r1c2\n", "adds no rule"),
        ("akari", "BW.BW\n.....\n..1..\n", "may be a row"),
        ("taquin", "goal: snail\n123/456/708\n123/456/078\n", "without 'goal'"),
        ("taquin", "123456708\nhard one: 867254301\n", "not read"),
        ("slitherlink", "Daily\n-----\n3--2-\n-2---\n", "may underline"),
        ("numberlink", "1 - - - - 1\n2 - - - - 2\n3 - - - - 3\n4 - - - - 4\n", "left out as labels"),
    ],
)
def test_remarked_on(name, text, remark, caplog):
    read_all(name, text)
    assert remark in caplog.text


@pytest.mark.parametrize(
    ("name", "text", "meant"),
    [
        ("sudoku", f"cage 5 = r1c2 r1c3\n{SUDOKU}", [f"cage: 5 = r1c2 r1c3\n{SUDOKU}"]),
        ("sudoku", f"box: 2x2\n{SUDOKU}{SUDOKU}", [SUDOKU] * 2),
        ("sudoku", "3,,1,4,,,,3,,,,,,,,2\n" * 2, ["3.14...3.......2"] * 2),
        ("sudoku", "1\n1,.,.,4\n.,4,1,.\n.,.,.,.\n.,1,.,.\n\n2\n1,.,.,4\n.,4,1,.\n.,1,.,.\n", [SUDOKU, None]),
        ("starbattle", "PPOOY\nPBBOY\nPBBGG\nPBBGG\nPBBGG\n", ["5 5 1/PPOOY/PBBOY/PBBGG/PBBGG/PBBGG"]),
        ("nurikabe", "[[[2,null],[null,1]], [[2,null],[null,null],[null,3]]]", ["2-/-1", "2-/--/-3"]),
        ("taquin", "Puzzle 1\n123456708\nPuzzle 2\n1234568\nPuzzle 3\n123456078\n", ["123456708", None, "123456078"]),
        ("taquin", "Start: 2 8 3 1 6 4 7 0 5\nTarget: 1 2 3 8 0 4 7 6 5\n", ["goal: snail/283/164/705"]),
        ("taquin", f"Final exam\n{TAQUIN}\nQuiz\n{TAQUIN}", [TAQUIN] * 2),
        ("taquin", "10.\n123456708\n\n11.\n123456078\n", ["123456708", "123456078"]),
        ("queens", "place: b4\n8\n10\n", ["place: b4/8", "place: b4/10"]),
        ("queens", "block: r1c1\n1000\n\n1000\n", ["block: r1c1/1000", "1000"]),
        ("minesweeper", "# 1\nmines: 1\n\n1HH\n1HH\n", ["3x2x1/1HH/1HH"]),
        ("queens", "#\n# My puzzle\n#\nplace: b4\n8\n", ["place: b4/8"]),
        ("sudoku", f"# 4x4\ndiagonals: main\n{SUDOKU}", [f"diagonals: main\n{SUDOKU}"]),
        (
            "starbattle",
            "Red Red Blue\nPink Red Blue\nPink Pink Blue\n",
            ["3 3 1/Red Red Blue/Pink Red Blue/Pink Pink Blue"],
        ),
        ("starbattle", json.dumps({"size": 4, "regions": list("AABBCABBCCDBCDDD")}), ["AABB/CABB/CCDB/CDDD"]),
        ("queens", "0 0 1 1\n2 0 1 1\n2 2 3 1\n2 3 3 3\n", [None]),
        ("slitherlink", "2 2 3 - 1 -\n\n2 2 3 - 1 2\n", ["3-/1-", "3-/12"]),
        ("slitherlink", "3,2,3\n2,1,0\n0,3,0\n", ["323/210/030"]),
        ("slitherlink", "3|-|1\n:-:|:-:|:-:\n-|2|-\n", ["3-1/-2-"]),
        ("sudoku", "# A\n1,,,4\n,4,1,\n,,,\n,1,,\n,,,\n1,,,4\n,4,1,\n,,,\n,1,,\n", [SUDOKU] * 2),
        ("akari", "12.\n2 3\n..1\n.x.\n", ["..1/.x."]),
        ("akari", "1x010\n13222\nxx202\n", ["3 5/1x010/13222/xx202"]),
        ("akari", "Puzzle 1,,\n,,1\n,x,\nPuzzle 2,,\n,,1\n,x,\n", ["..1/.x."] * 2),
        ("nonogram", "\t1 3\n\t1\n\t0\n\t1\n\t1 1\n", ["1 3/1/0/1/1 1"]),
        ("sudoku", "1:,1,.,.,4\n2:,.,4,1,.\n3:,.,.,.,.\n4:,.,1,.,.\n", [SUDOKU]),
        ("sudoku", "A,B,C,D,,A,B,C,D\n1,,,4,,1,,,4\n,4,1,,,,4,1,\n,,,,,,,,\n,1,,,,,1,,\n", [SUDOKU] * 2),
        ("minesweeper", "|>!1!<|>!💣!<|\n|:-:|:-:|\n|>!1!<|>!1!<|\n", ["1F/11"]),
        ("minesweeper", '{"width": 3, "cells": [1, "H", "H", 1, "H", "H"]}', ["1HH/1HH"]),
        ("minesweeper", '{"text": "1HH/1HH", "mines": 2}', ["3x2x2/1HH/1HH"]),
        ("minesweeper", '{"mines": 2, "boards": [["1HH", "1HH"], ["1HH", "1HH"]]}', ["3x2x2/1HH/1HH"] * 2),
        ("akari", "- -\n\nx -\n", ["- -", "x -"]),
        ("akari", "#..#\n\n....\n.1..\n", ["x--x/----/-1--"]),
        ("minesweeper", "1HH<br>1HH", ["1HH/1HH"]),
        ("minesweeper", "== 10 ==\n1HHHHH\n1HHHHH\n", ["1HHHHH/1HHHHH"]),
        ("slitherlink", "1 | 3 - -\n2 | - 2 -\n3 | - - 1\n", ["3--/-2-/--1"]),
        ("slitherlink", ">>> g = [[3, 2, 1],\n... [1, 2, 2]]\n", ["321/122"]),
    ],
)
def test_read(name, text, meant):
    assert plain(name, text) == [one and cpuzzles.parse(name, one) for one in meant]


@pytest.mark.parametrize("width", [2, 3])
@pytest.mark.parametrize("gap", ["", " ", ","])
def test_no_first_row_of_a_small_taquin_is_a_size_line(width, gap):
    for tiles in permutations(range(6)):
        text = "\n".join(gap.join(map(str, tiles[start : start + width])) for start in range(0, 6, width))
        assert read_one("taquin", text).tiles == tiles


def test_the_lower_rows_of_an_8_puzzle_are_no_board_of_their_own():
    for top in permutations("678"):
        assert cpuzzles.parse("taquin", f"{''.join(top)}/254/301").tiles == (*map(int, top), 2, 5, 4, 3, 0, 1)


def test_a_short_grid_in_a_long_batch_shifts_no_other():
    grids = [ROWS[1:] if number == 1 else ROWS for number in range(60)]
    found = plain("sudoku", "".join("\n".join([f"# Puzzle {n}", *rows, ""]) for n, rows in enumerate(grids)))
    assert found == [None if number == 1 else cpuzzles.parse("sudoku", LINE) for number in range(60)]


def test_a_row_of_letters_may_spell_a_word():
    class Letters(Grid):
        tokens = "[-A-Z]"

    assert Letters.parse("WORD\n----\n--A-").height == 3


def test_what_a_parse_function_refuses_is_an_error_or_a_remark(caplog):
    @dataclass(frozen=True)
    class Sack(Instance):
        numbers: tuple

    def read(text):
        puzzle = Puzzle(name="sack", instance=Sack, parse=parse, model="nowhere:build", check=lambda *_: None)
        return [getattr(found, "numbers", None) for found in read_instances(puzzle, source_of(text))]

    def parse(text):
        return Sack(tuple(map(int, text.split())))

    assert read("# a sack\n10\n\n3 5 6\n") == [(10, 3, 5, 6)]
    assert None in read("10\nweights\n3 5 6\n")
    assert read("Capacity 10\n3 5 6\n") == [(3, 5, 6)]
    assert "'Capacity 10'" in caplog.text


def test_a_one_is_a_mark_in_an_answer_and_an_unknown_letter_is_refused():
    akari = cpuzzles.parse("akari", "- -/- -")
    assert cpuzzles.check(akari, "1 -/- 1").status == "correct"
    with pytest.raises(InputError, match="'L'"):
        cpuzzles.check(akari, "L -/- L")
