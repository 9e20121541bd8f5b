"""Kurodoko (Kuromasu, Range): shade squares so that each clue sees as many squares as its number says.

A clue sees itself, and along its row and column as far as the first shaded square. Clues are never shaded, and a `?`
says no more than that. No two shaded squares share a side, and the unshaded squares are connected. At least one
square is shaded.
"""

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, checks, plural, shapes, square_name


def build(board: "Kurodoko") -> "kit.Model":
    """`answer[row][column]` is 1 for a shaded square. Clues are the constant 0."""
    model = kit.Model(board)
    shaded = model.answer_grid(board.height, board.width, only=board.where("-"))
    unshaded = ~shaded
    for square, clue in board.numbers.items():
        # To see `clue` squares in one direction is already one too many, so those further off don't matter.
        rays = [ray[:clue] for ray in shapes.rays(square, board.height, board.width)]
        with model.rule(f"{square_name(square)} sees {plural(clue, 'square')}", [square]):
            model.add(1 + sum(model.count_leading(unshaded.at(ray)) for ray in rays) == clue)
    model.add_none_adjacent(shaded)
    with model.rule("the unshaded squares are connected"):
        model.add_connected(board.graph, unshaded)
    with model.rule("some square is shaded"):
        model.add_bool_or(shaded.at(board.squares))
    model.settings |= LEAN
    return model


def check(board: "Kurodoko", solution: Rows) -> str | None:
    if misfit := board.misfit(solution, only=board.where("-")):
        return misfit
    if not checks.holding(solution, 1):
        return "no square is shaded"
    unshaded = checks.holding(solution, 0)
    for square, clue in board.numbers.items():
        seen = 1 + sum(len(checks.run_from(square, way, unshaded)) for way in "nsew")
        if seen != clue:
            return f"{square_name(square)} sees {plural(seen, 'square')}, not {clue}"
    return checks.none_adjacent(checks.holding(solution, 1)) or checks.connected(unshaded, "unshaded")


class Kurodoko(Grid):
    tokens = "[-?]|[1-9][0-9]{0,3}"
    legend = "the number of squares that it sees, ? for any number, or - for no clue"
    link = kit.puzzlink.Link("kurodoko", kit.puzzlink.Squares(kit.puzzlink.NUMBERS))
    game_id = kit.tatham.GameId("range", kit.tatham.Squares(kit.tatham.NUMBERS))
    answer_form = kit.answers.SHADED


def draw(board: Kurodoko, result: Result | None) -> Picture:
    shaded = kit.nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        if board[square] != "-":
            return Cell(board[square], given=True, shape="circle")
        return Cell(fill="wall" if square in shaded else None)

    return Picture(board.height, board.width, cell)


def draft(new: kit.Draft) -> None:
    unshaded = set(new.squares) - kit.drafts.scattered(new)
    for square in sorted(unshaded):
        new.clues[square] = 1 + sum(len(checks.run_from(square, way, unshaded)) for way in "nsew")


EXAMPLE = """\
7 7
 5  -  -  -  -  -  -
 -  -  -  -  -  -  -
 -  -  -  - 12  7 13
 -  -  5  -  -  -  -
 -  -  9  -  -  -  -
 -  -  -  3  -  -  -
 -  -  -  -  -  -  -"""

PUZZLE = Kurodoko.declare(
    name="kurodoko",
    family="shading",
    summary="shade squares so that each clue sees its number of squares",
    aliases=("kuromasu", "range"),
    example=EXAMPLE,
    samples=("3 3/3 - -/- - -/- - -", "3 4/- - - -/- 4 - -/- - - ?"),
    meanings={0: "is unshaded", 1: "is shaded"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft),
)
