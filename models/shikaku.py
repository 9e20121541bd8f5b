"""Shikaku: cut the board into rectangles, each of which holds one clue.

A clue is the number of squares in its rectangle. A `?` is a clue that doesn't say how many.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from operator import or_

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, checks, plural, puzzlink, square_name, tatham


def build(board: "Shikaku") -> "kit.Model":
    """`answer[square, neighbour]` is 1 for a border between them. A solution has each square's region number."""
    model = kit.Model(board)
    border = model.answer_regions(board.graph)
    clue_bits = [sum(1 << column for column, token in enumerate(row) if token != "-") for row in board.rows]
    shapes = [shape for clue in board.filled for shape in rectangles(board, clue, clue_bits)]
    model.add_tiling(border, shapes, rule="each region is a rectangle with one clue, which is its size")
    model.settings |= LEAN
    return model


def rectangles(board: "Shikaku", clue: Square, clue_bits: list[int]) -> Iterator[frozenset[Square]]:
    """Each rectangle of the clue's size that holds it, and no other. `clue_bits` marks each row's clues."""
    row, column = clue
    others = clue_bits.copy()
    others[row] -= 1 << column
    if board[clue] == "?":
        sides = [(r + 1, c + 1) for r, c in board.squares]
    else:
        size = int(board[clue])
        sides = [(height, size // height) for height in range(1, min(size, board.height) + 1) if size % height == 0]
    for height, width in sides:
        lefts = range(max(column - width + 1, 0), min(column, board.width - width) + 1)
        for top in range(max(row - height + 1, 0), min(row, board.height - height) + 1):
            blocked = reduce(or_, others[top : top + height])  # the columns with another clue in these rows
            for left in lefts:
                if (blocked >> left) % (1 << width) == 0:
                    yield frozenset(product(range(top, top + height), range(left, left + width)))


def check(board: "Shikaku", solution: Rows) -> str | None:
    if misfit := checks.labels_fit(solution, board.height, board.width):
        return misfit
    for region in checks.regions(solution):
        name, clues = f"the region at {square_name(min(region))}", [board[at] for at in region if board[at] != "-"]
        if len({r for r, _ in region}) * len({c for _, c in region}) != len(region):
            return f"{name} is not a rectangle"
        if len(clues) != 1:
            return f"{name} has {plural(len(clues), 'clue')}, not 1"
        if clues[0] not in ("?", str(len(region))):
            return f"{name} has {plural(len(region), 'square')}, not {clues[0]}"
    return None


def refute(board: "Shikaku") -> str | None:
    """A search takes very long to find out that the squares don't add up."""
    total, area = sum(board.numbers.values()), board.height * board.width
    if total > area or (total < area and not board.where("?")):
        return f"the clues add up to {total}, but the board has {plural(area, 'square')}"
    return None


class Shikaku(Grid):
    tokens = "[-?]|[1-9][0-9]{0,5}"
    legend = "a rectangle's number of squares, ? for any number, or - for no clue"
    link = puzzlink.Link("shikaku", puzzlink.Squares(puzzlink.NUMBERS))
    game_id = tatham.GameId("rect rectangles", tatham.Squares(tatham.NUMBERS), ignored="e[0-9.]+|a")
    answer_form = kit.answers.LABELS


def draw(board: Shikaku, result: Result | None) -> Picture:
    def cell(square: Square) -> Cell:
        return Cell(board[square].strip("-"), given=True)

    return Picture(board.height, board.width, cell, grid="dashes", answer_regions=result.solution if result else None)


def draft(new: kit.Draft) -> None:
    for rectangle in kit.drafts.rectangles(new, largest=12):
        new.reject(rectangle if len(rectangle) == 1 else ())
        new.fixed[new.choice(rectangle[0], rectangle)] = len(rectangle)


EXAMPLE = """\
6 6
2 - - - 4 -
- 3 - - - -
- - - - - -
- - 6 - 9 -
- 4 - - 4 -
- - - - - 4"""

PUZZLE = Shikaku.declare(
    name="shikaku",
    family="regions",
    summary="cut the board into rectangles, each with one clue that gives its size",
    aliases=("rectangles",),
    example=EXAMPLE,
    samples=("2 4/2 - - 4/- 2 - -", "2 4/? - - -/- 2 - ?"),
    model=build,
    check=check,
    refute=refute,
    draw=draw,
    generator=kit.ClueGenerator(draft, symmetry=None),
)
