"""Grids as they come out of posts, consoles and editors."""

import json

import pytest
from reading_aids import DIGITS, LINE, ROWS, joined, read_all, read_one, refusal

from cpuzzles.kit import InputError

BOARDS = {
    "sudoku": ROWS,
    "queens": ["#...", "..Q.", "....", "...#"],
    "minesweeper": ["01HH", "01FH", "012H"],
    "taquin": [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [0, 13, 14, 15]],
}


def each_line(before, after=""):
    return lambda text: "".join(f"{before}{line}{after}\n" for line in text.splitlines())


DRESSES = {
    "quoted": each_line("> "),
    "quoted twice": each_line("> > "),
    "quoted in a fence": lambda text: each_line("> ")(f"```\n{text}```"),
    "backticks": each_line("`", "`"),
    "line breaks": each_line("", "<br>"),
    "indented by a tab": each_line("\t"),
    "double-spaced": each_line("", "\n"),
    "tags on its lines": lambda text: f"[code]{text.strip()}[/code]",
    "console": lambda text: f">>> print(board)\n{text}>>> ",
    "notebook": lambda text: f"Out[3]:\n{text}",
    "spaced slashes": lambda text: " / ".join(text.splitlines()),
    "numbered rows": lambda text: "".join(f"{r} | {row}\n" for r, row in enumerate(text.splitlines(), start=1)),
}


@pytest.mark.parametrize("name", BOARDS)
@pytest.mark.parametrize("dress", DRESSES)
def test_a_paste_reads_as_the_clean_grid(name, dress):
    clean = joined(BOARDS[name])
    assert read_one(name, DRESSES[dress](clean)) == read_one(name, clean)


@pytest.mark.parametrize("name", ["sudoku", "queens", "taquin"])
@pytest.mark.parametrize("title", ["Q1", "A", "--- 3 ---"])
def test_a_short_title_is_no_row(name, title):
    clean = joined(BOARDS[name])
    assert read_one(name, f"{title}\n{clean}") == read_one(name, clean)


@pytest.mark.parametrize("bar", ["|", " | "])
def test_cells_at_the_edges_of_a_table_without_a_frame_may_be_empty(bar):
    assert read_one("sudoku", joined(DIGITS, bar, "")) == read_one("sudoku", LINE)
    assert read_one("taquin", joined(BOARDS["taquin"], bar, "")) == read_one("taquin", joined(BOARDS["taquin"]))


@pytest.mark.parametrize(
    "text",
    [
        "[[np.int64(1), np.int64(2)], [np.int64(0), np.int64(3)]]",
        "[np.int64(1), np.int64(2), np.int64(0), np.int64(3)]",
        "> [[1, 2],\n>  [0, 3]]",
        "1,2,,3",
    ],
)
def test_lists_of_tiles(text):
    assert read_one("taquin", text) == read_one("taquin", "1 2\n0 3")


def test_tuples_of_one_tile_are_rows():
    assert read_one("taquin", "((1,), (0,), (2,))").width == 1


def test_a_variable_named_goal_is_the_goal_and_no_instance():
    board = read_one("taquin", "start_state = [[1, 2], [0, 3]]\ngoal_state = [[0, 1], [3, 2]]")
    assert (board.tiles, board.goal) == ((1, 2, 0, 3), (0, 1, 3, 2))


@pytest.mark.parametrize("damaged", [LINE[:20], LINE.replace(".", "o")])
@pytest.mark.parametrize("gap", [" ", ","])
def test_a_damaged_first_line_is_no_title(damaged, gap):
    first, *rest = read_all("sudoku", f"id1{gap}{damaged}\nid2{gap}{LINE}\nid3{gap}{LINE}\n")
    assert isinstance(first, InputError)
    assert "line 1" in str(first)
    assert [sudoku.label for sudoku in rest] == ["id2", "id3"]


def test_a_second_puzzle_on_a_line_is_remarked_on(caplog):
    read_one("sudoku", f"{LINE} {LINE[::-1]}")
    assert "second puzzle" in caplog.text


def test_a_rounded_line_is_refused_although_its_fifteenth_digit_was_a_zero(tmp_path):
    (path := tmp_path / "lines.csv").write_text("290107608008".ljust(81, "0"))
    assert "rounded" in refusal("sudoku", path)


@pytest.mark.parametrize(
    ("ruleset", "is_remarked"), [("Normal sudoku rules apply.", False), ("Corners are odd.", True)]
)
def test_rules_in_prose_are_quoted(caplog, ruleset, is_remarked):
    read_one("sudoku", json.dumps({"size": 4, "grid": [[{}] * 4] * 4, "ruleset": ruleset}))
    assert (ruleset in caplog.text, bool(caplog.text)) == (is_remarked, is_remarked)


