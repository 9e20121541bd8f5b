"""Sets of squares that a model chooses among or reasons about. Checkers use `checks` instead."""

from collections.abc import Iterable, Iterator
from itertools import product

from cpuzzles.base.grids import SIDES, Square, squares
from cpuzzles.kit.graphs import Graph, Node

Shape = frozenset[Node]

COMPASS = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}  # each way, as a step in rows and columns
RING = ((-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1))  # the squares around one, clockwise


def blocks(height: int, width: int) -> list[tuple[Square, ...]]:
    """Every block of 2x2 squares on a board, each in reading order."""
    return [((r, c), (r, c + 1), (r + 1, c), (r + 1, c + 1)) for r, c in squares(height - 1, width - 1)]


def beside(square: Square) -> list[Square]:
    """The squares above, left of, right of and below this one, whether or not they are on the board."""
    return [(square[0] + dr, square[1] + dc) for dr, dc in SIDES]


def rays(square: Square, height: int, width: int) -> list[list[Square]]:
    """The squares from this one to the board's frame, nearest first: upward, leftward, rightward and downward."""
    r, c = square
    up, left = [(row, c) for row in reversed(range(r))], [(r, column) for column in reversed(range(c))]
    return [up, left, [(r, column) for column in range(c + 1, width)], [(row, c) for row in range(r + 1, height)]]


def placements(shape: Iterable[Square], within: Iterable[Square], *, turned: bool = True) -> list[Shape]:
    """Each way to lay a shape on the squares of `within`: moved, and unless `turned` is false, turned or mirrored."""
    allowed, images = set(within), [list(shape)]
    if turned:
        images += [[(c, r) for r, c in images[0]]]
        images = [[(r * up, c * left) for r, c in image] for image in images for up, left in product((1, -1), repeat=2)]
    offsets = {tuple(sorted((r - min(image)[0], c - min(image)[1]) for r, c in image)) for image in images}
    laid = (frozenset([(r + dr, c + dc) for dr, dc in image]) for r, c in sorted(allowed) for image in sorted(offsets))
    return [placed for placed in laid if placed <= allowed]


def connected_sets(graph: Graph, size: int, through: Node | None = None) -> Iterator[Shape]:
    """Each connected set of `size` nodes, once. With `through`, only those that hold that node."""

    def grow(members: list[Node], frontier: list[Node], seen: set[Node]) -> Iterator[Shape]:
        # Redelmeier's method: once a node of the frontier has been tried, the later branches do without it.
        for index, node in enumerate(frontier):
            if len(members) + 1 == size:
                yield frozenset([*members, node])
            else:
                new = [other for other in graph.neighbours(node) if other not in seen]
                seen.update(new)
                yield from grow([*members, node], frontier[index + 1 :] + new, seen)
                seen.difference_update(new)

    tried: set[Node] = set()
    for start in graph.nodes if through is None else [through]:
        tried.add(start)
        if size > 0:
            yield from grow([], [start], tried)
