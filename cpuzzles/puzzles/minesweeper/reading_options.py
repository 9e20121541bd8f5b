"""The options and the values of `--from` by which minesweeper is read."""

from cpuzzles.kit import Option

OPTIONS = (Option("mines", "how many mines there are in all, flags included", kind=int, low=0),)
FORMS = ("mine", "minesweepr", "logic", "layout", "counts", "mbf")
