"""Battleship (Bimaru): find a fleet of straight ships, no two of which touch, not even at a corner.

After the size, the header says how many ships there are of length 1, 2, 3 and so on. A clue outside the grid counts
the squares of ships in its row or column. In the grid, `x` is water, `o` is a ship of one square, `m` is a middle
part, `n`, `s`, `w` and `e` are a ship's north, south, west and east end, and `?` is any part of a ship.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Clues, Grid, Picture, Result, Rows, Square, checks, plural, puzzlink, square_name

# Each token's meaning, and its shape in a picture.
PARTS: dict[str, tuple[str, Any]] = {
    "x": ("water", "water"),
    "o": ("a ship of one square", "disc"),
    "m": ("the middle of a ship", "square"),
    "n": ("the north end of a ship", "ship-up"),
    "s": ("the south end of a ship", "ship-down"),
    "w": ("the west end of a ship", "ship-left"),
    "e": ("the east end of a ship", "ship-right"),
    "?": ("part of a ship", "diamond"),
}
# Whether a ship goes on above, left of, right of and below each of these parts.
GOES_ON = {"o": (0, 0, 0, 0), "n": (0, 0, 0, 1), "s": (1, 0, 0, 0), "w": (0, 0, 1, 0), "e": (0, 1, 0, 0)}


def build(board: "Battleship") -> "kit.Model":
    """`answer[row][column]` is 1 for a square of a ship."""
    model, squares = kit.Model(board), board.squares
    ship = model.answer_grid(board.height, board.width)
    is_ship, water = dict(zip(squares, ship.at(squares), strict=True)), model.new_constant(0)
    fleet = {length: count for length, count in enumerate(board.fleet, start=1) if count}
    ships_of = model.add_bars(ship, fleet, "ship")
    for length, count in fleet.items():
        with model.rule(f"the fleet has {plural(count, 'ship')} of length {length}"):
            model.add(sum(ships_of[length]) == count)
    for _, line, clue in board.clued_lines():
        with model.rule(f"{line.name} has {plural(clue, 'square')} of ships", line.squares):
            model.add(sum(ship.at(line.squares)) == clue)
    for square, token in board.filled.items():
        beside = [is_ship.get(other, water) for other in kit.shapes.beside(square)]
        with model.rule(f"{square_name(square)} is {PARTS[token][0]}", [square]):
            model.add(ship[square] == int(token != "x"))
            if token == "m":
                model.add_allowed_assignments(beside, [(1, 0, 0, 1), (0, 1, 1, 0)])
            elif token in GOES_ON:
                model.add_bool_and(each if on else ~each for each, on in zip(beside, GOES_ON[token], strict=True))
    model.settings |= LEAN
    return model


def check(board: "Battleship", solution: Rows) -> str | None:
    if misfit := board.misfit(solution):
        return misfit
    taken = checks.holding(solution, 1)
    for r, c in sorted(taken):
        for other in (r + 1, c - 1), (r + 1, c + 1):
            if other in taken:
                return f"ships touch or bend at {square_name((r, c))} and {square_name(other)}"
    for square, token in board.filled.items():
        part = part_at(board, solution, square)
        if part == "x" if token == "?" else part != token:
            return f"{square_name(square)} must be {PARTS[token][0]}, not {PARTS[part][0]}"
    for (name, line), clue in zip(checks.lines(solution).items(), board.left + board.top, strict=True):
        if clue not in (None, sum(line)):
            return f"{name} has {plural(sum(line), 'square')} of ships, not {clue}"
    found, wanted = Counter(map(len, checks.areas(taken))), Counter(dict(enumerate(board.fleet, start=1)))
    for length in sorted({*found, *wanted}, reverse=True):
        if found[length] != wanted[length]:
            return f"the fleet has {plural(found[length], 'ship')} of length {length}, not {wanted[length]}"
    return None


def refute(board: "Battleship") -> str | None:
    """A search takes very long to find out that the clues don't add up."""
    total = sum(length * count for length, count in enumerate(board.fleet, start=1))
    return board.wrong_total("top left", total, "the fleet needs")


def part_at(board: "Battleship", solution: Rows, square: Square) -> str:
    """The token for what an answer has on this square."""
    if not solution[square[0]][square[1]]:
        return "x"
    sides = zip("nsew", checks.sides(square), strict=True)
    ways = [way for way, (r, c) in sides if 0 <= r < board.height and 0 <= c < board.width and solution[r][c]]
    return {"": "o", "s": "n", "n": "s", "e": "w", "w": "e"}.get("".join(ways), "m")


@dataclass(frozen=True)
class Battleship(Grid):
    fleet: tuple[int, ...] = kit.header_numbers(5)
    top: Clues = kit.outside_clues()
    left: Clues = kit.outside_clues()

    tokens = "[-xomnswe?]"
    legend = "x (water), o (a ship of one square), m (a middle), n, s, w or e (that end), ? (any part), or - for empty"
    link = puzzlink.Link(
        "battleship",
        puzzlink.Outside(puzzlink.NUMBERS, "top left"),
        puzzlink.Squares(puzzlink.NUMBERS, dict(zip("0123456", "xnswemo", strict=True))),
        puzzlink.Fleet("fleet"),
    )
    answer_form = kit.answers.Tokens("-", letter=part_at, letters="o m n s w e")

    def __post_init__(self) -> None:
        if not any(self.fleet):
            raise kit.InputError("the fleet is missing: after the size, give the numbers of ships of length 1, 2, 3...")


def draw(board: Battleship, result: Result | None) -> Picture:
    solution = result.solution if result else None
    parts = {square: part_at(board, solution, square) for square in kit.nonzero(solution)} if solution else {}

    def cell(square: Square) -> Cell:
        token = parts.get(square, board[square])
        return Cell() if token == "-" else Cell(shape=PARTS[token][1], given=board[square] != "-")

    fleet = [f"{count}×{'■' * length}" for length, count in enumerate(board.fleet, start=1) if count]
    return Picture(board.height, board.width, cell, caption=f"fleet: {', '.join(fleet[::-1])}", **board.margins)


def draft(new: kit.Draft) -> None:
    side = min(new.height, new.width)
    longest = (side + 4) // 3 if side > 5 else side // 2
    new.fixed = {"fleet": range(longest, 0, -1)}
    solution, board = new.solve(), Battleship.from_fields({"height": new.height, "width": new.width, **new.fixed})
    new.clues = {square: part_at(board, solution, square) for square in new.squares}
    new.clues |= kit.drafts.line_counts(new, kit.nonzero(solution))


EXAMPLE = """\
6 6 3 2 1 0 0
4 0 2 2 1 1
3 1 2 1 1 2
- - - - - -
- - - - - -
- - - o - -
- - - - - -
- - - - - -
- - s - - -"""

PUZZLE = Battleship.declare(
    name="battleship",
    family="objects",
    summary="find a fleet of ships that don't touch, from the counts of rows and columns",
    aliases=("battleships", "bimaru"),
    example=EXAMPLE,
    samples=("3 4 1 1/- - - -/- - 1/? - - -/- - - x/- - - -", "3 4 1 0 1/- - - -/- - -/- m - -/- - - -/- - - -"),
    model=build,
    check=check,
    refute=refute,
    draw=draw,
    meanings={0: "is water", 1: "is part of a ship"},
    generator=kit.ClueGenerator(draft, symmetry=None),
)
