"""Mosaic (Fill-a-Pix): shade squares so that each clue counts the shaded ones in the block of 3x3 around it.

The block includes the clue's own square, which may be shaded too.
"""

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, checks, plural, square_name


def build(board: "Mosaic") -> "kit.Model":
    """`answer[row][column]` is 1 for a shaded square."""
    model = kit.Model(board)
    shaded = model.answer_grid(board.height, board.width)
    for square, clue in board.numbers.items():
        block = [square, *board.neighbours(square, corners=True)]
        with model.rule(f"the block around {square_name(square)} has {plural(clue, 'shaded square')}", block):
            model.add(sum(shaded.at(block)) == clue)
    model.settings |= LEAN
    return model


def check(board: "Mosaic", solution: Rows) -> str | None:
    if misfit := board.misfit(solution):
        return misfit
    shaded = checks.holding(solution, 1)
    for square, clue in board.numbers.items():
        if (count := len(shaded.intersection([square, *checks.around(square)]))) != clue:
            return f"the block around {square_name(square)} has {plural(count, 'shaded square')}, not {clue}"
    return None


class Mosaic(Grid):
    tokens = "[-0-9]"
    legend = "a number from 0 to 9, or - for no clue"
    game_id = kit.tatham.GameId("mosaic", kit.tatham.Squares(kit.tatham.CHARACTERS), ignored="h[01]")
    answer_form = kit.answers.SHADED


def draw(board: Mosaic, result: Result | None) -> Picture:
    shaded = kit.nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        clue = board[square].strip("-")
        return Cell(clue, given=True, fill="wall", ink="white") if square in shaded else Cell(clue, given=True)

    return Picture(board.height, board.width, cell)


def draft(new: kit.Draft) -> None:
    shaded = {square for square in new.squares if new.random(square) < 0.5}
    new.clues = {square: len(shaded.intersection([square, *checks.around(square)])) for square in new.squares}


EXAMPLE = """\
7 7
- 5 - 5 5 - -
5 - 8 - - 8 5
6 - 9 - - - 6
- - - - 9 - -
3 - 8 - - 6 -
- - 6 7 - - 1
- 1 - - - - -"""

PUZZLE = Mosaic.declare(
    name="mosaic",
    family="shading",
    summary="shade squares so that each clue counts those in its block of 3x3",
    aliases=("fill-a-pix", "fillapix"),
    example=EXAMPLE,
    samples=("3 3/2 - -/- 5 -/- - 1", "2 4/- 4 - 1/3 - - -"),
    meanings={0: "is unshaded", 1: "is shaded"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft),
)
