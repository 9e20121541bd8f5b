"""Text in and out."""

import re
from collections.abc import Iterator
from math import isqrt

from cpuzzles.files.source import Source
from cpuzzles.kit import InputError
from cpuzzles.kit.grids import flatten, in_rows, parse_size
from cpuzzles.puzzles.queens.board import Queens


def read(source: Source, *, place=None) -> Iterator[Queens | InputError]:
    for block in source.blocks():
        if block[0].isdigit():
            yield Queens(int(block[0]))
            continue
        cells = {(r, c): s for r, row in enumerate(block) for c, s in enumerate(row.replace(" ", ""))}
        yield Queens(len(block), *(frozenset(q for q in cells if cells[q] == s) for s in "Q#"))


def write(board: Queens) -> str:
    if not board.placed and not board.blocked:
        return str(board.size)
    lines = range(board.size)
    return "\n".join(
        " ".join("Q" if (r, c) in board.placed else "#" if (r, c) in board.blocked else "." for c in lines)
        for r in lines
    )


def read_answer(board: Queens, source: Source):
    answer = next(read(source))
    return tuple(c for _, c in sorted(answer.placed)) if len(answer.placed) == board.size else answer
