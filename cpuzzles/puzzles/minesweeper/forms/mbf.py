"""MBF: a byte each for the width and the height, two for the number of mines, and then each mine's x and y."""

import re

from cpuzzles.files.source import Source
from cpuzzles.kit import InputError
from cpuzzles.puzzles.minesweeper.field import Minefield

LARGEST = 3 * (4 + 2 * 255 * 255)  # bytes, even when they are written out in hexadecimal

_CONTROL = re.compile(rb"[\x00-\x08]")
_HEXADECIMAL = re.compile(rb"[0-9a-fA-F]{2} [0-9a-fA-F]{2} 0[0-9a-fA-F]( [0-9a-fA-F]{2}){3,}\s*")


def read_mbf(source: Source) -> Minefield | None:
    """The layout in an MBF file; None if the source is something else."""
    is_named = source.form == "mbf" or (source.form is None and source.suffix == ".mbf")
    head = source.peek()
    if not is_named and (source.form or not (_CONTROL.search(head[:8]) or _HEXADECIMAL.fullmatch(head))):
        return None
    data = source.peek(LARGEST)
    try:
        return _parse(bytes.fromhex(data.decode()) if _HEXADECIMAL.fullmatch(data) else data)
    except InputError as error:
        if is_named:
            raise InputError(f"{source.name} is not an MBF file: {error}") from None
        return None


def _parse(data: bytes) -> Minefield:
    count = int.from_bytes(data[2:4])
    if len(data) != 4 + 2 * count:
        raise InputError(f"it has {len(data):,} bytes, but a header and {count:,} mines take {4 + 2 * count:,}")
    width, height = data[:2]
    mines = set(zip(data[5::2], data[4::2], strict=True))
    if len(mines) < count or not width * height or any(r >= height or c >= width for r, c in mines):
        raise InputError(f"its mines are not on different cells of a field {width} wide and {height} high")
    return Minefield.from_layout(tuple(tuple(int((r, c) in mines) for c in range(width)) for r in range(height)))
