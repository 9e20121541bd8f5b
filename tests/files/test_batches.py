"""Several puzzles in one file, and what stands between and around them."""

import openpyxl
import pytest
from reading_aids import ROWS, read_all, read_one, refusal

import cpuzzles

GRIDS = {
    "sudoku": ["1 . . 4", ". 4 1 .", ". . . .", ". 1 . ."],
    "queens": [". Q . .", ". . . .", "Q . . .", ". . . ."],
    "taquin": ["1 2 3 4", "5 6 7 8", "9 10 0 11"],
    "minesweeper": ["0 1 H H", "0 1 F H", "0 1 2 H"],
    "slitherlink": ["3 - - 1", "- 2 - -", "- - 3 -"],
    "starbattle": ["A A B B", "A C C B", "A C D B", "D D D B"],
}


def grid(name):
    return cpuzzles.parse(name, "/".join(GRIDS[name]))


def sparse(name):
    return [["" if cell in ".-" else cell for cell in row.split()] for row in GRIDS[name]]


def as_csv(rows):
    width = max(map(len, rows))
    return "".join(",".join([*row, *[""] * (width - len(row))]) + "\n" for row in rows)


@pytest.mark.parametrize("name", GRIDS)
@pytest.mark.parametrize("title", ["{})", "No. {}", "Easy #{}", "Level: {}", "# {}", "Daily puzzle"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_titles_and_a_last_word(name, title, gap):
    text = "\n".join(f"{title.format(number)}{gap}" + "\n".join(GRIDS[name]) + "\n" for number in (1, 2))
    assert read_all(name, f"{text}\nGood luck!\n") == [grid(name)] * 2


@pytest.mark.parametrize("name", GRIDS)
@pytest.mark.parametrize("between", ["-" * 20, "# 2"])
def test_a_drawn_line_or_a_numbered_comment_parts_grids(name, between):
    assert read_all(name, "\n".join(["# 1", *GRIDS[name], between, *GRIDS[name]])) == [grid(name)] * 2


@pytest.mark.parametrize("name", ["sudoku", "queens", "slitherlink"])
def test_each_grid_of_a_table_has_its_own_labels(name):
    labelled = [["", *"ABCD"], *([str(number), *row] for number, row in enumerate(sparse(name), start=1))]
    assert read_all(name, as_csv([*labelled, [""], *labelled])) == [grid(name)] * 2


@pytest.mark.parametrize("name", ["sudoku", "queens", "slitherlink"])
def test_each_grid_of_a_workbook_has_its_own_borders(name, tmp_path):
    book, side = openpyxl.Workbook(), openpyxl.styles.Side("thin")
    for top in 2, 3 + len(GRIDS[name]):
        for r, row in enumerate(sparse(name), start=top):
            for c, cell in enumerate(row, start=2):
                book.active.cell(r, c, cell or None).border = openpyxl.styles.Border(side, side, side, side)
    book.save(tmp_path / "two.xlsx")
    assert read_all(name, tmp_path / "two.xlsx") == [grid(name)] * 2


@pytest.mark.parametrize(("name", "size"), [("sudoku", ["4"]), ("sudoku", ["4", "4"]), ("queens", ["4x4"])])
def test_a_size_line_in_a_table_of_empty_cells(name, size):
    assert read_one(name, as_csv([size, *sparse(name)])) == grid(name)


def test_a_size_line_is_no_row_of_a_minefield():
    field = cpuzzles.parse("minesweeper", "01HH/01HH/HHH1/HHHH")
    rows = "0,1,,\n0,1,,\n,,,1\n,,,\n"
    assert read_one("minesweeper", f"4,4\n{rows}") == read_one("minesweeper", f"4,4,,\n{rows}") == field
    markdown = "4 4\n| | | | |\n|-|-|-|-|\n" + "".join(f"| {row.replace(',', ' | ')} |\n" for row in rows.split())
    assert read_one("minesweeper", markdown) == field


@pytest.mark.parametrize("name", GRIDS)
def test_a_note_beside_a_row(name):
    rows = [row.split() for row in GRIDS[name]]
    rows[1] += ["", "check this"]
    assert read_one(name, as_csv(rows)) == read_one(name, "\n".join(map(",".join, rows))) == grid(name)


def test_the_margins_around_words_are_no_part_of_a_board():
    rows = [["", "Daily"], [""], *(["", *row] for row in sparse("slitherlink"))]
    assert "--range" in refusal("slitherlink", as_csv(rows))


def test_an_empty_row_that_may_part_two_boards_gets_a_remark(caplog):
    board = read_one("slitherlink", as_csv([*sparse("slitherlink"), [""], *sparse("slitherlink")]))
    assert board.height == 7
    assert "starts a board of 7x4" in caplog.text


def test_a_last_row_that_counts_down_is_no_row_of_labels():
    assert read_one("binairo", "A,B,C,D\n1,,1,\n,2,,\n,,,1\n2,1,,\n").height == 4


def test_a_row_that_looks_like_a_date_is_a_row():
    assert cpuzzles.parse("minesweeper", "2.5.2000\n3...20.0\n...21.0.", form="logic").height == 3
    assert read_one("sudoku", "\n".join(["2.5.2024", *ROWS])) == read_one("sudoku", "\n".join(ROWS))


def test_a_grid_of_queens_ends_at_the_next_size_line():
    assert read_all("queens", "\n".join(["4x4", *GRIDS["queens"]] * 2)) == [grid("queens")] * 2


def test_whole_numbers_with_a_point_in_json():
    assert read_one("nonogram", "[[1.0, 2.0], [1.0], [1.0], [2.0]]") == cpuzzles.parse("nonogram", "1 2/1/1/2")


@pytest.mark.parametrize("rule", ["thermo: r1c1 r1c2 r1c3", "Thermometer: R1C1-R1C2-R1C3", "thermo: r1c1->r1c2->r1c3"])
def test_a_thermometer_as_setters_write_it(rule):
    blank = "\n...." * 4
    assert read_one("sudoku", rule + blank) == read_one("sudoku", f"thermometer: r1c1 r1c2 r1c3{blank}")


def test_a_link_to_a_puzzle_that_declares_none():
    class Cave(cpuzzles.kit.Grid):
        tokens = "[-1-9]"

    cave = Cave.declare(name="cave", model="nowhere:build", check=lambda *_: None)
    with pytest.raises(cpuzzles.InputError, match="declares no `link`"):
        cpuzzles.parse(cave, "https://puzz.link/p?cave/3/3/2n")