def test_a_variant_named_in_json_is_refused():
    assert "'variant'" in refusal("sudoku", json.dumps({"grid": DIGITS, "variant": "anti-knight"}))
    assert read_one("sudoku", json.dumps({"grid": DIGITS, "variant": "classic"})) == read_one("sudoku", LINE)


@pytest.mark.parametrize("line", ["---", "========"])
def test_a_drawn_line_parts_two_minefields(line):
    field = joined(BOARDS["minesweeper"], "")
    assert read_all("minesweeper", f"{field}{line}\n{field}") == [read_one("minesweeper", field)] * 2


@pytest.mark.parametrize("cut", range(1, 6))
def test_clues_that_need_the_other_part_show_a_blank_line_to_be_stray(cut):
    rows = ["1110", "2*20", "3*30", "3*30", "2*20", "1110"]
    text = joined(rows[:cut], "") + "\n" + joined(rows[cut:], "")
    assert read_one("minesweeper", text) == read_one("minesweeper", joined(rows, ""))


def test_sound_minefields_stay_apart():
    assert len(read_all("minesweeper", "01HH\n01HH\n\n1HHH\n1HHH\n1HHH\n")) == 2


def test_boards_of_different_sizes_share_a_table():
    text = ".,Q,.,.,\n" + ".,.,.,.,\n" * 3 + ",,,,\n" + ".,.,.,.,.\n" * 5
    assert [board.size for board in read_all("queens", text)] == [4, 5]


def test_each_grid_keeps_the_settings_above_it():
    fields = read_all("minesweeper", "mines: 1\n1HH\n1HH\nmines: 2\n1HH\n1HH\n")
    assert [(len(field.rows), field.mines) for field in fields] == [(2, 1), (2, 2)]
    boards = read_all("queens", "place: r1c2\n4\nplace: r1c3\n5\n")
    assert [board.placed for board in boards] == [{(0, 1)}, {(0, 2)}]
    sudokus = read_all("sudoku", "".join(f"diagonals: {name}\n{joined(ROWS)}" for name in ("main", "anti")))
    assert [sudoku.diagonals for sudoku in sudokus] == [("main",), ("anti",)]


def test_a_setting_that_may_belong_to_either_grid_is_an_error():
    results = read_all("minesweeper", "1HH\n1HH\nmines: 1\n1HH\n1HH\nmines: 2\n")
    assert "add a blank line" in str(results[1])


@pytest.mark.parametrize("first", ["#H2", "#?2", "#  #  2", "#, #, 2", '"#","#","2"'])
def test_a_row_that_starts_with_a_hidden_cell_is_no_comment(first):
    rest = "\n".join(first.replace("#", cell) for cell in "HH")
    assert read_one("minesweeper", f"{first}\n{rest}") == read_one("minesweeper", "HH2\nHH2\nHH2")


def test_true_marks_a_queen():
    assert read_one("queens", "[[False  True]\n [False False]]") == read_one("queens", ".Q\n..")


def test_a_setting_may_stand_between_a_size_line_and_its_grid():
    assert read_one("minesweeper", "3x2\nmines: 1\n1HH\n1HH").mines == 1
    assert read_one("taquin", "2\ngoal: blank-first\n1 2\n0 3").goal == (0, 1, 2, 3)
    assert read_one("sudoku", f"9 9\ndiagonals: main\n{joined(ROWS)}").diagonals == ("main",)


def test_a_line_in_plain_text_that_looks_rounded_gets_a_remark(caplog):
    read_one("sudoku", LINE.replace(".", "0"))
    assert not caplog.text
    read_one("sudoku", "290107608008".ljust(81, "0"))
    assert "may have rounded" in caplog.text


@pytest.mark.parametrize(
    ("text", "line"), [("1#\n#1\n##", 2), ("#1\nH1", 1), ("H1\nH1\n##", 3), ("H 1\n# 1\nH H", 2), ("H\n1\n#", 3)]
)
def test_a_narrow_minefield_loses_no_row_that_looks_like_a_comment(text, line):
    assert f"line {line}: " in (message := refusal("minesweeper", text))
    assert "a comment or a row" in message


@pytest.mark.parametrize("text", ["#1\nH1H\nH1H", "#1\n\nH1\nH1", "#1\n2x2\nH1\nH1", "#\nH1\nH1"])
def test_a_short_comment_that_is_no_row_stays_a_comment(text):
    assert read_one("minesweeper", text).height == 2
