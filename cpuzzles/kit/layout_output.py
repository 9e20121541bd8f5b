"""How edges and regions are written, read and drawn for a puzzle that has no code of its own for that."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from cpuzzles.base.errors import InputError, quote
from cpuzzles.base.grids import Solution, flatten, square_name
from cpuzzles.kit.graphs import Graph, Node
from cpuzzles.kit.layout import EdgesPart, GridPart, LaidOut, Layout, Part, RegionsPart
from cpuzzles.pictures.picture import Picture

EDGE_LINE = re.compile(r"(?m)^[^#\n]*\S[ \t,;]+to[ \t,;]+\S")


def rows_of(solution: LaidOut) -> list[Sequence[Any]]:
    """A row for each edge, such as `r1c1 to r1c2`, and the rows of each other part."""
    rows: list[Sequence[Any]] = []
    for part, own in _parts(solution):
        if isinstance(part, EdgesPart):
            rows += [(_word(part.graph, a), "to", _word(part.graph, b)) for a, b in own]
        else:
            rows += own if own and isinstance(own[0], tuple) else [own]
    return rows


def read_rows(layout: Layout, text: str) -> Solution:
    """The solution that `rows_of` wrote as this text. Whether it meets the rules is for the checker to say."""
    lines = [_spaced(line) for line in text.splitlines() if not line.startswith("#")]
    lines = [re.sub("( -)+$", "", line) for line in lines]  # the empty cells that fill a table's shorter rows
    edges = [line.split(" to ", 1) for line in lines if " to " in line]
    rows = [_numbers(line) for line in lines if line and " to " not in line]
    parts: list[Solution] = []
    for part in layout.parts:
        if isinstance(part, EdgesPart):
            parts.append(_edges(part.graph, edges))
            continue
        board = part.board if isinstance(part, RegionsPart) else None
        height = part.height if isinstance(part, GridPart) else board[0] if board else None
        own, rows = rows[: height or 1], rows[height or 1 :]
        parts.append(tuple(own if height else flatten(own)))
    if rows:
        raise InputError(f"the answer has a row too many: {quote(' '.join(map(str, rows[0])))}")
    return parts[0] if len(parts) == 1 else tuple(parts)


def board_of(solution: LaidOut) -> tuple[int, int] | None:
    """The rows and columns of the board that its graphs lie on, if they do."""
    sizes = [part.graph.size for part in solution.layout.parts if isinstance(part, EdgesPart | RegionsPart)]
    return sizes[0] if all(sizes) else None


def grid_of(solution: LaidOut) -> Solution:
    """The part that is a grid of numbers, or no rows."""
    return next((own for part, own in _parts(solution) if isinstance(part, GridPart)), ())


def with_lines(picture: Picture, solution: LaidOut) -> Picture:
    """The picture with the solution's edges and borders on it."""
    for part, own in _parts(solution):
        if isinstance(part, EdgesPart) and part.graph.on_corners:
            picture = replace(picture, edges=own, grid="dots")
        elif isinstance(part, EdgesPart):
            picture = replace(picture, paths=own, grid="dashes")
        elif isinstance(part, RegionsPart) and part.board:
            picture = replace(picture, answer_regions=own, grid="dashes")
    return picture


def _parts(solution: LaidOut) -> Iterator[tuple[Part, Solution]]:
    parts = solution.layout.parts
    return zip(parts, [solution] if len(parts) == 1 else solution, strict=True)


def _word(graph: Graph, node: Node) -> str:
    """A corner is written as the square whose top left corner it is."""
    return square_name(node) if graph.size else _spaced(str(node))


def _spaced(text: str) -> str:
    """With spaces in place of the commas or semicolons that part a table's cells."""
    return " ".join(re.sub("[,;]", " ", text).split())


def _edges(graph: Graph, pairs: list[list[str]]) -> Solution:
    nodes = {_word(graph, node): node for node in graph.nodes}
    for word in flatten(pairs):
        if word not in nodes:
            raise InputError(f"an edge of the answer ends at {quote(word)}, which the puzzle doesn't have")
    return tuple(sorted(tuple(sorted(nodes[word] for word in pair)) for pair in pairs))


def _numbers(line: str) -> tuple[int, ...]:
    if not re.fullmatch("-?[0-9]{1,18}( -?[0-9]{1,18})*", line):
        raise InputError(f"{quote(line)} is neither an edge, such as r1c1 to r1c2, nor a row of whole numbers")
    return tuple(map(int, line.split()))
