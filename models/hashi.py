"""Hashi (Bridges): join all the islands into one group by straight bridges, which run across or down.

An island's number counts its bridges, and `?` stands for any number. A bridge crosses no island and no other bridge.
At most two join one pair of islands, unless a third number in the header sets another limit. With the flag `noloops`,
the bridges form no loop; those between one pair of islands don't count as one.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise, product

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Edges, Grid, Picture, Result, Square, checks, plural, square_name


def build(board: "Hashi") -> "kit.Model":
    """`answer[island, other]` is the number of bridges between them. A solution lists an edge for each bridge."""
    model, islands = kit.Model(board), board.filled
    spans = [span for line in board.lines for span in pairwise(filter(islands.__contains__, line.squares))]
    bridges = model.answer_edges(kit.Graph(spans, islands, size=(board.height, board.width)), high=board.most_bridges)
    for island, count in board.numbers.items():
        with model.rule(f"{square_name(island)} has {plural(count, 'bridge')}", [island]):
            model.add(sum(bridges.at(island)) == count)
    over = defaultdict(list)
    for (r, c), (y, x) in spans:
        for water in [(r, column) for column in range(c + 1, x)] + [(row, c) for row in range(r + 1, y)]:
            over[water].append(model.literal(bridges[(r, c), (y, x)]))
    for water, crossing in over.items():
        if len(crossing) == 2:
            with model.rule(f"no bridges cross at {square_name(water)}", [water]):
                model.add_at_most_one(crossing)
    with model.rule("the bridges join all the islands"):
        model.add_connected(bridges)
        model.add(sum(bridges.values()) >= 1)
    if board.no_loops:
        with model.rule("the bridges form no loop"):
            model.add_acyclic(bridges)
    model.settings |= LEAN
    return model


def check(board: "Hashi", bridges: Edges) -> str | None:
    islands, water = board.filled, set(board.where("-"))

    def crossed(a: Square, b: Square) -> list[Square]:
        return checks.run_from(a, "e" if a[0] == b[0] else "s", water)

    def are_facing(a: Square, b: Square) -> bool:
        is_in_line = a in islands and b in islands and (a[0] == b[0] or a[1] == b[1])
        return is_in_line and len(crossed(a, b)) == b[0] - a[0] + b[1] - a[1] - 1

    if broken := checks.edges_fit(bridges, are_facing, board.most_bridges):
        return broken
    spans, joined = sorted({(min(bridge), max(bridge)) for bridge in bridges}), checks.neighbours(bridges)
    for first, second in pairwise(sorted(square for span in spans for square in crossed(*span))):
        if first == second:
            return f"bridges cross at {square_name(first)}"
    for island, count in board.numbers.items():
        if (built := len(joined.get(island, ()))) != count:
            return f"{square_name(island)} has {plural(built, 'bridge')}, not {count}"
    if len(groups := checks.components(islands, spans)) > 1:
        return f"the island at {square_name(min(groups[1]))} is cut off from {square_name(min(groups[0]))}"
    if not bridges:
        return "there is no bridge"
    return checks.no_cycle(spans) if board.no_loops else None


@dataclass(frozen=True)
class Hashi(Grid):
    most_bridges: int = 2
    no_loops: bool = kit.flag("noloops")

    tokens = "[-?]|[1-9][0-9]?"
    legend = "an island's number, ? (an island without one) or - (water)"
    synonyms = {"0": "-"}
    link = kit.puzzlink.Link("hashi hashikake bridges", kit.puzzlink.Squares(kit.puzzlink.NUMBERS))
    game_id = kit.tatham.GameId(
        "bridges",
        kit.tatham.Squares(kit.tatham.SMALL_NUMBERS),
        numbers={"m": "most_bridges"},
        flags={"L": "no_loops"},
        ignored="[ie][0-9]+",
    )
    answer_form = kit.answers.BRIDGES

    def __post_init__(self) -> None:
        if not 1 <= self.most_bridges <= 4:
            raise kit.InputError(f"the most bridges between two islands must be from 1 to 4, not {self.most_bridges}")


def draw(board: Hashi, result: Result | None) -> Picture:
    def cell(square: Square) -> Cell:
        return Cell() if board[square] == "-" else Cell(board[square], given=True, shape="circle")

    limit = f"at most {plural(board.most_bridges, 'bridge')} between two islands" if board.most_bridges != 2 else ""
    caption = "; ".join(filter(None, [limit, "no loops" if board.no_loops else ""]))
    bridges = (result and result.solution) or ()
    return Picture(board.height, board.width, cell, grid="bare", paths=bridges, caption=caption)


def draft(new: kit.Draft) -> None:
    islands = kit.drafts.chosen(new, lambda taken, at: taken.isdisjoint(checks.sides(at)) and new.random(at) < 0.7)
    water, spans = set(new.squares) - islands, []
    for (r, c), way in new.shuffled(product(sorted(islands), "es")):
        over = checks.run_from((r, c), way, water)
        end = (r, c + len(over) + 1) if way == "e" else (r + len(over) + 1, c)
        if end in islands and new.random((r, c), way) < 0.8:
            water.difference_update(over)
            spans += [((r, c), end)] * (1 + (new.random((r, c), (way, "twice")) < 0.5))
    joined = max(checks.components(sorted(islands), spans), key=len)
    new.reject(sorted(islands - joined) if 4 * len(joined) < 3 * len(islands) else ())
    new.fixed = {island: sum(island in span for span in spans) for island in sorted(joined)}


EXAMPLE = """\
7 7 2
4 - - - 2 - 2
- - - - - - -
5 - 6 - 6 - 6
- - - - - - -
1 - - - 4 - 2
- - 2 - - - -
1 - - - 5 - 2"""

PUZZLE = Hashi.declare(
    name="hashi",
    family="lines",
    summary="join all the islands by as many bridges as their numbers say",
    aliases=("bridges", "hashiwokakero", "hashikake"),
    example=EXAMPLE,
    samples=("3 3/3 - 3/- - -/? - ?", "3 3 3 noloops/4 - ?/- - -/? - ?"),
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=9, symmetry=None, grades=(1, 3, 6)),
)
