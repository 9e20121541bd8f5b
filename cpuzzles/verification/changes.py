"""Small changes to an answer. Near a valid answer is the likeliest place to find another."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, compress, islice
from random import Random

from cpuzzles.kit.graphs import Graph
from cpuzzles.kit.layout import EdgesPart, Layout, RegionsPart, Values

MOST_EXCHANGES = 40


def changes(
    layout: Layout, values: Values, others: Callable[[int, int], Sequence[int]], random: Random
) -> Iterator[Values]:
    """`others(cell, value)` gives the values to try in a cell."""
    start = 0
    for part in layout.parts:
        end = start + part.length
        if isinstance(part, EdgesPart | RegionsPart):
            redraw = _rerouted if isinstance(part, EdgesPart) else _regrouped
            yield from ((*values[:start], *run, *values[end:]) for run in redraw(part.graph, values[start:end]))
        start = end
    yield from _of_numbers(values, others, random)


def _of_numbers(values: Values, others: Callable[[int, int], Sequence[int]], random: Random) -> Iterator[Values]:
    """For the first few values, two exchanged throughout; then one cell changed; then two cells swapped."""
    cells = random.sample(range(len(values)), len(values))
    for a, b in islice(combinations(sorted(set(values)), 2), MOST_EXCHANGES):
        yield tuple(b if value == a else a if value == b else value for value in values)
    for cell in cells:
        for value in others(cell, values[cell]):
            yield (*values[:cell], value, *values[cell + 1 :])
    for gap in range(1, len(cells)):
        for one, other in zip(cells, cells[gap:], strict=False):
            if values[one] != values[other]:
                swapped = list(values)
                swapped[one], swapped[other] = values[other], values[one]
                yield tuple(swapped)


def _rerouted(graph: Graph, used: Values) -> Iterator[Values]:
    """A line taken round the other side of a square of four edges. No change to a single edge keeps a loop a loop."""
    index = {frozenset(edge): place for place, edge in enumerate(graph.edges)}
    for a in graph.nodes:
        for b, c in combinations([node for node in graph.neighbours(a) if node > a], 2):
            for d in graph.neighbours(b):
                if d > a and frozenset((c, d)) in index:
                    square = {index[frozenset(edge)] for edge in ((a, b), (a, c), (b, d), (c, d))}
                    yield tuple(int(not times) if place in square else times for place, times in enumerate(used))


def _regrouped(graph: Graph, borders: Values) -> Iterator[Values]:
    """A node made a region of its own or given to the next one, two regions merged, or two nodes traded by them."""
    region = {node: part[0] for part in graph.components(cut=set(compress(graph.edges, borders))) for node in part}
    crossings = [pair for a, b in graph.edges if region[a] != region[b] for pair in ((a, b), (b, a))]
    moves: list[dict[object, object]] = [{node: None} for node in graph.nodes]
    for a, b in crossings:
        moves += [{a: region[b]}, {node: region[b] for node in graph.nodes if region[node] == region[a]}]
        back = [c for c, d in crossings if region[c] == region[b] and region[d] == region[a]]
        moves += [{a: region[b], c: region[a]} for c in back]
    for move in moves:
        label = {**region, **move}
        yield tuple(int(label[a] != label[b]) for a, b in graph.edges)
