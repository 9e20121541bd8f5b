"""`--to` and `-o`, from the command line."""

import csv
import io
import json
import sys
import xml.etree.ElementTree as ET
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from cpuzzles.cli.output.destination import Output
from cpuzzles.kit import Result
from cpuzzles.pictures import sheets
from cpuzzles.puzzles.queens import Queens

EASY = "290107608008000000010200400000000046600400231007000000000000080003000100821000307"
ANSWER = "294137658378564912516298473932851746685479231147623895769312584453786129821945367"
CLASH = "11" + "." * 79
SMALL = {"sudoku": "1.../..3./.4../...2", "queens": "4", "minesweeper": "H1HH/HHHH", "taquin": "1 2 3/4 0 5"}
SIGNS = {"svg": b"<svg", "png": b"\x89PNG", "html": b"<!DOCTYPE", "xlsx": b"PK", "json": b"{"}


def texts(path):
    return [element.text for element in ET.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def files():
    return sorted(path.name for path in Path().iterdir())


@pytest.fixture
def terminal(cli, monkeypatch):
    """Like `cli`, with standard output on a terminal of 80 columns."""

    def run(*arguments):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.setenv("TERM", "dumb")
        return cli(*arguments)

    return run


@pytest.mark.parametrize(
    "command",
    ["solve", *(pytest.param(other, marks=pytest.mark.slow) for other in ("solve --limit 2", "count", "show"))],
)
@pytest.mark.parametrize("puzzle", SMALL)
def test_every_command_writes_every_format(cli, puzzle, command):
    extensions = ("txt", "line", "csv", *SIGNS)
    for extension in extensions:
        done = cli(*command.split()[:1], puzzle, SMALL[puzzle], *command.split()[1:], "-o", f"out.{extension}")
        assert (done.code, done.out) == (0, "")
        content = Path(f"out.{extension}").read_bytes()
        assert content.strip()
        assert content.startswith(SIGNS.get(extension, b""))
    assert files() == sorted(f"out.{extension}" for extension in extensions)
    assert Image.open("out.png").width > 300
    assert all(json.loads(line)["puzzle"] == puzzle for line in Path("out.json").read_text().splitlines())


def test_line_gives_one_line_for_each_instance_whatever_its_status(cli):
    done = cli("solve", "sudoku", "-", "--to", "line", stdin=f"{EASY[:-1]}\n{EASY}\n{CLASH}\n{EASY}\n")
    assert [line.split(":")[0] for line in done.out.splitlines()] == ["# invalid", ANSWER, "# no solution", ANSWER]


def test_digits_says_impossible_only_when_that_is_proved(cli):
    assert cli("solve", "sudoku", EASY, "--to", "digits").out.split() == [ANSWER[n : n + 9] for n in range(0, 81, 9)]
    assert cli("solve", "sudoku", CLASH, "--to", "digits").out == "IMPOSSIBLE\n"
    assert cli("solve", "sudoku", CLASH, "--all", "--to", "digits").out == "IMPOSSIBLE\n"
    assert cli("solve", "sudoku", EASY, "--to", "digits", "--time-limit", 0).out == "UNKNOWN\n"


def test_counts_are_a_line_each_or_one_table(cli):
    batch = f"{EASY}\n{CLASH}\n{'.' * 81}\n"
    assert cli("count", "sudoku", "-", "--limit", 2, stdin=batch).out == "1\n0\nat least 2\n"
    table = rows(cli("count", "sudoku", "-", "--limit", 2, "--to", "csv", stdin=batch).out)
    assert [row[2:] for row in table] == [
        ["status", "count", "complete"],
        ["solved", "1", "true"],
        ["unsolvable", "0", "true"],
        ["solved", "2", "false"],
    ]


def test_a_workbook_sets_the_givens_apart_and_rules_the_boxes(cli):
    cli("solve", "sudoku", EASY, "-o", "out.xlsx")
    sheet = openpyxl.load_workbook("out.xlsx").active
    cells = [cell for row in sheet.iter_rows() for cell in row]
    assert [cell.value for cell in cells] == list(map(int, ANSWER))
    assert [cell.font.bold for cell in cells] == [digit != "0" for digit in EASY]
    assert [sheet[name].border.right.style for name in ("B1", "C1")] == ["thin", "medium"]


@pytest.mark.parametrize("extension", ["txt", "csv", "xlsx", "svg", "html"])
def test_a_label_stays_text(tmp_path, extension):
    board = Queens(4, label="=cmd|<b>&\x1b[31m\nQ...")
    with Output(board.puzzle, path=(path := tmp_path / f"out.{extension}")) as output:
        output.instance(board, 1)
    if extension == "xlsx":
        first = openpyxl.load_workbook(path).active["A1"]
        assert (first.value, first.data_type) == ("# =cmd|<b>&?[31m Q...", "s")
    elif extension in ("svg", "html"):
        assert "=cmd|&lt;b&gt;&amp;?[31m Q..." in path.read_text(encoding="utf-8")
    else:
        assert path.read_text().startswith("# =cmd|<b>&?[31m Q...\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--to", "sgv"], "did you mean 'svg'"),
        (["--to", "digits"], "unknown queens output format"),
        (["-o", "out.docx"], "names no format"),
        (["-o", "out.jpg"], "names no format"),
        (["-o", "out.png", "--to", "svg"], "different formats"),
        (["--json", "--to", "csv"], "different formats"),
        (["-o", "missing/out.svg"], "there is no folder"),
        (["-o", "in.txt"], "it is the input"),
        (["-o", "out.xlsx", "--into", "A1"], "workbook"),
    ],
)
def test_bad_options_are_refused_before_any_solving(cli, monkeypatch, options, message):
    monkeypatch.setattr("cpuzzles.cli.solve.answer_each", lambda *arguments: pytest.fail("solving began"))
    Path("in.txt").write_text("8")
    done = cli("solve", "queens", "in.txt", *options)
    assert (done.code, done.out, files(), Path("in.txt").read_text()) == (2, "", ["in.txt"], "8")
    assert message in done.err


