"""Sudoku: no row, column or box repeats a digit. Diagonals and jigsaw regions are further units of the same kind."""

from cpuzzles.base.errors import unknown_name
from cpuzzles.kit import Model
from cpuzzles.puzzles.sudoku.grid import Sudoku
from cpuzzles.puzzles.sudoku.modelling import add_givens, add_variants, built_once_for_each_shape


@built_once_for_each_shape
def alldifferent(sudoku: Sudoku) -> Model:
    """One integer for each cell."""
    model = Model(sudoku)
    cells = model.answer_grid(sudoku.size, sudoku.size, low=1, high=sudoku.size)
    for unit in sudoku.units:
        with model.rule(f"{unit.name} repeats no digit", unit.squares):
            model.add_all_different(cells.at(unit.squares))
    return model


def build(sudoku: Sudoku, *, encoding: str = "alldifferent") -> Model:
    """`answer[row][column]` is the digit in that cell, whatever the encoding."""
    if encoding not in ENCODINGS:
        raise unknown_name("encoding", encoding, ENCODINGS)
    model = ENCODINGS[encoding](sudoku)
    add_givens(model, sudoku)
    add_variants(model, sudoku)  # cages, pencil marks, and the rules in sudoku_rules/
    return model


@built_once_for_each_shape
def boolean(sudoku: Sudoku) -> Model:
    """One Boolean for each cell and digit."""
    model = Model(sudoku)
    cells = model.answer_grid(sudoku.size, sudoku.size, low=1, high=sudoku.size, one_hot=True)
    holds = [model.equals(cells, digit) for digit in range(1, sudoku.size + 1)]
    for unit in sudoku.units:
        with model.rule(f"{unit.name} repeats no digit", unit.squares):
            for holds_digit in holds:
                model.add_exactly_one(holds_digit.at(unit.squares))
    return model


ENCODINGS = {"alldifferent": alldifferent, "boolean": boolean}
