"""Alternating inference chains.

A *node* says that one of some cells holds a digit. Of two nodes with a *strong* link at least one is true, and of two
with a *weak* link at most one. Along a chain whose links are strong and weak in turn, and strong at both ends, the
first node or the last is true. So a candidate that conflicts with both is false. The kinds of chain differ only in
the strong links that they may use.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from itertools import chain, combinations, pairwise
from operator import and_, or_
from typing import NamedTuple

from cpuzzles.base.bits import set_bits
from cpuzzles.kit import Square
from cpuzzles.kit.hints import Premise
from cpuzzles.puzzles.sudoku.hints.bitsets import Numbering
from cpuzzles.puzzles.sudoku.hints.candidates import Argument, Candidates, link, named, small_unions

LONGEST = 10  # strong links in a chain
LARGEST_ALMOST_LOCKED_SET = 5  # cells
MOST_CANDIDATES = 1500  # on a grid with more, the search would take minutes


class Node(NamedTuple):
    cells: tuple[Square, ...]
    digit: int


class StrongLink(NamedTuple):
    one: Node
    other: Node
    premise: Premise


def xy_chains(grid: Candidates) -> Iterator[Argument]:
    return _shortest(grid, _within_cells(grid), LONGEST)


def alternating_chains(grid: Candidates) -> Iterator[Argument]:
    return _shortest(grid, chain(_within_cells(grid), _within_units(grid, grouped=False)), LONGEST)


def grouped_chains(grid: Candidates) -> Iterator[Argument]:
    return _shortest(grid, chain(_within_cells(grid), _within_units(grid, grouped=True)), LONGEST)


def almost_locked_chains(grid: Candidates, longest: int) -> Iterator[Argument]:
    """With two strong links this is the rule known as ALS-XZ, and with three, the ALS-XY-wing."""
    links = chain(_within_cells(grid), _within_units(grid, grouped=True), _within_almost_locked_sets(grid))
    return _shortest(grid, links, longest)


def _within_cells(grid: Candidates) -> Iterator[StrongLink]:
    """A cell with two candidates."""
    for cell, digits in grid.digits.items():
        if len(digits) == 2:
            yield StrongLink(Node((cell,), min(digits)), Node((cell,), max(digits)), grid.cell_premise(cell))


def _within_units(grid: Candidates, *, grouped: bool) -> Iterator[StrongLink]:
    """A digit with two places in a unit; or if `grouped`, with two groups of places that each share a second unit."""
    for unit in grid.units:
        for digit, places in grid.places(unit).items():
            groups: list[tuple[Square, ...]] = [(cell,) for cell in places]
            if grouped:
                crossing = {other.name: other for cell in places for other in grid.units_of[cell]}.values()
                groups += [tuple(cell for cell in places if cell in other.squares) for other in crossing]
            for group in dict.fromkeys(groups):
                rest = tuple(cell for cell in places if cell not in group)
                if rest and any(set(rest) <= set(other) for other in groups):
                    yield StrongLink(Node(group, digit), Node(rest, digit), grid.places_premise(unit, digit))


def _within_almost_locked_sets(grid: Candidates) -> Iterator[StrongLink]:
    """N cells of a unit with N + 1 candidates between them can do without one of those digits, but not two."""
    for size in range(2, LARGEST_ALMOST_LOCKED_SET + 1):
        for unit in grid.units:
            grid.budget.check()
            for cells, digits in small_unions(grid.empty_cells(unit), size, most=size + 1):
                premise = Premise(f"{named(cells)} hold {size} of {grid.all_of(digits)}", tuple(cells))
                nodes = [Node(tuple(cell for cell in cells if d in grid.digits[cell]), d) for d in sorted(digits)]
                yield from (StrongLink(one, other, premise) for one, other in combinations(nodes, 2))


def _shortest(grid: Candidates, links: Iterable[StrongLink], longest: int) -> Iterator[Argument]:
    """The chains that remove something with the fewest links, by breadth-first search from every node in step."""
    if sum(map(len, grid.digits.values())) > MOST_CANDIDATES:
        return
    graph = _Graph(grid, links)
    # reached[k][node]: the nodes that must be true if this one is false, by chains of up to k + 1 strong links.
    reached = [[_as_bitset(partners) for partners in graph.strong]]
    while len(reached) < longest:
        grid.budget.check()
        if_true = [reduce(or_, (reached[-1][other] for other in others), 0) for others in graph.weak]
        further = [reduce(or_, (if_true[other] for other in others), 0) for others in graph.strong]
        reached.append([old | new for old, new in zip(reached[-1], further, strict=True)])
        if reached[-1] == reached[-2]:
            return
        ends = [new & ~old & useful for old, new, useful in zip(*reached[-2:], graph.useful_ends, strict=True)]
        if any(ends):
            for first, lasts in enumerate(ends):
                yield from (graph.argument(graph.path(first, last, reached)) for last in set_bits(lasts))
            return


def _as_bitset(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


class _Graph:
    """The nodes, by number, and for each, the numbers of those that it has a strong or a weak link to."""

    def __init__(self, grid: Candidates, links: Iterable[StrongLink]) -> None:
        self.grid, self.numbering = grid, Numbering(grid)
        self.premises: dict[tuple[int, int], Premise] = {}
        numbers: dict[Node, int] = {}

        @cache
        def conflicts(node: Node) -> int:
            each = (self.numbering.conflicts[self.numbering.number[cell, node.digit]] for cell in node.cells)
            return reduce(and_, each)

        for one, other, premise in links:
            if conflicts(one) and conflicts(other):  # otherwise no chain could go on from it, or end at it
                a, b = (numbers.setdefault(node, len(numbers)) for node in (one, other))
                self.premises[b, a] = self.premises.setdefault((a, b), premise)
        self.nodes = list(numbers)
        self.conflicts = [conflicts(node) for node in self.nodes]
        self.strong: list[list[int]] = [[] for _ in self.nodes]
        for a, b in self.premises:
            self.strong[a].append(b)
        starting_at, opposed_by = defaultdict(list), defaultdict[int, int](int)
        for node, number in numbers.items():
            members = self.numbering.set_of((cell, node.digit) for cell in node.cells)
            starting_at[next(set_bits(members))].append((number, members))
            for candidate in set_bits(self.conflicts[number]):
                opposed_by[candidate] |= 1 << number
        self.weak = [
            [other for each in set_bits(against) for other, members in starting_at[each] if not members & ~against]
            for against in self.conflicts
        ]
        # For each node, those that conflict with one of the same candidates.
        self.useful_ends = [reduce(or_, map(opposed_by.__getitem__, set_bits(against))) for against in self.conflicts]

    def path(self, first: int, last: int, reached: list[list[int]]) -> list[int]:
        """The nodes from the first to the last: false, true, false, true and so on."""
        path = [first]
        for nearer in reversed(reached[:-1]):
            onward = ((true, false) for true in self.strong[path[-1]] for false in self.weak[true])
            path += next((true, false) for true, false in onward if nearer[false] >> last & 1)
        return [*path, last]

    def argument(self, path: list[int]) -> Argument:
        nodes = [self.nodes[number] for number in path]
        premises = [self.premises[pair] for pair in zip(path[::2], path[1::2], strict=True)]
        sentences = [
            f"{self._denial(false)}, {'so' if place else 'then'} {self._claim(true)} (as {premise.name})"
            for place, (false, true, premise) in enumerate(zip(nodes[::2], nodes[1::2], premises, strict=True))
        ]
        ends = " or ".join(dict.fromkeys(map(self._claim, (nodes[0], nodes[-1]))))
        text = f"if {'. Then '.join(sentences)}. Therefore {ends}"
        removes = self.numbering.members(self.conflicts[path[0]] & self.conflicts[path[-1]])
        pattern = [(cell, node.digit) for node in nodes for cell in node.cells]
        ends_of_links = pairwise((node.cells[0], node.digit) for node in nodes)
        links = [link(start, end, strong=place % 2 == 0) for place, (start, end) in enumerate(ends_of_links)]
        return Argument(removes, text, list(dict.fromkeys(premises)), pattern, links)

    def _claim(self, node: Node) -> str:
        subject = named(node.cells) if len(node.cells) == 1 else f"one of {named(node.cells)}"
        return f"{subject} is {self.grid.symbol(node.digit)}"

    def _denial(self, node: Node) -> str:
        return f"{named(node.cells)} {'is' if len(node.cells) == 1 else 'are'} not {self.grid.symbol(node.digit)}"
