"""The techniques in order of difficulty, and solving by always taking the easiest one that helps."""

from cpuzzles.compiled.jit import lean_kernel
from cpuzzles.puzzles.sudoku.fast.logic.notes import Notes
from cpuzzles.puzzles.sudoku.fast.logic.techniques import (
    fish,
    hidden_singles,
    hidden_subset,
    locked_candidates,
    naked_singles,
    naked_subset,
    xy_wing,
)

EASY, MEDIUM, HARD, EXPERT = range(4)

TECHNIQUES = {
    "naked single": EASY,
    "hidden single": EASY,
    "locked candidates": MEDIUM,
    "naked pair": MEDIUM,
    "hidden pair": MEDIUM,
    "naked triple": HARD,
    "hidden triple": HARD,
    "X-wing": HARD,
    "swordfish": HARD,
    "XY-wing": HARD,
}


def up_to(level: int) -> int:
    """The techniques of this level and below. A set of them has a bit for each, in the order of TECHNIQUES."""
    return (1 << sum(each <= level for each in TECHNIQUES.values())) - 1


def names(techniques: int) -> list[str]:
    return [name for number, name in enumerate(TECHNIQUES) if techniques >> number & 1]


def level_needed(notes: Notes, ceiling: int) -> tuple[int, int]:
    """Solve with techniques up to a level. Returns the level needed, EXPERT if they fall short, and those used."""
    is_solved, used = apply_techniques(notes, _ALLOWED[ceiling])
    return (_LEVEL_BY_BIT_LENGTH[used.bit_length()] if is_solved else EXPERT), used


_ALLOWED = [up_to(level) for level in range(EXPERT + 1)]
_LEVEL_BY_BIT_LENGTH = [EASY, *TECHNIQUES.values()]


@lean_kernel
def apply_techniques(notes: Notes, allowed: int) -> tuple[bool, int]:
    """Apply the allowed techniques until none helps. Returns whether the grid is full, and the techniques used."""
    used = number = 0
    while notes.empty and allowed >> number:
        if not allowed >> number & 1:
            helped = False
        elif number == 0:
            helped = naked_singles(notes)
        elif number == 1:
            helped = hidden_singles(notes)
        elif number == 2:
            helped = locked_candidates(notes)
        elif number == 3 or number == 5:
            helped = naked_subset(notes, 2 if number == 3 else 3)
        elif number == 4 or number == 6:
            helped = hidden_subset(notes, 2 if number == 4 else 3)
        elif number == 7 or number == 8:
            helped = fish(notes, 2 if number == 7 else 3)
        else:
            helped = xy_wing(notes)
        used |= helped << number
        number = 0 if helped else number + 1
    return notes.empty == 0, used
