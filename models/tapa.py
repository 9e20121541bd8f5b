"""Tapa: shade one connected wall, of at least one square, that has no block of 2x2. Clues are never shaded.

A clue gives the lengths of the separate runs of shaded squares in the ring of eight squares around it, in any order:
`1,3` is a run of one and a run of three. A `?` is a run of any length. A lone `?` may also be 0, for no run.
"""

import re
from collections import Counter
from functools import cache
from itertools import compress, product

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Result, Rows, Square, checks, square_name


def build(board: "Tapa") -> "kit.Model":
    """`answer[row][column]` is 1 for the wall. Clues are the constant 0."""
    model, free = kit.Model(board), board.graph.without(board.filled)
    wall = model.answer_grid(board.height, board.width, only=free.nodes)
    for (r, c), clue in board.filled.items():
        around = [(r + down, c + across) for down, across in kit.shapes.RING]
        shadings = [set(compress(around, ring)) for ring in rings_for(clue)]
        options = [(shaded, model.new_bool_var()) for shaded in shadings if all(square in free for square in shaded)]
        where = [(r, c), *board.neighbours((r, c), corners=True)]
        with model.rule(f"the runs around {square_name((r, c))} are {clue}", where):
            model.add_exactly_one(is_used for _, is_used in options)
            for square in filter(free.__contains__, around):
                model.add(wall[square] == sum(is_used for shaded, is_used in options if square in shaded))
    model.add_no_block(wall)
    with model.rule("the shaded squares are connected"):
        model.add_connected(free, wall)
    with model.rule("some square is shaded"):
        model.add_bool_or(wall.at(board.squares))
    model.settings |= {**LEAN, "initial_polarity": "POLARITY_TRUE"}  # the more is shaded, the sooner it connects
    return model


@cache
def rings_for(clue: str) -> list[tuple[int, ...]]:
    """Each way to shade the ring of eight squares that fits a clue."""
    wanted, rings = clue.split(","), []
    for ring in product((0, 1), repeat=8):
        start = ring.index(0) if 0 in ring else 0  # the ring is cut open where no run is
        runs = "".join(map(str, ring[start:] + ring[:start])).replace("0", " ").split()
        lengths = [str(len(run)) for run in runs] or ["0"]
        if len(lengths) == len(wanted) and set(Counter(wanted) - Counter(lengths)) <= {"?"}:
            rings.append(ring)
    return rings


def check(board: "Tapa", solution: Rows) -> str | None:
    if misfit := board.misfit(solution, only=board.where("-")):
        return misfit
    if not checks.holding(solution, 1):
        return "no square is shaded"
    wall = checks.holding(solution, 1)
    for square, clue in board.filled.items():
        # Within the ring, squares share a side exactly when they follow one another.
        lengths = sorted(str(len(run)) for run in checks.areas(wall.intersection(checks.around(square)))) or ["0"]
        told = clue.split(",")
        if len(told) != len(lengths) or any(told.count(n) > lengths.count(n) for n in told if n != "?"):
            return f"the runs around {square_name(square)} are {','.join(lengths)}, not {clue}"
    return checks.no_block(wall) or checks.connected(wall)


class Tapa(Grid):
    tokens = "[-0]|[1-8?](,[1-8?]){0,3}"
    legend = "0, or up to four of 1 to 8 and ?, such as 1,3, or - for no clue"
    link = kit.puzzlink.Link("tapa", kit.puzzlink.Squares(kit.puzzlink.NUMBER_LISTS))
    answer_form = kit.answers.SHADED

    @classmethod
    def normalise(cls, word: str) -> str:
        """No run is longer than 8, so `13` can only mean `1,3`."""
        return ",".join(word) if re.fullmatch("[1-8?]{2,4}", word) else super().normalise(word)


def draw(board: Tapa, result: Result | None) -> Picture:
    wall = kit.nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        if board[square] != "-":
            return Cell(numbers=board[square].split(","), given=True)
        return Cell(fill="wall" if square in wall else None)

    return Picture(board.height, board.width, cell)


def draft(new: kit.Draft) -> None:
    wall = kit.drafts.grown(
        new, lambda area, square: not kit.drafts.makes_block(area, square) and new.random(square) > 0.15
    )
    for square in sorted(set(new.squares) - wall):
        runs = sorted(map(len, kit.pieces(wall.intersection(checks.around(square)))))
        new.clues[square] = ",".join(map(str, runs)) or "0"


EXAMPLE = """\
7 7
  -   -   -   1   - 1,2   -
  0   -   2   -   -   -   -
  - 1,2   -   -   -   7   -
  -   -   -   -   -   -   -
  -   -   - 1,3   - 1,5   -
  5   -   -   -   -   -   -
  -   -   -   -   -   -   -"""

PUZZLE = Tapa.declare(
    name="tapa",
    family="shading",
    summary="shade one wall, with no block of 2x2, whose runs around each clue are given",
    example=EXAMPLE,
    samples=("3 4/- - - -/- 5 - -/- - - -", "3 4/- ?,1 - -/- - - -/- - - ?"),
    meanings={0: "is unshaded", 1: "is shaded"},
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, grades=(1, 2, 6)),
)
