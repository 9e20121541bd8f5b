"""Hitori (Singles): shade squares so that no row or column shows the same number twice.

No two shaded squares share a side, and the unshaded squares are connected. At least one square is shaded, and one may
be even if its number doesn't repeat.
"""

from collections import defaultdict

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, checks, nonzero


def build(board: "Hitori") -> "kit.Model":
    """`answer[row][column]` is 1 for a shaded square."""
    model, numbers = kit.Model(board), board.numbers
    shaded = model.answer_grid(board.height, board.width)
    unshaded = ~shaded
    for line in board.lines:
        places = defaultdict(list)
        for square in filter(numbers.__contains__, line.squares):
            places[numbers[square]].append(square)
        for number, squares in places.items():
            if len(squares) > 1:
                with model.rule(f"{line.name} shows at most one {number}", squares):
                    model.add_at_most_one(unshaded.at(squares))
    model.add_none_adjacent(shaded)
    with model.rule("the unshaded squares are connected"):
        model.add_connected(board.graph, unshaded)
    with model.rule("some square is shaded"):
        model.add_bool_or(shaded.at(board.squares))
    model.settings |= LEAN
    return model


def check(board: "Hitori", solution: Rows) -> str | None:
    if misfit := board.misfit(solution):
        return misfit
    if not checks.holding(solution, 1):
        return "no square is shaded"
    unshaded, first_seen = checks.holding(solution, 0), dict[tuple[str, int], Square]()
    for r, c in sorted(unshaded):
        for line in (f"row {r + 1}", f"column {c + 1}") if board[r, c] != "-" else ():
            number = int(board[r, c])
            if (first := first_seen.setdefault((line, number), (r, c))) != (r, c):
                return f"{line} shows {number} twice, at {checks.name(first)} and {checks.name((r, c))}"
    return checks.none_adjacent(checks.holding(solution, 1)) or checks.connected(unshaded, "unshaded")


class Hitori(Grid):
    tokens = "-|[0-9]{1,4}"
    legend = "a number, or - for none"
    synonyms = {"?": "-"}
    link = kit.puzzlink.Link("hitori", kit.puzzlink.Squares(kit.puzzlink.BASE_36_NUMBERS, {"?": "-"}))
    game_id = kit.tatham.GameId("singles", kit.tatham.Squares(kit.tatham.NUMBERS_ONLY))
    answer_form = kit.answers.SHADED


def draw(board: Hitori, result: Result | None) -> Picture:
    shaded = nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        number = board[square].strip("-")
        return Cell(number, fill="wall", ink="cover") if square in shaded else Cell(number, given=True)

    return Picture(board.height, board.width, cell)


def draft(new: kit.Draft) -> None:
    size, shaded = max(new.height, new.width), kit.drafts.scattered(new)
    down, across, numbers = (new.rng.sample(range(size), size) for _ in range(3))
    shown = {(r, c): 1 + numbers[(down[r] + across[c]) % size] for r, c in new.squares if (r, c) not in shaded}
    new.fixed = dict(shown)
    apart = 1 if new.difficulty in (None, "easy") else min(3, size // 2)  # twins that are close are easy to settle
    for r, c in sorted(shaded):  # each repeats a number of its row or column
        twins = [(y, x) for y, x in shown if (y == r or x == c) and abs(y - r + x - c) >= apart]
        new.fixed[r, c] = shown[new.choice((r, c), twins)]


EXAMPLE = """\
6 6
6 2 3 6 3 3
6 1 3 4 5 2
6 6 3 2 2 5
4 3 2 2 6 3
4 4 1 1 3 6
1 5 6 3 6 4"""

PUZZLE = Hitori.declare(
    name="hitori",
    family="shading",
    summary="shade squares until no row or column repeats a number",
    aliases=("singles",),
    example=EXAMPLE,
    samples=("3 3/1 1 2/2 3 1/3 2 2", "2 4/1 - 1 2/- 2 3 -"),
    meanings={0: "is unshaded", 1: "is shaded"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, symmetry=None, grades=(4, 4, 6)),
)
