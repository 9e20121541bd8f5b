"""The options and the values of `--from` by which sudoku is read."""

from cpuzzles.kit import Option

OPTIONS: tuple[Option, ...] = ()
FORMS: tuple[str, ...] = ()
