"""The options of `cpuzzles generate minesweeper`."""

from cpuzzles.kit import Generator

GENERATOR: Generator | None = None
