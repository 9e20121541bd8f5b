"""Whatever `solve` writes, `check` reads."""

import json
from pathlib import Path

import pytest

import cpuzzles
from cpuzzles.catalogue import find_puzzle


@pytest.mark.parametrize("kind", ["hashi", "yajilin", "shikaku", "rushhour"])
def test_an_answer_in_a_workbook(cli, kind):
    assert cli("solve", kind, "-o", "answer.xlsx").code == 0
    assert cli("check", kind, find_puzzle(kind).example, "answer.xlsx").code == 0


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("kind", ["hashi", "yajilin", "shikaku", "rushhour"])
def test_an_answer_as_a_spreadsheet_saves_it(cli, kind, separator):
    Path("answer.csv").write_text(cli("solve", kind, "--to", "csv").out.replace(",", separator))
    assert cli("check", kind, find_puzzle(kind).example, "answer.csv").code == 0


@pytest.mark.parametrize("written", [json.dumps, lambda edges: str(tuple(edges))])
def test_edges_as_a_list(cli, written):
    board = "2 3/- - -/- - -"
    loop = cpuzzles.solve(cpuzzles.parse("masyu", board)).solution
    Path("whole.txt").write_text(written(loop))
    Path("broken.txt").write_text(written(loop[1:]))
    assert [cli("check", "masyu", board, name).code for name in ("whole.txt", "broken.txt")] == [0, 1]
