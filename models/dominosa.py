"""Dominosa: cut the board into dominoes, so that each pair of its numbers occurs on exactly one.

The pairs include the doubles. So a board with the numbers 0 to 6 has 28 dominoes, like an ordinary set.
"""

from collections import Counter, defaultdict
from itertools import chain, combinations_with_replacement

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, checks, plural, square_name, tatham


def build(board: "Dominosa") -> "kit.Model":
    """`answer[square, neighbour]` is 1 for a border between them. A solution has each square's domino number."""
    model = kit.Model(board)
    graph, number = board.graph, board.numbers
    is_domino = ~model.answer_regions(graph)
    for square in board.squares:
        with model.rule(f"{square_name(square)} lies on one domino", [square]):
            model.add_exactly_one(is_domino.at(square))
    places = defaultdict(list)
    for a, b in graph.edges:
        places[frozenset((number[a], number[b]))].append((a, b))
    for low, high in combinations_with_replacement(sorted(set(number.values())), 2):
        edges = places[frozenset((low, high))]
        with model.rule(f"the domino {low}-{high} occurs once", chain(*edges)):
            model.add_exactly_one([is_domino[edge] for edge in edges])
    model.settings |= LEAN
    return model


def check(board: "Dominosa", solution: Rows) -> str | None:
    if misfit := checks.labels_fit(solution, board.height, board.width):
        return misfit
    laid = Counter[tuple[int, ...]]()
    for region in checks.regions(solution):
        if len(region) != 2:
            return f"the region at {square_name(min(region))} has {plural(len(region), 'square')}, not 2"
        laid[tuple(sorted(int(board[square]) for square in region))] += 1
    numbers = sorted({int(token) for row in board.rows for token in row})
    for low, high in ((low, high) for low in numbers for high in numbers if low <= high):
        if laid[low, high] != 1:
            return f"the domino {low}-{high} occurs {plural(laid[low, high], 'time')}, not once"
    return None


def refute(board: "Dominosa") -> str | None:
    """In a whole set, a number stands once beside each other number, and twice on its double."""
    times = Counter(board.numbers.values())
    for number in sorted(times):
        if times[number] != len(times) + 1:
            needed = f"a set of {plural(len(times), 'number')} has each {len(times) + 1} times"
            return f"{number} occurs {plural(times[number], 'time')}, but {needed}"
    return None


class Dominosa(Grid):
    tokens = "0|[1-9][0-9]{0,2}"
    legend = "a number from 0 to 999"
    game_id = tatham.GameId("dominosa", tatham.Squares(tatham.BRACKETED_NUMBERS), square=(1, 2), ignored="a")
    answer_form = kit.answers.LABELS


def draw(board: Dominosa, result: Result | None) -> Picture:
    def cell(square: Square) -> Cell:
        return Cell(board[square], given=True)

    return Picture(board.height, board.width, cell, grid="dashes", answer_regions=result.solution if result else None)


def draft(new: kit.Draft) -> None:
    numbers = range(min(new.height, new.width))
    if abs(new.height - new.width) != 1:
        raise kit.InputError(f"a set of dominoes fills a board of N by N+1 squares, not {new.height}x{new.width}")
    unused = list(combinations_with_replacement(numbers, 2))
    for domino in new.shuffled(new.once(kit.drafts.dominoes)):
        unused.remove(pair := new.choice(domino[0], unused))
        new.fixed |= zip(new.shuffled(domino), pair, strict=True)


EXAMPLE = """\
4 5
0 0 1 3 3
2 1 1 0 2
2 3 0 3 2
1 3 2 0 1"""

PUZZLE = Dominosa.declare(
    name="dominosa",
    family="regions",
    summary="cut a board of numbers into a whole set of dominoes",
    aliases=("dominos", "dominoes"),
    example=EXAMPLE,
    samples=("2 3/0 0 1/0 1 1", "3 4/0 0 1 2/1 1 2 2/0 2 0 1"),
    model=build,
    check=check,
    refute=refute,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=7, wider=1, symmetry=None),
)
