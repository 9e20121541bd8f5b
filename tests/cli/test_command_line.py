import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import cpuzzles

EASY = "290107608008000000010200400000000046600400231007000000000000080003000100821000307"
ANSWER = "294137658378564912516298473932851746685479231147623895769312584453786129821945367"
COMMAND = [sys.executable, "-m", "cpuzzles"]


@pytest.mark.parametrize("puzzle", ["sudoku", "queens", "minesweeper", "taquin"])
def test_each_example_is_solved_and_says_that_it_is_one(cli, puzzle):
    done = cli("solve", puzzle, "--engine", "cpsat", "--json")
    assert (done.code, done.record["status"], done.record["engine"]) == (0, "solved", "cpsat")
    assert "example" in done.err


@pytest.mark.parametrize("puzzle", ["sudoku", "queens", "taquin"])
def test_printed_answers_pass_check(cli, puzzle, tmp_path):
    (tmp_path / "board.txt").write_text(cli("show", puzzle).out)
    (tmp_path / "answer.txt").write_text(cli("solve", puzzle, "board.txt").out)
    assert cli("check", puzzle, "board.txt", "answer.txt").out.startswith("correct")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sudoku", "grid.txt"], "`cpuzzles solve sudoku`"),
        (["solve", sys.executable], "name the puzzle before it"),
        (["solve", "sudoko"], "did you mean 'sudoku'"),
        (["solve", "sudoku", "--engine", "cpsta"], "did you mean 'cpsat'"),
        (["solve", "sudoku", "--engine", "backtrack:chose=first"], "did you mean 'choose'"),
        (["solve", "sudoku", "--engine", "backtrack:choose=frist"], "did you mean 'first'"),
        (["solve", "sudoku", "--engine", "backtrack:first"], "NAME:option=value"),
        (["solve", "sudoku", "--engine", "auto:choose=first"], "takes no options"),
        (["solve", "sudoku", "missing.txt"], "neither a file nor a sudoku"),
        (["solve", "queens", "eight"], "neither a file nor a queens"),
        (["solve", "sudoku", "-"], "standard input is empty"),
        (["solve", "sudoku", "--time-limit", "-1"], "at least 0"),
        (["solve", "sudoku", "--time-limit", "nan"], "must be a number"),
        (["solve", "sudoku", "--workers", "0"], "at least 1"),
        (["count", "sudoku", "--limit", "0"], "at least 1"),
        (["count", "sudoku", "--distinct"], "no symmetries"),
        (["count", "queens", "--engine", "random"], "can't list or count"),
        (["solve", "taquin", "1 2 3/4 5 5/7 8 0"], "tile 5 twice"),
        (["solve", "sudoku", "--mines", "3"], "--mines"),
    ],
)
def test_bad_usage_names_its_cause(cli, arguments, message):
    done = cli(*arguments)
    assert (done.code, done.out) == (2, "")
    assert message in done.err


def test_clashing_givens_are_named_without_a_search(cli):
    done = cli("solve", "sudoku", "11" + "." * 79, "--engine", "cpsat", "--json")
    assert (done.code, done.record["reason"]) == (1, "r1c1 and r1c2 are both 1, in row 1")
    assert "branches" not in done.record["stats"]


@pytest.mark.parametrize("workers", [1, 2])
def test_a_bad_line_costs_only_its_own_result(cli, workers):
    lines = [EASY, EASY[:-1], "11" + "0" * 79, EASY]
    done = cli("solve", "sudoku", "-", "--json", "--workers", workers, stdin="\n".join(lines))
    assert [(r["instance"], r["status"]) for r in done.records] == [
        (1, "solved"),
        (2, "invalid"),
        (3, "unsolvable"),
        (4, "solved"),
    ]
    assert done.code == 2
    assert "line 2" in done.err


def test_no_solution_is_an_answer_to_count(cli):
    assert (cli("solve", "queens", 3).code, cli("count", "queens", 3).code) == (1, 0)
    assert cli("count", "queens", 3).out == "0\n"


def test_a_listing_has_a_record_for_each_solution(cli):
    assert len(cli("solve", "queens", 6, "--all", "--json").records) == 4
    cut = cli("solve", "queens", 8, "--all", "--limit", 3, "--order", "lex", "--json")
    assert (cut.code, cut.records[0]["solution"]) == (0, [0, 4, 7, 5, 2, 6, 1, 3])
    assert [record.get("complete") for record in cut.records] == [None, None, False]


def test_judges_get_bare_rows_or_impossible(cli):
    assert cli("solve", "sudoku", EASY, "--to", "digits").out.split() == [ANSWER[i : i + 9] for i in range(0, 81, 9)]
    assert cli("solve", "sudoku", "11" + "0" * 79, "--to", "digits").out == "IMPOSSIBLE\n"


@pytest.mark.parametrize(
    ("puzzle", "board", "answer", "code", "words"),
    [
        ("sudoku", EASY, ANSWER, 0, "correct"),
        ("sudoku", EASY, "295" + ANSWER[3:], 1, "are both"),
        ("sudoku", EASY, "294" + EASY[3:], 0, "can be finished"),
        ("sudoku", EASY, "295" + EASY[3:], 1, "can't be finished"),
        ("sudoku", EASY, "3" + EASY[1:], 1, "r1c1 is given as 2"),
        ("queens", "4", ".Q../...Q/Q.../..Q.", 0, "correct"),
        ("queens", "4", "Q.../..../..../....", 1, "can't be finished"),
        ("queens", "4", "QQ../..../..../....", 1, "share a row"),
        ("minesweeper", "1H/HH", ".*/..", 0, "correct"),
        ("minesweeper", "1H/HH", ".*/.*", 1, "touches 2 mines"),
        ("taquin", "1 2 3/4 5 6/7 0 8", "8", 0, "is optimal"),
        ("taquin", "1 2 3/4 5 6/7 0 8", "5 5 8", 0, "not optimal: the best is 1"),
        ("taquin", "1 2 3/4 5 6/7 0 8", "1", 1, "tile 1 is not beside the blank"),
    ],
)
def test_check(cli, puzzle, board, answer, code, words):
    done = cli("check", puzzle, board, answer)
    assert (done.code, words in done.out) == (code, True), done


