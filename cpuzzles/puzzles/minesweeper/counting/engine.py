"""Running the `counting` engine: from a position to its count, or to a layout with each cell's probability."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import nextafter
from typing import TypeVar

from cpuzzles.base.errors import plural
from cpuzzles.kit import Budget, Counted, Done, Event, Forced, Found, Square, Task
from cpuzzles.puzzles.minesweeper.counting.diagram import Allowance, Diagram
from cpuzzles.puzzles.minesweeper.counting.frontier import (
    FAR,
    FLAGGED,
    FRONTIER,
    MINED,
    SAFE,
    Frontier,
    NoLayout,
    survey,
)
from cpuzzles.puzzles.minesweeper.counting.total import Shares, count_layouts, product, share_out
from cpuzzles.puzzles.minesweeper.field import Minefield

T = TypeVar("T")

NEARLY_SAFE, NEARLY_CERTAIN = nextafter(0.0, 1.0), nextafter(1.0, 0.0)
TOTAL_IN_A_GAP = "the clues can be met with fewer mines than the total, or with more, but not with just that many"
IS_KNOWN_MINE = bytes(kind in (MINED, FLAGGED) for kind in range(256))


def run(field: Minefield, task: Task, budget: Budget) -> Iterator[Event]:
    """Count the layouts, or find one along with every cell's probability."""
    try:
        frontier = survey(field, budget)
        parts = list(_diagrams(frontier, budget, by_mines=field.mines is not None))
        spare = None if field.mines is None else _spare_mines(field.mines, frontier, parts)
        yield from (_count if task.kind == "count" else _solve)(frontier, parts, spare, budget)
    except NoLayout as proof:
        yield Done(str(proof))
    else:
        yield Done()


def _diagrams(frontier: Frontier, budget: Budget, *, by_mines: bool) -> Iterator[Diagram]:
    allowance = Allowance(budget)
    for groups in frontier.parts(budget):
        yield Diagram(groups, frontier, allowance, by_mines=by_mines)


def _spare_mines(total: int, frontier: Frontier, parts: list[Diagram]) -> int:
    """The mines beyond the fewest that the clues allow."""
    fewest = frontier.kinds.count(MINED) + frontier.kinds.count(FLAGGED) + sum(part.fewest for part in parts)
    most = fewest + frontier.kinds.count(FAR) + sum(len(part.counts) - 1 for part in parts)
    if not fewest <= total <= most:
        bound = f"need at least {fewest:,}" if total < fewest else f"leave room for only {most:,}"
        raise NoLayout(f"the total is {plural(total, 'mine')}, but the clues {bound}")
    return total - fewest


def _count(frontier: Frontier, parts: list[Diagram], spare: int | None, budget: Budget) -> Iterator[Event]:
    far = frontier.kinds.count(FAR)
    varying = [part.counts for part in parts if len(part.counts) > 1]
    count = 2**far if spare is None else count_layouts(varying, far, spare, budget)
    if not count:
        raise NoLayout(TOTAL_IN_A_GAP)
    yield Counted(count * product([part.counts[0] for part in parts if len(part.counts) == 1], budget))


def _solve(frontier: Frontier, parts: list[Diagram], spare: int | None, budget: Budget) -> Iterator[Event]:
    far = frontier.kinds.count(FAR)
    varying = [part.counts for part in parts if len(part.counts) > 1]
    shares = Shares([], (1, 2), []) if spare is None else share_out(varying, far, spare, budget)
    if shares is None:
        raise NoLayout(TOTAL_IN_A_GAP)
    layout = bytearray(frontier.kinds.translate(IS_KNOWN_MINE))
    extras = iter(shares.extras)
    for part in parts:
        for cell in part.layout(next(extras) if len(part.counts) > 1 else 0):
            layout[cell] = 1
    for cell in islice(_cells(frontier.kinds, FAR), 0 if spare is None else spare - sum(shares.extras)):
        layout[cell] = 1
    yield Found(_rows(layout, frontier.stride))
    yield _forced(frontier, parts, shares)


def _forced(frontier: Frontier, parts: list[Diagram], shares: Shares) -> Forced:
    certain = {0.0: SAFE, 1.0: MINED}
    far = probability(*shares.far_chance)
    kinds = bytearray(frontier.kinds.replace(bytes([FAR]), bytes([certain.get(far, FAR)])))
    by_kind = (None, 0.0, 1.0, 1.0, None, far)
    probabilities = [by_kind[kind] for kind in frontier.kinds]
    weights = iter(shares.weights)
    for part in parts:
        for cells, mined, whole in part.chances(next(weights) if len(part.counts) > 1 else [1]):
            chance = probability(mined, whole)
            for cell in cells:
                probabilities[cell], kinds[cell] = chance, certain.get(chance, FRONTIER)

    def squares(kind: int) -> tuple[Square, ...]:
        return tuple([divmod(cell, frontier.stride) for cell in _cells(kinds, kind)])

    return Forced(squares(SAFE), squares(MINED), _rows(probabilities, frontier.stride))


def probability(mined: int, whole: int) -> float:
    """The nearest float to a fraction, except that only a certainty is ever 0 or 1."""
    if mined in (0, whole):
        return 1.0 if mined else 0.0
    chance = mined / whole
    return NEARLY_CERTAIN if chance == 1 else chance or NEARLY_SAFE


def _cells(kinds: bytes | bytearray, kind: int) -> Iterator[int]:
    cell = -1
    while (cell := kinds.find(kind, cell + 1)) >= 0:
        yield cell


def _rows(cells: Sequence[T], stride: int) -> tuple[tuple[T, ...], ...]:
    """The board without its walls."""
    return tuple([tuple(cells[start : start + stride - 1]) for start in range(0, len(cells), stride)])
