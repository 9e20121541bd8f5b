"""Where the grids are in a table whose blanks are empty cells. A grid's own edges may be empty, too."""

from itertools import combinations, islice, product
from math import isqrt

from cpuzzles.files import tables
from cpuzzles.files.block import Block
from cpuzzles.files.cells import Cells, whole_number
from cpuzzles.files.ranges import Range
from cpuzzles.files.source import Source
from cpuzzles.kit import InputError
from cpuzzles.kit.grids import in_rows
from cpuzzles.kit.notices import remark
from cpuzzles.puzzles.sudoku.forms.lines import SIZES, repeats_a_digit
from cpuzzles.puzzles.sudoku.forms.symbols import is_blank
from cpuzzles.puzzles.sudoku.grid import usual_box

USUAL_SIZES = (4, 6, 9, 12, 16, 25)
MOST_EMPTY_EDGES = 2  # rows, or columns, that are supplied without anything to show that they are there
WIDEST_GAP = 4  # empty rows or columns between grids

Lines = tuple[int, ...]  # the rows, or the columns, of one grid
Tiling = tuple[Lines, ...]  # those of every grid


def grids_in(block: Block, source: Source) -> list[Cells]:
    """The grids of a table, in reading order. If they could be cut out in two ways, it is an error."""
    table = [row.cells for row in block.rows]
    down, across = [r for r, row in enumerate(table) if any(row)], tables.filled_columns(block.rows)
    least = least_size(table)
    possible = [size for size in SIZES if _is_possible(size, least, down, across)]
    if source.range and len(table) == len(table[0]) and len(table) > least and len(table) not in possible:
        raise InputError(f"its values only reach {least}, so it seems to be larger than the grid")
    if source.range:
        return [table]
    if whole := tables.whole_board(block, source, lambda height, width: height == width and width in possible):
        return [whole]
    height = len(table) + (MOST_EMPTY_EDGES if block.open_below else 0)
    width = len(table[0]) + (MOST_EMPTY_EDGES if block.open_right else 0)
    for size in _likely_sizes(down, across, len(table[0]), possible):
        if tilings := list(product(_tilings(down, height, size), _tilings(across, width, size))):
            rows, columns = _choose(tilings, block, source)
            is_tight = (rows[0][0], rows[-1][-1], columns[0][0], columns[-1][-1]) == (*_ends(down), *_ends(across))
            if len(tilings) > 1 or (not is_tight and source.workbook):
                remark(f"{source.name}: the grid is taken to be {_area(block, rows, columns)}; --range says otherwise")
            return _cut(table, rows, columns)
    area = _area(block, (tuple(down),), (tuple(across),))
    raise InputError(f"the cells {area} are {area.height}x{area.width}, which is no sudoku: give the grid's --range")


def least_size(table: Cells) -> int:
    """The smallest grid that has room for these values. One value too large is a slip, and no larger grid."""
    filled = [cell for row in table[:200] for cell in row if cell]
    numbers = sorted(whole_number(cell) or (10 if len(cell) == 1 and not is_blank(cell) else 0) for cell in filled)
    return numbers[-2] if len(numbers) > 1 and numbers[-1] > 9 else max(numbers, default=0)


def _is_possible(size: int, least: int, down: list[int], across: list[int]) -> bool:
    """A grid larger than its values and its cells call for is more likely a smaller one with margins."""
    is_called_for = size == least or not least or (size == len(down) == len(across) and size < 2 * least)
    if size in USUAL_SIZES:
        return size >= least and (size <= 9 or is_called_for or least > 9)
    return size >= least and is_called_for


def _likely_sizes(down: list[int], across: list[int], width: int, possible: list[int]) -> list[int]:
    """The sizes to try: the table's own width, that of the cells in use, a little more, or that of several grids."""
    if not down:
        return []
    spans = [lines[-1] - lines[0] + 1 for lines in (down, across)]
    filling = [width] if len(down) > width - MOST_EMPTY_EDGES and width in USUAL_SIZES else []
    exact = [spans[0], len(down), len(across)] if spans[0] == spans[1] else []
    roomy = [size for size in USUAL_SIZES if 0 <= size - min(spans) <= MOST_EMPTY_EDGES]
    likely = [*filling, *exact, *roomy, *possible[:1], width, len(across)]
    return [size for size in dict.fromkeys(likely) if size in possible]


