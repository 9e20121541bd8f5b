"""Slant (Gokigen Naname): draw one of the two diagonals in each square, so that they form no loop.

A number on a corner counts the diagonals that meet there. The text has a token for each corner, and so one more row and
column than its header says.
"""

from collections import Counter

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Graph, Grid, Picture, Result, Rows, Square, checks, plural, square_name


def build(board: "Slant") -> "kit.Model":
    """`answer[row][column]` is 1 where the diagonal rises to the right, and 0 where it falls."""
    model, graph = kit.Model(board), Graph.of_diagonals(board.height, board.width)
    rises = model.answer_grid(board.height, board.width)
    diagonal = model.new_edge_vars(graph)
    for r, c in board.squares:
        model.add(diagonal[(r + 1, c), (r, c + 1)] == rises[r, c])
        model.add_exactly_one(diagonal[(r, c), (r + 1, c + 1)], rises[r, c])
    for corner, count in board.numbers.items():
        with model.rule(f"{graph.name(corner)} has {plural(count, 'diagonal')}", graph.squares_at(corner)):
            model.add(sum(diagonal.at(corner)) == count)
    with model.rule("the diagonals form no loop"):
        model.add_acyclic(diagonal)
    model.settings |= LEAN
    return model


def check(board: "Slant", solution: Rows) -> str | None:
    if misfit := board.misfit(solution):
        return misfit
    ends = {(r, c): ((r + rises, c), (r + 1 - rises, c + 1)) for (r, c), rises in checks.values(solution).items()}
    meeting = Counter(corner for diagonal in ends.values() for corner in diagonal)
    for (r, c), count in board.numbers.items():
        if meeting[r, c] != count:
            return f"the clue in row {r + 1}, column {c + 1} has {plural(meeting[r, c], 'diagonal')}, not {count}"
    squares = {diagonal: square for square, diagonal in ends.items()}
    if closing := checks.closing_edge(squares):
        return f"the diagonals form a loop through {square_name(squares[closing])}"
    return None


class Slant(Grid):
    corners = True
    tokens = "[-0-4]"
    legend = "a clue from 0 to 4, or - for none"
    link = kit.puzzlink.Link(
        "gokigen slant",
        kit.puzzlink.Squares(kit.puzzlink.UP_TO_FOUR, {"?": "-"}, corners=True),
        ignored="c",
        refused={"d": "an old encoding"},
    )
    game_id = kit.tatham.GameId("slant", kit.tatham.Squares(kit.tatham.CHARACTERS, corners=True))
    answer_form = kit.answers.Tokens("\\ /")


def draw(board: Slant, result: Result | None) -> Picture:
    def cell(square: Square) -> Cell:
        if result is None or result.solution is None:
            return Cell()
        return Cell(shape="slash" if result.solution[square[0]][square[1]] else "backslash")

    clues = [kit.Circle(kit.corner(*corner), str(count), size=0.55) for corner, count in board.numbers.items()]
    return Picture(board.height, board.width, cell, marks=clues)


def draft(new: kit.Draft) -> None:
    new.clues = dict.fromkeys(kit.squares(new.height + 1, new.width + 1), 0)
    for (r, c), rises in checks.values(new.solve()).items():
        new.clues[r + rises, c] += 1
        new.clues[r + 1 - rises, c + 1] += 1


EXAMPLE = """\
5 5
- 2 1 - - 0
2 - 2 - - -
- - - - 4 -
2 - - 2 2 -
- 4 - - - 1
- - - - 1 -"""

PUZZLE = Slant.declare(
    name="slant",
    family="lines",
    summary="draw a diagonal in each square, with no loop, and as many at each corner as its clue says",
    aliases=("gokigen", "gokigen-naname"),
    example=EXAMPLE,
    samples=("2 3/- - - -/- - - -/- - - -", "3 3/- 1 - -/- - 2 -/- - - -/0 - - -"),
    meanings={0: "has the diagonal \\", 1: "has the diagonal /"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=7, grades=(1, 3, 6)),
)
