"""LITS: shade one tetromino, an L, I, T or S, in each region. All shaded squares are connected, with no block of 2x2.

Two tetrominoes of the same letter never share a side, however they are turned or mirrored. A square whose label is `@`
is in no region, and is never shaded. Below the grid, `r1c1#r1c2` is a wall within a region, which no tetromino crosses.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import product

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Regions, Result, Rows, Square, checks, puzzlink, shapes, square_name

TETROMINOES = {
    "L": [(0, 0), (1, 0), (2, 0), (2, 1)],
    "I": [(0, 0), (1, 0), (2, 0), (3, 0)],
    "T": [(0, 0), (0, 1), (0, 2), (1, 1)],
    "S": [(0, 1), (0, 2), (1, 0), (1, 1)],
}


def build(board: "Lits") -> "kit.Model":
    """`answer[row][column]` is 1 for a shaded square. Squares in no region are the constant 0."""
    model, room = kit.Model(board), board.rooms
    shaded = model.answer_grid(board.height, board.width, only=[square for square in board.squares if room[square]])
    covering = defaultdict(list)  # for a square and a letter, the placed tetrominoes that would cover it
    for region in board.groups(room):
        placed = []
        for letter, tetromino in TETROMINOES.items():
            for squares in shapes.placements(tetromino, region.squares):
                placed.append(model.new_bool_var())
                for square in squares:
                    covering[square, letter].append(placed[-1])
        with model.rule(f"{region.name} holds one tetromino", region.squares):
            model.add_exactly_one(placed)
            for square in region.squares:
                model.add_exactly_one(~shaded[square], *(x for letter in "LITS" for x in covering[square, letter]))
    for a, _, b in (wall for wall in board.walls if room[wall[0]] == room[wall[2]] != 0):
        with model.rule(f"no tetromino crosses the wall between {square_name(a)} and {square_name(b)}", [a, b]):
            model.add_at_most_one(shaded.at([a, b]))
    contacts = defaultdict(list)  # for two regions, whether their tetrominoes meet at each place where they could
    for a, b in board.graph.edges:
        if room[a] and room[b] and room[a] != room[b]:
            contacts[min(room[a], room[b]), max(room[a], room[b])].append(model.all_of(shaded.at([a, b])))
            with model.rule(f"{square_name(a)} and {square_name(b)} are not in tetrominoes of one letter", [a, b]):
                for letter in TETROMINOES:
                    model.add_at_most_one(covering[a, letter] + covering[b, letter])
    model.add_no_block(shaded)
    # Each tetromino hangs together by itself, so it is enough to connect the regions, which are far fewer.
    touching = model.new_edge_vars(kit.Graph(contacts, range(1, len(room.members) + 1)))
    for pair, places in contacts.items():
        model.add_max_equality(touching[pair], places)
    with model.rule("the shaded squares are connected"):
        model.add_connected(touching)
    model.settings |= LEAN
    return model


def check(board: "Lits", solution: Rows) -> str | None:
    region = checks.values(board.rooms)
    if misfit := board.misfit(solution, only=[square for square in region if region[square]]):
        return misfit
    shaded, pieces = checks.holding(solution, 1), defaultdict(set)
    for square in shaded:
        pieces[region[square]].add(square)
    for label, first in {label: square for square, label in reversed(region.items()) if label}.items():
        if len(pieces[label]) != 4 or len(checks.areas(pieces[label])) != 1:
            return f"the shaded squares of the region at {square_name(first)} are not one tetromino"
    if block := checks.no_block(shaded):
        return block
    letter = {label: letter_at(board, solution, min(piece)) for label, piece in pieces.items()}
    for a in sorted(shaded):
        for b in shaded.intersection(checks.sides(a)):
            if region[a] == region[b] and (a, "#", b) in board.walls:
                return f"a tetromino crosses the wall between {square_name(a)} and {square_name(b)}"
            if region[a] != region[b] and letter[region[a]] == letter[region[b]]:
                return f"two {letter[region[a]]} tetrominoes meet at {square_name(a)} and {square_name(b)}"
    return checks.connected(shaded)


def letter_at(board: "Lits", solution: Rows, square: Square) -> str:
    """The letter of the tetromino on this square, told from how its squares lie. The model doesn't use it."""
    y, x = square
    near = product(range(board.height)[max(0, y - 3) : y + 4], range(board.width)[max(0, x - 3) : x + 4])
    piece = {(r, c) for r, c in near if solution[r][c] and board.rooms[r][c] == board.rooms[square]}
    if any(len(piece.intersection(checks.sides(member))) == 3 for member in piece):
        return "T"
    most_in_line = max(max(Counter(lines).values()) for lines in zip(*piece, strict=True))
    return {4: "I", 3: "L"}.get(most_in_line, "S")


@dataclass(frozen=True)
class Lits(Grid):
    rooms: Regions = kit.region_grid(alone=True, outside="@")
    walls: kit.Signs = kit.signs_between("#")

    tokens = "-"
    legend = "-, since the regions are the only clues"
    link = puzzlink.Link("lits", puzzlink.Borders("rooms", "walls"), ignored="c", refused={"d": "an old encoding"})
    answer_form = kit.answers.Tokens("- x", letter=letter_at, letters="L I T S")


def draw(board: Lits, result: Result | None) -> Picture:
    shaded = kit.nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        return Cell(fill="cover" if square in shaded else None if board.rooms[square] else "wall")

    return Picture(board.height, board.width, cell, regions=board.rooms, borders=[(a, b) for a, _, b in board.walls])


def draft(new: kit.Draft) -> None:
    letters, wall, laid = new.once(every_tetromino), dict[Square, str](), []
    for squares in new.shuffled(letters):
        if wall.keys().isdisjoint(squares):
            touched = {wall.get(other) for square in squares for other in shapes.beside(square)}
            if letters[squares] not in touched and not any(
                kit.drafts.makes_block({*wall, *squares}, at) for at in squares
            ):
                wall |= dict.fromkeys(squares, letters[squares])
                laid.append(squares)
    new.reject(square for piece in sorted(kit.pieces(wall), key=len)[:-1] for square in piece)
    new.fixed = {"rooms": kit.drafts.as_regions(new, kit.drafts.regions_around(new, laid))}


def every_tetromino(new: kit.Draft) -> dict[tuple[Square, ...], str]:
    return {tuple(sorted(at)): key for key in TETROMINOES for at in shapes.placements(TETROMINOES[key], new.squares)}


EXAMPLE = """\
7 7
1 1 1 1 1 1 1
1 2 2 1 3 3 1
2 2 1 1 1 3 3
2 4 4 1 1 5 3
2 4 6 6 1 5 3
2 4 6 6 5 5 3
4 4 6 5 5 3 3"""

PUZZLE = Lits.declare(
    name="lits",
    family="shading",
    summary="shade a tetromino in each region, all connected, with like ones apart",
    aliases=("nuruomino",),
    example=EXAMPLE,
    samples=("3 4/A A B B/A A B B/A A B B", "3 4/A A A A/A B B @/B B B B"),
    meanings={0: "is unshaded", 1: "is shaded"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=7, symmetry=None),
)
