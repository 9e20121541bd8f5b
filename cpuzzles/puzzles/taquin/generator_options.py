"""The options of `cpuzzles generate taquin`."""

from cpuzzles.kit import Generator, Lazy, Option
from cpuzzles.puzzles.taquin.board import GOALS

GENERATOR = Generator(
    Lazy("cpuzzles.puzzles.taquin.generator:make"),
    options=(
        Option("size", "the shape of the board, as N or ROWSxCOLUMNS", default="4"),
        Option("goal", "the position to be reached", default="blank-last", choices=GOALS),
        Option("depth", "the exact length of the shortest plan; without it, any solvable board", kind=int, low=0),
    ),
)
