"""A `Grid` as text: the header, a line for each side's clues, the tokens, the regions, and last the signs."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from cpuzzles.base.errors import InputError, plural, quote
from cpuzzles.base.grids import flatten, in_rows
from cpuzzles.base.regions import Regions
from cpuzzles.kit.board import NUMBER, TextLine
from cpuzzles.kit.grid_parts import SQUARE, read_signs, write_sign

if TYPE_CHECKING:
    from cpuzzles.kit.token_grid import Grid

NO_CLUE = ("-", ".", "?")
SIGNS_IN_A_LINE = 8


def read_fields(kind: "type[Grid]", lines: list[TextLine]) -> dict[str, Any]:
    """The fields that these lines give."""
    first, fields = lines[0], dict[str, Any]()
    for name in kind.parts("signs"):
        start = next((i for i, line in enumerate(lines) if i and re.match(SQUARE, line.words[0])), len(lines))
        fields[name], lines = flatten(map(_signs, lines[start:])), lines[:start]
    sides, regions = kind.parts("outside"), kind.parts("regions")
    if length := _header_length(kind, lines):
        height, width = first.size()
        fields |= _header_fields(kind, first.words[2:length])
        body = [line for line in (TextLine(first.number, first.words[length:]), *lines[1:]) if line.words]
    else:
        body = [kind._cells(line, None) for line in lines]
        height, width = _size_of(kind, body)
    for side, line in zip(sides, body, strict=False):
        fields[side] = _clues(kind._cells(line, _length(side, height, width)), side, _length(side, height, width))

    down, across = height + kind.corners, width + kind.corners
    body = [kind._cells(line, across) for line in body[len(sides) :]]
    if not regions:
        body = _laid_out(body, down, across)
    elif _is_regions_alone(kind, body, height):
        body = [TextLine(first.number, [kind.blank] * across)] * down + body
    fields["rows"] = tuple(_tokens(kind, line, r, across) for r, line in enumerate(body[:down]))
    if len(body) != (wanted := down + height * len(regions)):
        advice = " (leave a blank line between puzzles)" if len(body) > wanted + 1 else ""
        advice = advice if body else f" (write the grid even if it is empty, with {kind.blank} for each square)"
        before = f"{plural(len(sides), 'line')} of clues and then " if sides else ""
        after = f" and {plural(height, 'row')} of regions" if regions else ""
        raise first.error(f"the size says {before}{plural(down, 'row')}{after}, but there are {len(body)}{advice}")
    for (name, part), rows in zip(regions.items(), in_rows(body[down:], height), strict=True):
        fields[name] = Regions([_labels(line, r, width, part.word) for r, line in enumerate(rows)], part.word)
    return {"height": height, "width": width, **fields}


def _header_length(kind: "type[Grid]", lines: list[TextLine]) -> int:
    """How many words are the header: all of the first line, or those that leave just enough tokens on the only line."""
    words, flags = lines[0].words, {part.word.lower() for part in kind.parts("flag").values()}
    numbers = next((index for index, word in enumerate(words) if not NUMBER.fullmatch(word)), len(words))
    most = len(words) if kind.parts("numbers") else 2 + len(kind.parts("number"))
    if numbers < 2:
        return 0
    if numbers <= most and all(word.lower() in flags for word in words[numbers:]):
        return len(words)
    if numbers <= most and kind.parts("flag") and all(word.isalpha() for word in words[numbers:]):
        unknown = next(word for word in words[numbers:] if word.lower() not in flags)
        raise lines[0].error(f"the rule flag {quote(unknown)} is not supported")
    length = len(words) - (int(words[0]) + kind.corners) * (int(words[1]) + kind.corners)
    return length if len(lines) == 1 and 2 <= length <= min(numbers, most) else 0


def _header_fields(kind: "type[Grid]", words: list[str]) -> dict[str, Any]:
    numbers, singles = [int(word) for word in words if NUMBER.fullmatch(word)], kind.parts("number")
    flags = {name: part.word.lower() in map(str.lower, words) for name, part in kind.parts("flag").items()}
    rest = dict.fromkeys(kind.parts("numbers"), tuple(numbers[len(singles) :]))
    return dict(zip(singles, numbers, strict=False)) | flags | rest


def _size_of(kind: "type[Grid]", body: list[TextLine]) -> tuple[int, int]:
    """The size of a puzzle that has no header, where its lines leave no doubt."""
    regions = kind.parts("regions").values()
    if kind.parts("outside") or not all(part.is_alone for part in regions):
        raise body[0].error("expected the size, as ROWS COLUMNS, on a line above the rest")
    return TextLine(body[0].number, [str(len(body) - kind.corners), str(len(body[0].words) - kind.corners)]).size()


def _is_regions_alone(kind: "type[Grid]", body: list[TextLine], height: int) -> bool:
    """Tokens that are all blank may be left out, unless they are there for the regions' clues."""
    has_clues = any(part.has_clues for part in kind.parts("regions").values())
    return len(body) == height and not has_clues and not {kind.blank, "."} & {w for line in body for w in line.words}


