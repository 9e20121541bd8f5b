"""Sudoku and queens as a first course states them: built anew each time, with CP-SAT's own settings on one thread."""

from ortools.sat.python import cp_model


def solve_sudoku(line: str) -> list[int]:
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, 9, f"cell {index}") for index in range(81)]
    for index in range(9):
        corner = index // 3 * 27 + index % 3 * 3
        model.add_all_different(cells[9 * index : 9 * index + 9])
        model.add_all_different(cells[index::9])
        model.add_all_different(cells[corner + 9 * down + across] for down in range(3) for across in range(3))
    for cell, symbol in zip(cells, line, strict=True):
        if symbol in "123456789":
            model.add(cell == int(symbol))
    return _values(model, cells)


def solve_queens(size: int) -> list[int]:
    model = cp_model.CpModel()
    columns = [model.new_int_var(0, size - 1, f"row {row}") for row in range(size)]
    for slope in (0, 1, -1):
        model.add_all_different(column + slope * row for row, column in enumerate(columns))
    return _values(model, columns)


def _values(model: cp_model.CpModel, variables: list[cp_model.IntVar]) -> list[int]:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(model) == cp_model.OPTIMAL
    return [solver.value(variable) for variable in variables]
