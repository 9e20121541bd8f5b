"""Norinori: shade two squares in each region, so that each shaded square shares a side with exactly one other.

The shaded squares thus form dominoes. A domino may lie across a border, and two may touch at a corner.
"""

from collections import Counter
from dataclasses import dataclass

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Regions, Result, Rows, Square, checks, plural, square_name


def build(board: "Norinori") -> "kit.Model":
    """`answer[row][column]` is 1 for a shaded square."""
    model = kit.Model(board)
    shaded = model.answer_grid(board.height, board.width)
    for region in board.groups(board.rooms):
        with model.rule(f"{region.name} has 2 shaded squares", region.squares):
            model.add(sum(shaded.at(region.squares)) == 2)
    for square in board.squares:
        beside = board.neighbours(square)
        with model.rule(f"if {square_name(square)} is shaded, so is exactly one of its neighbours", [square, *beside]):
            model.add(sum(shaded.at(beside)) == 1).only_enforce_if(shaded[square])
    model.settings |= LEAN
    return model


def check(board: "Norinori", solution: Rows) -> str | None:
    if misfit := board.misfit(solution):
        return misfit
    shaded, region = checks.holding(solution, 1), checks.values(board.rooms)
    for area in checks.areas(shaded):
        if len(area) != 2:
            return f"the shaded area at {square_name(min(area))} has {plural(len(area), 'square')}, so is no domino"
    shaded_in = Counter(region[square] for square in shaded)
    for square, label in region.items():
        if shaded_in[label] != 2:
            return f"the region at {square_name(square)} has {plural(shaded_in[label], 'shaded square')}, not 2"
    return None


@dataclass(frozen=True)
class Norinori(Grid):
    rooms: Regions = kit.region_grid()

    tokens = "-"
    legend = "-, since the regions below are the only clues"
    link = kit.puzzlink.Link("norinori", kit.puzzlink.Borders("rooms"))
    answer_form = kit.answers.SHADED


def draw(board: Norinori, result: Result | None) -> Picture:
    shaded = kit.nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        return Cell(fill="cover" if square in shaded else None)  # grey, so that the borders still show

    return Picture(board.height, board.width, cell, regions=board.rooms)


def draft(new: kit.Draft) -> None:
    dominoes = kit.drafts.packed(new, new.shuffled(new.graph.edges), apart=True)
    rooms = kit.drafts.regions_around(new, [[square] for domino in dominoes for square in domino], each=2)
    new.fixed = {"rooms": kit.drafts.as_regions(new, rooms)}


EXAMPLE = """\
6 6
- - - - - -
- - - - - -
- - - - - -
- - - - - -
- - - - - -
- - - - - -
1 1 1 1 1 2
1 1 1 1 1 2
1 1 1 3 1 2
3 3 3 3 4 5
6 6 7 3 4 5
6 6 7 7 4 5"""

PUZZLE = Norinori.declare(
    name="norinori",
    family="shading",
    summary="shade dominoes, so that each region has two shaded squares",
    example=EXAMPLE,
    samples=("3 3/- - -/- - -/- - -/A A B/A A B/A B B", "3 4/- - - -/- - - -/- - - -/A A B B/A C C B/A C C B"),
    meanings={0: "is unshaded", 1: "is shaded"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, symmetry=None),
)
