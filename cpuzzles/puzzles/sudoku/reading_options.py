"""The options and the values of `--from` by which sudoku is read."""

from cpuzzles.kit import Option

OPTIONS = (Option("box", "the shape of a box, as ROWSxCOLUMNS; by default the squarest that is no taller than wide"),)
FORMS = ("line", "grid", "hex", "alphanumeric", "letters", "solo", "fpuzzles", "opensudoku", "killer", "jigsaw")
