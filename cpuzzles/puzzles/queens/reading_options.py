"""The options and the values of `--from` by which queens is read."""

from cpuzzles.kit import Option

OPTIONS = (
    Option("place", "queens to place first: b4,d5 as in chess, with rank 1 at the bottom, or r3c5", kind=object),
)
FORMS = ("board", "param")
