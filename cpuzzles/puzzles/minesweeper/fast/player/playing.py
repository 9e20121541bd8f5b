"""One game after another. The layout stays here: the modules that choose a guess are given only the board."""

import math
from typing import Any

import numpy as np

from cpuzzles.compiled.jit import lean_kernel
from cpuzzles.compiled.rng import new_rng
from cpuzzles.compiled.threads import StopFlag, is_raised, stop_flag
from cpuzzles.kit import Square
from cpuzzles.puzzles.minesweeper.fast.deduction import (
    CENTRE,
    COVERED,
    FLAGGED,
    OPENED,
    Board,
    Layout,
    Shape,
    cover,
    deduce,
    plain_bool,
    plain_int,
    settle,
)
from cpuzzles.puzzles.minesweeper.fast.player import endgame, guessing
from cpuzzles.puzzles.minesweeper.fast.player.odds import Odds, list_clues, new_odds, safety, weigh
from cpuzzles.puzzles.minesweeper.fast.scattering import scatter


class Player:
    """Everything that one thread needs to play on boards of one shape."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.board = shape.board()
        self.odds = new_odds(shape.size)
        self.notes = np.zeros(shape.size, guessing.NOTE)
        self.ending = endgame.new_endgame(shape.size)

    def play(self, layout: Layout, mines: int, first: Square, flag: StopFlag) -> dict[str, Any] | None:
        """The record of a game, or None if the flag cut it short."""
        cover(self.board, self.shape.fresh, mines)
        cell, guesses = int(self.shape.places[first]), 0
        while not layout[cell] and not advance(self.board, layout, self.odds, cell, flag):
            if flag[0]:
                return None
            cell, guesses = self.guess(), guesses + 1
        # The verdict takes no deduction on trust.
        flagged, opened = (layout[self.board.cells["state"] == state] for state in (FLAGGED, OPENED))
        won = bool(not layout[cell] and flagged.all() and not opened.any())
        return {"won": won, "guesses": guesses, "opened": self.shape.places.size - mines if won else len(opened)}

    def guess(self) -> int:
        """The cell to open when `advance` has found none that is safe."""
        board, odds, ending, summary = self.board, self.odds, self.ending, self.odds.summary[0]
        if summary["complete"]:
            if endgame.take_pocket(board, odds, ending) and (cell := endgame.best_move(board, ending)):
                return cell
            few = summary["log_layouts"] < math.log(endgame.MOST_LAYOUTS)
            if few and endgame.take_all(board, odds, ending) and (cell := endgame.best_move(board, ending)):
                return cell
        return guessing.choose(board, odds, self.notes)


def call_kernels() -> None:
    """Call each kernel once, on a board of two by two with one mine."""
    player = Player(Shape(2, 2))
    layout = np.zeros(player.shape.size, np.uint8)
    scatter(layout, player.shape.places_except([(0, 0)]), 1, new_rng(0))
    cover(player.board, player.shape.fresh, 1)
    advance(player.board, layout, player.odds, int(player.shape.places[0, 0]), stop_flag())
    player.guess()
    guessing.choose(player.board, player.odds, player.notes)


@lean_kernel
def advance(board: Board, layout: Layout, odds: Odds, cell: int, flag: StopFlag) -> bool:
    """Open a safe cell, and go on while any cell is certain. Say if that clears the board; if not, `odds` is set."""
    itself, nothing = plain_int(1 << CENTRE), plain_int(0)
    settle(board, layout, cell, itself, nothing)
    while not deduce(board, layout):
        list_clues(board, odds)
        weigh(board, odds, plain_bool(True))
        covered = board.left[0].covered
        for cell in range(len(layout)):
            if board.cells[cell].state == COVERED and not 0.0 < safety(odds, cell) < 1.0:
                safe = itself if safety(odds, cell) else nothing
                settle(board, layout, cell, safe, itself ^ safe)
        if board.left[0].covered == covered or is_raised(flag):
            return False
    return True
