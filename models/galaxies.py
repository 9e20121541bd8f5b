"""Galaxies (Tentai Show): cut the board into regions, each with one dot at its centre.

A region looks the same after half a turn about its dot. A square's token says where a dot lies: `0` at its centre, `1`
on its right side, `2` on its bottom side, and `3` on its bottom right corner.
"""

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, checks, plural, puzzlink, square_name, tatham


def build(board: "Galaxies") -> "kit.Model":
    """`answer[square, neighbour]` is 1 for a border between them. A solution has each square's region number."""
    model = kit.Model(board)
    graph, galaxies = board.graph, []
    border = model.answer_regions(graph)
    free = set(board.squares).difference(*map(board.under, board.numbers))
    for dot in board.numbers:
        reach = within_reach(board, dot, free)
        # A square and its opposite share one variable, which makes the galaxy symmetric.
        pairs = {square: model.new_bool_var() for square in reach if square <= board.opposite(dot, square)}
        member = {square: pairs[min(square, board.opposite(dot, square))] for square in reach}
        with model.rule(f"the galaxy of {square_name(dot)} is symmetric and in one piece", board.under(dot)):
            model.add_bool_and(member[square] for square in board.under(dot))
            model.add_connected(graph.within(reach), member, cuts=False)
        galaxies.append(member)
    model.add_regions(border, galaxies, "galaxy")
    model.settings |= LEAN
    return model


def within_reach(board: "Galaxies", dot: Square, free: set[Square]) -> list[Square]:
    """The squares that a galaxy can grow to, over squares that have no dot and whose opposites have none."""
    reach = sorted(seen := board.under(dot))
    for square in reach:
        further = [at for at in kit.shapes.beside(square) if at in free and board.opposite(dot, at) in free]
        reach += [at for at in further if at not in seen]
        seen.update(further)
    return reach


def check(board: "Galaxies", solution: Rows) -> str | None:
    if misfit := checks.labels_fit(solution, board.height, board.width):
        return misfit
    for region in checks.regions(solution):
        name, dots = f"the region at {square_name(min(region))}", [at for at in region if board[at] != "-"]
        if len(dots) != 1:
            return f"{name} has {plural(len(dots), 'dot')}, not 1"
        ((r, c),) = dots
        y, x = r + 0.5 * (board[r, c] in "23"), c + 0.5 * (board[r, c] in "13")
        if {(2 * y - row, 2 * x - column) for row, column in region} != set(region):
            return f"{name} is not symmetric about its dot"
        if (r, c + (board[r, c] == "3")) not in region:
            return f"a border runs through the dot of {square_name((r, c))}"
    return None


class Galaxies(Grid):
    tokens = "[-0-3]"
    legend = "a dot at the centre (0), right side (1), bottom side (2) or bottom right corner (3), or - for none"
    link = puzzlink.Link("tentaisho", puzzlink.Dots(puzzlink.DOTS), puzzlink.Refused("holes in the board"))
    game_id = tatham.GameId("galaxies", tatham.Dots(tatham.DOTS, open_end=True))
    answer_form = kit.answers.LABELS

    def __post_init__(self) -> None:
        for dot in self.numbers:
            if (far := self.opposite(dot, dot))[0] == self.height or far[1] == self.width:
                raise kit.InputError(f"the dot of {square_name(dot)} lies on the frame")

    def opposite(self, dot: Square, square: Square) -> Square:
        """Where half a turn about the dot takes the square."""
        down, right = divmod(int(self[dot]), 2)
        return 2 * dot[0] + down - square[0], 2 * dot[1] + right - square[1]

    def under(self, dot: Square) -> set[Square]:
        """The one, two or four squares that the dot lies on."""
        return {(r, c) for r in (dot[0], self.opposite(dot, dot)[0]) for c in (dot[1], self.opposite(dot, dot)[1])}


def draw(board: Galaxies, result: Result | None) -> Picture:
    dots = [kit.Circle(kit.between(dot, board.opposite(dot, dot)), size=0.35) for dot in board.numbers]
    regions = result.solution if result else None
    return Picture(board.height, board.width, lambda _: Cell(), grid="dashes", answer_regions=regions, marks=dots)


def draft(new: kit.Draft) -> None:
    free, alone = set(new.squares), list[Square]()
    for r, c in (square for square in new.shuffled(new.squares) if square in free):
        under = {(y, x): {(r, c), (r + y, c), (r, c + x), (r + y, c + x)} for y in (-1, 0, 1) for x in (-1, 0, 1)}
        y, x = new.choice((r, c), [way for way in under if under[way] <= free])
        new.fixed[min(galaxy := under[y, x])] = 2 * abs(y) + abs(x)
        for _ in range(2 + int(5 * new.random((r, c), "size"))):
            rim = {at: (2 * r + y - at[0], 2 * c + x - at[1]) for square in galaxy for at in kit.shapes.beside(square)}
            if pairs := [pair for pair in sorted(rim.items()) if pair[0] not in galaxy and free.issuperset(pair)]:
                galaxy.update(min(new.shuffled(pairs), key=lambda pair: len(galaxy & {*checks.around(pair[0])}) > 2))
        free -= galaxy
        alone += [(r, c)] * (len(galaxy) == 1 and new.random((r, c), "alone") < 0.6)
    new.reject(alone)  # or there would be many galaxies of one square


EXAMPLE = """\
6 6
- - - - - -
0 2 0 - 0 -
- - 0 - - -
- - 0 0 1 -
- 2 - - 2 -
- - - - - -"""

PUZZLE = Galaxies.declare(
    name="galaxies",
    family="regions",
    summary="cut the board into regions that are each symmetric about one dot",
    aliases=("tentaisho", "spiral-galaxies"),
    example=EXAMPLE,
    samples=("3 3/0 - 0/- 0 -/0 - 0", "2 4/2 1 - 2/- 1 - -"),
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=7, symmetry=None, grades=(1, 2, 6)),
)
