"""Pencil marks. Cells, digits and units count from 0, and a set of digits or of places is the bits of one word."""

from functools import lru_cache
from threading import get_ident
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cpuzzles.compiled.bits import lowest_bit
from cpuzzles.compiled.jit import lean_kernel, step
from cpuzzles.puzzles.sudoku.grid import LARGEST_SIZE, Sudoku, Unit

Grid = NDArray[np.uint8]  # the cells in reading order: digits from 1, and 0 for an empty cell

_CELLS, _UNITS = LARGEST_SIZE**2, 3 * LARGEST_SIZE + 2
KINDS = 5  # of unit: row, column, box, and two diagonals
NOWHERE = _UNITS  # the unit of a cell that isn't on a diagonal: a spare unit, whose marks are never read

# One record with room for the largest grid. Kernels pass it as a single address, which compiles far faster than arrays.
NOTES = np.dtype(
    [
        # The shape. The units are the rows, the columns, the boxes or regions, and any diagonals, in that order.
        *((count, np.int64) for count in ("side", "cells", "units")),
        ("cell_at", np.uint16, (_UNITS, LARGEST_SIZE)),  # [unit, place]: a cell
        ("unit_of", np.uint8, (_CELLS, KINDS)),  # [cell, kind of unit]: the cell's unit of that kind
        ("place_of", np.uint8, (_CELLS, KINDS)),  # [cell, kind of unit]: its place in that unit
        ("overlaps", np.int64, (_UNITS, _UNITS)),  # [unit, other unit]: the places of the first that are in both
        # The marks, kept twice: by cell and by unit.
        ("empty", np.int64),  # how many cells are
        ("grid", np.uint8, _CELLS),
        ("candidates", np.int64, _CELLS),  # [cell]: the digits that it may take; none once it is filled
        ("places", np.int64, (_UNITS + 1, LARGEST_SIZE + 1)),  # [unit, digit]: where it may go; nowhere once placed
        ("placed", np.int64, _UNITS + 1),  # [unit]: the digits that it has
        ("scratch", np.int64, _CELLS),
    ],
    align=True,
)
Notes = Any  # one NOTES record


def notes_for(sudoku: Sudoku) -> Notes:
    """This thread's notes for grids with these units. `pencil_in` starts them afresh."""
    return _notes(sudoku.size, sudoku.units, get_ident())


def as_grid(sudoku: Sudoku) -> Grid:
    return np.array(sudoku.rows, np.uint8).ravel()


@lru_cache(maxsize=8)
def _notes(side: int, units: tuple[Unit, ...], thread: int) -> Notes:
    cell_at = np.array([[row * side + column for row, column in unit.squares] for unit in units])
    kinds = [index // side for index in range(3 * side)] + list(range(3, 3 + len(units) - 3 * side))
    notes = np.zeros(1, NOTES)[0]
    notes["side"], notes["cells"], notes["units"] = side, side * side, len(units)
    notes["cell_at"][: len(units), :side] = cell_at
    notes["unit_of"] = NOWHERE
    for unit, kind in enumerate(kinds):
        notes["unit_of"][cell_at[unit], kind], notes["place_of"][cell_at[unit], kind] = unit, range(side)
        notes["overlaps"][: len(units), unit] = (notes["unit_of"][cell_at, kind] == unit) @ (1 << np.arange(side))
    return notes


@step
def is_single(word: int) -> bool:
    return word != 0 and word & (word - 1) == 0


@lean_kernel
def pencil_in(notes: Notes, grid: Grid) -> bool:
    """Start from this grid, marking every digit that its givens allow. False if they clash."""
    for unit in range(notes.units):
        notes.placed[unit] = 0
        for digit in range(notes.side):
            notes.places[unit, digit] = 0
    clashes, notes.empty = 0, notes.cells
    for cell in range(notes.cells):
        notes.grid[cell] = grid[cell]
        if grid[cell]:
            notes.empty -= 1
            notes.placed[NOWHERE] = 0
            clashes |= _seen_from(notes, cell) & 1 << grid[cell] - 1
            for kind in range(KINDS):
                notes.placed[notes.unit_of[cell, kind]] |= 1 << grid[cell] - 1
    notes.placed[NOWHERE] = 0
    for cell in range(notes.cells):
        notes.candidates[cell] = digits = 0 if grid[cell] else ~(-2 << notes.side - 1 | _seen_from(notes, cell))
        while digits:
            for kind in range(KINDS):
                notes.places[notes.unit_of[cell, kind], lowest_bit(digits)] |= 1 << notes.place_of[cell, kind]
            digits &= digits - 1
    return clashes == 0


@step
def _seen_from(notes: Notes, cell: int) -> int:
    digits = 0
    for kind in range(KINDS):
        digits |= notes.placed[notes.unit_of[cell, kind]]
    return digits


@step
def strike(notes: Notes, cell: int, digit: int) -> None:
    notes.candidates[cell] &= ~(1 << digit)
    for kind in range(KINDS):
        notes.places[notes.unit_of[cell, kind], digit] &= ~(1 << notes.place_of[cell, kind])


@step
def strike_digits(notes: Notes, cell: int, digits: int) -> None:
    while digits:
        strike(notes, cell, lowest_bit(digits))
        digits &= digits - 1


@step
def strike_places(notes: Notes, unit: int, places: int, digit: int) -> None:
    while places:
        strike(notes, notes.cell_at[unit, lowest_bit(places)], digit)
        places &= places - 1


@step
def place(notes: Notes, cell: int, digit: int) -> None:
    """Fill a cell with one of its candidates, and rub out the marks that this rules out."""
    notes.grid[cell] = digit + 1
    notes.empty -= 1
    strike_digits(notes, cell, notes.candidates[cell])
    for kind in range(KINDS):
        unit = notes.unit_of[cell, kind]
        if unit != NOWHERE:
            notes.placed[unit] |= 1 << digit
            strike_places(notes, unit, notes.places[unit, digit], digit)


@step
def sees(notes: Notes, cell: int, other: int) -> bool:
    """Do two different cells share a unit?"""
    shared = False
    for kind in range(KINDS):
        shared |= (notes.unit_of[cell, kind] == notes.unit_of[other, kind]) & (notes.unit_of[cell, kind] != NOWHERE)
    return shared and cell != other
