"""Heyawake: shade squares so that a room with a number holds that many of them.

No two shaded squares share a side, and the unshaded squares are connected. No straight run of unshaded squares crosses
two borders. The rooms need not be rectangles, and below the grid, `r1c1#r1c2` is a border within one. At least one
square is shaded.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Regions, Result, Rows, Square, checks, plural, shapes, square_name


def build(board: "Heyawake") -> "kit.Model":
    """`answer[row][column]` is 1 for a shaded square."""
    model, clues = kit.Model(board), board.numbers
    shaded = model.answer_grid(board.height, board.width)
    for room in board.groups(board.rooms, "room"):
        if (clue := clues.get(room.squares[0])) is not None:
            with model.rule(f"{room.name} has {plural(clue, 'shaded square')}", room.squares):
                model.add(sum(shaded.at(room.squares)) == clue)
                if len(room.squares) > 15 and clue:  # smaller rooms are settled at once
                    add_packing_bound(model, board, room.squares, clue)
    room_of, walls = board.rooms, {(a, b) for a, _, b in board.walls}
    for line in board.lines:
        borders = [i for i, (a, b) in enumerate(pairwise(line.squares)) if room_of[a] != room_of[b] or (a, b) in walls]
        for first, second in pairwise(borders):
            run = line.squares[first : second + 2]
            ends = f"{square_name(run[0])} to {square_name(run[-1])}"
            with model.rule(f"the run from {ends} crosses two borders, so it has a shaded square", run):
                model.add_bool_or(shaded.at(run))
    model.add_none_adjacent(shaded)
    with model.rule("the unshaded squares are connected"):
        model.add_connected(board.graph, ~shaded)
    with model.rule("some square is shaded"):
        model.add_bool_or(shaded.at(board.squares))
    model.settings |= {**LEAN, "initial_polarity": "POLARITY_TRUE"}  # shading first fills crowded rooms sooner
    return model


def add_packing_bound(model: "kit.Model", board: "Heyawake", room: tuple[Square, ...], clue: int) -> None:
    """A crowded room has many of its shaded squares along its walls. This follows from the rules, but saves search.

    Shaded squares that touch each other at a corner, or touch the frame, form no ring: it would cut the board in two.
    So they have at most `clue` such contacts, and one fewer in a room away from the frame. A block of 2x2 holds one
    shaded square, or two with a contact. The sum below says just that, as a square away from the walls is in 4 blocks.
    """
    blocks = shapes.placements(kit.squares(2, 2), room, turned=False)
    at_frame = [square for square in room if len(board.neighbours(square)) < 4]
    times, contacts = Counter(chain(at_frame, *blocks)), clue if at_frame else clue - 1
    model.add(sum((4 - times[square]) * model.answer[square] for square in room) >= 4 * clue - len(blocks) - contacts)


def check(board: "Heyawake", solution: Rows) -> str | None:
    if misfit := board.misfit(solution):
        return misfit
    if not checks.holding(solution, 1):
        return "no square is shaded"
    shaded, unshaded, room = checks.holding(solution, 1), checks.holding(solution, 0), checks.values(board.rooms)
    shaded_in = Counter(room[square] for square in shaded)
    for square, clue in board.numbers.items():
        if (count := shaded_in[room[square]]) != clue:
            return f"the room at {square_name(square)} has {plural(count, 'shaded square')}, not {clue}"
    for start in sorted(unshaded):
        for way in "es":
            run = [start, *checks.run_from(start, way, unshaded)]
            if sum(room[a] != room[b] or (a, "#", b) in board.walls for a, b in pairwise(run)) > 1:
                return f"the unshaded run from {square_name(start)} to {square_name(run[-1])} crosses two borders"
    return checks.none_adjacent(shaded) or checks.connected(unshaded, "unshaded")


@dataclass(frozen=True)
class Heyawake(Grid):
    rooms: Regions = kit.region_grid(clues=True)
    walls: kit.Signs = kit.signs_between("#")

    tokens = "-|[0-9]{1,6}"
    legend = "the number of shaded squares in its room, or - for no clue"
    synonyms = {"?": "-"}
    link = kit.puzzlink.Link(
        "heyawake heyawacky",
        kit.puzzlink.Borders("rooms", "walls"),
        kit.puzzlink.RegionClues(kit.puzzlink.NUMBERS, "rooms", {"?": "-"}),
    )
    answer_form = kit.answers.SHADED


def draw(board: Heyawake, result: Result | None) -> Picture:
    shaded = kit.nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        clue = board[square].strip("-")
        return Cell(clue, given=True, fill="wall", ink="white") if square in shaded else Cell(clue, given=True)

    return Picture(board.height, board.width, cell, regions=board.rooms, borders=[(a, b) for a, _, b in board.walls])


def draft(new: kit.Draft) -> None:
    rooms = kit.drafts.rectangles(new, largest=9)
    new.fixed = {"rooms": kit.drafts.as_regions(new, rooms)}
    shaded = kit.nonzero(new.solve(prefer=1))
    new.clues = {room[0]: sum(square in shaded for square in room) for room in rooms}


EXAMPLE = """\
7 7
2 - - 1 - - 0
- - - - - - -
- - - - - 0 -
- - - - - - -
- - - - - - -
- - - - - - -
- - - - - - -
 1  1  1  2  2  2  3
 4  4  4  5  5  6  3
 4  4  4  5  5  7  3
 8  8  8  9  9  9 10
11 12 12 13 13 13 10
11 12 12 14 14 14 10
11 15 15 15 16 17 17"""

PUZZLE = Heyawake.declare(
    name="heyawake",
    family="shading",
    summary="shade squares in rooms, so that no unshaded run crosses two borders",
    aliases=("heyawacky",),
    example=EXAMPLE,
    samples=("3 3/1 - -/- - -/- - -/A B C/A B C/A D D", "3 4/2 - - -/- - - -/- - - -/A A B B/A C C B/A A B B"),
    meanings={0: "is unshaded", 1: "is shaded"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, symmetry=None),
)
