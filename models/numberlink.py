"""Numberlink: join each pair of equal numbers by a path from square to square. No square is used twice.

Squares may stay empty, unless the header ends in `fill` or the option `--fill` is given, as the rules of Flow have it.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Edges, Grid, InputError, Option, Picture, Result, Square, checks, square_name


def build(board: "Numberlink") -> "kit.Model":
    """`answer[square, neighbour]` is 1 where a path runs between them. A solution lists those edges."""
    model, pairs = kit.Model(board), board.pairs
    line = model.answer_edges(board.graph)
    path = {square: model.new_int_var(0, max(len(pairs) - 1, 0)) for square in board.squares}  # its pair's index
    for index, (number, ends) in enumerate(pairs.items()):
        for end in ends:
            with model.rule(f"the path of {number} ends at {square_name(end)}", [end]):
                model.add_exactly_one(line.at(end))
                model.add(path[end] == index)
    used = {square: model.new_constant(1) if board.fill else model.new_bool_var() for square in board.where("-")}
    for square, is_used in used.items():
        rule = "a path runs through" if board.fill else "no path ends or branches at"
        with model.rule(f"{rule} {square_name(square)}", [square]):
            model.add(sum(line.at(square)) == 2 * is_used)
        model.add(path[square] == 0).only_enforce_if(~is_used)
    with model.rule("each line is a path between two equal numbers"):
        for (a, b), edge in line.items():
            model.add(path[a] == path[b]).only_enforce_if(edge)
        model.add_acyclic(line)
        model.add_bool_or(line.values())
    add_guesses(model, board, line, used)
    model.settings |= LEAN
    return model


def add_guesses(model: "kit.Model", board: "Numberlink", line: Any, used: dict[Square, Any]) -> None:
    """Where squares may stay empty, a U-turn can be cut short, and a bend can be flipped up onto an empty square.

    So some solution has neither. In nearly all published puzzles, it also covers every square.
    """
    tidy: list[list[Any]] = []
    for r, c in kit.squares(board.height - 1, board.width - 1):
        top, bottom = line[(r, c), (r, c + 1)], line[(r + 1, c), (r + 1, c + 1)]
        left, right = line[(r, c), (r + 1, c)], line[(r, c + 1), (r + 1, c + 1)]
        tidy += map(list, combinations([~top, ~bottom, ~left, ~right], 3))
        tidy += [[~bottom, ~side, used[s]] for side, s in [(left, (r, c + 1)), (right, (r, c))] if s in used]
    model.guess(tidy)
    model.guess([is_used] for is_used in used.values() if not board.fill)


def refute(board: "Numberlink") -> str | None:
    """On a chessboard a path alternates colours, so its ends tell how many more dark squares than light it has."""
    if not board.numbers:
        return "there are no numbers to join"
    surplus = sum((-1) ** (r + c) for r, c in board.numbers) // 2
    if board.fill and surplus != board.height * board.width % 2:
        return "coloured as a chessboard, paths with these ends can't cover all the squares of both colours"
    return None


def check(board: "Numberlink", edges: Edges) -> str | None:
    if broken := checks.steps_fit(edges, board.squares):
        return broken
    joined, numbers = checks.neighbours(edges), board.numbers
    for square in board.squares:
        lines = len(joined.get(square, ()))
        if square in numbers and lines != 1:
            return f"{'a path runs through' if lines else 'no path reaches'} the number at {square_name(square)}"
        if square not in numbers and lines not in (0, 2):
            return f"a path {'ends' if lines == 1 else 'branches'} at {square_name(square)}"
        if board.fill and not lines:
            return f"no path covers {square_name(square)}"
    for path in checks.components(joined, edges):
        ends = sorted(path & numbers.keys())
        if not ends:
            return f"the loop through {square_name(min(path))} joins no numbers"
        if numbers[ends[0]] != numbers[ends[1]]:
            return "a path joins " + " to ".join(f"the {numbers[end]} at {square_name(end)}" for end in ends)
    return None if edges else "there is no path"


@dataclass(frozen=True)
class Numberlink(Grid):
    fill: bool = kit.flag("fill")

    tokens = "-|[0-9]{1,6}"
    legend = "a number, or - for none"
    link = kit.puzzlink.Link("numlin numberlink", kit.puzzlink.Squares(kit.puzzlink.NUMBERS))
    answer_form = kit.answers.WAYS

    def __post_init__(self) -> None:
        for number, ends in self.pairs.items():
            if len(ends) != 2:
                times = "once" if len(ends) == 1 else f"{len(ends)} times"
                raise InputError(f"the {number} at {square_name(ends[0])} must stand twice, not {times}")

    @property
    def pairs(self) -> dict[int, list[Square]]:
        """The squares of each number."""
        ends = defaultdict(list)
        for square, number in self.numbers.items():
            ends[number].append(square)
        return ends


def draw(board: Numberlink, result: Result | None) -> Picture:
    def cell(square: Square) -> Cell:
        return Cell() if board[square] == "-" else Cell(board[square], given=True, shape="circle")

    caption = "the paths cover every square" if board.fill else ""
    return Picture(board.height, board.width, cell, paths=(result and result.solution) or (), caption=caption)


def draft(new: kit.Draft) -> None:
    def ends(path: tuple[Square, ...]) -> list[Square]:
        return [square for square in path if sum(other in path for other in checks.sides(square)) < 2]

    def may_join(one: tuple[Square, ...], other: tuple[Square, ...]) -> bool:
        """A path that ran beside itself would have a short cut."""
        contacts = [(a, b) for a in one for b in checks.sides(a) if b in other]
        return len(contacts) == 1 and contacts[0][0] in ends(one) and contacts[0][1] in ends(other)

    paths = kit.drafts.merged(new, may_join)
    new.reject(path[0] for path in paths if len(path) < 3)
    new.fixed = {end: number for number, path in enumerate(paths, start=1) for end in ends(path)}


EXAMPLE = """\
6 6
- - - - 1 -
- 2 3 - - 1
- - - 4 - -
5 - - - 4 -
- - - 5 - -
2 3 - 6 - 6"""

PUZZLE = Numberlink.declare(
    name="numberlink",
    family="lines",
    summary="join each pair of equal numbers by paths that never meet",
    aliases=("numlin", "arukone"),
    example=EXAMPLE,
    options=(Option("fill", "The paths must cover every square.", kind=bool, default=False),),
    samples=("3 3/1 - -/- - -/1 - -", "3 3/1 - 2/- - -/1 - 2", "3 3 fill/1 - -/- - -/- - 1"),
    model=build,
    check=check,
    refute=refute,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=7, symmetry=None),
)
