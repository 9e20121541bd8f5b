"""Where the grids are in a table whose blanks are empty cells. A grid's own edges may be empty, too."""

from itertools import combinations, islice, product
from math import isqrt

from cpuzzles.base.grids import flatten, in_rows
from cpuzzles.base.notices import remark
from cpuzzles.files.cells import Cells, symbols_in, whole_number
from cpuzzles.files.forms import DOUBTFUL
from cpuzzles.files.labels import filled_columns, is_heading
from cpuzzles.files.ranges import Range
from cpuzzles.files.table_edges import has_holes, window
from cpuzzles.kit import InputError, Sheet
from cpuzzles.puzzles.sudoku.forms.lines import SIZES, is_small_puzzle, repeats_a_digit
from cpuzzles.puzzles.sudoku.forms.symbols import is_blank
from cpuzzles.puzzles.sudoku.grid import usual_box

USUAL_SIZES = (4, 6, 9, 12, 16, 25)
MOST_EMPTY_EDGES = 2  # rows, or columns, that are supplied without anything to show that they are there
MOST_WEIGHED = 10  # grids that are searched for repeated digits
WIDEST_GAP = 4  # empty rows or columns between grids

Tiling = tuple[tuple[int, ...], ...]  # for each grid, its rows or its columns
Cut = tuple[Tiling, Tiling]


def is_sparse(sheet: Sheet) -> bool:
    """Whether this is from a table that has a value to a cell, and whose empty cells are blanks."""
    filled = [cell for line in sheet.lines[:200] for cell in line.filled]
    if not sheet.paragraph.is_table or 2 * sum(len(cell) > 2 for cell in filled) > len(filled):
        return False
    if sheet.source.range:
        return "" in symbols_in(sheet.rows) and len(sheet.rows) == len(sheet.rows[0])
    if all(is_small_puzzle(row.cells) and row.filled for row in sheet.paragraph.rows) and len(sheet.rows) != 16:
        return False
    is_by_cell = all(row is line.cells for row, line in zip(sheet.rows, sheet.lines, strict=True))
    return is_by_cell and len(sheet.paragraph.rows) > 1 and (len(filled) < 16 or has_holes(sheet.paragraph.rows))


