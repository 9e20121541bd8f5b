"""An answer's letters tell the shapes that its squares make, so `check` holds them against those shapes."""

import pytest

import cpuzzles

FLEET = "3 3 1 1/2 0 1/2 1 0/- - -/- - -/- - -"
ROOM = "2 3/a a a/a a a"


@pytest.mark.parametrize(
    ("puzzle", "text", "answer", "reason"),
    [
        ("battleship", FLEET, "n - o/s - -/- - -", "it meets every rule"),
        ("battleship", FLEET, "N - O/S - -/- - -", "it meets every rule"),
        ("battleship", FLEET, "1 0 1/1 0 0/0 0 0", "it meets every rule"),
        ("battleship", FLEET, "n - o/n - -/- - -", "r2c1 is written 'n', but its shape needs 's'"),
        ("battleship", FLEET, "n - M/s - -/- - -", "r1c3 is written 'M', but its shape needs 'o'"),
        ("battleship", FLEET, "o - -/- o -/- - -", "ships touch or bend at r1c1 and r2c2"),
        ("lits", ROOM, "T T T/- T -", "it meets every rule"),
        ("lits", ROOM, "x x x/- x -", "it meets every rule"),
        ("lits", ROOM, "L L L/- L -", "r1c1 is written 'L', but its shape needs 'T'"),
    ],
)
def test_a_letter_must_fit_its_shape(puzzle, text, answer, reason):
    verdict = cpuzzles.check(cpuzzles.parse(puzzle, text), answer)
    assert verdict.reason.startswith(reason)
    assert bool(verdict) == (reason == "it meets every rule")


def test_a_wrong_letter_in_a_file_is_a_wrong_answer_and_not_bad_input(cli, tmp_path):
    (tmp_path / "answer.txt").write_text("n - o\nn - -\n- - -\n")
    outcome = cli("check", "battleship", FLEET, tmp_path / "answer.txt", "--json")
    assert (outcome.code, outcome.record["status"]) == (1, "wrong")
