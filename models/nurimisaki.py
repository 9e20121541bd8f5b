"""Nurimisaki: shade squares so that the rest are connected, and the circles are their only dead ends.

A dead end is an unshaded square with exactly one unshaded neighbour. A circle's number counts the unshaded squares in
a straight line from it, itself too; `?` is a circle without a number. No block of 2x2 is all shaded or all unshaded.
"""

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, checks, plural, shapes, square_name


def build(board: "Nurimisaki") -> "kit.Model":
    """`answer[row][column]` is 1 for a shaded square. Circles are the constant 0."""
    model = kit.Model(board)
    shaded = model.answer_grid(board.height, board.width, only=board.where("-"))
    unshaded = ~shaded
    for square in board.squares:
        ways_out = sum(unshaded.at(board.neighbours(square)))
        if board[square] == "-":
            with model.rule(f"{square_name(square)} has no circle, so it is no dead end", [square]):
                model.add(ways_out != 1).only_enforce_if(unshaded[square])
        else:
            with model.rule(f"the circle at {square_name(square)} is a dead end", [square]):
                model.add(ways_out == 1)
    for square, clue in board.numbers.items():
        with model.rule(f"the line from {square_name(square)} is {plural(clue, 'square')} long", [square]):
            for ray in filter(None, shapes.rays(square, board.height, board.width)):
                length = 1 + model.count_leading(unshaded.at(ray[:clue]))
                model.add(length == clue).only_enforce_if(model.literal(unshaded[ray[0]]))
    model.add_no_block(shaded, "shaded")
    model.add_no_block(unshaded, "unshaded")
    with model.rule("the unshaded squares are connected"):
        model.add_connected(board.graph, unshaded)
    model.settings |= LEAN
    return model


def check(board: "Nurimisaki", solution: Rows) -> str | None:
    if misfit := board.misfit(solution, only=board.where("-")):
        return misfit
    shaded, unshaded = checks.holding(solution, 1), checks.holding(solution, 0)
    for square in sorted(unshaded):
        lines = [run for way in "nsew" if (run := checks.run_from(square, way, unshaded))]
        if board[square] == "-" and len(lines) == 1:
            return f"{square_name(square)} is a dead end, but has no circle"
        if board[square] != "-" and len(lines) != 1:
            return f"the circle at {square_name(square)} has {len(lines)} unshaded neighbours, not 1"
        if board[square].isdigit() and (length := 1 + len(lines[0])) != int(board[square]):
            return f"the line from {square_name(square)} is {length} squares long, not {board[square]}"
    return checks.no_block(shaded) or checks.no_block(unshaded, "unshaded") or checks.connected(unshaded, "unshaded")


class Nurimisaki(Grid):
    tokens = "[-?]|[1-9][0-9]{0,3}"
    legend = "a circle's number, ? for a circle without one, or - for no circle"
    link = kit.puzzlink.Link("nurimisaki", kit.puzzlink.Squares(kit.puzzlink.NUMBERS))
    answer_form = kit.answers.SHADED


def draw(board: Nurimisaki, result: Result | None) -> Picture:
    shaded = kit.nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        if board[square] != "-":
            return Cell(board[square].strip("?"), given=True, shape="circle")
        return Cell(fill="wall" if square in shaded else None)

    return Picture(board.height, board.width, cell)


def draft(new: kit.Draft) -> None:
    unshaded = kit.drafts.grown(
        new, lambda area, square: not kit.drafts.makes_block(area, square) and new.random(square) > 0.1
    )
    new.reject(block[0] for block in shapes.blocks(new.height, new.width) if unshaded.isdisjoint(block))
    for square in sorted(unshaded):
        lines = [run for way in "nsew" if (run := checks.run_from(square, way, unshaded))]
        if len(lines) == 1:
            new.fixed[square], new.clues[square] = "?", 1 + len(lines[0])


EXAMPLE = """\
7 7
- - 3 - 3 - -
- - - - - - -
- - - - - - -
- - - - - 2 -
- - - - - - -
- - - 3 - - -
- - - - - 2 -"""

PUZZLE = Nurimisaki.declare(
    name="nurimisaki",
    family="shading",
    summary="leave one thin unshaded area, whose dead ends are the circles",
    example=EXAMPLE,
    samples=("3 3/3 - -/- - -/? - -", "3 4/? - - -/- - - -/- - - ?"),
    meanings={0: "is unshaded", 1: "is shaded"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=7, symmetry=None),
)
