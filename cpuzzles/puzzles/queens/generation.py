"""The options of `cpuzzles generate queens`."""

from cpuzzles.kit import Generator

GENERATOR: Generator | None = None
