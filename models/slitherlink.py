"""Slitherlink: one loop runs along the squares' sides, and never touches itself. A clue counts the sides used."""

from collections import defaultdict

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, checks, nonzero, plural, square_name, squares

Corner = tuple[int, int]  # (r, c) is the top left corner of the square (r, c)


def build(link: "Slitherlink") -> "kit.Model":
    """`answer[row][column]` is 1 inside the loop. The loop runs clockwise, so the answer settles every arc."""
    model = kit.Model(link)
    cells = model.answer_grid(link.height, link.width)
    inside = {square: cells[square] for square in link.squares}
    node = {corner: number for number, corner in enumerate(squares(link.height + 1, link.width + 1))}
    arcs, around = [], defaultdict(list)
    for square, here in inside.items():
        for tail, head, beyond in sides(square):
            arc = model.all_of([here, ~inside[beyond]]) if beyond in inside else here
            arcs.append((node[tail], node[head], arc))
            around[square].append(arc)
            around[beyond].append(arc)
    for square, clue in link.numbers.items():
        with model.rule(f"the loop runs along {plural(clue, 'side')} of {square_name(square)}", [square]):
            model.add(sum(around[square]) == clue)
    with model.rule("there is one loop, which never touches itself"):
        model.add_circuit(arcs + [(unused, unused, model.new_bool_var()) for unused in node.values()])
        model.add_bool_or(inside.values())
    model.settings |= LEAN
    return model


def sides(square: Square) -> list[tuple[Corner, Corner, Square]]:
    """Clockwise, each side's two ends and the square beyond it."""
    r, c = square
    corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c)]
    beyond = [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]
    return list(zip(corners, corners[1:] + corners[:1], beyond, strict=True))


def check(link: "Slitherlink", solution: Rows) -> str | None:
    """An outline is one loop that never touches itself exactly if its inside and its outside are each one piece."""
    if misfit := link.misfit(solution):
        return misfit
    inside = set(nonzero(solution))
    for (r, c), clue in link.numbers.items():
        if (used := sum((other in inside) != ((r, c) in inside) for other in checks.sides((r, c)))) != clue:
            return f"the loop runs along {plural(used, 'side')} of {square_name((r, c))}, not {clue}"
    if not inside:
        return "there is no loop"
    outside = {(r, c) for r in range(-1, link.height + 1) for c in range(-1, link.width + 1)} - inside
    for where, parts in ("inside", checks.areas(inside)), ("outside", checks.areas(outside)):
        if len(parts) > 1:
            return f"there is not just one loop: {square_name(min(parts[1]))} is cut off from the rest of the {where}"
    return None


class Slitherlink(Grid):
    tokens = "[-0-4]"
    legend = "a clue from 0 to 4, or - for none"
    mark = "x"
    link = kit.puzzlink.Link(
        "slither slitherlink",
        kit.puzzlink.Squares(kit.puzzlink.UP_TO_FOUR, {"?": "-"}),
        refused={"f": "the loop visits every corner"},
    )
    game_id = kit.tatham.GameId(
        "loopy", kit.tatham.Squares(kit.tatham.CHARACTERS), always="t0", refused={"t": "a grid type other than squares"}
    )
    answer_form = kit.answers.SHADED


def draw(link: Slitherlink, result: Result | None) -> Picture:
    inside, clues = nonzero(result.solution if result else None), link.numbers
    loop = [(tail, head) for square in inside for tail, head, beyond in sides(square) if beyond not in inside]

    def cell(square: Square) -> Cell:
        return Cell(clues.get(square, ""), given=True, fill="#fde6d6" if square in inside else None)

    return Picture(link.height, link.width, cell, grid="dots", edges=loop)


def draft(new: kit.Draft) -> None:
    inside = kit.drafts.loop_inside(new)
    for square in new.squares:
        new.clues[square] = sum((beyond in inside) != (square in inside) for _, _, beyond in sides(square))


EXAMPLE = """\
5 5
3 2 - 2 -
3 - 2 1 -
- 2 - - 2
- 3 0 3 2
2 - - - -"""

PUZZLE = Slitherlink.declare(
    name="slitherlink",
    family="lines",
    summary="draw one loop that runs along as many sides of each square as its clue says",
    example=EXAMPLE,
    samples=("3 3/- - -/- - -/- - -", "3 4/3 - - -/- 2 - -/- - - 0"),
    meanings={0: "is outside the loop", 1: "is inside the loop"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=7),
)