def test_list_and_version(cli):
    assert "choose=fewest|first|random" in cli("list", "sudoku").out
    assert "\nLines\n" in cli("list").out
    assert "astar" in [engine["name"] for engine in cli("list", "sliding", "--json").record["engines"]]
    assert cli("--version").out == f"cpuzzles {cpuzzles.__version__}\n"
    assert "--place" in cli("solve", "n-queens", "--help").out


@pytest.mark.parametrize("arguments", [["--help"], ["list"], ["show", "masyu"], ["solve", "sudoku", EASY]])
def test_light_work_loads_nothing_heavy(arguments):
    script = f"import sys; from cpuzzles.cli import run; assert not run({arguments!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"ortools", "numba", "numpy", "openpyxl", "matplotlib"} & set(loaded)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("engine", ["cpsat", "python-constraint", "backtrack"])
def test_ctrl_c_keeps_what_was_found(engine):
    arguments = [*COMMAND, "solve", "sudoku", "." * 81, "--all", "--json", "--engine", engine]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        first = json.loads(process.stdout.readline())
        process.send_signal(signal.SIGINT)
        process.stdout.read()
        assert (process.wait(), first["status"]) == (130, "solved")
        assert "Traceback" not in process.stderr.read()


def test_a_closed_pipe_ends_quietly():
    arguments = [*COMMAND, "solve", "sudoku", "." * 81, "--all", "--engine", "cpsat"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("arguments", [["--distinct"], ["--engine", "cpsat:sat.nonsense=1"]])
def test_bad_usage_is_reported_once_for_a_whole_batch(cli, arguments):
    done = cli("count", "sudoku", "-", *arguments, stdin="\n".join([EASY] * 5))
    assert (done.code, done.err.count("\n"), len(done.err) < 600) == (2, 1, True)


PIGEONS = """
import os, signal, threading
from itertools import combinations
import cpuzzles
from cpuzzles.kit import LEAN, Model

model = Model()
model.settings |= LEAN
model.answer = [model.new_int_var(1, 19) for _ in range(20)]
for first, second in combinations(model.answer, 2):
    model.add(first != second)
assert cpuzzles.solve(model, time_limit=0.05).stopped == "time"
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    cpuzzles.solve(model)
except KeyboardInterrupt as interrupt:
    print(interrupt.result.stopped, cpuzzles.solve(cpuzzles.parse("queens", 6), engine="cpsat").status)
"""


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_stops_an_endless_search_of_a_small_model():
    done = subprocess.run([sys.executable, "-c", PIGEONS], capture_output=True, text=True, timeout=120)
    assert done.stdout == "interrupt solved\n", done.stderr


@pytest.mark.parametrize("grid", ["-1--/--2-/----/3---", "-1----2-----3---", "- 1 - -/- - 2 -/- - - -/3 - - -"])
def test_a_grid_that_starts_with_a_dash_is_not_an_option(cli, grid):
    assert cli("show", "sudoku", grid, "--to", "line").out == ".1....2.....3...\n"


def test_a_grid_of_letters_is_not_an_option_either(cli):
    assert cli("show", "akari", "--xx/----").out == "2 4\n- - x x\n- - - -\n"
    assert cli("check", "https://puzz.link/p?akari/4/3/hb.hcg", "-ox-/ox-o/xo--").out.startswith("correct")
    Path("out").mkdir()
    for option, path in ("-oout/a.txt", "out/a.txt"), ("--output=out/b.txt", "out/b.txt"):
        cli("count", "queens", 6, option)
        assert Path(path).read_text() == "4\n"


def test_show_keeps_the_place_of_an_unreadable_instance(cli):
    outcome = cli("show", "sudoku", "--to", "line", stdin=f"{EASY}\n{EASY[:-1]}\n{EASY}\n")
    assert [line.startswith("# invalid") for line in outcome.out.splitlines()] == [False, True, False]


def test_a_single_line_of_tiles_is_not_judged_by_parity(cli):
    assert "keep their order; unsolvable" in cli("show", "taquin", "2 3 1 0", "--size", "1x4").out


def test_a_goal_file_is_no_place_for_the_output(cli):
    Path("goal.txt").write_text("0 1\n2 3\n")
    assert cli("solve", "taquin", "1 0/2 3", "--goal", "goal.txt", "-o", "goal.txt").code == 2
    assert Path("goal.txt").read_text() == "0 1\n2 3\n"


def test_a_closed_pipe_as_windows_reports_it_ends_quietly(cli, monkeypatch, tmp_path):
    def refuse(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    with (tmp_path / "pipe").open("w") as pipe:
        pipe.write = refuse
        monkeypatch.setattr("cpuzzles.cli.screen._results", lambda: pipe)
        done = cli("count", "queens", 4, "--engine", "backtrack")
    assert (done.code, "Invalid argument" in done.err) == (0, False)


def test_redirected_output_keeps_every_character():
    command = [sys.executable, "-m", "cpuzzles", "show", "queens", "-"]
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        command, input="Łódź board\n.Q..\n....\n....\n....".encode(), capture_output=True, env=environment
    )
    assert "Łódź" in (done.stdout + done.stderr).decode()
