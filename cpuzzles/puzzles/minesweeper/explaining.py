"""What `explain` and `verify` need to know about minesweeper."""

from cpuzzles.kit import Fact, Square, square_name
from cpuzzles.puzzles.minesweeper.field import FLAG, HIDDEN, Minefield

H, F = HIDDEN, FLAG

SAMPLES = (
    Minefield(((1, H, H), (H, H, H), (H, H, 2))),
    Minefield(((H, H, H, H), (H, 3, 2, H), (F, H, H, H)), mines=4),
    Minefield(((0, H), (H, H)), mines=1),
)


def fact(field: Minefield, square: Square, mine: int) -> Fact:
    from cpuzzles.puzzles.minesweeper.picture import CERTAIN_MINE, SAFE

    return Fact(f"{square_name(square)} is {'a mine' if mine else 'safe'}", square, CERTAIN_MINE if mine else SAFE)
