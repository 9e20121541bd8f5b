"""PDF books, from the command line and from Python. They are read back by another library."""

from pathlib import Path

import matplotlib
import pytest
from pypdf import PdfReader
from sudoku_grids import HARD, sudoku_of

import cpuzzles
from cpuzzles.pictures.pages import MARGIN, paginate
from cpuzzles.pictures.picture import Cell, Picture
from cpuzzles.pictures.scene import Placed, Text
from cpuzzles.pictures.sheets import Figure, Section

EASY = "290107608008000000010200400000000046600400231007000000000000080003000100821000307"
ANSWER = "294137658378564912516298473932851746685479231147623895769312584453786129821945367"
CLASH, OPEN = "11" + "." * 79, "1" + "." * 80
TITLE = "Łódź <daily> $5$ Ελλάς Київ"


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_a_generated_book_has_a_title_grades_and_answers_at_the_back(cli):
    done = cli("generate", "sudoku", "--difficulty", "easy", "--count", 7, "--seed", 1, "--title", TITLE, "-o", "b.pdf")
    first, second, back = pages("b.pdf")
    assert (done.code, sorted(path.name for path in Path().iterdir())) == (0, ["b.pdf"])
    assert first.startswith(TITLE)
    assert [page.count("easy") for page in (first, second, back)] == [6, 1, 7]
    assert second.startswith("7. easy")
    assert back.startswith("Answers")
    document = PdfReader("b.pdf")
    assert document.metadata.title == TITLE
    assert not any(page.images for page in document.pages)


def test_show_solves_for_the_answers_and_says_where_there_is_not_just_one(cli):
    Path("three.txt").write_text("\n".join([EASY, CLASH, OPEN]))
    done = cli("show", "sudoku", "three.txt", "--paper", "Letter", "-o", "b.pdf")
    front, back = pages("b.pdf")
    assert f"1. {cli('grade', 'sudoku', EASY, '--json').records[0]['difficulty']}" in front
    assert ANSWER in back.replace(" ", "")
    assert ANSWER not in front.replace(" ", "")
    assert "2. no solution" in back
    assert "one of several solutions" in back
    assert "puzzle 2: no solution" in done.err
    assert list(PdfReader("b.pdf").pages[0].mediabox) == pytest.approx([0, 0, 612, 792])


def test_an_expert_sudoku_is_graded_without_a_walk_through(monkeypatch, tmp_path):
    monkeypatch.setattr("cpuzzles.puzzles.sudoku.grading.walk_through", lambda *_, **__: pytest.fail("it walked"))
    cpuzzles.book(sudoku_of(HARD), tmp_path / "b.pdf", answers=False)
    assert "1. expert" in pages(tmp_path / "b.pdf")[0]


def test_giving_up_is_not_called_no_solution(cli):
    cli("show", "taquin", "15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0", "--time-limit", 1e-9, "-o", "b.pdf")
    assert "gave up" in pages("b.pdf")[1]


def test_a_plain_pdf_is_the_picture_and_a_long_plan_runs_over_pages(cli):
    cli("solve", "sudoku", EASY, "-o", "one.pdf")
    assert [page.replace(" ", "") for page in pages("one.pdf")] == [f"Sudoku{ANSWER}"]
    cli("solve", "taquin", "8 6 7/2 5 4/3 0 1", "-e", "astar", "-o", "plan.pdf")
    first, second = pages("plan.pdf")
    assert all(f"move {number}:" in f"{first} {second}" for number in range(1, 32))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--title", "x"], "--title is printed above pictures"),
        (["--paper", "letter", "-o", "b.svg"], "--paper is for a PDF"),
        (["--paper", "a5", "-o", "b.pdf"], "unknown paper"),
        (["--title", "x" * 121, "-o", "b.pdf"], "at most 120"),
    ],
)
def test_options_that_would_be_lost_are_refused(cli, options, message):
    done = cli("show", "sudoku", *options)
    assert (done.code, message in done.err, list(Path().iterdir())) == (2, True, [])


def test_a_character_that_the_font_lacks_is_reported(cli):
    assert "the font has no '数'" in cli("show", "queens", 4, "--title", "数", "-o", "b.png").err


