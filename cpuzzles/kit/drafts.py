"""Random patterns, regions and loops for a `Draft`. Drawing one square's choices again changes them mostly nearby."""

from collections.abc import Callable, Collection, Iterable, Mapping
from heapq import heappop, heappush
from itertools import count, pairwise, product
from typing import Any, TypeVar

from cpuzzles.base.grids import Square, in_rows, neighbours, pieces, squares
from cpuzzles.base.regions import Regions
from cpuzzles.kit.clues import Draft
from cpuzzles.kit.graphs import Graph
from cpuzzles.kit.shapes import RING, beside
from cpuzzles.kit.symmetry import images

Group = tuple[Square, ...]
Shape = TypeVar("Shape", bound=Collection[Square])


def pattern(draft: Draft, share: float) -> set[Square]:
    """About this share of the squares, with the draft's symmetry."""
    size = draft.height, draft.width
    return {square for square in draft.squares if draft.random(min(images(draft.symmetry, square, *size))) < share}


def crossword(draft: Draft) -> set[Square]:
    """The white squares of a connected, symmetric crossword, whose runs are 2 to 9 long. The first lines are blocks."""

    def run(white: set[Square], square: Square, dr: int, dc: int) -> int:
        return next(n for n in count() if (square[0] + (n + 1) * dr, square[1] + (n + 1) * dc) not in white)

    white = {square for square in draft.squares if min(square) > 0}
    roomiest = min(9, (draft.height + draft.width) // 2 + 1)  # long runs that cross leave many solutions
    for r, c in draft.shuffled(sorted(white)) * 3:
        across, down = (1 + run(white, (r, c), y, x) + run(white, (r, c), -y, -x) for y, x in [(0, 1), (1, 0)])
        if (r, c) in white and (across + down > roomiest or max(across, down) > 6):
            orbit = images(draft.symmetry, (r - 1, c - 1), draft.height - 1, draft.width - 1)
            rest = white - {(y + 1, x + 1) for y, x in orbit}
            while alone := {at for at in rest for way in [(0, 1), (1, 0)] if not _has_neighbour(rest, at, *way)}:
                rest -= alone
            if len(white - rest) <= 2 * len(orbit) and len(pieces(rest)) == 1:
                white = rest
    draft.reject(square for square in white if max(run(white, square, 0, 1), run(white, square, 1, 0)) >= 9)
    return white


def chosen(
    draft: Draft, allows: Callable[[set[Square], Square], Any], among: Iterable[Square] | None = None
) -> set[Square]:
    """Squares taken in a random order, each if `allows(those so far, square)`. By default, all are tried."""
    taken: set[Square] = set()
    for square in draft.shuffled(draft.squares if among is None else among, "chosen"):
        if allows(taken, square):
            taken.add(square)
    return taken


def scattered(draft: Draft) -> set[Square]:
    """Squares that share no side, and leave the rest connected. No further square could be added."""
    rest = set(draft.squares)
    for square in draft.shuffled(draft.squares, "scattered"):
        is_apart = rest.issuperset(draft.graph.neighbours(square))
        # With one run of open squares around it, a square can't be the only way between two others.
        if is_apart and (_changes_around(rest, square) <= 2 or len(pieces(rest - {square})) == 1):
            rest.remove(square)
    return set(draft.squares) - rest


def grown(draft: Draft, allows: Callable[[set[Square], Square], Any], within: Collection[Square] = ()) -> set[Square]:
    """A connected area, grown by random neighbours, each if `allows(the area so far, square)`."""
    inside = set(within or draft.squares)
    area: set[Square] = set()
    waiting = [(0.0, draft.rng.choice(sorted(inside)))]
    while waiting:
        _, square = heappop(waiting)
        if square not in area and (not area or allows(area, square)):
            area.add(square)
            for other in inside.intersection(beside(square)) - area:
                heappush(waiting, (draft.random((other, square), "grown"), other))
    draft.reject(area if 5 * len(area) < 2 * len(inside) else ())  # it was shut in early
    return area


def makes_block(area: Collection[Square], square: Square) -> bool:
    """Whether this square would complete a block of 2x2 in the area."""
    r, c = square
    return any((y, c) in area and (r, x) in area and (y, x) in area for y in (r - 1, r + 1) for x in (c - 1, c + 1))


def loop_inside(draft: Draft, *, margin: int = 0, thick: float = 0.15, gaps: float = 0.0) -> set[Square]:
    """An area whose outline is one winding loop. A share `thick` of the squares may fill a bend; `gaps` stay out."""

    def allows(area: set[Square], square: Square) -> bool:
        is_a_tip = len(area.intersection(beside(square))) == 1
        chance = draft.random(square, "inside")
        return _changes_around(area, square) == 2 and (chance < thick or (is_a_tip and chance < 1 - gaps))

    return grown(draft, allows, squares(draft.height - margin, draft.width - margin))


def loop(draft: Draft, *, thick: float = 0.15, gaps: float = 0.0) -> list[Square]:
    """The squares of a winding loop from square to square, in order."""
    inside, following = loop_inside(draft, margin=1, thick=thick, gaps=gaps), {}
    for r, c in inside:
        corners = [(r, c), (r, c + 1), (r + 1, c + 1), (r + 1, c), (r, c)]
        for (tail, head), beyond in zip(
            pairwise(corners), [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)], strict=True
        ):
            if beyond not in inside:
                following[tail] = head
    path = [min(following)]
    while len(path) < len(following):
        path.append(following[path[-1]])
    return path


