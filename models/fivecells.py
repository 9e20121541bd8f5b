"""Five Cells: cut the board into regions of five squares. A clue counts the borders round its square, the frame too.

A third number in the header gives the regions another size, as in Palisade. An `x` is a hole in the board.
"""

from dataclasses import dataclass

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, checks, plural, puzzlink, square_name, tatham

HOLE = "x"


def build(board: "Fivecells") -> "kit.Model":
    """`answer[square, neighbour]` is 1 for a border between them. A solution has each square's region number."""
    model = kit.Model(board)
    border = model.answer_regions(board.graph.without(board.where(HOLE)))
    model.add_partition(border, sizes=board.size)
    for square, clue in board.numbers.items():
        with model.rule(f"{square_name(square)} has {plural(clue, 'border')}", [square]):
            model.add(sum(border[square, other] for other in kit.shapes.beside(square)) == clue)
    model.settings |= LEAN
    return model


def check(board: "Fivecells", solution: Rows) -> str | None:
    if misfit := checks.labels_fit(solution, board.height, board.width, board.where(HOLE)):
        return misfit
    label = checks.values(solution)
    for region in checks.regions(solution):
        if label[first := min(region)] and len(region) != board.size:
            return f"the region at {square_name(first)} has {plural(len(region), 'square')}, not {board.size}"
    for square, clue in board.numbers.items():
        if (borders := sum(label.get(other) != label[square] for other in checks.sides(square))) != clue:
            return f"{square_name(square)} has {plural(borders, 'border')}, not {clue}"
    return None


def refute(board: "Fivecells") -> str | None:
    """A search takes very long to find out that the squares don't add up."""
    for part in checks.areas(set(board.squares) - set(board.where(HOLE))):
        if len(part) % board.size:
            return f"{plural(len(part), 'square')} can't be cut into regions of {board.size}"
    return None


@dataclass(frozen=True)
class Fivecells(Grid):
    size: int = 5

    tokens = "[-x0-4]"
    legend = "a clue from 0 to 4, x for a hole, or - for neither"
    link = puzzlink.Link("fivecells", puzzlink.Squares(puzzlink.DIGITS, {"7": HOLE, "?": "-"}))
    game_id = tatham.GameId("palisade", tatham.Squares(tatham.CHARACTERS, open_end=True), numbers={"n": "size"})
    answer_form = kit.answers.Labels(hole=HOLE)

    def __post_init__(self) -> None:
        if self.size < 1:
            raise kit.InputError("a region must have at least one square")

    def header(self) -> str:
        """The usual size goes without saying."""
        return f"{self.height} {self.width}" if self.size == 5 else super().header()


def draw(board: Fivecells, result: Result | None) -> Picture:
    def cell(square: Square) -> Cell:
        return Cell(fill="wall") if board[square] == HOLE else Cell(board[square].strip("-"), given=True)

    caption = "" if board.size == 5 else f"regions of {plural(board.size, 'square')}"
    regions = result.solution if result else None
    return Picture(board.height, board.width, cell, grid="dashes", answer_regions=regions, caption=caption)


def draft(new: kit.Draft, region_size: int) -> None:
    holes = new.rng.sample(new.squares, len(new.squares) % region_size)
    new.fixed = {"size": region_size} | dict.fromkeys(holes, HOLE)
    label = kit.nonzero(new.solve())
    new.clues = {square: sum(label.get(other) != label[square] for other in checks.sides(square)) for square in label}


REGION_SIZE = kit.Option("region_size", "how many squares a region has", kind=int, default=5, low=2, high=8)

EXAMPLE = """\
5 6
2 - 3 3 - -
- - 2 2 2 -
2 - 3 - - -
- 1 - - 2 -
3 - - - 3 -"""

PUZZLE = Fivecells.declare(
    name="fivecells",
    family="regions",
    summary="cut the board into regions of five squares; a clue counts the borders round it",
    aliases=("five-cells", "palisade", "foseruzu"),
    example=EXAMPLE,
    samples=("2 5/- - - - -/- - 2 - -", "3 3 4/- - -/- x -/- - 3"),
    model=build,
    check=check,
    refute=refute,
    draw=draw,
    generator=kit.ClueGenerator(draft, size="5x8", own_options=(REGION_SIZE,), grades=(4, 5, 6)),
)
