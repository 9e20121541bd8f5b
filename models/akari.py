"""Akari (Light Up): lamps light every white square but no other lamp. A wall's number counts the lamps beside it."""

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, checks, nonzero, plural, square_name

WHITE = "-"


def build(akari: "Akari") -> "kit.Model":
    """`answer[row][column]` is 1 for a lamp. Walls are the constant 0."""
    model = kit.Model(akari)
    lamp = model.answer_grid(akari.height, akari.width, only=akari.where(WHITE))
    for square, clue in akari.numbers.items():
        with model.rule(f"{square_name(square)} touches {plural(clue, 'lamp')}", [square]):
            model.add(sum(lamp.at(akari.neighbours(square))) == clue)
    for run in akari.runs(WHITE):
        if len(run.squares) > 1:
            with model.rule(f"{run.name} holds at most one lamp", run.squares):
                model.add_at_most_one(lamp.at(run.squares))
    for square, seen in akari.sight(WHITE):
        with model.rule(f"{square_name(square)} is lit", [square]):
            model.add_bool_or(lamp.at(seen))
    # Try lamps first. A search that leaves squares dark first runs out of free lines, and takes long to see it.
    model.settings |= {**LEAN, "initial_polarity": "POLARITY_TRUE", "use_phase_saving": False}
    return model


def check(akari: "Akari", solution: Rows) -> str | None:
    if misfit := akari.misfit(solution, only=akari.where(WHITE)):
        return misfit
    lamps, white = checks.holding(solution, 1), checks.holding(akari.rows, WHITE)
    for square, clue in akari.numbers.items():
        if (count := len(lamps.intersection(checks.sides(square)))) != clue:
            return f"{square_name(square)} touches {plural(count, 'lamp')}, not {clue}"
    dark = white - lamps
    for lamp in sorted(lamps):
        if others := lamps & (lit := light(lamp, white)):
            return f"the lamps at {square_name(lamp)} and {square_name(min(others))} light each other"
        dark -= lit
    return f"{square_name(min(dark))} is not lit" if dark else None


def light(lamp: Square, white: set[Square]) -> set[Square]:
    """The squares that a lamp shines on."""
    return {square for way in "nsew" for square in checks.run_from(lamp, way, white)}


class Akari(Grid):
    tokens = "[-x0-4]"
    legend = "- (white), x (a wall) or 0 to 4 (a numbered wall)"
    synonyms = dict.fromkeys("#X■⬛", "x") | dict.fromkeys("_□⬜", "-")
    mark = "o"
    link = kit.puzzlink.Link("akari lightup", kit.puzzlink.Squares(kit.puzzlink.UP_TO_FOUR, {"?": "x"}))
    game_id = kit.tatham.GameId(
        "lightup", kit.tatham.Squares(kit.tatham.CHARACTERS, {"B": "x"}), ignored="[bs][0-9]+|r"
    )
    answer_form = kit.answers.Tokens("- o", clues="x")


def draw(akari: Akari, result: Result | None) -> Picture:
    lamps, white = nonzero(result.solution if result else None), set(akari.where(WHITE))
    lit = {square for lamp in lamps for square in light(lamp, white)}

    def cell(square: Square) -> Cell:
        if akari[square] != WHITE:
            return Cell(akari[square].strip("x"), given=True, fill="wall")
        return Cell(shape="lamp", fill="lit") if square in lamps else Cell(fill="lit" if square in lit else None)

    return Picture(akari.height, akari.width, cell)


def draft(new: kit.Draft) -> None:
    walls = sorted(kit.drafts.pattern(new, 0.22))
    new.fixed = dict.fromkeys(walls, "x")
    lamps = nonzero(new.solve(prefer=1))
    new.clues = {wall: sum(square in lamps for square in kit.shapes.beside(wall)) for wall in walls}


EXAMPLE = """\
7 7
- - - 1 - - -
- x - - - 2 -
- - - - - - -
2 - - x - - 0
- - - - - - -
- 3 - - - x -
- - - 1 - - -"""

PUZZLE = Akari.declare(
    name="akari",
    family="objects",
    summary="light every white square with lamps that don't light each other",
    aliases=("lightup", "light-up"),
    example=EXAMPLE,
    samples=("3 4/- - 1 -/- x - -/- - - -", "3 3/- - -/- 2 -/- - -"),
    meanings={0: "holds no lamp", 1: "holds a lamp"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft),
)
