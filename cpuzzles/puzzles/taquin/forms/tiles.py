"""Cells as tiles, whichever way the blank is written."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import isqrt

from cpuzzles.base.errors import quote
from cpuzzles.files.cells import whole_number
from cpuzzles.kit import InputError
from cpuzzles.puzzles.taquin.board import BLANK, MOST_CELLS, Tiles

MOST_EXTRAS = 4  # fields beside a board on its line: an id, a length, a node count

_BLANK = re.compile(r"|0+|-1|[_.*-]{1,4}|[xX]{1,2}|[bB?□]")


@lru_cache(4096)
def tile_in(cell: str) -> int | None:
    number = BLANK if _BLANK.fullmatch(cell) else whole_number(cell)
    return number if number is None or number >= 0 else None


def as_tiles(cells: Sequence[str]) -> Tiles:
    """If no cell is a blank, the highest number stands for it."""
    if len(cells) > MOST_CELLS:
        raise InputError(f"a board has 1 to {MOST_CELLS:,} cells, not {len(cells):,}")
    tiles = []
    for cell in cells:
        if (tile := tile_in(cell)) is None:
            raise InputError(f"{quote(cell)} is neither a tile nor the blank")
        tiles.append(tile)
    return tuple(BLANK if tile == len(tiles) else tile for tile in tiles) if BLANK not in tiles else tuple(tiles)


def is_complete(cells: Sequence[str]) -> bool:
    """Whether these are all the tiles of some board, each once."""
    try:
        return bool(cells) and sorted(as_tiles(cells)) == list(range(len(cells)))
    except InputError:
        return False


def is_square(count: int) -> bool:
    return count >= 4 and isqrt(count) ** 2 == count


def boards_within(cells: Sequence[str], count: int | None) -> list[range]:
    """Where on a line a whole board stands: one of `count` cells if that is known, and otherwise a square one."""
    if len(cells) > MOST_CELLS + MOST_EXTRAS:
        return []
    count = count or isqrt(len(cells)) ** 2
    extras = len(cells) - count
    are_words = sum(tile_in(cell) is None for cell in cells) == extras
    if count < 2 or not 0 <= extras <= MOST_EXTRAS or (count < 8 and not are_words):
        return []
    spans = [range(start, start + count) for start in range(extras, -1, -1)]
    found = [span for span in spans if is_complete(cells[span.start : span.stop])]
    with_blank = [span for span in found if BLANK in map(tile_in, cells[span.start : span.stop])]
    return with_blank or (found if are_words or BLANK not in map(tile_in, cells) else [])