def _tilings(used: list[int], room: int, size: int) -> list[Tiling]:
    """Each way of laying grids along one axis so that they cover the lines in use."""
    first, last = _ends(used)
    starts = range(max(0, first - size + 1), first + 1)
    if last - first < size:
        return [(tuple(range(start, start + size)),) for start in starts if last < start + size <= room]
    if len(used) <= size and last - first < size + isqrt(size):  # empty lines were put in, between boxes or by a slip
        height, width = usual_box(size)
        for step in (height, width):
            spaced = tuple(first + line + line // step for line in range(size))
            if spaced[-1] == last and set(spaced) >= set(used):
                return [(spaced,)]
        empty = sorted(set(range(first, last)) - set(used))
        return [(tuple(sorted([*used, *kept])),) for kept in islice(combinations(empty, size - len(used)), 40)]
    runs = in_rows(used, size)
    if all(run[-1] - run[0] == size - 1 == len(run) - 1 for run in runs):
        return [runs]
    found = []
    for gap, start in product(range(WIDEST_GAP + 1), starts):
        step = size + gap
        tops = range(start, last + 1, step)
        covered = {(line - start) // step if (line - start) % step < size else -1 for line in used}
        if covered == set(range(len(tops))) and tops[-1] + size <= room:
            found.append(tuple(tuple(range(top, top + size)) for top in tops))
    return found


def _choose(tilings: list[tuple[Tiling, Tiling]], block: Block, source: Source) -> tuple[Tiling, Tiling]:
    """Borders settle it; failing those, a wrong cut nearly always puts a digit twice in a box."""
    table = [row.cells for row in block.rows]
    if source.workbook and (drawn := source.workbook.drawn):
        corners = [len(drawn.intersection(_corners(_area(block, *tiling)))) for tiling in tilings]
        tilings = [tiling for tiling, count in zip(tilings, corners, strict=True) if count == max(corners)]
    distinct = {repr(_cut(table[:200], rows[:10], columns)): (rows, columns) for rows, columns in reversed(tilings)}
    choices = list(distinct.values())
    if len(choices) > 1:
        choices = [
            (rows, columns) for rows, columns in choices if not any(map(_clashes, _cut(table, rows[:10], columns)))
        ]
    if len(choices) != 1:
        first, second = (_area(block, *tiling) for tiling in (tilings[0], tilings[-1]))
        doubt = f"may be {first} or {second}" if first != second else f"has too many rows or columns in {first}"
        raise InputError(f"the grid {doubt}, as some of its rows or columns are empty: give its --range")
    return choices[0]


def _clashes(grid: Cells) -> bool:
    size = len(grid)
    height, width = usual_box(size)
    corners = product(range(0, size, height), range(0, size, width))
    boxes = [[cell for row in grid[r : r + height] for cell in row[c : c + width]] for r, c in corners]
    return any(map(repeats_a_digit, [*grid, *map(list, zip(*grid, strict=True)), *boxes]))


def _cut(table: Cells, rows: Tiling, columns: Tiling) -> list[Cells]:
    grids = (tables.window(table, list(down), list(across)) for down, across in product(rows, columns))
    return [grid for grid in grids if any(map(any, grid))]


def _area(block: Block, rows: Tiling, columns: Tiling) -> Range:
    def number(r: int) -> int:
        nearest = min(r, len(block.rows) - 1)
        return block.rows[nearest].number + r - nearest

    return Range(number(rows[0][0]), block.left + columns[0][0], number(rows[-1][-1]), block.left + columns[-1][-1])


def _corners(area: Range) -> list[tuple[int, int]]:
    return list(product((area.top, area.bottom), (area.left, area.right)))


def _ends(lines: list[int]) -> tuple[int, int]:
    return lines[0], lines[-1]
