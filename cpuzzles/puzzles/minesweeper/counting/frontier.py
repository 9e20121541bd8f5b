"""From a position to its frontier: the cells still in doubt that touch a clue, in groups and in independent parts.

The whole board is one integer with a byte for each cell, so one shift or sum acts on every cell at once. A wall
byte between rows keeps them apart. Cell (row, column) is byte number `row * stride + column`:

    1 H H        1 H H # 0 2 F        stride = 4
    0 2 F
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress
from struct import Struct

from cpuzzles.kit.budget import Budget
from cpuzzles.kit.grids import SIDES_AND_CORNERS
from cpuzzles.puzzles.minesweeper.field import FLAG, HIDDEN, Minefield

# What is known of a cell. FAR cells are hidden and touch no clue; the walls count as OPEN.
OPEN, SAFE, MINED, FLAGGED, FRONTIER, FAR = range(6)

WALL = b"\x09"
IS_CLUE = bytes(byte <= 8 for byte in range(256))
IS_HIDDEN = bytes(byte == HIDDEN % 256 for byte in range(256))
IS_FLAG = bytes(byte == FLAG % 256 for byte in range(256))

CELLS_PER_DEDUCTION = 4_000  # a round over the board that settles fewer than one cell in so many no longer pays

Group = tuple[tuple[int, ...], list[int]]  # some clues, and the cells that touch just those


@dataclass(frozen=True)
class Frontier:
    """A position after the deductions that need only one clue. Each field has a byte for each cell."""

    stride: int
    kinds: bytes
    needs: bytes  # of a clue: its mines that are yet to be found
    rooms: bytes  # of a clue: the cells in doubt around it
    touches: bytes  # of a frontier cell: a bit for each direction in which it has a clue

    def parts(self) -> Iterator[list[Group]]:
        """The sets of groups that share no clue, each in an order that leaves few clues half done at a time."""
        groups_of: dict[int, list[Group]] = {}
        for group in self._groups():
            for clue in group[0]:
                groups_of.setdefault(clue, []).append(group)
        for first in list(groups_of):
            part: list[Group] = []
            begun = {first: len(groups_of[first])} if groups_of[first] else {}
            while begun:
                group = groups_of[min(begun, key=begun.__getitem__)][0]
                part.append(group)
                for clue in group[0]:
                    waiting = groups_of[clue]
                    waiting.remove(group)
                    begun[clue] = len(waiting)
                    if not waiting:
                        del begun[clue]
            if part:
                yield part

    def _groups(self) -> Iterator[Group]:
        steps, touches = _steps(self.stride), self.touches
        cells_of: dict[tuple[int, ...], list[int]] = {}
        for cell in compress(range(len(touches)), touches):
            cells_of.setdefault(tuple([cell + step for step in steps[touches[cell]]]), []).append(cell)
        return iter(cells_of.items())


def survey(field: Minefield, budget: Budget) -> Frontier | None:
    """The frontier of a position, or None if some clue can't be met."""
    stride, pack = field.width + 1, Struct(f"{field.width}b").pack
    text = WALL.join([pack(*row) for row in field.rows])
    clues, hidden, flags = (int.from_bytes(text.translate(table), "little") for table in (IS_CLUE, IS_HIDDEN, IS_FLAG))
    line = 8 * stride

    def around(cells: int) -> int:
        across = cells + (cells << 8) + (cells >> 8)
        return across + (across << line) + (across >> line)

    def beside(cells: int) -> int:
        across = cells | cells << 8 | cells >> 8
        return across | across << line | across >> line

    # A difference is held as 16 more than it is, so it never borrows, and its guard bit says that it isn't negative.
    guards, digits = clues << 4, clues * 15
    shown = int.from_bytes(text, "little") & digits

    def zeros(differences: int) -> int:
        return ((differences - clues) & guards ^ guards) >> 4

    mines, doubtful, paying = flags, hidden, True
    while True:
        budget.check()
        rooms = around(doubtful) & digits
        needs = guards + shown - (around(mines) & digits)
        slack = 2 * guards + rooms - needs
        if needs & slack & guards != guards:
            return None
        mined = beside(zeros(slack)) & doubtful
        settled = mined | beside(zeros(needs)) & doubtful
        if not (settled and paying):
            break
        mines, doubtful = mines | mined, doubtful ^ settled
        paying = settled.bit_count() * CELLS_PER_DEDUCTION >= len(text)

    near = beside(clues) & doubtful
    kinds = SAFE * (hidden ^ doubtful) + (MINED - SAFE) * (mines ^ flags) + FLAGGED * flags
    kinds += FRONTIER * near + FAR * (doubtful ^ near)
    touches = 0
    for direction, (dr, dc) in enumerate(SIDES_AND_CORNERS):
        shift = dr * line + dc * 8
        touches |= ((clues >> shift if shift > 0 else clues << -shift) & near) << direction
    return Frontier(stride, *(plane.to_bytes(len(text), "little") for plane in (kinds, needs ^ guards, rooms, touches)))


@lru_cache(maxsize=8)
def _steps(stride: int) -> list[list[int]]:
    """For each set of directions, how far away those neighbours are."""
    steps: list[list[int]] = [[]]
    for dr, dc in SIDES_AND_CORNERS:
        steps += [[*earlier, dr * stride + dc] for earlier in steps]
    return steps
