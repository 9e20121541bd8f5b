"""Shakashaka: put black triangles on some white squares, so that every white area that is left is a rectangle.

A triangle fills half of its square, and is named by the corner that it fills: `nw`, `ne`, `sw` or `se`. A rectangle
stands upright or at 45 degrees. A number on a black square counts the triangles that share a side with it, and `x` is
a black square without a number. As on puzz.link, an answer has at least one triangle.
"""

from typing import Any

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, checks, nonzero, plural, puzzlink, square_name

State = tuple[Square, tuple[int, int]]  # a square, and one of the STATES
EMPTY = (0, 0)
STATES = (EMPTY, (-1, -1), (-1, 1), (1, -1), (1, 1))  # for each value of the answer, the way to the black corner
WORDS = ("-", "nw", "ne", "sw", "se")


def build(board: "Shakashaka") -> "kit.Model":
    """`answer[row][column]` is 1, 2, 3 or 4 for a triangle in the corner nw, ne, sw or se, and otherwise 0.

    A white area is a rectangle if its outline only ever goes straight on, or turns inward by a right angle.
    """
    model, white = kit.Model(board), board.where("-")
    answer = model.answer_grid(board.height, board.width, high=4, one_hot=True, only=white)
    has = {(at, STATES[value]): literal for at in white for value, literal in model.choices(answer[at]).items()}

    def require(conditions: list[State], *options: State) -> None:
        """If all of the conditions hold, so does one of the options. A square that is not white has no state."""
        if all(condition in has for condition in conditions):
            model.add_bool_or([~has[each] for each in conditions] + [has[each] for each in options if each in has])

    for square in white:
        r, c = square
        with model.rule(f"a slope at {square_name(square)} goes straight on or turns by a right angle", [square]):
            for dr, dc in STATES[1:]:
                slope, opposite = (dr, dc), (-dr, -dc)
                for beside, turned, onward in (
                    ((r, c - dc), (dr, -dc), (r + dr, c - dc)),
                    ((r - dr, c), (-dr, dc), (r - dr, c + dc)),
                ):
                    require([(square, slope)], (beside, turned), (onward, slope))
                    require([(square, slope)], (beside, turned), (beside, EMPTY), (beside, opposite))
        with model.rule(f"no white area bends round a corner of {square_name(square)}", [square]):
            for dr, dc in STATES[1:]:
                sides, across = [((r + dr, c), EMPTY), ((r, c + dc), EMPTY)], (r + dr, c + dc)
                for state in EMPTY, (-dr, -dc):
                    require([(square, state), *sides], (across, EMPTY), (across, (dr, dc)))
    for square, clue in board.numbers.items():
        with model.rule(f"{square_name(square)} has {plural(clue, 'triangle')} beside it", [square]):
            model.add(sum(~has[at, EMPTY] for at in board.neighbours(square) if board[at] == "-") == clue)
    with model.rule("there is at least one triangle"):
        model.add_bool_or([~has[square, EMPTY] for square in white])
    model.settings |= LEAN
    return model


def check(board: "Shakashaka", solution: Rows) -> str | None:
    if misfit := board.misfit(solution, range(5), only=board.where("-")):
        return misfit
    triangles = checks.holding(solution, 1, 2, 3, 4)
    for square, clue in board.numbers.items():
        if (count := sum(other in triangles for other in checks.sides(square))) != clue:
            return f"{square_name(square)} has {plural(count, 'triangle')} beside it, not {clue}"
    # The diagonals cut each square into four quarters. On a board of four times the size, these are their centres.
    quarters = {
        (4 * r + 2 + down, 4 * c + 2 + across)
        for r, c in board.where("-")
        for way, (down, across) in checks.STEPS.items()
        if way not in WORDS[solution[r][c]]
    }
    joins = [((y, x), (y + 1, x + step)) for y, x in quarters for step in (-1, 1)]
    joins += [((y, x), (y + 2, x) if y % 4 == 3 else (y, x + 2)) for y, x in quarters if 3 in (y % 4, x % 4)]
    for area in checks.components(quarters, [join for join in joins if join[1] in quarters]):
        ys, xs, rising, falling = zip(*((y, x, y + x, y - x) for y, x in area), strict=True)
        upright = 4 * len({y // 4 for y in ys}) * len({x // 4 for x in xs})
        tilted = 2 * len({d // 4 for d in rising}) * len({d // 4 for d in falling})
        if len(area) not in (upright, tilted):  # the quarters in the smallest rectangles round it
            return f"the white area at {square_name(min((y // 4, x // 4) for y, x in area))} is not a rectangle"
    return None if triangles else "there is no triangle"


class Shakashaka(Grid):
    tokens = "[-x0-4]"
    legend = "a number from 0 to 4, x for a black square without one, or - for a white square"
    synonyms = {"5": "x"}  # as some collections write it
    link = puzzlink.Link("shakashaka", puzzlink.Squares(puzzlink.UP_TO_FOUR, {"?": "x"}))
    answer_form = kit.answers.Tokens(" ".join(WORDS))


def draw(board: Shakashaka, result: Result | None) -> Picture:
    triangles = nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        if board[square] != "-":
            return Cell(board[square].strip("x"), fill="wall", given=True)
        return Cell(shape=SHAPES[triangles.get(square, 0)])

    return Picture(board.height, board.width, cell, grid="dashes")


def draft(new: kit.Draft) -> None:
    tilted = []  # for each rectangle at 45 degrees, its squares, and whether each holds a triangle
    for r, c in new.shuffled(new.squares):
        for a, b in new.choice((r, c), [(2, 2), (2, 4), (4, 2), (4, 4), (2, 6), (6, 2), (4, 6), (6, 4)]), (2, 2):
            places = [(u, v) for u in range(a + 1) for v in range(b + 1) if (u + v) % 2]
            tilted.append({(r + (u + v) // 2, c + (u - v - 1) // 2): u in (0, a) or v in (0, b) for u, v in places})
    blocks = [
        *kit.shapes.blocks(new.height, new.width),
        *new.shuffled(new.graph.edges),
        *zip(new.shuffled(new.squares)),
    ]
    laid = kit.drafts.packed(new, sorted(tilted, key=lambda shape: len(shape) == 4))
    is_triangle = {square: holds for shape in laid for square, holds in shape.items()}
    upright = kit.drafts.packed(new, (block for block in blocks if is_triangle.keys().isdisjoint(block)), apart=True)
    for square in sorted(set(new.squares).difference(*laid, *upright)):
        new.fixed[square], new.clues[square] = "x", sum(is_triangle.get(at, 0) for at in checks.sides(square))


SHAPES: Any = (None, "triangle-top-left", "triangle-top-right", "triangle-bottom-left", "triangle-bottom-right")

EXAMPLE = """\
6 6
- - - - - -
- - - 2 - -
- x - - - -
- - - 2 - 2
- - - - - -
x - - - - -"""

PUZZLE = Shakashaka.declare(
    name="shakashaka",
    family="objects",
    summary="place black triangles so that every white area is a rectangle",
    example=EXAMPLE,
    samples=("2 3/- - -/- - -", "3 3/- - 1/- - -/x - x"),
    model=build,
    check=check,
    draw=draw,
    meanings={0: "has no triangle"} | {value: f"has the triangle {WORDS[value]}" for value in range(1, 5)},
    generator=kit.ClueGenerator(draft, symmetry=None, grades=(4, 4, 6)),
)
