"""Country Road: draw one loop from square to square that passes through each region once. It never touches itself.

A number says how many squares of its region the loop visits. Where two squares of different regions share a side, the
loop visits at least one of them. Squares with the label `@` are holes, which the loop avoids. A line
below the regions, such as `r1c1#r1c2`, adds a border that has the same region on both sides.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Edges, Grid, Picture, Regions, Result, Square, checks, plural, square_name


def build(board: "CountryRoad") -> "kit.Model":
    """`answer[square, neighbour]` is 1 where the loop runs between them. A solution lists those edges."""
    model, clues, regions = kit.Model(board), board.numbers, board.groups(board.rooms)
    graph = board.graph.within(square for region in regions for square in region.squares)
    line = model.answer_edges(graph)
    visits = model.add_loop(line)
    borders = [(a, b) for a, b in graph.edges if board.rooms[a] != board.rooms[b] or (a, "#", b) in board.walls]
    crossings = defaultdict(list)
    for a, b in borders:
        crossings[board.rooms[a]].append(line[a, b])
        crossings[board.rooms[b]].append(line[a, b])
        with model.rule(f"the loop visits {square_name(a)} or {square_name(b)}, which a border parts", [a, b]):
            model.add_bool_or(visits[a], visits[b])
    for name, squares in regions:
        with model.rule(f"the loop enters and leaves {name} once", squares):
            crossed = sum(crossings[board.rooms[squares[0]]])
            model.add(crossed == 2 if len(regions) > 1 else crossed <= 2)  # an only region need not be left
        if (count := clues.get(squares[0])) is not None:
            with model.rule(f"the loop visits {plural(count, 'square')} of {name}", squares):
                model.add(sum(visits[square] for square in squares) == count)
    model.settings |= LEAN
    return model


def check(board: "CountryRoad", loop: Edges) -> str | None:
    region = {square: label for square, label in checks.values(board.rooms).items() if label}
    if broken := checks.steps_fit(loop, region) or checks.one_loop(loop):
        return broken
    on_loop, clues = checks.neighbours(loop), board.numbers
    visited = Counter(region[square] for square in on_loop)
    pairs = [(a, b) for a in region for b in checks.sides(a) if a < b and b in region]
    borders = [(a, b) for a, b in pairs if region[a] != region[b] or (a, "#", b) in board.walls]
    crossings = Counter(region[end] for a, b in borders if b in on_loop.get(a, ()) for end in (a, b))
    for square, label in region.items():
        if not visited[label]:
            return f"the loop misses the region at {square_name(square)}"
        if crossings[label] > 2:
            return f"the loop enters the region at {square_name(square)} {crossings[label] // 2} times"
        if clues.get(square, visited[label]) != visited[label]:
            squares = plural(visited[label], "square")
            return f"the loop visits {squares} of the region at {square_name(square)}, not {clues[square]}"
    for a, b in borders:
        if a not in on_loop and b not in on_loop:
            return f"the loop misses both {square_name(a)} and {square_name(b)}, which a border parts"
    return None


@dataclass(frozen=True)
class CountryRoad(Grid):
    rooms: Regions = kit.region_grid(clues=True, outside="@")
    walls: kit.Signs = kit.signs_between("#")

    tokens = "-|[0-9]{1,6}"
    legend = "a number, or - for none"
    link = kit.puzzlink.Link(
        "country countryroad",
        kit.puzzlink.Borders("rooms", "walls"),
        kit.puzzlink.RegionClues(kit.puzzlink.NUMBERS, "rooms", {"?": "-"}),
        refused={"e": "the loop may leave regions out"},
    )
    answer_form = kit.answers.WAYS


def draw(board: CountryRoad, result: Result | None) -> Picture:
    def cell(square: Square) -> Cell:
        return Cell(corner="" if board[square] == "-" else board[square], fill=None if board.rooms[square] else "cover")

    loop = (result and result.solution) or ()
    walls = [(a, b) for a, _, b in board.walls]
    return Picture(board.height, board.width, cell, grid="dashes", regions=board.rooms, borders=walls, paths=loop)


def draft(new: kit.Draft) -> None:
    loop = kit.drafts.loop(new, thick=0.3, gaps=0.1)
    cuts = [0, *(index for index in range(1, len(loop)) if new.random(loop[index], "cut") < 0.3), len(loop)]
    rooms = [loop[start:end] for start, end in pairwise(cuts)]
    new.clues = {room[0]: len(room) for room in rooms}
    for piece in kit.pieces(set(new.squares).difference(loop)):  # no border may run between squares off the loop
        rim = {other for square in piece for other in checks.sides(square)}
        beside = new.choice(min(piece), sorted(rim.intersection(loop)))
        next(room for room in rooms if beside in room).extend(piece)
    new.fixed = {"rooms": kit.drafts.as_regions(new, rooms)}


EXAMPLE = """\
6 6
- - - - - -
- - 3 - - -
- - - - - -
- - - - - -
- - 5 - 1 -
- - - - - -
1 1 1 1 2 2
3 3 4 5 2 2
3 3 4 6 6 2
3 3 4 4 6 2
3 3 7 7 8 9
7 7 7 7 8 9"""

PUZZLE = CountryRoad.declare(
    name="countryroad",
    family="lines",
    summary="draw one loop that passes through each region once",
    aliases=("country", "country-road"),
    example=EXAMPLE,
    samples=("3 3/- - -/- - -/- - -/a a b/a a b/c c b", "2 4/3 - - -/- - - -/a a a b/@ a b b"),
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=7, symmetry=None, grades=(3, 4, 6)),
)
