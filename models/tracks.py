"""Tracks: lay one railway from square to square, between the two places where it leaves the board.

It never branches or crosses itself. A clue outside the board counts the squares of its column or row that hold track.
A given piece, such as `ne`, names the two sides of its square that the track joins. Given pieces mark both ends.
"""

from dataclasses import dataclass
from itertools import pairwise

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Edges, Grid, Picture, Result, Square, checks, plural, square_name


def build(board: "Tracks") -> "kit.Model":
    """`answer[square, neighbour]` is 1 where track joins them. Its ends lie off the board, as (2, -1) does."""
    model = kit.Model(board)
    track = model.answer_edges(board.graph.with_edges(board.exits))
    visits = model.add_path(track, *(outside for _, outside in board.exits))
    for square in board.filled:
        with model.rule(f"the piece at {square_name(square)} is given", [square]):
            model.add_bool_and(track[square, beyond] for beyond in board.joined_to(square))
    for _, line, count in board.clued_lines():
        with model.rule(f"{line.name} has track in {plural(count, 'square')}", line.squares):
            model.add(sum(visits[square] for square in line.squares) == count)
    model.settings |= LEAN
    return model


def check(board: "Tracks", track: Edges) -> str | None:
    on_board = set(board.squares)
    if broken := checks.edges_fit(track, lambda a, b: b in checks.sides(a) and (a in on_board or b in on_board)):
        return broken
    ways = checks.ways(track)
    for square, piece in board.filled.items():
        if ways[square] != piece:
            return f"the piece at {square_name(square)} is given as {piece}, not {ways[square] or 'empty'}"
    for square in board.squares:
        if len(ways[square]) not in (0, 2):
            return f"the track {'ends' if len(ways[square]) == 1 else 'branches'} at {square_name(square)}"
    for inner, outer in (sorted(edge, key=on_board.__contains__, reverse=True) for edge in track):
        if outer not in on_board and board[inner] == "-":
            return f"the track leaves the board at {square_name(inner)}"
    laid = [[bool(ways[r, c]) for c in range(board.width)] for r in range(board.height)]
    for (name, line), count in zip(checks.lines(laid).items(), board.left + board.top, strict=True):
        if count not in (None, sum(line)):
            return f"{name} has track in {plural(sum(line), 'square')}, not {count}"
    return checks.one_path(track)


PIECES = ("ns", "ew", "ne", "nw", "se", "sw")


@dataclass(frozen=True)
class Tracks(Grid):
    top: kit.Clues = kit.outside_clues()
    left: kit.Clues = kit.outside_clues()

    tokens = "-|" + "|".join(PIECES)
    legend = f"a piece of track ({', '.join(PIECES)}) or - for none"
    game_id = kit.tatham.GameId("tracks", kit.tatham.Squares(kit.tatham.TRACKS), kit.tatham.TrackCounts(), ignored="o")
    answer_form = kit.answers.WAYS

    def __post_init__(self) -> None:
        if len(self.exits) != 2:
            raise kit.InputError(f"the given pieces must lead off the board in 2 places, not {len(self.exits)}")

    @classmethod
    def normalise(cls, word: str) -> str:
        """A piece's two letters may be capitals, and in either order."""
        return next((piece for piece in PIECES if word.lower() in (piece, piece[::-1])), super().normalise(word))

    def joined_to(self, square: Square) -> list[Square]:
        """The two squares, on the board or off it, that this square's given piece leads to."""
        steps = (kit.shapes.COMPASS[way] for way in self[square])
        return [(square[0] + down, square[1] + across) for down, across in steps]

    @property
    def exits(self) -> list[tuple[Square, Square]]:
        """Each given piece that leads off the board, with the square out there."""
        steps = [(square, beyond) for square in self.filled for beyond in self.joined_to(square)]
        return [(square, (r, c)) for square, (r, c) in steps if not (0 <= r < self.height and 0 <= c < self.width)]


def draw(board: Tracks, result: Result | None) -> Picture:
    def half(square: Square, beyond: Square) -> kit.Line:
        is_given = board[square] != "-"
        return kit.Line([square, kit.between(square, beyond)], ink="black" if is_given else "blue", style="track")

    def cell(square: Square) -> Cell:
        return Cell(fill=None if board[square] == "-" else "shade")

    given = {square: board.joined_to(square) for square in board.filled}
    joined = checks.neighbours((result and result.solution) or ()) | given
    marks = [half(square, beyond) for square in board.squares for beyond in joined.get(square, ())]
    return Picture(board.height, board.width, cell, marks=marks, **board.margins)


def draft(new: kit.Draft) -> None:
    loop = kit.drafts.loop(new, thick=0.4, gaps=0.15)
    first = loop.index(new.choice((0, 0), [(r, c) for r, c in loop if c == 0]))
    loop = loop[first:] + loop[:first]
    last = loop.index(new.choice(new.squares[-1], [(r, c) for r, c in loop[1:] if r == new.height - 1]))
    track = max(loop[: last + 1], loop[:1] + loop[last:][::-1], key=len)
    ways = checks.ways(pairwise([(track[0][0], -1), *track, (new.height, track[-1][1])]))
    new.fixed = kit.drafts.line_counts(new, track) | {end: ways[end] for end in (track[0], track[-1])}
    new.clues = {square: ways[square] for square in track[1:-1]}


EXAMPLE = """\
6 6
3 3 3 4 5 6
2 6 6 6 3 1
 -  -  -  -  -  -
sw  -  -  -  -  -
 -  -  - ew  -  -
 -  -  -  - ne  -
 -  -  -  -  -  -
 -  -  -  -  - ns"""

PUZZLE = Tracks.declare(
    name="tracks",
    family="lines",
    summary="lay one railway that uses as many squares of each row and column as its clue says",
    aliases=("traintracks", "train-tracks"),
    example=EXAMPLE,
    samples=("3 3/- - -/- - -/ew - -/- - -/- - ns", "2 3/- 2 -/- -/- - -/ew - ns"),
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, symmetry=None, grades=(2, 3, 6)),
)
