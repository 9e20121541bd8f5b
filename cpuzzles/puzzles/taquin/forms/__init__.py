"""Text in and out."""

import re
from collections.abc import Iterator
from math import isqrt

from cpuzzles.files.source import Source
from cpuzzles.kit import InputError
from cpuzzles.kit.grids import flatten, in_rows, parse_size
from cpuzzles.puzzles.taquin.board import Taquin, named_goal


def read(source: Source, *, size=None, goal=None) -> Iterator[Taquin | InputError]:
    for block in source.blocks():
        rows = [tuple(map(int, re.findall("[0-9]+", line))) for line in block]
        for tiles in rows if sorted(rows[0]) == list(range(len(rows[0]))) else [tuple(flatten(rows))]:
            width = parse_size(size)[1] if size else len(rows[0]) if len(tiles) > len(rows[0]) else isqrt(len(tiles))
            yield Taquin(tiles, width, named_goal(goal or "blank-last", len(tiles) // width, width))


def write(board: Taquin) -> str:
    return "\n".join(" ".join(map(str, row)) for row in board.rows)


def read_answer(board: Taquin, source: Source):
    return tuple(map(int, re.findall("[0-9]+", source.text())))
