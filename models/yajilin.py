"""Yajilin: shade some squares, and draw one loop through all the other empty ones. It never touches itself.

No two shaded squares share a side. A clue such as `2e` counts the shaded squares from there to the frame, toward the
north, south, east or west. Clues and blocks (`x`) are neither shaded nor on the loop, and don't hide what lies behind
them. A clue that lacks its number (`?e`) or its arrow (`2`) counts nothing.
"""

import re

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Edges, Grid, Picture, Result, Rows, Square, checks, nonzero, plural, square_name

TOWARD = {"n": "above", "s": "below", "e": "to the right of", "w": "to the left of"}


def build(board: "Yajilin") -> "kit.Model":
    """A solution is the edges of the loop, and then rows in which 1 is shaded."""
    model, empty = kit.Model(board), board.where("-")
    line = model.answer_edges(board.graph.within(empty))
    shaded = model.answer_grid(board.height, board.width, only=empty)
    visits = model.add_loop(line)
    for square in empty:
        with model.rule(f"{square_name(square)} is either shaded or on the loop", [square]):
            model.add_exactly_one(shaded[square], visits[square])
    model.add_none_adjacent(shaded)
    for (r, c), (count, way) in board.clues.items():
        down, across = kit.shapes.COMPASS[way]
        steps = range(1, max(board.height, board.width))
        ray = [square for step in steps if (square := (r + step * down, c + step * across)) in visits]
        with model.rule(f"{plural(count, 'shaded square')} {TOWARD[way]} {square_name((r, c))}", [(r, c), *ray]):
            model.add(sum(shaded.at(ray)) == count)
    model.settings |= LEAN
    return model


def check(board: "Yajilin", solution: tuple[Edges, Rows]) -> str | None:
    if len(solution) != 2 or not all(isinstance(part, tuple | list) for part in solution):
        return "the answer must be the edges of the loop, and then rows in which 1 is shaded"
    (loop, rows), empty = solution, board.where("-")
    if broken := board.misfit(rows, only=empty) or checks.steps_fit(loop, empty) or checks.one_loop(loop):
        return broken
    shaded, on_loop, on_board = checks.holding(rows, 1), checks.neighbours(loop), checks.values(rows)
    for square in empty:
        if (square in shaded) == (square in on_loop):
            fault = "both shaded and" if square in shaded else "neither shaded nor"
            return f"{square_name(square)} is {fault} on the loop"
    for square, (count, way) in board.clues.items():
        if (seen := len(shaded.intersection(checks.run_from(square, way, on_board)))) != count:
            return f"the arrow at {square_name(square)} points at {plural(seen, 'shaded square')}, not {count}"
    return checks.none_adjacent(shaded)


class Yajilin(Grid):
    tokens = "[-x]|([0-9]{1,3}|[?])[nsew]?"
    legend = "a number and its arrow n, s, e or w (as in 2e), x (a block) or - (empty)"
    synonyms = {"@": "x"}
    link = kit.puzzlink.Link(
        "yajilin yajirin",
        kit.puzzlink.Squares(kit.puzzlink.ARROWS),
        ignored="b",
        refused={"o": "every shaded square is outside the loop"},
    )
    answer_form = kit.answers.Ways(shaded="x")

    @classmethod
    def normalise(cls, word: str) -> str:
        """Capitals and drawn arrows are read too."""
        return super().normalise(word.lower().translate(str.maketrans("↑↓→←^v><", "nsewnsew")))

    @property
    def clues(self) -> dict[Square, tuple[int, str]]:
        """The clues that have both a number and an arrow."""
        whole = {square: token for square, token in self.filled.items() if re.fullmatch("[0-9]+[nsew]", token)}
        return {square: (int(token[:-1]), token[-1]) for square, token in whole.items()}


def draw(board: Yajilin, result: Result | None) -> Picture:
    loop, rows = (result and result.solution) or ((), ())
    shaded = nonzero(rows)

    def cell(square: Square) -> Cell:
        if (token := board[square]) == "-":
            return Cell(fill="wall" if square in shaded else None)
        return Cell(token.rstrip("nsew"), given=True, fill="shade", arrow=kit.shapes.COMPASS.get(token[-1]))

    return Picture(board.height, board.width, cell, paths=loop)


def draft(new: kit.Draft) -> None:
    off_loop = sorted(set(new.squares).difference(kit.drafts.loop(new, thick=0.3, gaps=0.1)))
    new.reject(square for square in off_loop if kit.drafts.makes_block(off_loop, square))
    shaded = kit.drafts.chosen(
        new, lambda taken, at: taken.isdisjoint(checks.sides(at)) and new.random(at) < 0.7, off_loop
    )
    for square in sorted(set(off_loop) - shaded):
        rays = {way: checks.run_from(square, way, new.graph) for way in kit.shapes.COMPASS}
        way = new.choice(square, [way for way in rays if len(rays[way]) > 1 or new.width == 3])
        new.fixed[square] = f"{len(shaded.intersection(rays[way]))}{way}"


EXAMPLE = """\
6 6
 - 1s  -  -  -  -
 -  -  -  -  -  -
 -  -  -  -  -  -
 -  -  -  - 1w  -
 - 1e  -  -  -  -
 -  -  -  -  - 1n"""

PUZZLE = Yajilin.declare(
    name="yajilin",
    family="lines",
    summary="shade the squares that the arrows count, and draw one loop through the rest",
    aliases=("yajirin",),
    example=EXAMPLE,
    samples=("3 3/- - -/- - -/- - -", "2 4/1e - - -/x - - x", "3 3/- - -/- ? -/- - -"),
    meanings={0: "is not shaded", 1: "is shaded"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=7, symmetry=None),
)
