"""Local patterns of shaded squares. Each place gets a rule of its own, so that reasons stay short."""

from collections.abc import Iterable, Sequence

from cpuzzles.base.grids import Square, square_name
from cpuzzles.kit.graphs import Graph
from cpuzzles.kit.modelling.core import Expression
from cpuzzles.kit.modelling.logic import LogicModel
from cpuzzles.kit.modelling.tilings import add_shapes
from cpuzzles.kit.modelling.variables import Cells
from cpuzzles.kit.shapes import blocks, placements


def add_no_block(model: LogicModel, cells: Cells, word: str = "shaded") -> None:
    """Require that no block of 2x2 squares is all true. `word` says what a true square is."""
    groups = blocks(len(cells), len(cells[0]))
    names = (f"the block {_span(block)} is not all {word}" for block in groups)
    _add_not_all(model, cells, groups, names)


def add_none_adjacent(model: LogicModel, cells: Cells, word: str = "shaded", *, corners: bool = False) -> None:
    """Require that no two true squares share a side, or with `corners`, touch. `word` says what a true square is."""
    if corners:
        _add_none_touching(model, cells, word)
        return
    pairs = Graph.of_squares(len(cells), len(cells[0])).edges
    _add_not_all(model, cells, pairs, (f"{square_name(a)} and {square_name(b)} are not both {word}" for a, b in pairs))


def _add_none_touching(model: LogicModel, cells: Cells, word: str) -> None:
    """Any two squares that touch lie in one block of 2x2, so each block gets one rule, in place of six."""
    height, width = len(cells), len(cells[0])
    groups: Sequence[tuple[Square, ...]] = blocks(height, width) or Graph.of_squares(height, width).edges
    is_true = [[model.literal(cell).index for cell in row] for row in cells]
    names = (f"at most one square of the block {_span(group)} is {word}" for group in groups)
    literals = ([is_true[r][c] for r, c in group] for group in groups)
    model.add_many("at_most_one", literals, zip(names, groups, strict=True))


def _add_not_all(model: LogicModel, cells: Cells, groups: Sequence[tuple[Square, ...]], names: Iterable[str]) -> None:
    """A named rule for each group of squares: they are not all true."""
    is_false = {square: literal.index for square, literal in _negations(model, cells).items()}
    clauses = ([is_false[square] for square in group] for group in groups)
    model.add_many("bool_or", clauses, zip(names, groups, strict=True))


def add_bars(model: LogicModel, cells: Cells, lengths: Iterable[int], word: str = "bar") -> dict[int, list[Expression]]:
    """Require the true squares to form straight bars of these lengths, no two of which touch, even at a corner.

    Returns, for each length, whether each place for such a bar is used.
    """
    is_false = _negations(model, cells)
    places = {length: placements([(0, c) for c in range(length)], is_false) for length in lengths}
    with model.rule(f"each square of a {word} belongs to one {word} of an allowed length"):
        used = add_shapes(model, cells, [place for length in places for place in places[length]])
    for block in blocks(len(cells), len(cells[0])):
        with model.rule(f"no {word}s touch at a corner in the block of four from {square_name(block[0])}", block):
            model.add_bool_or(is_false[block[0]], is_false[block[3]])
            model.add_bool_or(is_false[block[1]], is_false[block[2]])
    with model.rule(f"no {word} touches the end of another"):
        for place, is_used in used.items():
            model.add_bool_and([is_false[at] for at in _beyond(place) if at in is_false]).only_enforce_if(is_used)
    return {length: [used[place] for place in places[length]] for length in places}


def _beyond(bar: frozenset[Square]) -> list[Square]:
    """The squares that would make this bar longer."""
    (top, left), (bottom, right) = min(bar), max(bar)
    across, down = [(top, left - 1), (top, right + 1)], [(top - 1, left), (bottom + 1, left)]
    return across * (top == bottom) + down * (left == right)


def _span(block: Sequence[Square]) -> str:
    return f"{square_name(block[0])} to {square_name(block[-1])}"


def _negations(model: LogicModel, cells: Cells) -> dict[Square, Expression]:
    return {(r, c): ~model.literal(cell) for r, row in enumerate(cells) for c, cell in enumerate(row)}
