"""Minesweeper by backtracking over the cells that touch a clue.

Those cells fall into parts that share no clue, and each part is searched by itself. The other hidden cells, the
interior, are all alike: only the mine total ties them, and the parts, together.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from cpuzzles.kit import Budget, Counted, Done, Event, Forced, Found, Square, Stopped, Task
from cpuzzles.kit.search import depth_first
from cpuzzles.puzzles.minesweeper.counting.total import binomial
from cpuzzles.puzzles.minesweeper.field import FLAG, HIDDEN, Minefield

Part = list[Square]
Filling = bytes  # 1 or 0 for each cell of a part

MOST_BYTES = 500_000_000  # of fillings kept for one part


class Frontier:
    """The clues, the hidden cells that touch each, and the mines that each still needs."""

    def __init__(self, field: Minefield, budget: Budget) -> None:
        self.cells_of: dict[Square, list[Square]] = {}
        self.clues_of: dict[Square, list[Square]] = {}
        self.needed: dict[Square, int] = {}
        for clue, shown in field.clues.items():
            budget.check()
            around = [((r, c), field.rows[r][c]) for r, c in field.around(clue)]
            self.cells_of[clue] = [cell for cell, state in around if state == HIDDEN]
            self.needed[clue] = shown - sum(state == FLAG for _, state in around)
            for cell in self.cells_of[clue]:
                self.clues_of.setdefault(cell, []).append(clue)

    def parts(self) -> Iterator[Part]:
        """Each part, with neighbours close together in the list, so that a broken clue shows early."""
        seen: set[Square] = set()
        for start in self.clues_of:
            part = [] if start in seen else [start]
            seen.add(start)
            for cell in part:
                linked = [other for clue in self.clues_of[cell] for other in self.cells_of[clue] if other not in seen]
                part += dict.fromkeys(linked)
                seen.update(linked)
            if part:
                yield part

    def fillings(self, part: Part, budget: Budget) -> list[Filling]:
        """Every way to satisfy a part's clues. One node is one cell decided."""
        needed = {clue: self.needed[clue] for cell in part for clue in self.clues_of[cell]}
        room = {clue: len(self.cells_of[clue]) for clue in needed}
        values = bytearray(len(part))

        def decide_a_cell(index: int) -> Iterator[int]:
            clues = self.clues_of[part[index]]
            for mine in (0, 1):
                if all(0 <= needed[clue] - mine < room[clue] for clue in clues):
                    budget.spend()
                    values[index] = mine
                    for clue in clues:
                        needed[clue] -= mine
                        room[clue] -= 1
                    yield index + 1
                    for clue in clues:
                        needed[clue] += mine
                        room[clue] += 1

        found = []
        for _ in depth_first(0, decide_a_cell, is_goal=lambda index: index == len(part)):
            found.append(bytes(values))
            if len(found) * (len(part) + 50) > MOST_BYTES:
                raise Stopped("memory", "one part of the frontier has too many fillings to keep")
        return found


