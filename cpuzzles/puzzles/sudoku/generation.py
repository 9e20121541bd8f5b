"""The options of `cpuzzles generate sudoku`."""

from cpuzzles.kit import Generator

GENERATOR: Generator | None = None
