"""Which premises lie near a cell or a rule. Short reasons are made of those."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from heapq import heappop, heappush
from math import inf

from cpuzzles.explanation.rulebook import ModelPremise

Scope = frozenset[int]


def neighbourhoods(scopes: Mapping[ModelPremise, Scope]) -> Iterator[tuple[ModelPremise, ...]]:
    """Each rule, with the narrower rules that overlap it, and the givens among their variables."""
    premises, links = list(scopes), _links(scopes.values())

    def touching(variables: Iterable[int]) -> list[ModelPremise]:
        return [premises[index] for index in sorted({index for x in variables for index in links[x]})]

    for rule, scope in scopes.items():
        narrower = [other for other in touching(scope) if other.constraints and len(scopes[other]) < len(scope)]
        if narrower and 2 * len(narrower) < len(premises):
            reach = scope.union(*(scopes[other] for other in narrower))
            yield (rule, *narrower, *(other for other in touching(reach) if not other.constraints))


def nearest_first(
    variables: Iterable[int], scopes: Mapping[ModelPremise, Scope], unnamed: Iterable[Scope]
) -> list[ModelPremise]:
    """The premises by their distance from the variables, where passing through a rule costs its number of variables."""
    bridges = [*scopes.values(), *unnamed]
    links, crossed = _links(bridges), set[int]()
    distance: dict[int, int] = {}
    queue = [(0, x) for x in sorted(variables)]
    while queue:
        length, x = heappop(queue)
        if x not in distance:
            distance[x] = length
            for index in set(links[x]) - crossed:
                crossed.add(index)
                for other in bridges[index]:
                    heappush(queue, (length + len(bridges[index]), other))
    return sorted(scopes, key=lambda m: min((distance.get(x, inf) for x in scopes[m]), default=0) + len(scopes[m]))


def _links(scopes: Iterable[Scope]) -> defaultdict[int, list[int]]:
    links = defaultdict(list)
    for index, scope in enumerate(scopes):
        for x in scope:
            links[x].append(index)
    return links
