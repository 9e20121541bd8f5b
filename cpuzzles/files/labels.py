"""Row and column labels around a grid: 1 2 3, A B C, r1 r2 r3, or a chessboard's ranks and files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product

from cpuzzles.files.rows import Paragraph, Row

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


def without_labels(paragraph: Paragraph) -> Iterator[tuple[Paragraph, list[str], bool]]:
    """Each way of taking what may be labels off a grid, the boldest first.

    It gives the rest, the labels, and whether they ran along both axes from an empty corner.
    """
    rows = paragraph.rows
    used = [r for r, row in enumerate(rows) if any(row.cells)]
    if len(used) < 2:
        return
    columns = filled_columns(rows) if paragraph.is_table else [0, -1]
    tops = (used[0] + 1, 0) if is_heading(rows[used[0]]) else (0,)
    bottoms: tuple[int | None, ...] = (used[-1], None) if len(used) > 2 and is_heading(rows[used[-1]]) else (None,)
    if tops[0] and rows[used[-1]].filled[-2:] != rows[used[0]].filled[-2:]:
        bottoms = (None,)
    for bottom, top in product(bottoms, tops):
        heading = rows[used[0]] if top else rows[used[-1]] if bottom else None
        filled = [row for row in rows[top:bottom] if any(row.cells)]
        is_wide = all(len(row.cells) > 1 for row in filled) and len(columns) > 1
        sides = [[row.cells[c] for row in filled] if is_wide else [] for c in (columns[0], columns[-1])]
        lefts = (columns[0] + 1, 0) if is_series(sides[0]) else (0,)
        rights = (columns[-1], None) if is_series(sides[1]) else (None,)
        for right, left in product(rights, lefts):
            # A word in the corner needs row labels below it, or else `- 1 2 3` could be nothing but a row.
            has_corner = heading and not left and len(heading.cells) == len(filled[-1].cells) and _has_corner(heading)
            if has_corner or not (heading or left or right):
                continue
            body, start, stop = filled if left or right else rows[top:bottom], left, right
            if heading and paragraph.is_table and len(heading.filled) > 1:  # they show where its empty edges are
                places = [c for c, cell in enumerate(heading.cells) if cell and c >= left]
                if not places or places[0] > columns[bool(left)] or places[-1] < columns[-1 - bool(right)]:
                    continue
                start, stop = places[0], right or places[-1] + 1
            cut = [row.having(row.cells[start:stop]) for row in body]
            if any(any(row.cells) for row in cut) and (not heading or _spans(heading, cut)):
                grid = replace(paragraph, rows=cut, left=paragraph.left + start)
                if left or right or bottom:
                    grid.open_below = grid.has_bottom_margin = False
                if stop is not None:
                    grid.open_right = grid.has_side_margin = False
                is_open = heading and left and (not heading.cells[left - 1] or len(heading.cells) < len(body[0].cells))
                yield grid, heading.filled if heading else sides[not left], bool(is_open)


def _has_corner(heading: Row) -> bool:
    return not is_series(heading.filled) and not is_series(list("".join(heading.filled)))


def filled_columns(rows: list[Row]) -> list[int]:
    return [c for c, column in enumerate(zip(*(row.cells for row in rows), strict=False)) if any(column)]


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
