"""Futoshiki (Unequal): each row and column holds each number from 1 to the size once, and every sign holds.

`r1c1>r1c2` says which of two neighbours is greater, and `r1c1~2r1c2` that they differ by 2. With the flag `adjacent`,
every pair of neighbours that differ by 1 is marked.
"""

from dataclasses import dataclass

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Graph, Grid, Picture, Result, Rows, Signs, Square, checks, nonzero, square_name


def build(board: "Futoshiki") -> "kit.Model":
    """`answer[row][column]` is the number."""
    model, size = kit.Model(board), board.width
    number = model.answer_grid(size, size, low=1, high=size)
    for square, given in board.numbers.items():
        model.given(number[square], given)
    for line in board.lines:
        with model.rule(f"{line.name} repeats no number", line.squares):
            model.add_all_different(number.at(line.squares))
    for a, sign, b in board.signs:
        if sign in ("<", ">"):
            less, more = (a, b) if sign == "<" else (b, a)
            with model.rule(f"{square_name(less)} is less than {square_name(more)}", [a, b]):
                model.add(number[less] < number[more])
        else:
            with model.rule(f"{square_name(a)} and {square_name(b)} differ by {sign[1:]}", [a, b]):
                model.add_one_of(number[a] - number[b], [-int(sign[1:]), int(sign[1:])])
    marked = {(a, b) for a, sign, b in board.signs if sign == "~1"}
    for a, b in Graph.of_squares(size, size).edges if board.adjacent else ():
        if (a, b) not in marked:
            with model.rule(f"{square_name(a)} and {square_name(b)} don't differ by 1", [a, b]):
                model.add_one_of(number[a] - number[b], [gap for gap in range(-size, size) if abs(gap) != 1])
    model.settings |= LEAN
    return model


def check(board: "Futoshiki", solution: Rows) -> str | None:
    if fault := board.misfit(solution, range(1, board.width + 1)):
        return fault
    number = checks.values(solution)
    for a, sign, b in board.signs:
        true_signs = "<" if number[a] < number[b] else ">", f"~{abs(number[a] - number[b])}"
        if sign not in true_signs:
            return f"{number[a]} and {number[b]} break the sign {square_name(a)}{sign}{square_name(b)}"
    for a in number if board.adjacent else ():
        for b in checks.sides(a):
            if b > a and b in number and abs(number[a] - number[b]) == 1 and (a, "~1", b) not in board.signs:
                return f"{square_name(a)} and {square_name(b)} differ by 1, but are not marked"
    return checks.keeps(solution, board.numbers) or checks.no_repeats(checks.lines(solution))


@dataclass(frozen=True)
class Futoshiki(Grid):
    adjacent: bool = kit.flag("adjacent")
    signs: Signs = kit.signs_between("[<>]|~[1-9][0-9]{0,2}")

    tokens = "-|[1-9][0-9]{0,2}"
    legend = "a number, or - for none (signs go below the grid, as r1c1>r1c2)"
    synonyms = {"0": "-"}
    link = kit.puzzlink.Link("minarism", kit.puzzlink.Signs("signs"))
    game_id = kit.tatham.GameId(
        "unequal", kit.tatham.SignedSquares("signs", "adjacent"), flags={"a": "adjacent"}, square=(0, 0)
    )
    answer_form = kit.answers.DIGITS

    def __post_init__(self) -> None:
        self.require_square()
        self.require_numbers(1, self.width)


def draw(board: Futoshiki, result: Result | None) -> Picture:
    numbers = board.numbers | nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        return Cell(numbers.get(square, ""), given=board[square] != "-")

    def mark(a: Square, sign: str, b: Square) -> kit.Mark:
        if sign in ("<", ">"):
            return kit.Sign(a, sign, b)
        is_a_dot = board.adjacent and sign == "~1"
        return kit.Circle(kit.between(a, b), "" if is_a_dot else sign[1:], size=0.2 if is_a_dot else 0.4)

    caption = "dots mark all the neighbours that differ by 1" if board.adjacent else ""
    marks = [mark(*sign) for sign in board.signs]
    return Picture(board.height, board.width, cell, grid="boxes", marks=marks, caption=caption)


def draft(new: kit.Draft) -> None:
    number = checks.values(new.solve())
    new.clues = number | {(a, b): "<" if number[a] < number[b] else ">" for a, b in new.graph.edges}


EXAMPLE = """\
5 5
- - - - -
- - - - -
- - - - -
- - - - -
- - - - -
r1c1<r1c2 r1c2>r2c2 r1c3<r2c3 r1c4<r2c4 r2c1>r2c2 r2c2<r3c2 r2c3<r2c4 r3c3>r4c3
r3c4>r3c5 r4c1<r5c1 r4c2>r4c3 r4c5>r5c5 r5c1<r5c2 r5c2>r5c3"""

PUZZLE = Futoshiki.declare(
    name="futoshiki",
    family="numbers",
    summary="fill a Latin square in which every sign between neighbours holds",
    aliases=("unequal", "minarism"),
    example=EXAMPLE,
    samples=(
        "3 3/- - -/- - -/- - -/r1c1<r1c2 r2c1~2r3c1",
        "2 2 adjacent/- -/- -/r1c1~1r1c2 r2c1~1r2c2 r1c1~1r2c1 r1c2~1r2c2",
    ),
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=5, grades=(1, 3, 6)),
)
