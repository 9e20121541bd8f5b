"""The sums that a setter calls innies and outies: redundant, but they spare most of the search in a killer sudoku.

Whole rows, columns or boxes have a known total. Take away the cages that lie in them, and what is left is a sum over a
few cells: those that no cage covers, less those by which a cage sticks out.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from cpuzzles.base.bits import set_bits
from cpuzzles.puzzles.sudoku.grid import Unit

CellSet = int  # cell r * size + c is that bit
Terms = dict[int, int]  # each cell of a sum, with its weight

MOST_CELLS = 7  # a longer sum costs more than it saves
TIGHT = 4  # a sum with no more slack than this needs no help


def implied_sums(size: int, units: tuple[Unit, ...], sums: Sequence[tuple[Terms, int]]) -> Iterator[tuple[Terms, int]]:
    plain = [(cell_set(terms), total) for terms, total in sums if set(terms.values()) == {1}]
    if not plain:
        return
    seen = {(cells, 0) for cells, _ in plain}
    plain.sort(key=lambda cage: -cage[0].bit_count())
    yield from _combined(size, units, plain)
    for area in _areas(size, units):
        rest, total = area, area.bit_count() * (size + 1) // 2
        crossing = []
        for cage, cage_total in plain:
            if cage & rest == cage:
                rest, total = rest ^ cage, total - cage_total
            elif cage & rest:
                crossing.append((cage, cage_total))
        # Take away no cage that sticks out, those that are mostly inside, or all of them.
        for share_inside in (2, 0.5, 0) if crossing else (2,):
            inside, outside, left = rest, 0, total
            for cage, cage_total in crossing:
                is_new = cage & area & ~inside == 0 and not cage & outside
                if is_new and (cage & area).bit_count() > share_inside * cage.bit_count():
                    inside, outside, left = inside & ~cage, outside | cage & ~area, left - cage_total
            key = (inside, outside) if inside else (outside, 0)
            if inside != area and (inside | outside).bit_count() <= MOST_CELLS and key not in seen:
                seen.add(key)
                yield dict.fromkeys(set_bits(inside), 1) | dict.fromkeys(set_bits(outside), -1), left


def _combined(size: int, units: tuple[Unit, ...], sums: list[tuple[CellSet, int]]) -> Iterator[tuple[Terms, int]]:
    """Two long sums that run through the same boxes may be tighter together than either is alone."""
    boxes = _unit_sets(size, units)[2 * size : 3 * size]

    def slack(cells: CellSet, total: int) -> int:
        least = sum([n * (n + 1) // 2 for box in boxes if (n := (cells & box).bit_count())])
        return min(total - least, cells.bit_count() * (size + 1) - least - total)

    loose = [(cells, total) for cells, total in sums if cells.bit_count() > 2 and slack(cells, total) > TIGHT]
    pairs = [
        (slack(a | b, a_total + b_total) - min(slack(a, a_total), slack(b, b_total)), a | b, a_total + b_total)
        for (a, a_total), (b, b_total) in combinations(loose, 2)
        if not a & b and sum([bool(a & box and b & box) for box in boxes]) > 1
    ]
    for change, cells, total in sorted(pairs)[: len(loose)]:
        if change < 0:
            yield dict.fromkeys(set_bits(cells), 1), total


@lru_cache(maxsize=8)
def _unit_sets(size: int, units: tuple[Unit, ...]) -> list[CellSet]:
    return [cell_set(r * size + c for r, c in unit.squares) for unit in units]


@lru_cache(maxsize=8)
def _areas(size: int, units: tuple[Unit, ...]) -> list[CellSet]:
    """Each unit, each run of neighbouring rows or columns, and each two boxes."""
    sets = _unit_sets(size, units)
    rows, columns, boxes = sets[:size], sets[size : 2 * size], sets[2 * size : 3 * size]
    runs = [sum(lines[start:end]) for lines in (rows, columns) for start, end in combinations(range(size + 1), 2)]
    return list(dict.fromkeys([*sets, *runs, *map(sum, combinations(boxes, 2))]))


def cell_set(cells: Iterable[int]) -> CellSet:
    return sum([1 << cell for cell in cells])