@pytest.mark.parametrize("extension", ["txt", "json", "xlsx", "svg"])
def test_bad_input_leaves_an_old_file_alone(cli, extension):
    (old := Path(f"out.{extension}")).write_text("old")
    assert cli("solve", "sudoku", EASY[:-1], "-o", old).code == 2
    assert (old.read_text(), files()) == ("old", [old.name])


def test_an_interrupted_run_keeps_both_the_old_file_and_what_it_found(tmp_path):
    (path := tmp_path / "out.txt").write_text("old")
    board = Queens(4)
    common = {"puzzle": "queens", "engine": "backtrack", "subject": board}
    with Output(board.puzzle, to="line", path=path) as output:
        output.result(Result(**common, status="solved", solution=(1, 3, 0, 2)))
        output.result(Result(**common, status="unknown", stopped="interrupt", reason="interrupted"))
    assert path.read_text() == "old"
    assert (tmp_path / "out.partial.txt").read_text() == "2 4 1 3\n# gave up: interrupted\n"


def test_pictures_state_their_limits_and_write_nothing(cli, monkeypatch):
    done = cli("show", "queens", 1000, "-o", "out.svg")
    assert (done.code, "40,000 squares" in done.err) == (2, True)
    monkeypatch.setattr(sheets, "MOST_FIGURES", 3)
    done = cli("solve", "queens", 6, "--all", "-o", "out.html")
    assert (done.code, "at most 3 boards" in done.err, files()) == (2, True, [])


def test_a_sheet_keeps_a_place_for_every_instance(cli):
    cli("solve", "sudoku", "-", "-o", "out.svg", stdin=f"{EASY}\n{EASY[:-1]}\n{CLASH}\n")
    words = " ".join(texts("out.svg"))
    assert words.index("1.") < words.index("2. invalid") < words.index("3.") < words.index("no solution")


def test_generated_answers_are_kept_off_the_puzzles_page(cli):
    generate = ("generate", "taquin", "--size", "2x3", "--depth", 3, "--count", 2, "--seed", 1)
    assert "sheet-answers.svg" in cli(*generate, "-o", "sheet.svg").err
    assert not any("slides" in text for text in texts("sheet.svg"))
    assert sum("slides" in text for text in texts("sheet-answers.svg")) == 6
    questions, answers = cli(*generate, "--to", "html").out.split("<section")[1:]
    assert (questions.count("slides"), answers.count("slides")) == (0, 6)


def test_a_generated_minefield_goes_to_csv_as_its_counts(cli):
    generate = ("generate", "minesweeper", "--size", "5x6", "--mines", 4, "--seed", 1)
    mines = [[int(cell == "-1") for cell in row] for row in rows(cli(*generate, "--to", "csv").out)]
    assert mines == cli(*generate, "--json").record["solution"]


def test_a_terminal_gets_a_board_if_it_fits_and_never_binary(terminal):
    assert "♛" in terminal("solve", "queens", 8).out
    assert terminal("show", "queens", 60, "--place", "a1").out.count("Q") == 1
    assert "Manhattan distance: 1" in terminal("show", "taquin", SMALL["taquin"]).out
    done = terminal("solve", "queens", 8, "--to", "png")
    assert (done.code, done.out, "-o out.png" in done.err) == (2, "", True)


@pytest.fixture
def workbook(cli):
    book = openpyxl.Workbook()
    book.active["A1"] = "cover"
    sheet = book.create_sheet("Grid")
    for n, digit in enumerate(EASY):
        sheet.cell(3 + n // 9, 2 + n % 9, int(digit) or None)
    sheet["L3"] = "=1+1"
    book.save("in.xlsx")
    book.save("in.xlsm")


@pytest.mark.parametrize("suffix", [".xlsx", ".xlsm"])
def test_into_fills_the_sheet_that_was_read_and_names_what_is_lost(cli, workbook, suffix):
    done = cli(
        "solve",
        "sudoku",
        f"in{suffix}",
        "--sheet",
        "Grid",
        "--range",
        "B3:J11",
        "--into",
        "L3:T11",
        "-o",
        f"out{suffix}",
    )
    book = openpyxl.load_workbook(f"out{suffix}")
    assert [cell.value for row in book["Grid"]["L3:T11"] for cell in row] == list(map(int, ANSWER))
    assert book.worksheets[0]["A1"].value == "cover"
    assert "the formula in L3" in done.err


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("in.xlsx --into L3:T11", 2, "-o solved.xlsx"),
        ("in.xlsm --into L3:T11 -o out.xlsx", 2, "lose its macros"),
        ("in.xlsx --into L3:T10 -o out.xlsx", 2, "is 8x9, but the answer is 9x9"),
        ("in.xlsx --into L3:T11 -o out.xlsx --time-limit 0", 3, "no copy was written"),
    ],
)
def test_into_writes_nothing_unless_all_is_well(cli, workbook, arguments, code, message):
    done = cli("solve", "sudoku", *arguments.split(), "--sheet", "Grid", "--range", "B3:J11")
    assert (done.code, files()) == (code, ["in.xlsm", "in.xlsx"])
    assert message in done.err
