"""The options and the values of `--from` by which taquin is read."""

from cpuzzles.kit import Option

OPTIONS = (
    Option("size", "the shape of a board that is given on one line, as N or ROWSxCOLUMNS"),
    Option("goal", "blank-last (the default), blank-first, snail, or a board", kind=object),
)
FORMS = ("line", "grid", "tatham")
