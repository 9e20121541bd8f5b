"""The connected components of a graph whose nodes are numbered, by union-find."""

from collections.abc import Iterable


def components(nodes: int, edges: Iterable[tuple[int, int]]) -> list[int]:
    """For each node, the least node that the edges connect it to."""
    parent = list(range(nodes))
    for a, b in edges:
        while parent[a] != a:
            parent[a] = a = parent[parent[a]]  # halving the path keeps the next walk short
        while parent[b] != b:
            parent[b] = b = parent[parent[b]]
        if a < b:
            parent[b] = a
        else:
            parent[a] = b
    for node in range(nodes):
        parent[node] = parent[parent[node]]
    return parent
