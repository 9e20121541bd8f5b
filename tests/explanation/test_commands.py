import pytest

FORCED = "12..3412214343.."


def test_a_batch_has_a_record_for_each_instance(cli):
    outcome = cli("explain", "sudoku", "-", "--json", stdin=f"11{'.' * 14}\n.....1..1.43.31.\n{FORCED}\n")
    clash, several, one = outcome.records
    assert (outcome.code, [record["instance"] for record in outcome.records]) == (0, [1, 2, 3])
    assert (clash["status"], len(clash["conflict"]), clash["minimal"]) == ("unsolvable", 3, True)
    assert (several["unique"], len(several["witnesses"])) == (False, 2)
    assert one["unique"] is True
    assert {"cell", "value", "because", "squares"} <= set(one["steps"][0])
    assert {"puzzle", "instance_id", "engine", "seconds"} <= set(one)


@pytest.mark.parametrize(("name", "start"), [("walk.html", b"<!DOCTYPE"), ("walk.svg", b"<svg"), ("w.png", b"\x89PNG")])
def test_a_walk_is_written_as_a_picture(cli, tmp_path, name, start):
    assert cli("explain", "sudoku", FORCED, "--steps", 16, "-o", name).code == 0
    content = (tmp_path / name).read_bytes()
    assert content.startswith(start)
    assert name.endswith("png") or b"Step 4:" in content


def test_a_terminal_gets_the_board_with_its_marks(cli, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", "1")
    assert cli("explain", "sudoku", "11" + "." * 14).out.count("!1!") == 2


@pytest.mark.parametrize(
    ("arguments", "code"),
    [(["--steps", -1], 2), (["--to", "csv"], 2), (["--encoding", "none"], 2), (["--time-limit", 0], 3)],
)
def test_exit_statuses(cli, arguments, code):
    assert cli("explain", "sudoku", FORCED, *arguments).code == code


def test_a_model_that_fails_its_checker_is_an_error_and_names_stay_text(cli, tmp_path):
    source = """
from cpuzzles.kit import Grid, Model

class Bits(Grid):
    pass

def build(grid):
    model = Model()
    cells = model.answer_grid(1, 1)
    with model.rule("<b>\\x1b[31m"):
        model.add(cells[0, 0] == grid.numbers[0, 0])
    return model

PUZZLE = Bits.declare(name="bits", model=build, check=lambda grid, rows: "no zero" if rows == ((0,),) else None)
"""
    (tmp_path / "bits.py").write_text(source, encoding="utf-8")
    assert cli("explain", "bits.py", "1 1/0").code == 4
    assert "<b>?[31m" in cli("explain", "bits.py", "1 1/2").out
    assert "&lt;b&gt;?[31m" in cli("explain", "bits.py", "1 1/1", "--to", "html").out


def test_each_later_explanation_of_a_batch_has_a_heading(cli):
    lines = cli("explain", "sudoku", "-", stdin=f"{FORCED}\n" * 3).out.splitlines()
    assert [line for line in lines if line.startswith("#")] == ["# instance 2", "# instance 3"]
