"""Star Battle: each row, column and region holds the same number of stars. No two touch, even at a corner.

With one star, this is the daily puzzle that is often called Queens.

The labels are part of an instance, and so of its id. A link holds only the borders, so a puzzle that is read from one
has numbers for labels, and another id than the same puzzle in letters.
"""

from collections import Counter
from dataclasses import dataclass

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, nonzero, plural, square_name

BLOCKED = ("#", "@")


def build(battle: "StarBattle") -> "kit.Model":
    """`answer[row][column]` is 1 for a star. Squares in no region are the constant 0."""
    model = kit.Model(battle)
    free = [square for square in battle.squares if battle[square] not in BLOCKED]
    star = model.answer_grid(battle.height, battle.width, only=free)
    for group in battle.lines + battle.regions(*BLOCKED):
        with model.rule(f"{group.name} holds {plural(battle.stars, 'star')}", group.squares):
            model.add(sum(star.at(group.squares)) == battle.stars)
    model.add_none_adjacent(star, "a star", corners=True)
    model.settings |= LEAN
    return model


def check(battle: "StarBattle", solution: Rows) -> str | None:
    if misfit := battle.misfit(solution):
        return misfit
    stars, held = nonzero(solution), Counter[str]()
    for r, c in stars:
        if battle[r, c] in BLOCKED:
            return f"{square_name((r, c))} is in no region, so it can't hold a star"
        if touching := stars.keys() & {(r, c + 1), (r + 1, c - 1), (r + 1, c), (r + 1, c + 1)}:
            return f"the stars at {square_name((r, c))} and {square_name(min(touching))} touch"
        held.update([f"row {r + 1}", f"column {c + 1}", f"region {battle[r, c]}"])
    names = [f"row {r + 1}" for r in range(battle.height)] + [f"column {c + 1}" for c in range(battle.width)]
    for name in names + [f"region {label}" for row in battle.rows for label in row if label not in BLOCKED]:
        if held[name] != battle.stars:
            return f"{name} holds {plural(held[name], 'star')}, not {battle.stars}"
    return None


def refute(battle: "StarBattle") -> str | None:
    """Rows, columns and regions each count all the stars. Clause learning is slow to see when they disagree."""
    regions = len(battle.regions(*BLOCKED))
    if battle.stars and not battle.height == battle.width == regions:
        counts = f"{plural(battle.height, 'row')}, {plural(battle.width, 'column')} and {plural(regions, 'region')}"
        return f"{counts} can't each hold the same number of stars"
    return None


@dataclass(frozen=True)
class StarBattle(Grid):
    stars: int = 1

    tokens = r"\w{1,20}|[#@]"
    legend = "a region's label in letters or digits, or # or @ (in no region)"
    # Regions may be typed as coloured emoji.
    synonyms = dict(zip("🟥🟧🟨🟩🟦🟪🟫⬛⬜🔴🟠🟡🟢🔵🟣🟤⚫⚪", "ROYGBPNKWroygbpnkw", strict=True))
    mark = "x"
    link = kit.puzzlink.Link("starbattle", kit.puzzlink.Count("stars"), kit.puzzlink.Borders("rows"))
    answer_form = kit.answers.SHADED


def draw(battle: StarBattle, result: Result | None) -> Picture:
    stars = nonzero(result.solution if result else None)
    regions = battle.regions(*BLOCKED)
    tint = {square: TINTS[index % len(TINTS)] for index, region in enumerate(regions) for square in region.squares}

    def cell(square: Square) -> Cell:
        return Cell(shape="star" if square in stars else None, fill=tint.get(square, "wall"))

    caption = f"{plural(battle.stars, 'star')} in each row, column and region"
    return Picture(battle.height, battle.width, cell, regions=battle.rows, caption=caption)


def draft(new: kit.Draft, stars: int) -> None:
    new.fixed = {"stars": stars} | {(r, c): r for r, c in new.squares}  # until the stars are placed, rows are regions
    regions = kit.drafts.regions_around(new, [[star] for star in nonzero(new.solve(prefer=1))], each=stars)
    new.reject(region[0] for region in regions if len(region) < 3 <= new.width / 2 and new.difficulty != "easy")
    new.fixed |= {square: number for number, region in enumerate(sorted(regions), start=1) for square in region}


STARS = kit.Option("stars", "how many in each row, column and region", kind=int, default=1, low=1)
TINTS = ("#ffd9d4", "#d6e8ff", "#d9f2d0", "#fff2ad", "#e8dcff", "#ffe0b8", "#cdf1ee", "#ffd9ef", "#e3e7ec", "#e9e2c8")

EXAMPLE = """\
6 6 1
A A A A B B
D A C B B B
D C C B B B
D D D D D B
D D D E E B
D F F F E E"""

PUZZLE = StarBattle.declare(
    name="starbattle",
    family="objects",
    summary="the same number of stars in each row, column and region, none touching",
    aliases=("star-battle",),
    example=EXAMPLE,
    samples=("4 4 1/A A B B/A A B B/C C D D/C C D D", "4 4 1/A A B #/C A B B/C C D B/C D D D"),
    meanings={0: "holds no star", 1: "holds a star"},
    model=build,
    check=check,
    refute=refute,
    draw=draw,
    generator=kit.ClueGenerator(draft, symmetry=None, own_options=(STARS,)),
)
