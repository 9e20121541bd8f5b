"""Row and column labels around a grid: 1 2 3, A B C, r1 r2 r3, or a chessboard's ranks and files."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from cpuzzles.files.rows import Row

_LABEL = re.compile(r"[\[(]?(?:([^\W\d]{0,12} ?)([0-9]{1,5})|(?:row |col |column )?([a-z]))[\]),.:]{0,2}")


def is_label(cell: str) -> bool:
    return bool(_LABEL.fullmatch(cell.lower()))


def is_series(cells: Sequence[str]) -> bool:
    """Whether these cells count up from the start, or down to it."""
    if len(cells) < 2:
        return False
    prefixes, values = set(), []
    for cell in cells:
        match = _LABEL.fullmatch(cell.lower())
        if not match:
            return False
        prefixes.add(match[1])
        values.append(ord(match[3]) - ord("a") + 1 if match[3] else int(match[2]))
        if len(values) == 2 and abs(values[0] - values[1]) > 2:
            return False
    if prefixes == {None} and 9 not in values:  # rows are often lettered A to H and then J
        values = [value - (value > 9) for value in values]
    values = values[::-1] if values[0] > values[-1] else values
    return len(prefixes) == 1 and values[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(values))


def is_heading(row: Row) -> bool:
    """Whether a row is column labels, with or without a word in the corner."""
    filled = row.filled
    if len(filled) <= 4 and not row.delimited and is_series(list("".join(filled))):  # 123 456 789
        return True
    return is_series(filled) or (len(filled) > 2 and not filled[0].isdigit() and is_series(filled[1:]))


def without_labels(rows: list[Row]) -> Iterator[tuple[list[Row], bool]]:
    """Each way of taking what may be labels off a grid, the boldest first, and whether both axes had them."""
    tops = (1, 0) if len(rows) > 1 and is_heading(rows[0]) else (0,)
    bottoms = (1, 0) if len(rows) > 2 and is_heading(rows[-1]) else (0,)
    for bottom, top in product(bottoms, tops):
        body = rows[top : len(rows) - bottom]
        heading = rows[0] if top else rows[-1] if bottom else None
        wide = all(len(row.cells) > 1 for row in body)
        lefts = (1, 0) if wide and is_series([row.cells[0] for row in body]) else (0,)
        rights = (1, 0) if wide and is_series([row.cells[-1] for row in body]) else (0,)
        for right, left in product(rights, lefts):
            cut = [row.having(row.cells[left : len(row.cells) - right]) for row in body] if left or right else body
            if (heading or left or right) and (not heading or _spans(heading, cut)):
                yield cut, bool(heading and left and _has_open_corner(heading, body))


def _spans(heading: Row, body: list[Row]) -> bool:
    """Whether there is a label for each column, be the cells apart or run together."""
    labels = heading.filled
    counts = {len(labels), len(labels) - (not is_series(labels)), len("".join(labels))}
    if len(labels) == 1:  # run together, as in `12345678`
        counts = {len(labels[0])}
    # A row with empty cells is not as short as what it holds.
    has_gaps = any("" in row.cells for row in body) and all(len(cell) <= 2 for row in body for cell in row.cells)
    if has_gaps and len(labels) < max(len(row.filled) for row in body):
        return False
    return any(len(row.cells) in counts or (not has_gaps and len("".join(row.cells)) in counts) for row in body)


def _has_open_corner(heading: Row, body: list[Row]) -> bool:
    return not heading.cells[0].isdigit() or len(heading.cells) < len(body[0].cells)