def _length(side: str, height: int, width: int) -> int:
    return width if side in ("top", "bottom") else height


def _clues(line: TextLine, side: str, length: int) -> tuple[int | None, ...]:
    if len(line.words) != length:
        raise line.error(f"expected {plural(length, 'clue')} for the {side} side, not {len(line.words)}")
    return tuple(None if word in NO_CLUE else TextLine(line.number, [word]).numbers()[0] for word in line.words)


def _tokens(kind: "type[Grid]", line: TextLine, r: int, width: int) -> tuple[str, ...]:
    if len(line.words) != width:
        raise line.error(f"row {r + 1} has {plural(len(line.words), 'square')}, not {width}")
    try:
        return kind.standard_row(line.words, r)
    except InputError as error:
        raise line.error(str(error)) from None


def _labels(line: TextLine, r: int, width: int, outside: str) -> list[str]:
    if len(line.words) != width:
        raise line.error(f"row {r + 1} of the regions has {plural(len(line.words), 'square')}, not {width}")
    for word in line.words:
        if word in ("-", ".", "@", "#") and word != outside:
            raise line.error(f"row {r + 1} of the regions has {quote(word)}, but every square needs a region's label")
    return line.words


def _signs(line: TextLine) -> list[Any]:
    try:
        return read_signs(" ".join(line.words))
    except InputError as error:
        raise line.error(str(error)) from None


def _laid_out(lines: list[TextLine], height: int, width: int) -> list[TextLine]:
    """A line for each row. Tokens that are all there, but on more or fewer lines than that, are cut into rows."""
    words = [(line.number, word) for line in lines for word in line.words]
    if len(lines) == height or len(words) != height * width:
        return lines
    return [TextLine(row[0][0], [word for _, word in row]) for row in in_rows(words, width)]


def header(grid: "Grid") -> str:
    numbers = [getattr(grid, name) for name in grid.parts("number")]
    numbers += flatten(getattr(grid, name) for name in grid.parts("numbers"))
    flags = [part.word for name, part in grid.parts("flag").items() if getattr(grid, name)]
    return " ".join(map(str, [grid.height, grid.width, *numbers, *flags]))


def write(grid: "Grid") -> str:
    lines, regions = [grid.header()], grid.parts("regions")
    for side in grid.parts("outside"):
        lines.append(" ".join("-" if clue is None else str(clue) for clue in getattr(grid, side)))
    if not any(part.is_alone for part in regions.values()) or set(flatten(grid.rows)) != {grid.blank}:
        lines += aligned(grid.rows)
    for name, part in regions.items():
        lines += aligned([[str(label or part.word) for label in row] for row in getattr(grid, name)])
    for name in grid.parts("signs"):
        lines += map(" ".join, in_rows([write_sign(*sign) for sign in getattr(grid, name)], SIGNS_IN_A_LINE))
    return "\n".join(lines)


def aligned(rows: Sequence[Iterable[str]]) -> list[str]:
    room = max(map(len, flatten(rows)))
    return [" ".join(token.rjust(room) for token in row) for row in rows]
