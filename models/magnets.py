"""Magnets: each plate of two squares is either a magnet, with a + end and a - end, or neutral.

Like poles never share a side. The clues on the top and left count the + poles of their line, and those on the bottom
and right count the - poles. A plate of one square is neutral, and so is a square labelled `@`, which is on no plate.

The text has the clues (top, bottom, left, right), then any givens, then the plates. Among the givens, `-` is a pole,
`x` is neutral and `.` is empty.
"""

from dataclasses import dataclass

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Clues, Grid, Picture, Result, Rows, Square, checks, puzzlink, square_name, tatham

NEUTRAL, PLUS, MINUS = range(3)
VALUES = {"x": NEUTRAL, "+": PLUS, "-": MINUS}


def build(board: "Magnets") -> "kit.Model":
    """`answer[row][column]` is 0 for neutral, 1 for + and 2 for -."""
    model = kit.Model(board)
    dominoes = [plate for plate in board.groups(board.plates, "plate") if len(plate.squares) == 2]
    halves = sorted(square for plate in dominoes for square in plate.squares)
    charge = model.answer_grid(board.height, board.width, high=2, one_hot=True, only=halves)
    is_pole = {"+": model.equals(charge, PLUS), "-": model.equals(charge, MINUS)}
    for square, token in board.filled.items():
        model.given(charge[square], VALUES[token], f"{square_name(square)} is {token.replace('x', 'neutral')}")
    for name, (a, b) in dominoes:
        with model.rule(f"{name} has opposite poles, or none", [a, b]):
            model.add(is_pole["+"][a] == is_pole["-"][b])
            model.add(is_pole["-"][a] == is_pole["+"][b])
    for pole, grid in is_pole.items():
        model.add_none_adjacent(grid, pole)
    for side, line, clue in board.clued_lines():
        pole = "+" if side in ("top", "left") else "-"
        with model.rule(f"{line.name} has {kit.plural(clue, pole + ' pole')}", line.squares):
            model.add(sum(is_pole[pole].at(line.squares)) == clue)
    model.settings |= LEAN
    return model


def check(board: "Magnets", solution: Rows) -> str | None:
    if misfit := board.misfit(solution, range(3)):
        return misfit
    token = {square: "x+-"[value] for square, value in checks.values(solution).items()}
    for square, own in token.items():
        if board[square] not in (".", own):
            return f"{square_name(square)} is given as {board[square]}, not {own}"
        label = board.plates[square]
        rest = [token[at] for at in checks.sides(square) if label and at in token and board.plates[at] == label]
        if own != "x" and rest != ["-" if own == "+" else "+"]:
            return f"the {own} at {square_name(square)} has no opposite pole on its plate"
    for pole, clues in ("+", board.left + board.top), ("-", board.right + board.bottom):
        if touching := checks.none_adjacent(checks.holding(solution, VALUES[pole]), pole):
            return touching
        for (name, line), clue in zip(checks.lines(solution).items(), clues, strict=True):
            if clue not in (None, count := line.count(VALUES[pole])):
                return f"{name} has {kit.plural(count, pole + ' pole')}, not {clue}"
    return None


@dataclass(frozen=True)
class Magnets(Grid):
    top: Clues = kit.outside_clues()
    bottom: Clues = kit.outside_clues()
    left: Clues = kit.outside_clues()
    right: Clues = kit.outside_clues()
    plates: kit.Regions = kit.region_grid(alone=True, outside="@")

    blank = "."
    tokens = "[-+x.]"
    legend = "a pole (+ or -), x for neutral, or . for empty"
    link = puzzlink.Link(
        "magnets",
        puzzlink.Outside(puzzlink.NUMBERS, "bottom top right left", paired=True),
        puzzlink.Borders("plates"),
        puzzlink.Squares(puzzlink.CIRCLES, {"-": ".", "1": "+", "2": "-"}, optional=True),
        puzzlink.Refused("holes in the board"),
        refused={"a": "anti-magnets"},
    )
    game_id = tatham.GameId(
        "magnets",
        tatham.Outside(tatham.NUMBERS_ONLY, "top left bottom right", after=","),
        tatham.Dominoes("plates"),
        ignored="S",
    )
    answer_form = kit.answers.Tokens("x + -")

    def __post_init__(self) -> None:
        for first, *others in self.plates.members:
            if len(others) > 1 or not set(others) <= set(self.neighbours(first)):
                raise kit.InputError(f"the plate at {square_name(first)} must be one square, or two that share a side")


def draw(board: Magnets, result: Result | None) -> Picture:
    found = checks.values(result.solution) if result and result.solution else {}

    def cell(square: Square) -> Cell:
        value, given = found.get(square, VALUES.get(board[square])), board[square] != "."
        if not board.plates[square]:
            return Cell(fill="wall")
        if value == NEUTRAL:
            return Cell(shape="cross" if given else None, fill="cover", given=given)
        return Cell() if value is None else Cell(shape="plus" if value == PLUS else "minus", given=given)

    signs = [kit.Label((-1, -1), "+"), kit.Label((board.height, board.width), "-")]
    return Picture(board.height, board.width, cell, grid="none", regions=board.plates, marks=signs, **board.margins)


def draft(new: kit.Draft) -> None:
    new.fixed = {"plates": kit.drafts.as_regions(new, kit.drafts.dominoes(new))}
    solution = new.solve()
    new.clues = kit.drafts.line_counts(new, checks.holding(solution, PLUS), "top left")
    new.clues |= kit.drafts.line_counts(new, checks.holding(solution, MINUS), "bottom right")


EXAMPLE = """\
4 5
2 0 1 - 2
- 1 1 2 -
2 - 1 -
1 2 - 2
1 1 2 3 3
4 5 2 6 7
4 5 8 6 7
9 9 8 10 10"""

PUZZLE = Magnets.declare(
    name="magnets",
    family="objects",
    summary="make each plate a magnet or neutral, so that like poles never meet",
    aliases=("magnetic",),
    example=EXAMPLE,
    samples=("2 3/1 - -/- - -/- -/- 1/1 1 2/3 3 2", "2 3/- - -/- - -/- -/- -/+ . ./. . ./1 1 2/@ 3 2"),
    model=build,
    check=check,
    draw=draw,
    meanings={NEUTRAL: "is neutral", PLUS: "is +", MINUS: "is -"},
    generator=kit.ClueGenerator(draft, size=6, symmetry=None),
)
