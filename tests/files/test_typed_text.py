"""Typed text that needs no tidying skips those steps, and must end where a file does."""

import pytest
from reading_aids import read_one

import cpuzzles
from cpuzzles.catalogue import all_puzzles
from cpuzzles.files import reader


@pytest.mark.parametrize("puzzle", all_puzzles(), ids=lambda puzzle: puzzle.name)
def test_typed_text_and_a_file_give_the_same_instance(puzzle):
    text = str(cpuzzles.parse(puzzle, puzzle.example))
    assert cpuzzles.parse(puzzle, text) == read_one(puzzle.name, text.encode())


def test_clean_text_is_not_scanned(monkeypatch):
    monkeypatch.delattr(reader, "scan")
    assert cpuzzles.parse("akari", "2 3\n- 1 -\nx - -\n").rows == (("-", "1", "-"), ("x", "-", "-"))


@pytest.mark.parametrize("text", ["wrap: true\n2 2\n- 1\n- -\n", "2 2\n- 1\n- -\nWrap = yes\n"])
def test_an_unknown_switch_is_not_passed_over_in_silence(text, caplog):
    assert cpuzzles.parse("akari", text).rows == (("-", "1"), ("-", "-"))
    assert "has no setting 'wrap'" in caplog.text.lower()
