"""Binairo (Takuzu, Unruly, Tango): fill the grid with two colours, written 1 and 2, or else 0 and 1.

No three in a line are alike. Each row and column holds as many of one colour as of the other, or if its length is odd,
one more. With the flag `distinct`, no two rows are the same, nor two columns. Tango's signs say that two neighbours are
alike (`r1c1=r1c2`) or differ (`r1c1xr1c2`).
"""

from dataclasses import dataclass
from itertools import combinations

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, InputError, Picture, Result, Rows, Signs, Square, checks, square_name


def build(board: "Binairo") -> "kit.Model":
    """`answer[row][column]` is the colour."""
    model, (low, high) = kit.Model(board), board.colours
    colour = model.answer_grid(board.height, board.width, low=low, high=high)
    for square, given in board.numbers.items():
        model.given(colour[square], given)
    for line in board.lines:
        cells, length = colour.at(line.squares), len(line.squares)
        with model.rule(f"{line.name} is balanced", line.squares):
            model.add_linear_constraint(sum(cells), low * length + length // 2, high * length - length // 2)
        with model.rule(f"{line.name} has no three alike in a row", line.squares):
            for first, second, third in zip(cells, cells[1:], cells[2:], strict=False):
                model.add_one_of(first + second + third, (2 * low + high, low + 2 * high))
    for a, sign, b in board.signs:
        with model.rule(f"{square_name(a)} and {square_name(b)} {'are alike' if sign == '=' else 'differ'}", [a, b]):
            model.add(colour[a] == colour[b] if sign == "=" else colour[a] + colour[b] == low + high)
    for lines in (board.lines[: board.height], board.lines[board.height :]) if board.distinct else ():
        for one, other in combinations(lines, 2):
            with model.rule(f"{one.name} and {other.name} differ", one.squares + other.squares):
                pairs = zip(colour.at(one.squares), colour.at(other.squares), strict=True)
                model.add_bool_or([model.reify(a != b) for a, b in pairs])
    model.settings |= LEAN
    return model


def check(board: "Binairo", solution: Rows) -> str | None:
    if fault := board.misfit(solution, board.colours) or checks.keeps(solution, board.numbers):
        return fault
    first_with: dict[object, str] = {}
    for name, line in checks.lines(solution).items():
        if any(line[start] == line[start + 1] == line[start + 2] for start in range(len(line) - 2)):
            return f"{name} has three alike in a row"
        if abs(2 * line.count(1) - len(line)) > 1:
            return f"{name} is not balanced: {line.count(1)} of its {len(line)} squares are 1"
        if board.distinct and (twin := first_with.setdefault((name.split()[0], line), name)) != name:
            return f"{twin} and {name} are the same"
    for (r, c), sign, (y, x) in board.signs:
        if (solution[r][c] == solution[y][x]) != (sign == "="):
            return f"{square_name((r, c))} and {square_name((y, x))} must {'be alike' if sign == '=' else 'differ'}"
    return None


@dataclass(frozen=True)
class Binairo(Grid):
    distinct: bool = kit.flag("distinct")
    signs: Signs = kit.signs_between("[=x]")

    tokens = "[-012]"
    legend = "1 or 2 (or 0 or 1) for the two colours, or - for none"
    synonyms = dict.fromkeys(["S", "s", "☀", "☀️", "🌞"], "1") | dict.fromkeys(["M", "m", "🌙"], "2")  # sun and moon
    game_id = kit.tatham.GameId("unruly", kit.tatham.Gaps(kit.tatham.TWO_COLOURS), flags={"u": "distinct"})
    answer_form = kit.answers.Digits(zero="0")

    def __post_init__(self) -> None:
        if self.where("0") and self.where("2"):
            raise InputError("the colours are 1 and 2, or 0 and 1, but here are both 0 and 2: write - for no colour")

    @property
    def colours(self) -> tuple[int, int]:
        return (0, 1) if self.where("0") else (1, 2)


def draw(board: Binairo, result: Result | None) -> Picture:
    colours = board.numbers | (checks.values(result.solution) if result and result.solution else {})
    light = board.colours[0]

    def cell(square: Square) -> Cell:
        if square not in colours:
            return Cell()
        given = board[square] != "-"
        return Cell(
            shape="circle" if colours[square] == light else "disc", given=given, fill="shade" if given else None
        )

    marks = [kit.Sign(a, sign.replace("x", "×"), b) for a, sign, b in board.signs]
    caption = "no two rows or columns are the same" if board.distinct else ""
    return Picture(board.height, board.width, cell, grid="boxes" if marks else "lines", marks=marks, caption=caption)


EXAMPLE = "6 6/1 - 1 1 - -/- 2 - - - 1/- 1 1 - - -/- - - 2 1 -/2 1 - - - -/- - - - - -"

PUZZLE = Binairo.declare(
    name="binairo",
    family="numbers",
    summary="two colours, balanced in every line, with no three alike in a row",
    aliases=("takuzu", "tango", "unruly"),
    example=EXAMPLE,
    samples=("4 4 distinct/1 - - -/- - 2 -/- - - -/- - - -", "3 3/- - -/- 0 -/- - -/r1c1=r1c2 r2c3xr3c3"),
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(),
)
