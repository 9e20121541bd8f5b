"""The options of `cpuzzles generate taquin`."""

from cpuzzles.kit import Generator

GENERATOR: Generator | None = None
