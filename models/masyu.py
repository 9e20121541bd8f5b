"""Masyu: draw one loop from square to square, through every circle. It never touches itself.

At a white circle it goes straight, and turns in the square before or the square after. At a black circle it turns,
and goes straight through both of those squares.
"""

from itertools import pairwise

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Edges, Grid, Picture, Result, Square, checks, puzzlink, square_name, tatham

WHITE, BLACK = "w", "b"


def build(board: "Masyu") -> "kit.Model":
    """`answer[square, neighbour]` is 1 where the loop runs between them. A solution lists those edges."""
    model = kit.Model(board)
    line = model.answer_edges(board.graph)
    visits = model.add_loop(line)
    for (r, c), circle in board.filled.items():
        # The four edges that lead from two squares before the circle to two squares after it: across, then down.
        across = [line[edge] for edge in pairwise((r, c + step) for step in range(-2, 3))]
        down = [line[edge] for edge in pairwise((r + step, c) for step in range(-2, 3))]
        does = "goes straight through {}, and turns beside it" if circle == WHITE else "turns at {}, with straight legs"
        with model.rule("the loop " + does.format(square_name((r, c))), [(r, c)]):
            model.add_bool_or(visits[r, c])
            for far_before, before, after, far_after in across, down:
                if circle == WHITE:
                    model.add(before == after)
                    model.add_bool_or(~far_before, ~far_after).only_enforce_if(before)
                else:
                    model.add_exactly_one(before, after)
                    model.add_implication(before, far_before)
                    model.add_implication(after, far_after)
    model.settings |= LEAN
    return model


def check(board: "Masyu", loop: Edges) -> str | None:
    if broken := checks.steps_fit(loop, board.squares) or checks.one_loop(loop):
        return broken
    joined = checks.neighbours(loop)
    straight = {square for square, ways in checks.ways(loop).items() if ways in ("ns", "ew")}
    for square, circle in board.filled.items():
        where = f"the {'white' if circle == WHITE else 'black'} circle at {square_name(square)}"
        if square not in joined:
            return f"the loop misses {where}"
        if (square in straight) != (circle == WHITE):
            return f"the loop {'turns at' if circle == WHITE else 'goes straight through'} {where}"
        if straight.issuperset(joined[square]) == (circle == WHITE):
            return f"the loop {'does not turn' if circle == WHITE else 'turns'} beside {where}"
    return None


class Masyu(Grid):
    tokens = "[-wb]"
    legend = "w (a white circle), b (a black circle) or - (none)"
    synonyms = {"1": WHITE, "2": BLACK, "W": WHITE, "B": BLACK}
    link = puzzlink.Link(
        "mashu masyu pearl",
        puzzlink.Squares(puzzlink.CIRCLES, {"1": WHITE, "2": BLACK}),
        refused={"f": "the loop visits every square"},
    )
    game_id = tatham.GameId("pearl", tatham.Squares(tatham.CHARACTERS, {"W": WHITE, "B": BLACK}), ignored="n")
    answer_form = kit.answers.WAYS


def draw(board: Masyu, result: Result | None) -> Picture:
    def cell(square: Square) -> Cell:
        if board[square] == "-":
            return Cell()
        return Cell(shape="circle" if board[square] == WHITE else "disc", given=True)

    return Picture(board.height, board.width, cell, grid="dashes", paths=(result and result.solution) or ())


def draft(new: kit.Draft) -> None:
    loop = kit.drafts.loop(new, thick=0.3)
    turns = [(a[0] != b[0] and a[1] != b[1]) for a, b in zip(loop[-1:] + loop, loop[1:] + loop[:1], strict=False)]
    for index, square in enumerate(loop):
        if turns[index] != (turns[index - 1] or turns[(index + 1) % len(loop)]):
            new.clues[square] = BLACK if turns[index] else WHITE


EXAMPLE = """\
6 6
- - - - - b
b w - - - -
- - - - w -
w - w - - -
- - - - w -
- - - b - -"""

PUZZLE = Masyu.declare(
    name="masyu",
    family="lines",
    summary="draw one loop that goes straight at white circles and turns at black ones",
    aliases=("mashu", "pearl"),
    example=EXAMPLE,
    samples=("3 3/- w -/- - -/- - -", "3 4/b - - -/- - - -/- - - -"),
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft),
)
