"""Nurikabe: shade a sea that is connected and has no block of 2x2. The squares that are left form islands.

Each island holds one clue, which is its number of squares. A `?` is a clue that doesn't say how many.
"""

from cpuzzles import kit
from cpuzzles.kit import ONE_PRESOLVE, Cell, Grid, Picture, Result, Rows, Square, checks, plural, square_name


def build(board: "Nurikabe") -> "kit.Model":
    """`answer[row][column]` is 1 for the sea. Clues are the constant 0."""
    model = kit.Model(board)
    graph, clues, sizes = board.graph, board.filled, board.numbers
    sea = model.answer_grid(board.height, board.width, only=board.where("-"))
    land = ~sea
    model.add_no_block(sea, "sea")
    with model.rule("the sea is connected"):
        model.add_connected(graph.without(clues), sea, cuts=False)
    islands = []
    for clue in clues:
        size = plural(sizes[clue], "square") + " and " if clue in sizes else ""
        with model.rule(f"the island of {square_name(clue)} has {size}no other clue", [clue]):
            islands.append(model.add_component(graph, land, clue, sizes.get(clue), avoiding=clues))
    for square in board.where("-"):
        with model.rule(f"{square_name(square)} is sea, or on the island of a clue that can reach it", [square]):
            model.add_exactly_one(sea[square], *(island[square] for island in islands if square in island))
    model.settings |= ONE_PRESOLVE
    return model


def check(board: "Nurikabe", solution: Rows) -> str | None:
    if misfit := board.misfit(solution, only=board.where("-")):
        return misfit
    for island in checks.areas(checks.holding(solution, 0)):
        clues = [board[square] for square in island if board[square] != "-"]
        if len(clues) != 1:
            return f"the island at {square_name(min(island))} has {plural(len(clues), 'clue')}, not 1"
        if clues[0] not in ("?", str(len(island))):
            return f"the island at {square_name(min(island))} has {plural(len(island), 'square')}, not {clues[0]}"
    sea = checks.holding(solution, 1)
    return checks.no_block(sea, "sea") or checks.connected(sea, "sea")


class Nurikabe(Grid):
    tokens = "[-?]|[1-9][0-9]{0,5}"
    legend = "an island's size, ? for any size, or - for no clue"
    link = kit.puzzlink.Link("nurikabe", kit.puzzlink.Squares(kit.puzzlink.NUMBERS))
    answer_form = kit.answers.SHADED


def draw(board: Nurikabe, result: Result | None) -> Picture:
    sea = kit.nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        return Cell(board[square].strip("-"), given=True, fill="wall" if square in sea else None)

    return Picture(board.height, board.width, cell)


def draft(new: kit.Draft) -> None:
    def may_flood(sea: set[Square], square: Square) -> bool:
        return len(sea.intersection(checks.sides(square))) == 1 and new.random(square) > 0.1

    for island in kit.pieces(set(new.squares) - kit.drafts.grown(new, may_flood)):
        is_dull = len(island) == 1 and new.random(min(island), "one") < 0.5  # or there would be too many 1s
        new.reject(island if is_dull or len(island) > 9 else ())
        new.fixed[new.choice(min(island), sorted(island))] = len(island)


EXAMPLE = """\
7 7
- 4 - - 2 - -
- - - - - - -
- - - - - - -
5 - - - 4 - 5
- - - 2 - - -
- - - - - - -
- - - - 2 - -"""

PUZZLE = Nurikabe.declare(
    name="nurikabe",
    family="shading",
    summary="shade one sea, with no block of 2x2, round islands of the given sizes",
    example=EXAMPLE,
    samples=("3 3/2 - -/- - -/- - 3", "3 4/? - - -/- - - -/- - - 2"),
    meanings={0: "is land", 1: "is sea"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=7, symmetry=None),
)
