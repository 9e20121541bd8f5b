"""Skyscrapers (Towers): each row and column holds one building of each height, from 1 up to the tallest.

A clue counts the buildings seen from its side, where a taller one hides any shorter ones behind it. If the tallest is
less than the size, the other squares are gaps. With the flag D, no height repeats on either long diagonal.
"""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Clues, Grid, InputError, Picture, Result, Rows, Square, checks, plural


def build(board: "Skyscrapers") -> "kit.Model":
    """`answer[row][column]` is the height, or 0 for a gap."""
    model, size, heights = kit.Model(board), board.width, range(1, board.tallest + 1)
    grid = model.answer_grid(size, size, low=int(board.tallest == size), high=board.tallest, one_hot=True)
    has = {square: model.choices(grid[square]) for square in board.squares}  # a Boolean for each height
    for square, height in board.numbers.items():
        model.given(grid[square], height)
    for line in board.lines:
        with model.rule(f"{line.name} holds each height once", line.squares):
            for height in heights:
                model.add_exactly_one(has[square][height] for square in line.squares)
    for way, columns in [("falling", range(size)), ("rising", range(size)[::-1])] if board.diagonals else ():
        with model.rule(f"the {way} diagonal repeats no height", enumerate(columns)):
            for height in heights:
                model.add_at_most_one(has[square][height] for square in enumerate(columns))
    for side, line, clue in board.clued_lines():
        with model.rule(f"{line.name} shows {plural(clue, 'building')} from the {side}", line.squares):
            seen = {height: model.new_bool_var() for height in heights[:-1]}  # the tallest is always seen
            model.add(sum(seen.values()) + 1 == clue)
            for height, is_seen in seen.items():
                in_front: list[Any] = []  # the taller buildings that may stand before this square
                for here in (has[square] for square in line.squares):
                    model.add_bool_or([is_seen, ~here[height], *in_front])
                    model.add_bool_and([~taller for taller in in_front]).only_enforce_if(here[height], is_seen)
                    in_front += [here[other] for other in heights[height:]]
    model.settings |= LEAN
    return model


def check(board: "Skyscrapers", solution: Rows) -> str | None:
    if fault := board.misfit(solution, range(board.tallest + 1)) or checks.keeps(solution, board.numbers):
        return fault
    lines = checks.lines(solution)
    for name, line in lines.items():
        if missing := set(range(1, board.tallest + 1)).difference(line):
            return f"{name} has no building of height {min(missing)}"
    if fault := checks.no_repeats(lines | checks.diagonals(solution) if board.diagonals else lines):
        return fault
    for side, noun in ("top", "column"), ("bottom", "column"), ("left", "row"), ("right", "row"):
        for number, clue in enumerate(getattr(board, side), start=1):
            line = lines[f"{noun} {number}"][:: -1 if side in ("bottom", "right") else 1]
            seen = sum(height > max(line[:index], default=0) for index, height in enumerate(line))
            if clue not in (None, seen):
                return f"{noun} {number} shows {plural(seen, 'building')} from the {side}, not {clue}"
    return None


@dataclass(frozen=True)
class Skyscrapers(Grid):
    tallest: int = 0  # by default, the size
    diagonals: bool = kit.flag("D")
    top: Clues = kit.outside_clues()
    bottom: Clues = kit.outside_clues()
    left: Clues = kit.outside_clues()
    right: Clues = kit.outside_clues()

    tokens = "-|0|[1-9][0-9]{0,2}"
    legend = "a height, 0 (a gap) or - (to fill)"
    link = kit.puzzlink.Link(
        "skyscrapers skyscraper building",
        kit.puzzlink.Outside(kit.puzzlink.NUMBERS, "top bottom left right"),
        kit.puzzlink.Squares(kit.puzzlink.NUMBERS, {"?": "-"}, optional=True),
    )
    game_id = kit.tatham.GameId(
        "towers",
        kit.tatham.NumberList("top bottom left right", "/"),
        kit.tatham.Squares(kit.tatham.NUMBERS, optional=True, prefix=","),
        square=(0, 0),
    )
    answer_form = kit.answers.Digits(zero="0")

    def __post_init__(self) -> None:
        object.__setattr__(self, "tallest", self.tallest or self.width)
        if self.tallest > self.width:
            raise InputError(f"heights 1 to {self.tallest} don't fit in a row of {self.width}")
        self.require_square()
        self.require_numbers(0 if self.tallest < self.width else 1, self.tallest)


def draw(board: Skyscrapers, result: Result | None) -> Picture:
    heights = board.numbers | (checks.values(result.solution) if result and result.solution else {})

    def cell(square: Square) -> Cell:
        fill = "shade" if board.diagonals and square[1] in (square[0], board.width - 1 - square[0]) else None
        if heights.get(square) == 0:
            return Cell(shape="dot", given=board[square] != "-", fill=fill)
        return Cell(heights.get(square, ""), given=board[square] != "-", fill=fill)

    caption = f"heights 1 to {board.tallest}" + ", none twice on a shaded diagonal" * board.diagonals
    return Picture(board.height, board.width, cell, **board.margins, caption=caption)


def draft(new: kit.Draft) -> None:
    solution = new.solve()
    new.clues |= checks.values(solution)
    for near, far, lines in ("left", "right", solution), ("top", "bottom", zip(*solution, strict=True)):
        for index, line in enumerate(lines):
            new.clues[near, index], new.clues[far, index] = (len({*accumulate(way, max)}) for way in (line, line[::-1]))


EXAMPLE = "5 5 5/- - 3 2 -/2 3 1 3 -/- 3 2 - -/4 - 2 - 3" + "/- - - - -" * 5

PUZZLE = Skyscrapers.declare(
    name="skyscrapers",
    family="numbers",
    summary="place buildings so that each clue sees as many as it says",
    aliases=("skyscraper", "towers"),
    example=EXAMPLE,
    samples=("3 3/2 - -/- - -/- - -/- - 2/- - -/- - -/- - -", "3 3 2 D/- 2 -/- - -/- - -/- - -/- - -/- - -/- - -"),
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=5),
)