def merged(draft: Draft, allows: Callable[[Group, Group], Any]) -> list[Group]:
    """Groups that cover the board. Across each edge, in a random order, two are joined if `allows(one, other)`."""
    group: dict[Square, Group] = {square: (square,) for square in draft.squares}
    for a, b in draft.shuffled(draft.graph.edges, "merged"):
        if group[a] is not group[b] and allows(group[a], group[b]):
            both = tuple(sorted(group[a] + group[b]))
            group |= dict.fromkeys(both, both)
    return sorted(set(group.values()))


def packed(draft: Draft, shapes: Iterable[Shape], *, apart: bool = False) -> list[Shape]:
    """Shapes taken in the order given, each if it overlaps none before it, or with `apart`, shares no side with one."""
    free, laid = set(draft.squares), []
    for shape in shapes:
        if free.issuperset(shape):
            laid.append(shape)
            free.difference_update(shape, *(map(beside, shape) if apart else ()))
    return laid


def rectangles(draft: Draft, largest: int) -> list[Group]:
    """Rectangles that cover the board, of at most `largest` squares. Few are single squares."""
    sizes = [(h, w) for h, w in product(range(1, largest + 1), repeat=2) if 1 < h * w <= largest and max(h, w) <= 6]
    tries = []
    for (r, c), turn in product(draft.squares, range(3)):
        h, w = sizes[int(draft.random((r, c), ("rectangle", turn)) * len(sizes))]
        tries.append(tuple(product(range(r, r + h), range(c, c + w))))
    tries.sort(key=lambda shape: draft.random(shape, "size") / len(shape))
    return packed(draft, [*tries, *draft.shuffled(draft.graph.edges), *((square,) for square in draft.squares)])


def dominoes(draft: Draft) -> list[Group]:
    """Dominoes that cover the board, but for one square if its area is odd."""
    snake = _snake(draft)
    partner = dict(zip(snake[::2], snake[1::2], strict=False))
    partner |= {b: a for a, b in partner.items()}
    for turn in range(8):
        for r, c in draft.shuffled(squares(draft.height - 1, draft.width - 1), turn):
            a, b, d, e = (r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)
            if draft.random(a, ("turned", turn)) < 0.6 and (partner.get(a), partner.get(e)) in ((b, d), (d, b)):
                b, d = (d, b) if partner[a] == b else (b, d)
                partner |= {a: b, b: a, d: e, e: d}
    return sorted((a, b) for a, b in partner.items() if a < b)


def regions_around(draft: Draft, seeds: Iterable[Collection[Square]], each: int = 1) -> list[Group]:
    """Regions that cover the board, each grown from the squares of `each` seeds."""
    waiting = sorted((-1.0, square, min(seed)) for seed in seeds for square in seed)
    owner: dict[Square, Square] = {}
    while waiting:
        time, square, first = heappop(waiting)
        if square not in owner:
            owner[square] = first
            for other in draft.graph.neighbours(square):
                if other not in owner:  # the high power makes some steps very slow, and so the regions uneven
                    heappush(waiting, (max(time, 0) + draft.random((other, square), "around") ** 12, other, first))
    touching = Graph([(owner[a], owner[b]) for a, b in draft.graph.edges if owner[a] != owner[b]], owner.values())
    free, regions, short = draft.shuffled(touching.nodes, "joined"), [], []
    while free:
        joined: list[Square] = []
        while len(joined) < each:
            if not (near := [seed for seed in free if not joined or set(joined) & set(touching.neighbours(seed))]):
                short += joined
                break
            # The part with the fewest free neighbours is the likeliest to be left over.
            joined.append(min(near, key=lambda seed: len(set(free).intersection(touching.neighbours(seed)))))
            free.remove(joined[-1])
        regions.append(tuple(square for square in draft.squares if owner[square] in joined))
    draft.reject(short)
    return regions


def tour(draft: Draft, *, corners: bool = False) -> list[Square]:
    """A path through every square, by their sides or also by `corners`."""
    path = _snake(draft)
    for _ in range(10 * len(path)):  # join one end to a neighbour of it, and cut the cycle which that makes
        path = path[:: draft.rng.choice([1, -1])]
        cut = path.index(draft.rng.choice(neighbours(path[0], draft.height, draft.width, corners=corners)))
        path[:cut] = path[:cut][::-1]
    return path


def as_regions(draft: Draft, groups: Iterable[Collection[Square]]) -> Regions:
    """The value of a `region_grid` field. A square that is in no group is a region of its own."""
    first: Mapping[Square, Square] = {square: min(group) for group in groups for square in group}
    return Regions(in_rows([first.get(square, square) for square in draft.squares], draft.width))


def line_counts(draft: Draft, marked: Collection[Square], sides: str = "top left") -> dict[tuple[str, int], int]:
    """Outside clues: how many of these squares each column and each row holds."""
    above, before = sides.split()
    columns = {(above, c): sum(x == c for _, x in marked) for c in range(draft.width)}
    return columns | {(before, r): sum(y == r for y, _ in marked) for r in range(draft.height)}


def _has_neighbour(area: set[Square], square: Square, dr: int, dc: int) -> bool:
    return (square[0] - dr, square[1] - dc) in area or (square[0] + dr, square[1] + dc) in area


def _snake(draft: Draft) -> list[Square]:
    return sorted(draft.squares, key=lambda square: (square[0], -square[1] if square[0] % 2 else square[1]))


def _changes_around(area: Collection[Square], square: Square) -> int:
    """How often a walk round the square enters or leaves the area."""
    ring = [(square[0] + dr, square[1] + dc) in area for dr, dc in RING]
    return sum(ring[index - 1] != here for index, here in enumerate(ring))
