"""Variant sudoku as setters share it: f-puzzles' JSON, SudokuPad's links, plain text, and solvers' pencil marks."""

import json
from random import Random
from string import ascii_letters, digits

import pytest
from reading_aids import DIGITS, LINE, read_all, read_one, refusal
from variant_sudokus import empty, fpuzzles, small_grids

import cpuzzles
from cpuzzles.kit import squares
from cpuzzles.models import sudoku_rules as rules
from cpuzzles.puzzles.sudoku import Cage, Sudoku, candidates

BLANK = "....\n" * 4
BOXES = [[[r + y, c + x] for y, x in squares(2, 2)] for r in (0, 2) for c in (0, 2)]
DRAWN = {"lines": [["R1C1", "R1C2"]]}


def packed(text):
    """lz-string's Base64, with every character sent as a new one."""
    bits = ""
    for n, letter in enumerate([*text, None]):
        width = (2 * n + 2).bit_length() if n else 2
        code = 2 if letter is None else int(ord(letter) > 255)  # the end, or a character of 8 or 16 bits
        bits += f"{code:0{width}b}"[::-1] + (f"{ord(letter):0{8 << code}b}"[::-1] if letter else "00000")
    alphabet = ascii_letters.swapcase() + digits + "+/"
    return "".join(alphabet[int(bits[n : n + 6], 2)] for n in range(0, len(bits) - 5, 6))


def scl(more=""):
    return f"https://sudokupad.app/scl{packed(f'{{id:0,ce:[[{{v:1}},,,],[,,,],[,,,],[,,,{{v:2}}]],re:{BOXES}{more}}}')}"


def test_a_zipped_sudokupad_link(caplog):
    cages = "[{ce:[[0,1],[0,2]],unique:t,sum:5},{v:'title: It\\'s \"mine\"'},{v:'rules: Corners are odd.'}]"
    sudoku = read_one("sudoku", scl(f",metaData:{{antiking:t}},ca:{cages}"))
    rows = ((1, 0, 0, 0), (0,) * 4, (0,) * 4, (0, 0, 0, 2))
    assert sudoku == Sudoku(rows, cages=(Cage(((0, 1), (0, 2)), 5),), rules=[rules.AntiKing()])
    assert sudoku.label == 'It\'s "mine"'
    assert "Corners are odd." in caplog.text


def test_sudokupads_json():
    text = json.dumps({"cells": [[{}] * 4] * 4, "regions": BOXES, "metadata": {"antiknight": True}})
    assert read_one("sudoku", text) == empty(rules=[rules.AntiKnight()])


def test_a_squeezed_pair_of_slashes_is_mended():
    payload = next(p for n in range(9) if "//" in (p := packed(fpuzzles(title="x" * n + "?").replace("?", "\uffff"))))
    payload = payload.replace("//", "/", 1)
    assert read_one("sudoku", f"https://f-puzzles.com/?load={payload}") == empty()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (scl(",l:[{c:CFCFCF,wp:[[0.5,0.5],[1.5,1.5]]}],o:[{c1:#0},{c1:#F}]"), "1 line, 2 shapes"),
        (scl(",ca:[{ce:[[0,0]],v:'<5'}]"), "1 cage of no known kind"),
        ("https://sudokupad.app/someone/a-name", "long link"),
        ("https://sudokumaker.app/?puzzle=" + packed('{"formatVersion":"1.5.0","puzzle":{}}'), "Sudoku Maker"),
        (fpuzzles(countingcircles=[{"cells": ["R1C1"]}]), "'countingcircles' is not supported"),
        (fpuzzles(negative=["arrows"]), "'arrows'"),
        (fpuzzles(thermometer=True), "list of objects"),
        (fpuzzles(thermometer=[{"lines": [["R1C1", "R1C5"]]}]), "outside the grid"),
        (fpuzzles(ratio=[{"cells": ["R1C1", "R1C2"], "value": "?"}]), "not a whole number"),
        (fpuzzles(littlekillersum=[{"cell": "R0C0", "value": 9}]), "direction"),
        (f"thermometer: r1c1 then r1c2\n{BLANK}", "named like r3c5"),
        (f"whispers: far = r1c1 r1c2\n{BLANK}", "not a whole number"),
        (f"thermos: r1c1 r1c2\n{BLANK}", "thermos"),
        (f"zigzag: r1c1 r1c2\n{BLANK}", "zigzag"),
    ],
    ids=lambda value: value[-20:],
)
def test_refusals(text, cause):
    assert cause in refusal("sudoku", text)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"line": [{**DRAWN, "fromConstraint": "Renban"}], "cage": [{"value": "FOW"}, {"value": "msg: hi"}]}, None),
        ({"ruleset": "Normal sudoku rules apply.", "solution": [0] * 16, "fogofwar": ["R1C1"]}, None),
        ({"line": [DRAWN]}, "1 drawing of the kind 'line'"),
        ({"ruleset": "Cells a knight's move apart differ."}, "knight"),
        ({"killercage": [{"cells": ["R1C1"], "value": "<5"}]}, "'<5'"),
        ({"odd": [{"cell": "R1C2"}], "solution": sum(min(small_grids()), ())}, "own solution breaks a rule"),
    ],
)
def test_what_may_hold_a_rule_gets_a_remark(caplog, keys, words):
    read_one("sudoku", fpuzzles(**keys))
    assert words in caplog.text if words else not caplog.text


