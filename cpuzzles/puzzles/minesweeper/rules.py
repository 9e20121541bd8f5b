"""The checker: the rules of minesweeper in plain Python, shared with no model or solver."""

from dataclasses import replace

from cpuzzles.kit.errors import plural
from cpuzzles.kit.grids import Rows, square_name, squares
from cpuzzles.puzzles.minesweeper.field import FLAG, HIDDEN, Minefield


def check(field: Minefield, layout: Rows) -> str | None:
    """The first rule that a layout (1 for a mine) breaks, or None if it fits the position."""
    if len(layout) != field.height or any(len(row) != field.width for row in layout):
        return f"the answer is not a {field.height}x{field.width} grid"
    for r, row in enumerate(field.rows):
        for c, shown in enumerate(row):
            mine = layout[r][c]
            if mine not in (0, 1):
                return f"{square_name((r, c))} is neither 0 nor 1"
            if shown == FLAG and not mine:
                return f"{square_name((r, c))} is flagged, so it must be a mine"
            if shown >= 0 and mine:
                return f"{square_name((r, c))} is open, so it can't be a mine"
            if shown >= 0 and shown != (touching := sum(_block(layout, r, c))):
                return f"{square_name((r, c))} shows {shown}, but touches {plural(touching, 'mine')}"
    total = sum(map(sum, layout))
    if field.mines not in (None, total):
        return f"the answer has {plural(total, 'mine')}, not {field.mines}"
    return None


def clash(field: Minefield) -> str | None:
    """A clue, or the total, that can't be met whatever the other clues say."""
    for (r, c), clue in field.clues.items():
        block = _block(field.rows, r, c)
        flags, hidden = block.count(FLAG), block.count(HIDDEN)
        if flags > clue:
            return f"{square_name((r, c))} shows {clue}, but touches {plural(flags, 'flag')}"
        if flags + hidden < clue:
            return f"{square_name((r, c))} shows {clue}, but touches only {plural(flags + hidden, 'closed cell')}"
    if field.mines is not None:
        flags, hidden = len(field.flags), len(field.hidden)
        if flags > field.mines:
            return f"the total is {plural(field.mines, 'mine')}, but there are {plural(flags, 'flag')}"
        if flags + hidden < field.mines:
            return f"the total is {plural(field.mines, 'mine')}, but there is room for only {flags + hidden}"
    return None


def extend(field: Minefield, answer: Rows | Minefield) -> Minefield | str | None:
    """The position with an unfinished answer's new flags and clues on it too, or the known cell that it changes."""
    if not isinstance(answer, Minefield):
        return None
    if (answer.height, answer.width) != (field.height, field.width):
        return f"the answer is not a {field.height}x{field.width} grid"
    rows = [list(row) for row in field.rows]
    for r, c in squares(field.height, field.width):
        if rows[r][c] == HIDDEN:
            rows[r][c] = answer.rows[r][c]
        elif answer.rows[r][c] not in (HIDDEN, rows[r][c]):
            return f"{square_name((r, c))} is known, but the answer changes it"
    return replace(field, rows=tuple(map(tuple, rows)))


def _block(rows: Rows, r: int, c: int) -> list[int]:
    """A cell and those around it."""
    return [cell for row in rows[max(r - 1, 0) : r + 2] for cell in row[max(c - 1, 0) : c + 2]]
