"""Fillomino: write a number in every square, so that each region of equal numbers has that many squares.

A region may hold any number of clues, or none.
"""

from cpuzzles import kit
from cpuzzles.kit import ONE_PRESOLVE, Cell, Grid, Picture, Result, Rows, Square, checks, plural, square_name


def build(board: "Fillomino") -> "kit.Model":
    """`answer[row][column]` is the number in that square."""
    model = kit.Model(board)
    clues = board.numbers
    # A region has the size of one of its clues, or else lies within one stretch of empty squares.
    largest = max([*clues.values(), *map(len, kit.pieces(board.where("-")))])
    number = model.answer_grid(board.height, board.width, low=1, high=min(largest, board.height * board.width))
    for square, clue in clues.items():
        model.given(number[square], clue)
    model.add_sized_regions(board.graph, number, clues)
    for square in board.where("-"):  # on an open board, a search that starts with large regions seldom ends
        model.add_hint(number[square], 1)
    model.settings |= ONE_PRESOLVE
    return model


def check(board: "Fillomino", solution: Rows) -> str | None:
    if misfit := board.misfit(solution, range(1, board.height * board.width + 1)):
        return misfit
    number = checks.values(solution)
    for square, clue in board.numbers.items():
        if number[square] != clue:
            return f"{square_name(square)} is given as {clue}, not {number[square]}"
    for region in checks.regions(solution):
        if len(region) != number[first := min(region)]:
            return f"the region of {number[first]}s at {square_name(first)} has {plural(len(region), 'square')}"
    return None


class Fillomino(Grid):
    tokens = "-|[1-9][0-9]{0,5}"
    legend = "a region's size, or - for no clue"
    link = kit.puzzlink.Link(
        "fillomino",
        kit.puzzlink.Squares(kit.puzzlink.NUMBERS, {"?": "-"}),
        kit.puzzlink.Refused("given borders"),
        refused={"t": "no region has more than three squares"},
    )
    game_id = kit.tatham.GameId("filling", kit.tatham.Squares(kit.tatham.CHARACTERS, {"0": "-"}))
    answer_form = kit.answers.DIGITS


def draw(board: Fillomino, result: Result | None) -> Picture:
    solution = result.solution if result else None
    clues, number = board.numbers, kit.nonzero(solution)

    def cell(square: Square) -> Cell:
        return Cell(clues[square], given=True) if square in clues else Cell(number.get(square, ""))

    return Picture(board.height, board.width, cell, grid="dashes", answer_regions=solution)


def draft(new: kit.Draft) -> None:
    size: dict[Square, int] = {}
    regions = kit.drafts.merged(new, lambda a, b: len(a + b) <= 1 + 6 * new.random(min(a, b)) ** 2)
    while any(size.get(region[0]) != len(region) for region in regions):
        size.update({square: len(region) for region in regions for square in region})
        regions = kit.drafts.merged(new, lambda a, b: size[a[0]] == size[b[0]])  # neighbours of one size are one region
    new.reject(square for square in size if size[square] > 9)
    new.clues = size


EXAMPLE = """\
6 6
1 3 - - 3 2
2 - - - - 2
- - - - 3 5
1 - 2 5 3 -
5 - - - - 5
- 4 - - - -"""

PUZZLE = Fillomino.declare(
    name="fillomino",
    family="regions",
    summary="fill in numbers so that each region of equal numbers has that many squares",
    aliases=("filling",),
    example=EXAMPLE,
    samples=("2 2/- -/- -", "2 3/3 - -/- - 1"),
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=7),
)
