import gzip
import json

import pytest
from reading_aids import DIGITS, LINE, ROWS, answer_to, joined, read_all, read_one, refusal, source_of

from cpuzzles.files.source import Source
from cpuzzles.kit import InputError
from cpuzzles.puzzles.sudoku import Sudoku
from cpuzzles.puzzles.sudoku.forms import GridBlock, read_bulk

GRID = Sudoku(DIGITS)
PLAIN = "\n".join(ROWS) + "\n"
ZEROS = LINE.replace(".", "0")
FULL = [[(3 * r + r // 3 + c) % 9 + 1 for c in range(9)] for r in range(9)]
FULL_LINE = joined(FULL, "", end="")
BANDS = [["|".join(row[c : c + 3] for c in (0, 3, 6)) for row in ROWS[r : r + 3]] for r in (0, 3, 6)]
BOXED = "\n---+---+---\n".join(map("\n".join, BANDS))
LARGE = [[(4 * r + r // 4 + c) % 16 + 1 if (r + 2 * c) % 3 else 0 for c in range(16)] for r in range(16)]


def labelled(top, side, gap=" ", blank="."):
    return joined([top] * bool(top) + [[label, *row] for label, row in zip(side, DIGITS, strict=True)], gap, blank)


SAME = {
    "line": LINE,
    "line with a rating and a name": f"{LINE} 7.2 # gentle",
    "line after an id": f"17,{ZEROS}",
    "line and solution": f"quizzes,solutions\n{ZEROS},{FULL_LINE}\n",
    "solution first": f'solution;puzzle\n"{FULL_LINE}";"{ZEROS}"\nTotal;1\n',
    "line in groups": " ".join(ROWS),
    "line of numbers": joined(DIGITS, ",", end=",")[:-1],
    "line of empty cells": joined(DIGITS, ",", "", end=",")[:-1],
    "a column for each cell": "id," + ",".join(f"c{n}" for n in range(81)) + "\nfirst," + ",".join(ZEROS),
    "three lines": "\n".join(LINE[start : start + 27] for start in (0, 27, 54)),
    "slashes": "/".join(ROWS),
    **{f"blank {mark}": PLAIN.replace(".", mark) for mark in "0_-xX*"},
    **{f"spaced blank {mark}": joined(DIGITS, " ", mark) for mark in "0_-x*"},
    **{f"separator {gap!r}": joined(DIGITS, gap, "") for gap in (",", ";", "\t", ", ")},
    "title with digits": "Grid 01\n" + PLAIN,
    "titles and a date": "Sudoku 9x9, no. 12\n2024-03-01\n==========\n\n" + PLAIN + "\nSee you tomorrow!\n",
    "title underlined to the width": "Puzzle 12\n---------\n" + PLAIN,
    "a number for a title": "12)\n" + PLAIN,
    "a title that is mostly numbers": "Day 5, 2024, 12, 31\n" + PLAIN,
    "saved progress": f"[Puzzle]\n{PLAIN}[State]\n1{PLAIN[1:]}",
    "rows that end in semicolons": joined(DIGITS, ", ", end=";\n"),
    "size line": "9\n" + PLAIN,
    "size pair": "9 9\n" + joined(DIGITS),
    "size by x": "9x9\n\n" + PLAIN,
    "comments": "# one\n// two\n" + PLAIN.replace("\n", " # a note\n", 1),
    "box lines": BOXED,
    "box lines and dashes": BOXED.replace(".", "-"),
    "bare dashes between bands": BOXED.replace("+", "|"),
    "box drawing": BOXED.replace("|", "│").replace("-", "─").replace("+", "┼").replace(".", "·"),
    "spaces for blanks": "\n".join(f"|{row}|" if "+" not in row else row for row in BOXED.split("\n")).replace(
        ".", " "
    ),
    "gaps between bands": "\n\n".join(map("\n".join, BANDS)).replace("|", " "),
    "double spaced": PLAIN.replace("\n", "\n\n"),
    "word processor": PLAIN.replace("...", "…"),
    "numbered both ways": labelled([" ", *"123456789"], "123456789"),
    "lettered rows": labelled([" ", *"123456789"], "ABCDEFGHJ"),
    "row labels alone": labelled([], [f"r{n}:" for n in range(1, 10)]),
    "row numbers alone": labelled([], "123456789"),
    "row words": labelled([], [f"Row {n}:" for n in range(1, 10)]),
    "packed with labels": "  123456789\n"
    + "".join(f"{label} {row}\n" for label, row in zip("ABCDEFGHI", ROWS, strict=True)),
    "column numbers alone": "1 2 3 4 5 6 7 8 9\n" + joined(DIGITS),
    "pandas": labelled(["", *"012345678"], "012345678", ",", ""),
    "pandas without index": "0,1,2,3,4,5,6,7,8\n" + joined(DIGITS, ",", ""),
    "table with letters": labelled(["", *"ABCDEFGHI"], "123456789", ";", ""),
    "table with a title": "Puzzle 3,,,,,,,,\n,,,,,,,,\n" + joined(DIGITS, ",", "") + ",,,,,,,,\n",
    "table with details": "Level:,3,,,,,,,\nExported,2024-01-05,,,,,,,\n" + joined(DIGITS, ",", ""),
    "table set in": ",,,,,,,,,,\n" + "".join(f",{row},\n" for row in joined(DIGITS, ",", "").split()),
    "table with a stray row": joined([*DIGITS[:4], [0] * 9, *DIGITS[4:]], ",", ""),
    "table with a blank line": joined(DIGITS[:4], ",", "") + " \n" + joined(DIGITS[4:], ",", ""),
    "table with spacers": joined([[*row[:3], 0, *row[3:6], 0, *row[6:]] for row in DIGITS], ",", ""),
    "table with notes": joined([[*row, "see below" if r < 2 else ""] for r, row in enumerate(DIGITS)], ",", ""),
    "table of decimals": "sep=;\n" + joined([[f"{cell},0" if cell else "" for cell in row] for row in DIGITS], ";"),
    "quoted": joined([[f'"{cell or ""}"' for cell in row] for row in DIGITS], ","),
    "markdown": "|"
    + "   |" * 9
    + "\n|"
    + "---|" * 9
    + "\n"
    + "".join(f"| {row}|\n" for row in joined(DIGITS, " | ", " ").split("\n")[:9]),
    "markdown with a heading": "| A | B | C | D | E | F | G | H | I |\n|"
    + ":-:|" * 9
    + "\n"
    + "".join(f"| {row} |\n" for row in joined(DIGITS, " | ", ".").splitlines()),
    "fenced": f"```text\n{PLAIN}```\n",
    "json": json.dumps(DIGITS),
    "json indented": "// a puzzle\n" + json.dumps(DIGITS, indent=2),
    "json of strings": json.dumps([list(row) for row in ROWS]),
    "json of rows": json.dumps(ROWS),
    "json with nulls": json.dumps([[cell or None for cell in row] for row in DIGITS]),
    "json object": json.dumps({"name": "one", "grid": DIGITS, "solution": FULL}),
    "record of generate": json.dumps({"puzzle": "sudoku", "text": PLAIN, "solution": FULL, "stats": {"a": 1}}),
    "python": "grid = [\n" + "".join(f"    {row},  # a row\n" for row in DIGITS) + "]\n",
    "python text": f'grid = """\n{PLAIN}"""\n',
    "printed rows": "".join(f"{row}\n" for row in DIGITS),
    "numpy": "[" + "\n ".join(f"[{' '.join(f'{cell}.' for cell in row)}]" for row in DIGITS) + "]",
    "numpy repr": f"array({DIGITS}, dtype=int8)",
    "savetxt": joined([[f"{cell:.18e}" for cell in row] for row in DIGITS]),
    "sadman": f"[Puzzle]\n{PLAIN}",
    "opensudoku": f'<?xml version="1.0" encoding="UTF-16"?>\n<opensudoku>\n<game data="{ZEROS}"/>\n</opensudoku>',
    "full width": PLAIN.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)}),
    "no-break spaces": joined(DIGITS, "\u00a0"),
    "dropped zeros": "\n".join(str(int(row.replace(".", "0"))) for row in ROWS),
    "solution beside": "".join(
        f"{row}   {''.join(map(str, full))}\n"
        for row, full in zip(ROWS, [[a or 1 for a in row] for row in DIGITS], strict=True)
    ),
}


@pytest.mark.parametrize("form", SAME)
def test_each_form_gives_the_same_grid(form):
    assert read_one("sudoku", SAME[form]) == GRID


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp850"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_and_line_ends(encoding, end):
    data = ("Grille n°1 (été)\n" + PLAIN).replace("\n", end).encode(encoding)
    assert read_one("sudoku", data) == GRID == read_one("sudoku", gzip.compress(data))


@pytest.mark.parametrize(
    ("form", "page"), [("full width", "cp932"), ("full width", "gbk"), ("no-break spaces", "cp1252")]
)
def test_code_pages(form, page):
    assert read_one("sudoku", SAME[form].encode(page)) == GRID


def test_dos_box_lines_are_not_superscript_threes():
    assert read_one("sudoku", BOXED.replace("|", "│").replace("-", "─").replace("+", "┼").encode("cp437")) == GRID


@pytest.mark.parametrize("form", [form for form in SAME if form not in ("opensudoku", "size pair")])
def test_each_form_makes_a_batch(form):
    assert read_all("sudoku", "\n\n".join([SAME[form].rstrip("\n")] * 2)) == [GRID] * 2


def test_a_first_row_of_one_to_nine_is_no_heading():
    assert read_one("sudoku", joined(FULL)) == Sudoku(FULL)


def test_a_row_of_dashes_is_a_row_where_dashes_are_blanks():
    rows = [*DIGITS[:4], [0] * 9, *DIGITS[5:]]
    assert read_one("sudoku", joined(rows, "", "-")) == Sudoku(rows) == read_one("sudoku", joined(rows, " ", "-"))


@pytest.mark.parametrize(
    ("bad", "cause"), [(LINE[:-1], "80 cells"), (LINE[:5] + "z" + LINE[6:], "r1c6"), ("oops", "oops"), ("123", "")]
)
def test_a_bad_line_is_reported_in_its_place(bad, cause):
    first, fault, last = read_all("sudoku", f"{LINE}\n{bad}\n{LINE}\n")
    assert first == last == GRID
    assert "line 2" in str(fault)
    assert cause in str(fault)


@pytest.mark.parametrize("gap", ["\n", "Grid 2\n"])
def test_a_short_grid_does_not_borrow_from_the_next(gap):
    fault, last = read_all("sudoku", "\n".join(ROWS[:8]) + "\n" + gap + PLAIN)
    assert "8 rows" in str(fault)
    assert last == GRID


def test_labels():
    text = f"Grid 01\n{PLAIN}abc12 {LINE} 7.2\n{LINE},tough one,3\n{LINE} 7.2\n"
    assert [sudoku.label for sudoku in read_all("sudoku", text)] == ["Grid 01", "abc12", "tough one", None]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN.replace("52...8...", "52...8.."), "line 2: row 2 has 8 cells"),
        (PLAIN + ROWS[0], "10 rows"),
        (joined(DIGITS).replace("5", "15", 1), "r2c1 is '15'"),
        (joined(DIGITS, ",", "").replace("6", "#REF!", 1), "r1c3 is '#REF!'"),
        (joined(DIGITS, ",", "").replace("6", "about 6", 1), "r1c3"),
        (joined(DIGITS, ",", "").replace("6", "6.5", 1), "r1c3"),
        (joined(DIGITS, ",", "").replace("6", "#DIV/0!", 1), "r1c3"),
        (joined(DIGITS, ",", "").replace(",,,,,4,8", ",,,,z,4,8"), "r6c5"),
        (joined([[cell or (123, 54, 6789)[c % 3] for c, cell in enumerate(row)] for row in DIGITS]), "pencil marks"),
        ("123456789" * 80 + ".........", "r9c9 has no candidate"),
        (f"quizzes,solutions\n6.90070E+78,{FULL_LINE}", "rounded"),
        (f"{LINE} {'111222333' * 3}{'444555666' * 3}{'777888999' * 3}", "jigsaw"),
        ("thermos: r1c1 r1c2\n" + PLAIN, "thermos"),
        (json.dumps({"grid": DIGITS, "arrows": [[1, 2]]}), "arrows"),
        ("[[1, 2, ..., 4], [1, 2, ..., 4]]", "NumPy"),
        ("hello", "no sudoku"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><opensudoku/>'.join(['<?xml version="1.0"?>', ""]), "entities"),
    ],
)
def test_refusals(text, cause):
    assert cause in refusal("sudoku", text)


@pytest.mark.parametrize("alphabet", ["0123456789ABCDEF", "123456789ABCDEFG", "ABCDEFGHIJKLMNOP", "abcdefghijklmnop"])
@pytest.mark.parametrize(("gap", "end", "blank"), [("", "\n", "."), (" ", "\n", "-"), ("", "", "."), (",", "\n", "")])
def test_alphabets(alphabet, gap, end, blank):
    sudoku = read_one("sudoku", joined([[alphabet[n - 1] if n else blank for n in row] for row in LARGE], gap, end=end))
    assert (sudoku, sudoku.alphabet) == (Sudoku(LARGE), alphabet)
    assert read_one("sudoku", str(sudoku)).alphabet == alphabet


def test_an_alphabet_that_shows_neither_end_is_asked_for():
    rows = [[n * (n < 16) for n in row] for row in LARGE]
    text = joined([[".123456789ABCDEF"[n] for n in row] for row in rows], "")
    assert "--from hex" in refusal("sudoku", text)
    assert read_one("sudoku", text, form="alphanumeric") == Sudoku(rows)
    assert read_one("sudoku", text, form="hex") == Sudoku([[n and n + 1 for n in row] for row in rows])


@pytest.mark.parametrize(("gap", "blank"), [(" ", "."), (" ", 0), (",", ""), ("\t", "")])
def test_large_grids_as_numbers(gap, blank):
    assert read_one("sudoku", joined(LARGE, gap, blank)) == Sudoku(LARGE)


@pytest.mark.parametrize("count", [1, 2, 16, 17])
def test_small_puzzles_a_line_each_are_not_one_large_grid(count):
    small = Sudoku([[1, 0, 0, 4], [0, 4, 1, 0], [0, 0, 0, 0], [0, 1, 0, 0]])
    assert read_all("sudoku", "1..4.41......1..\n" * count) == [small] * count


def test_a_small_puzzle_with_no_digit_twice():
    assert read_one("sudoku", "1.....2..3.....4\n").size == 4


def test_box_lines_and_the_option_give_the_shape_of_a_box():
    assert read_one("sudoku", "1.|..|..\n" + "..|..|..\n" * 5).box_shape == (3, 2)
    assert read_one("sudoku", "1.....\n" + "......\n" * 5).box_shape == (2, 3)
    assert read_one("sudoku", "1.....\n" + "......\n" * 5, box="3x2").box_shape == (3, 2)


def test_an_empty_edge_of_a_table_is_placed_by_the_boxes_or_asked_for():
    rows = [[0] * 9, *FULL[1:4], *([0, *row[1:]] for row in FULL[4:])]
    assert read_one("sudoku", joined([*rows, [0] * 9], ",", "")) == Sudoku(rows)
    sparse = joined(
        [[0] * 9] + [[r + 1 if c == r else 9 * ((r, c) == (0, 8)) for c in range(9)] for r in range(8)] + [[0] * 9],
        ",",
        "",
    )
    assert "--range" in refusal("sudoku", sparse)
    assert read_one("sudoku", sparse, range="A2:I10").rows[0][0] == 1


def test_answers():
    assert answer_to(GRID, FULL_LINE) == answer_to(GRID, json.dumps({"solution": FULL})) == Sudoku(FULL).rows
    assert answer_to(GRID, PLAIN) == GRID.rows
    with pytest.raises(InputError, match="more than one"):
        answer_to(GRID, f"{LINE}\n{LINE}")


def test_typed_text():
    assert read_one("sudoku", Source.from_text("/".join(ROWS))) == GRID
    assert "row 9 has 8" in refusal("sudoku", Source.from_text("/".join(ROWS)[:-1]))


@pytest.mark.parametrize("line", [LINE, f"{ZEROS},{FULL_LINE}", f"id7 {LINE}  7.1", f"{LINE} # name"])
def test_bulk_reading_gives_what_reading_gives(line):
    text = "puzzles\n" + f"{line}\n" * 5000 + f"{LINE[1:]}\n{FULL_LINE}\nbox: 1x9\n" + f"{line}\n" * 100
    pieces = list(read_bulk(source_of(text)))
    unrolled = [item for piece in pieces for item in (piece if isinstance(piece, GridBlock) else [piece])]
    assert len(pieces) < 20
    assert list(map(repr, unrolled)) == list(map(repr, read_all("sudoku", text)))