class Table:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.paragraph, self.rows = sheet, sheet.paragraph, sheet.paragraph.rows
        self.down, self.across = [r for r, row in enumerate(self.rows) if row.filled], filled_columns(self.rows)
        filled = flatten(row.filled for row in self.rows[:200])
        values = sorted(whole_number(cell) or (10 if len(cell) == 1 and not is_blank(cell) else 0) for cell in filled)
        # The smallest grid that has room for the values. One value too large is a slip, and no larger grid.
        self.least = values[-2] if len(values) > 1 and values[-1] > 9 else max(values, default=0)
        is_square = sheet.has_edges and len(sheet.rows) == len(sheet.rows[0]) in SIZES
        self.is_one_grid = is_square and (self._is_possible(len(sheet.rows)) or bool(sheet.settings))

    def likelihood(self) -> float:
        """1 if it can be cut into grids that repeat no digit, less if into faulty ones, and least if into none."""
        if self.is_one_grid:
            return 1.0
        cuts = list(filter(_is_unbroken, self._cuts(self.least))) if self.least in SIZES else []
        return 1.0 if any(map(self._is_sound, cuts)) else DOUBTFUL if cuts else DOUBTFUL / 2

    def grids(self) -> list[Cells]:
        """The grids, in reading order. If they could be cut out in two ways, it is an error."""
        sheet, source, down, across = self.sheet, self.sheet.source, self.down, self.across
        if source.range and len(self.rows) > self.least and not self._is_possible(len(self.rows)):
            raise InputError(f"its values only reach {self.least}, so it seems to be larger than the grid")
        if source.range or self.is_one_grid:
            return [sheet.rows]
        if len(self.rows[down[0]].filled) > 3 and is_heading(self.rows[down[0]]):
            sheet.remark("starts a grid whose 1 2 3 edge is read as givens; --range says otherwise")
        cuts, used = flatten(map(self._cuts, self._likely_sizes())), self._area(((tuple(down),), (tuple(across),)))
        if not cuts:
            raise InputError(f"the cells {used} are {used.height}x{used.width}, which is no sudoku: give its --range")
        # Without a 9, an 8x8 grid looks like a 9x9 with empty edges. Its boxes usually tell.
        rivals = list(filter(self._is_framed, cuts)) or [cut for cut in cuts if abs(_size(cut) - _size(cuts[0])) <= 1]
        sound = list(filter(self._is_sound, rivals))
        size = min(map(_size, filter(_is_unbroken, sound)), default=_size(rivals[0]))
        best = [cut for cut in sound if _size(cut) == size] or [cut for cut in rivals if _size(cut) == size]
        area, other = self._area(best[0]), self._area(best[-1])
        if any(self._grids(cut, MOST_WEIGHED) != self._grids(best[0], MOST_WEIGHED) for cut in best[1:]):
            doubt = f"may be {area} or {other}" if area != other else f"has too many rows or columns in {area}"
            raise InputError(f"the grid {doubt}, as some of its rows or columns are empty: give its --range")
        is_plain = len(rivals) == 1 and _is_unbroken(best[0]) and (area == used or not source.workbook)
        if not is_plain and not self._is_framed(best[0]):
            remark(f"{source.name}: the grid is taken to be {area}; --range says otherwise")
        return self._grids(best[0])

    def _is_possible(self, size: int) -> bool:
        """A grid larger than its values and its cells call for is more likely a smaller one with margins."""
        least = self.least
        is_called_for = least in (size, 0) or (size == len(self.down) == len(self.across) and size < 2 * least)
        return size in SIZES and size >= least and (is_called_for or (size in USUAL_SIZES and not least <= 9 < size))

    def _likely_sizes(self) -> list[int]:
        """The table's own width, that of the cells in use, a little more, or that of several grids."""
        down, across, width = self.down, self.across, len(self.rows[0].cells)
        spans = [lines[-1] - lines[0] + 1 for lines in (down, across)]
        filling = [width] if len(down) > width - MOST_EMPTY_EDGES and width in USUAL_SIZES else []
        exact = [spans[0], len(down), len(across)] if spans[0] == spans[1] else []
        roomy = [size for size in USUAL_SIZES if 0 <= size - min(spans) <= MOST_EMPTY_EDGES]
        likely = [*filling, *exact, *roomy, *islice(filter(self._is_possible, SIZES), 1), width, len(across)]
        return list(filter(self._is_possible, dict.fromkeys(likely)))

    def _cuts(self, size: int) -> list[Cut]:
        """Each way of cutting the table into grids of this size."""
        height = len(self.rows) + MOST_EMPTY_EDGES * self.paragraph.open_below
        width = len(self.rows[0].cells) + MOST_EMPTY_EDGES * self.paragraph.open_right
        return list(product(_tilings(self.down, height, size), _tilings(self.across, width, size)))

    def _is_framed(self, cut: Cut) -> bool:
        """Whether borders reach to the corners of these grids, and no further."""
        area, drawn = self._area(cut), self.sheet.source.workbook.drawn if self.sheet.source.workbook else set()
        corners = product(((area.top, -1), (area.bottom, 1)), ((area.left, -1), (area.right, 1)))
        return all((r, c) in drawn and not drawn & {(r + dr, c), (r, c + dc)} for (r, dr), (c, dc) in corners)

    def _is_sound(self, cut: Cut) -> bool:
        """A wrong cut nearly always puts a digit twice in a box."""
        height, width = usual_box(_size(cut))
        for grid in self._grids(cut, MOST_WEIGHED):
            corners = product(range(0, len(grid), height), range(0, len(grid), width))
            boxes = [flatten(row[c : c + width] for row in grid[r : r + height]) for r, c in corners]
            if any(map(repeats_a_digit, [*grid, *map(list, zip(*grid, strict=True)), *boxes])):
                return False
        return True

    def _grids(self, cut: Cut, most: int | None = None) -> list[Cells]:
        grids = ([row.cells for row in window(self.rows, *lines)] for lines in product(cut[0][:most], cut[1]))
        return [grid for grid in grids if any(map(any, grid))]

    def _area(self, cut: Cut) -> Range:
        (rows, columns), left = cut, self.paragraph.left
        top, bottom = window(self.rows, [rows[0][0], rows[-1][-1]], [])
        return Range(top.number, left + columns[0][0], bottom.number, left + columns[-1][-1])


def _size(cut: Cut) -> int:
    return len(cut[0][0])


def _is_unbroken(cut: Cut) -> bool:
    return all(lines[-1] - lines[0] < len(lines) for lines in cut[0] + cut[1])


def _tilings(used: list[int], room: int, size: int) -> list[Tiling]:
    """Each way of laying grids along one axis so that they cover the lines in use."""
    first, last = used[0], used[-1]
    if len(used) <= size <= last - first < size + isqrt(size):  # empty lines were put in, between boxes or by a slip
        for step in usual_box(size):
            spaced = tuple(first + line + line // step for line in range(size))
            if spaced[-1] == last and set(spaced) >= set(used):
                return [(spaced,)]
        empty = sorted(set(range(first, last)) - set(used))
        return [(tuple(sorted([*used, *kept])),) for kept in islice(combinations(empty, size - len(used)), 40)]
    runs = in_rows(used, size)
    if all(run[-1] - run[0] == size - 1 == len(run) - 1 for run in runs):
        return [runs]
    found = []
    steps = range(size, size + 1 + WIDEST_GAP * (last - first >= size))
    for step, start in product(steps, range(max(0, first - size + 1), first + 1)):
        tops = range(start, last + 1, step)
        covered = {(line - start) // step if (line - start) % step < size else -1 for line in used}
        if covered == set(range(len(tops))) and tops[-1] + size <= room and (len(tops) > 1) == (last - first >= size):
            found.append(tuple(tuple(range(top, top + size)) for top in tops))
    return found