def test_python_makes_the_same_bytes_whatever_the_matplotlib_settings(tmp_path):
    sudoku = cpuzzles.parse("sudoku", EASY)
    cpuzzles.book([sudoku], tmp_path / "a.pdf")
    with matplotlib.rc_context({"savefig.bbox": "tight", "pdf.fonttype": 3, "font.family": "serif"}):
        cpuzzles.book([sudoku], tmp_path / "b.pdf")
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    assert len(pages(tmp_path / "a.pdf")) == 2
    cpuzzles.book([sudoku, cpuzzles.solve(sudoku)], tmp_path / "c.pdf", answers=False)
    (page,) = pages(tmp_path / "c.pdf")
    assert page.replace(" ", "").count(ANSWER) == 1


@pytest.mark.parametrize(("items", "name"), [([], "b.pdf"), ([EASY], "b.pdf"), ([], "b.svg")])
def test_python_refuses_what_is_no_book(tmp_path, items, name):
    with pytest.raises(cpuzzles.InputError):
        cpuzzles.book(items, tmp_path / name)
    assert not list(tmp_path.iterdir())


def text_points(items, left=0.0, top=0.0, scale=1.0):
    for item in items:
        if isinstance(item, Placed):
            yield from text_points(item.items, left + item.x * scale, top + item.y * scale, scale * item.scale)
        elif isinstance(item, Text):
            yield item.text, left + item.x * scale, top + item.y * scale


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_boards_of_any_shape_stay_on_the_paper_and_in_order(paper):
    shapes = [(9, 9), (1, 60), (60, 1), (4, 4), (25, 25), (9, 9), (16, 30), (2, 2)]
    boards = [Picture(*shape, lambda square: Cell(7), caption="word " * 30) for shape in shapes]
    figures = [Figure(board, f"#{n}") for n, board in enumerate(boards)]
    laid_out = paginate([Section(figures, "Ш" * 120)], "title", paper)
    points = [point for page in laid_out for point in text_points(page.items)]
    assert [text for text, _, _ in points if text.startswith("#")] == [f"#{n}" for n in range(len(shapes))]
    assert sum(text == "7" for text, _, _ in points) == sum(height * width for height, width in shapes)
    width, height = laid_out[0].width, laid_out[0].height
    assert all(MARGIN - 1 <= x <= width - MARGIN and MARGIN <= y <= height - MARGIN for _, x, y in points)


def test_a_puzzle_keeps_an_option_of_its_own_called_title(cli):
    Path("titled.py").write_text(
        "from cpuzzles.kit import Generated, Generator, Grid, Option\n"
        "class Titled(Grid): pass\n"
        "def make(seeds, budget, solve, title):\n"
        "    return [Generated(PUZZLE.parse('1 1/1'), facts={'title': title}) for seed in seeds]\n"
        "generator = Generator(make, options=(Option('title', 'its own'),))\n"
        "PUZZLE = Titled.declare(name='titled', model=print, check=print, generator=generator)\n"
    )
    done = cli("generate", "titled.py", "--title", "mine", "--json")
    assert [record["title"] for record in done.records] == ["mine"], done.err


def test_too_many_puzzles_are_refused_before_any_is_made_or_solved(cli, monkeypatch):
    monkeypatch.setattr("cpuzzles.api.books.solve", lambda *_, **__: pytest.fail("a puzzle was solved"))
    monkeypatch.setattr("cpuzzles.cli.output.destination.Output.generated", lambda *_: pytest.fail("a puzzle was made"))
    Path("many.txt").write_text(f"{EASY}\n" * 1001)
    for command in (["show", "sudoku", "many.txt"], ["generate", "sudoku", "--count", 1001]):
        done = cli(*command, "-o", "b.pdf")
        assert (done.code, "at most 1,000 boards" in done.err) == (2, True)


def test_a_book_of_several_kinds_names_each(tmp_path):
    cpuzzles.book([cpuzzles.parse("sudoku", EASY), cpuzzles.parse("queens", "4")], tmp_path / "b.pdf", answers=False)
    assert all(title in pages(tmp_path / "b.pdf")[0] for title in ("Puzzles", "1. sudoku", "2. queens"))