class Layouts:
    """All the layouts of a position: one filling of each part, and any interior that makes up the total."""

    def __init__(self, field: Minefield, budget: Budget) -> None:
        frontier = Frontier(field, budget)
        self.field, self.budget = field, budget
        self.parts = list(frontier.parts())
        self.fillings = [frontier.fillings(part, budget) for part in self.parts]
        self.interior = [cell for cell in field.hidden if cell not in frontier.clues_of]
        self.to_place = None if field.mines is None else field.mines - len(field.flags)

    def count(self) -> int:
        ways = Counter({0: 1})  # by the number of mines on the frontier
        for fillings in self.fillings:
            tally, combined = Counter(map(sum, fillings)), Counter[int]()
            for mines, number in ways.items():
                self.budget.check()
                combined.update({mines + more: number * times for more, times in tally.items()})
            ways = combined
        if self.to_place is None:
            return ways.total() << len(self.interior)
        room, left = len(self.interior), self.to_place
        fitting = [(number, left - mines) for mines, number in ways.items() if 0 <= left - mines <= room]
        return sum(number * binomial(room, inside, self.budget) for number, inside in fitting)

    def exist(self) -> bool:
        return self._fits(self._totals(map(_mine_counts, self.fillings)), 0, len(self.interior))

    def certain(self) -> Forced:
        """The cells that have the same value in every layout. There must be at least one layout."""
        mine_counts = [_mine_counts(fillings) for fillings in self.fillings]
        values: dict[Square, set[int]] = {}
        for index, (part, fillings) in enumerate(zip(self.parts, self.fillings, strict=True)):
            others = self._totals(counts for other, counts in enumerate(mine_counts) if other != index)
            usable = {mines for mines in mine_counts[index] if self._fits(others, mines, len(self.interior))}
            possible = [filling for filling in fillings if sum(filling) in usable]
            for place, cell in enumerate(part):
                self.budget.check()
                values[cell] = {filling[place] for filling in possible}
        if self.interior:
            totals = self._totals(mine_counts)
            inside = {mine for mine in (0, 1) if self._fits(totals, mine, len(self.interior) - 1)}
            values |= dict.fromkeys(self.interior, inside)
        safe, mines = (tuple(sorted(cell for cell in values if values[cell] == {value})) for value in (0, 1))
        return Forced(safe, mines)

    def in_order(self) -> Iterator[Found]:
        """Each layout, in lexicographic order. A cell takes a value only if some layout goes on from there."""
        rows = [[int(cell == FLAG) for cell in row] for row in self.field.rows]
        hidden, remaining = self.field.hidden, list(self.fillings)
        mine_counts = [_mine_counts(fillings) for fillings in remaining]
        place_of = {cell: (index, place) for index, part in enumerate(self.parts) for place, cell in enumerate(part)}
        State = tuple[int, int, int, int]  # cells decided, frontier totals, interior mines, interior cells left

        def decide_a_cell(state: State) -> Iterator[State]:
            self.budget.check()
            decided, totals, inside, room = state
            row, column = cell = hidden[decided]
            for mine in (0, 1):
                rows[row][column] = mine
                if cell not in place_of:
                    if self._fits(totals, inside + mine, room - 1):
                        yield decided + 1, totals, inside + mine, room - 1
                    continue
                index, place = place_of[cell]
                before = remaining[index], mine_counts[index]
                remaining[index] = [filling for filling in before[0] if filling[place] == mine]
                mine_counts[index] = _mine_counts(remaining[index])
                narrowed = totals if mine_counts[index] == before[1] else self._totals(mine_counts)
                if self._fits(narrowed, inside, room):
                    yield decided + 1, narrowed, inside, room
                remaining[index], mine_counts[index] = before

        start = (0, self._totals(mine_counts), 0, len(self.interior))
        for _ in depth_first(start, decide_a_cell, is_goal=lambda state: state[0] == len(hidden)):
            yield Found(tuple(map(tuple, rows)))

    def _totals(self, mine_counts: Iterable[set[int]]) -> int:
        """The numbers of mines that some parts can hold together, as a set of bits."""
        self.budget.check()
        totals = 1
        for counts in mine_counts:
            before, totals = totals, 0
            for mines in counts:
                totals |= before << mines
        return totals

    def _fits(self, totals: int, placed: int, room: int) -> bool:
        """Can one of `totals`, `placed` more mines, and up to `room` free cells make up the mine total?"""
        if self.to_place is None:
            return totals != 0
        most = self.to_place - placed
        least = max(most - room, 0)
        above = totals >> least
        return above != 0 and least + (above & -above).bit_length() - 1 <= most


def _mine_counts(fillings: list[Filling]) -> set[int]:
    return set(map(sum, fillings))


def run(field: Minefield, task: Task, budget: Budget) -> Iterator[Event]:
    layouts = Layouts(field, budget)
    if task.kind == "count":
        yield Counted(layouts.count())
    elif layouts.exist():
        if task.kind == "all":
            yield from layouts.in_order()
        else:
            yield next(layouts.in_order())
            yield layouts.certain()
    yield Done()
