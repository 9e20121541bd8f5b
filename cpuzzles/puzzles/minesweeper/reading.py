"""The options and the values of `--from` by which minesweeper is read."""

from cpuzzles.kit import Option

OPTIONS: tuple[Option, ...] = ()
FORMS: tuple[str, ...] = ()