def test_a_result_is_held_against_the_files_own_solution(caplog):
    for grid, differs in ((min(small_grids()), False), (max(small_grids()), True)):
        note = "solution: " + "".join(str(digit) for row in grid for digit in row)
        cpuzzles.solve(read_one("sudoku", fpuzzles(cage=[{"value": note}])), order="lex")
        assert ("not the file's own solution" in caplog.text) == differs


def test_cells_in_no_region_and_given_pencil_marks():
    grid = [[{"region": None}, {}, {}, {"givenPencilMarks": [2, 1]}], *[[{}] * 4] * 3]
    sudoku = read_one("sudoku", json.dumps({"size": 4, "grid": grid}))
    assert sudoku.pencil_marks == (((0, 3), (1, 2)),)
    assert [len(rule.squares) for rule in sudoku.rules] == [3, 4, 4, 4]
    assert read_one("sudoku", str(sudoku)) == sudoku


def test_text_as_people_type_it():
    text = f"Anti-Knight: yes\nantiking: no\nXV: x = R1C2, R1C1\nlittle killer sum: 7 = r0c0 r1c1\n{BLANK}"
    expected = [rules.AntiKnight(), rules.XV([(0, 0), (0, 1)], 10), rules.LittleKillerSum([(-1, -1), (0, 0)], 7)]
    assert read_one("sudoku", text) == empty(rules=expected)


OPEN = {square: sorted(candidates(Sudoku(DIGITS), square)) for square in squares(9, 9)}
MARKED = Sudoku([[OPEN[r, c][0] if len(OPEN[r, c]) == 1 else 0 for c in range(9)] for r in range(9)], pencil_marks=OPEN)


def drawn_grid(top, middle, bottom):
    cells = [["".join(map(str, OPEN[r, c])).ljust(7) for c in range(9)] for r in range(9)]
    rows = ["| " + " | ".join(" ".join(row[c : c + 3]) for c in (0, 3, 6)) + " |" for row in cells]
    lines = [("-" * 25).join(corners) for corners in (top, middle, bottom)]
    return "\n".join([lines[0], *rows[:3], lines[1], *rows[3:6], lines[1], *rows[6:], lines[2]])


@pytest.mark.parametrize(
    "text",
    [
        drawn_grid("....", ":++:", "''''"),
        drawn_grid("++++", "++++", "++++"),
        drawn_grid("*--*", "|++|", "*--*"),
        *("".join(str(d) if d in OPEN[s] else gap for s in OPEN for d in range(1, 10)) for gap in ".0"),
        str(MARKED),
    ],
    ids=["HoDoKu", "SudokuWiki", "forums", "729 with dots", "729 with zeros", "our own"],
)
def test_pencil_marks(text):
    assert read_one("sudoku", text) == MARKED


def test_a_line_of_hodokus_library():
    assert read_one("sudoku", f":0100:1:{LINE.replace('6', '+6')}::112::") == Sudoku(DIGITS)
    sudoku = read_one("sudoku", f":0100-1:1:{LINE}:{OPEN[4, 4][0]}55:112::")
    assert (sudoku.rows, dict(sudoku.pencil_marks)[4, 4]) == (Sudoku(DIGITS).rows, tuple(OPEN[4, 4][1:]))


JUNK = [None, True, -1, 2.5, 10**30, "", "x", "R9C9", "R1C1", [], [[]], {}, [{}], ["R1C1"], [["R1C1", "R1C1"]], [None]]


def spoiled(value, rng):
    """The same JSON, with one part replaced by junk."""
    if not isinstance(value, list | dict) or not value or rng.random() < 0.15:
        return rng.choice(JUNK)
    copy, key = value.copy(), rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = spoiled(value[key], rng)
    return copy


def test_a_spoiled_file_is_read_or_refused_but_never_crashes():
    rng, two = Random(1), ["R1C1", "R1C2"]
    grid = [[{"value": 1, "given": True, "region": 0, "givenPencilMarks": [1]}, {}, {}, {}], *[[{}] * 4] * 3]
    own = {"grid": grid, "arrow": [{"cells": two, "lines": [["R1C2", "R2C2"]]}], "negative": ["xv"], "solution": [1]}
    own |= {
        "xv": [{"cells": two, "value": "V"}],
        "clone": [{"cells": two, "cloneCells": two}],
        "cage": [{"value": "a: b"}],
    }
    own |= {"littlekillersum": [{"cell": "R0C0", "direction": "DR", "value": 9}], "renban": [{"lines": [two]}]}
    pad = {"cells": [[{"value": 1}, {}, {}, {}], *[[{}] * 4] * 3], "regions": BOXES, "metadata": {"rules": ["a"]}}
    pad |= {"cages": [{"cells": [[0, 0]], "unique": True, "sum": 1}], "lines": []}
    outcomes = set()
    for fields in [own, pad] * 400:
        for found in read_all("sudoku", json.dumps(spoiled(fields, rng))):
            outcomes.add(type(found))
            if isinstance(found, Sudoku):
                assert read_one("sudoku", str(found)) == found
                assert cpuzzles.solve(found, engine="backtrack").status != "error"
    assert Sudoku in outcomes
    assert len(outcomes) > 1
