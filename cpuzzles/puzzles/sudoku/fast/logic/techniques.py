"""The human techniques. Each says whether it changed the notes. None assumes that the solution is unique."""

from cpuzzles.compiled.bits import bit_count, lowest_bit
from cpuzzles.compiled.jit import step
from cpuzzles.puzzles.sudoku.fast.logic.notes import (
    KINDS,
    NOWHERE,
    Notes,
    is_single,
    place,
    sees,
    strike,
    strike_digits,
    strike_places,
)


@step
def naked_singles(notes: Notes) -> bool:
    """A cell with one candidate takes it."""
    changed = False
    for cell in range(notes.cells):
        if is_single(notes.candidates[cell]):
            place(notes, cell, lowest_bit(notes.candidates[cell]))
            changed = True
    return changed


@step
def hidden_singles(notes: Notes) -> bool:
    """A digit with one place in a unit goes there."""
    changed = False
    for unit in range(notes.units):
        for digit in range(notes.side):
            if is_single(notes.places[unit, digit]):
                place(notes, notes.cell_at[unit, lowest_bit(notes.places[unit, digit])], digit)
                changed = True
    return changed


@step
def locked_candidates(notes: Notes) -> bool:
    """If a digit's places in one unit all lie in a second unit, it leaves the rest of the second."""
    changed = False
    for unit in range(notes.units):
        for digit in range(notes.side):
            places = notes.places[unit, digit]
            for kind in range(KINDS if places else 0):
                other = notes.unit_of[notes.cell_at[unit, lowest_bit(places)], kind]
                if other != NOWHERE and not places & ~notes.overlaps[unit, other]:
                    rest = notes.places[other, digit] & ~notes.overlaps[other, unit]
                    strike_places(notes, other, rest, digit)
                    changed |= rest != 0
    return changed


@step
def naked_subset(notes: Notes, count: int) -> bool:
    """If `count` cells of a unit have only `count` digits among them, those digits leave its other cells."""
    for unit in range(notes.units):
        for position in range(notes.side):
            notes.scratch[position] = notes.candidates[notes.cell_at[unit, position]]
        digits = _tight_union(notes, count)
        if digits:
            for position in range(notes.side):
                if notes.scratch[position] & ~digits:
                    strike_digits(notes, notes.cell_at[unit, position], notes.scratch[position] & digits)
            return True
    return False


@step
def hidden_subset(notes: Notes, count: int) -> bool:
    """If `count` digits have only `count` places in a unit among them, other digits leave those places."""
    for unit in range(notes.units):
        for digit in range(notes.side):
            notes.scratch[digit] = notes.places[unit, digit]
        places = _tight_union(notes, count)
        if places:
            for digit in range(notes.side):
                if notes.places[unit, digit] & ~places:
                    strike_places(notes, unit, notes.places[unit, digit] & places, digit)
            return True
    return False


@step
def fish(notes: Notes, count: int) -> bool:
    """If a digit's places in `count` rows lie in `count` columns, it leaves the rest of those columns, and vice versa.

    Two rows make an X-wing, and three a swordfish.
    """
    size = notes.side
    for first in range(0, 2 * size, size):  # the rows, then the columns
        for digit in range(size):
            for line in range(size):
                notes.scratch[line] = notes.places[first + line, digit]
            crossings = _tight_union(notes, count)
            if crossings:
                for line in range(size):
                    if notes.scratch[line] & ~crossings:
                        strike_places(notes, first + line, notes.scratch[line] & crossings, digit)
                return True
    return False


@step
def _tight_union(notes: Notes, count: int) -> int:
    """Of the sets in `scratch`, a union of two or three that has just that many members and splits another; or 0."""
    sets, small = notes.scratch, 0
    for index in range(notes.side):
        small |= ((sets[index] != 0) & (bit_count(sets[index]) <= count)) << index
    while small:
        first = sets[lowest_bit(small)]
        small = seconds = small & (small - 1)
        while seconds:
            pair = first | sets[lowest_bit(seconds)]
            seconds = thirds = seconds & (seconds - 1)
            if bit_count(pair) > count:
                continue
            if count == 2 and _splits_a_set(notes, pair):
                return int(pair)
            while count == 3 and thirds:
                triple = pair | sets[lowest_bit(thirds)]
                thirds &= thirds - 1
                if bit_count(triple) == 3 and _splits_a_set(notes, triple):
                    return int(triple)
    return 0


@step
def _splits_a_set(notes: Notes, union: int) -> bool:
    """If not, there is nothing to strike out."""
    index = 0
    while index < notes.side and not (notes.scratch[index] & union and notes.scratch[index] & ~union):
        index += 1
    return bool(index < notes.side)


@step
def xy_wing(notes: Notes) -> bool:
    """A cell with x or y sees one with x or z and one with y or z. One of those is z, so no cell seeing both is."""
    candidates, count = notes.candidates, 0
    for cell in range(notes.cells):
        notes.scratch[count] = cell
        count += bit_count(candidates[cell]) == 2
    pairs = notes.scratch[:count]
    for pivot in pairs:
        for wing in pairs:
            z = candidates[wing] & ~candidates[pivot]
            if not (is_single(z) and sees(notes, pivot, wing)):
                continue
            for other in pairs:
                is_wing = candidates[other] == candidates[pivot] ^ candidates[wing] and sees(notes, pivot, other)
                if is_wing and _strike_between(notes, wing, other, lowest_bit(z)):
                    return True
    return False


@step
def _strike_between(notes: Notes, one: int, two: int, digit: int) -> bool:
    changed = False
    for cell in range(notes.cells):
        if notes.candidates[cell] >> digit & 1 and sees(notes, cell, one) and sees(notes, cell, two):
            strike(notes, cell, digit)
            changed = True
    return changed
