"""Text in and out."""

import re
from collections.abc import Iterator
from math import isqrt

from cpuzzles.files.source import Source
from cpuzzles.kit import InputError
from cpuzzles.kit.grids import flatten, in_rows, parse_size
from cpuzzles.puzzles.minesweeper.field import FLAG, HIDDEN, Minefield


def read(source: Source, *, mines=None) -> Iterator[Minefield | InputError]:
    for block in source.blocks():
        total = int(block.pop(0).split("x")[2]) if "x" in block[0] else None
        rows = [[HIDDEN if s == "H" else FLAG if s == "F" else int(s) for s in row.replace(" ", "")] for row in block]
        yield Minefield(rows, total if mines is None else mines)


def write(field: Minefield) -> str:
    header = [] if field.mines is None else [f"{field.width}x{field.height}x{field.mines}"]
    return "\n".join(header + ["".join("012345678FH"[cell] for cell in row) for row in field.rows])


def read_answer(field: Minefield, source: Source):
    return tuple(tuple(int(s in "1*F") for s in row.replace(" ", "")) for row in next(source.blocks()))
