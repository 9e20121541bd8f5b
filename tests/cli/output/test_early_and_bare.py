"""What is refused before solving, and what a sheet of puzzles leaves out."""

import openpyxl
import pytest

import cpuzzles
from cpuzzles.cli.output.destination import Output
from cpuzzles.cli.output.entries import GeneratedEntry, InstanceEntry
from cpuzzles.files.source import Source
from cpuzzles.kit import Generated


def test_a_range_of_the_wrong_size_is_refused_before_solving(tmp_path):
    openpyxl.Workbook().save(book := tmp_path / "book.xlsx")
    fitting, too_large = cpuzzles.parse("queens", "4"), cpuzzles.parse("queens", "5")
    with Output(fitting.puzzle, path=tmp_path / "copy.xlsx", into="A1:D4", source=Source.from_path(book)) as output:
        items = output.expecting([fitting, too_large])
        assert next(items) == fitting
        with pytest.raises(cpuzzles.InputError, match="A1:D4 is 4x4, but the answer is 5x5"):
            next(items)


def test_generated_queens_are_drawn_without_their_threats():
    def shapes(entry):
        return {cell.shape for row in entry.picture().rows for cell in row}

    board = cpuzzles.parse("queens", ".Q../..../..../....")
    assert shapes(InstanceEntry(board, 1)) == {None, "queen", "dot"}
    assert shapes(GeneratedEntry(Generated(subject=board))) == {None, "queen"}
