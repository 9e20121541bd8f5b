"""Taquin as bounded planning: is there a plan of exactly `horizon` moves?

A tile's place is told by the side that it is on of each inner grid line. On a 3x3 board there are four such lines:

      |   |          A move takes the blank across one line, and one tile across the same line the other way.
    --+---+--        Everything else stays on its side of every line.
      |   |
    --+---+--        Clauses learned about sides hold for many cells at once, which makes this encoding several
      |   |          times faster than one variable for each tile and cell.
"""

from itertools import pairwise, product
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from cpuzzles.kit import InputError, Model, Square, Unsupported
from cpuzzles.puzzles.taquin.board import BLANK, Taquin
from cpuzzles.puzzles.taquin.heuristics import homes, manhattan

MOST_SIDES = 500_000  # tiles x lines x moves: about a gigabyte of clauses

Fact = Any  # a Boolean variable or its negation, or True or False where that is known beforehand


class Line(NamedTuple):
    """The grid line after a row (axis 0), or after a column (axis 1)."""

    axis: int
    index_before: int

    def is_beyond(self, square: Square) -> bool:
        return square[self.axis] > self.index_before


Position = list[dict[Line, Fact]]  # position[tile][line]: the tile lies beyond that line


class Move(NamedTuple):
    slides: dict[int, Fact]  # by tile
    crosses: dict[tuple[Line, bool], Fact]  # the blank crosses this line, forward or back
    is_detour: Fact  # the tile moves away from its home


def build(board: Taquin, *, horizon: int, undo: bool = True) -> Model:
    """`answer[t]` is the tile moved at step t. `undo=False` forbids taking a move straight back."""
    lines = [Line(axis, index) for axis, size in enumerate((board.height, board.width)) for index in range(size - 1)]
    if horizon < 0:
        raise InputError(f"a horizon is a number of moves, so it can't be {horizon}")
    if len(board.tiles) * len(lines) * horizon > MOST_SIDES:
        raise Unsupported(f"a model of {horizon:,} moves on this board is too large: try --engine constructive")
    model = Model(board)

    # Each move takes a tile one step toward its home or one step away, and a step away must be paid back.
    detours, odd = divmod(horizon - manhattan(board), 2)
    if detours < 0 or odd:
        with model.rule(f"the Manhattan distance of {manhattan(board)} leaves an even number of moves to spare"):
            model.add(False)
    positions = [_position(model, board, lines, step, horizon, detours) for step in range(horizon + 1)]
    moves = []
    for step, (before, after) in enumerate(pairwise(positions), start=1):
        with model.rule(f"move {step} slides one tile into the blank"):
            moves.append(_move(model, board, lines, before, after))

    # A running count propagates far better than one sum.
    made: Any = 0
    for move in moves:
        so_far = model.new_int_var(0, max(detours, 0))
        model.add(so_far == made + move.is_detour)
        made = so_far
    model.add(made == detours)

    if not undo:
        with model.rule("no move undoes the one before"):
            for earlier, later in pairwise(moves):
                for tile, slides in earlier.slides.items():
                    model.add_implication(slides, ~later.slides[tile])
                for (line, forward), crosses in earlier.crosses.items():
                    model.add_implication(crosses, ~later.crosses[line, not forward])

    model.answer = [sum(tile * slides for tile, slides in move.slides.items()) for move in moves]
    in_time_order = [crosses for move in moves for crosses in move.crosses.values()]
    model.add_decision_strategy(in_time_order, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    model.settings |= {"search_branching": "FIXED_SEARCH"}
    return model


def _position(model: Model, board: Taquin, lines: list[Line], step: int, horizon: int, detours: int) -> Position:
    """Where the tiles are after `step` moves. What time and detours rule out is known, the start and goal included."""
    position: Position = []
    for tile, (start, home) in enumerate(
        zip(homes(board.tiles, board.width), homes(board.goal, board.width), strict=True)
    ):
        beyond: dict[Line, Fact] = {}
        for line in lines:
            origin, target = start[line.axis], home[line.axis]
            slack = horizon if tile == BLANK else detours
            lowest = max(origin - step, target - (horizon - step), min(origin, target) - slack)
            highest = min(origin + step, target + (horizon - step), max(origin, target) + slack)
            if lowest > highest:
                model.add(False)
            undecided = lowest <= line.index_before < highest
            beyond[line] = model.new_bool_var() if undecided else lowest > line.index_before
        for nearer, farther in pairwise(lines):
            if nearer.axis == farther.axis:
                _any_of(model, _not(beyond[farther]), beyond[nearer])
        position.append(beyond)
    return position


def _move(model: Model, board: Taquin, lines: list[Line], before: Position, after: Position) -> Move:
    home = homes(board.goal, board.width)
    slides = {tile: model.new_bool_var() for tile in range(1, len(board.tiles))}
    crosses = {crossing: model.new_bool_var() for crossing in product(lines, (False, True))}
    is_detour = model.new_bool_var()
    model.add_exactly_one(slides.values())
    model.add_exactly_one(crosses.values())

    for (line, forward), blank_crosses in crosses.items():
        # In this direction, `was` and `now` say that a tile is past the line before and after the move.
        was, now = ([beyond[line] if forward else _not(beyond[line]) for beyond in at] for at in (before, after))
        _any_of(model, ~blank_crosses, _not(was[BLANK]))
        _any_of(model, ~blank_crosses, now[BLANK])
        _any_of(model, was[BLANK], _not(now[BLANK]), blank_crosses)
        for tile, tile_slides in slides.items():
            # The tile that slides trades places with the blank.
            _any_of(model, ~tile_slides, _not(was[tile]), now[BLANK])
            _any_of(model, ~tile_slides, _not(now[tile]), was[BLANK])
            # A tile crosses only by sliding, against the blank; and that is a detour if its home lies behind.
            homeward = line.is_beyond(home[tile]) == forward
            for consequence in (tile_slides, crosses[line, not forward], ~is_detour if homeward else is_detour):
                _any_of(model, was[tile], _not(now[tile]), consequence)
    return Move(slides, crosses, is_detour)


def _not(fact: Fact) -> Fact:
    return not fact if isinstance(fact, bool) else ~fact


def _any_of(model: Model, *facts: Fact) -> None:
    """At least one of these holds."""
    if not any(fact is True for fact in facts):
        model.add_bool_or([fact for fact in facts if fact is not False])
