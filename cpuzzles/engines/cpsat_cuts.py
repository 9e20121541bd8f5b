"""Connectivity by cuts: search without it, and rule out each way of falling apart only once a solution shows it.

CP-SAT has no constraint for connectivity, and an encoding's distances make it learn little from each conflict. Yet most
puzzles need only a few dozen short clauses of the form "these two nodes are not both chosen, unless one of the nodes or
edges between them is". CP-SAT takes no constraint during a search, so each round of such cuts starts a new one.
Cycles are ruled out in the same way, by a clause for each one that a solution shows.
"""

from collections import defaultdict
from collections.abc import Container, Iterator

from cpuzzles.base.components import components
from cpuzzles.kit import Budget, Model
from cpuzzles.kit.modelling.connectivity import with_connectivity_encoded
from cpuzzles.kit.modelling.core import GraphConstraint

Cut = tuple[int, ...]  # a clause, of literals as in the proto

MOST_ROUNDS = 100  # by then cuts are not closing in on a solution, and the encoding takes over


class Cuts:
    """The cuts for those of a model's `add_connected` and `add_acyclic` constraints that were left unencoded."""

    def __init__(self, model: Model, budget: Budget) -> None:
        missing = [each for each in model.graph_constraints if not each.is_encoded]
        self.graphs = [_Forest(each) if each.kind == "acyclic" else _Graph(each) for each in missing]
        self.budget, self.rounds = budget, 0
        self.waiting: dict[Cut, None] = {}

    def reject(self, values: list[int]) -> bool:
        """Whether these values of all variables fall apart. If they do, cuts that exclude them are kept waiting."""
        cuts = [cut for graph in self.graphs for cut in graph.cuts_against(values)]
        self.waiting |= dict.fromkeys(cuts)
        return bool(cuts)

    def added_to(self, model: Model) -> Model:
        """A model that has the waiting cuts too."""
        if not self.waiting:
            return model
        self.rounds += 1
        if self.rounds == 1:
            self.waiting |= dict.fromkeys(cut for graph in self.graphs for cut in graph.cuts_around_nodes(model))
        self.budget.add("cuts", len(self.waiting))
        self.budget.add("rounds_of_cuts", 1)
        if self.rounds < MOST_ROUNDS:
            model = model.copy()
        else:
            model, self.graphs = with_connectivity_encoded(model), []
        constraints = model.proto.constraints
        for cut in self.waiting:
            constraints.add().bool_or.literals.extend(cut)
        self.waiting = {}
        return model


class _Forest:
    def __init__(self, constraint: GraphConstraint) -> None:
        self.edges = constraint.edges

    def cuts_against(self, values: list[int]) -> list[Cut]:
        """For each used edge that closes a cycle, a cut against that cycle."""
        used: defaultdict[int, dict[int, int]] = defaultdict(dict)
        for a, b, edge in self.edges:
            if _holds(edge, values):
                used[a][b] = used[b][a] = edge
        depth: dict[int, int] = {}
        parent: dict[int, int] = {}
        for root in used:
            queue = [] if root in depth else [root]
            depth.setdefault(root, 0)
            for node in queue:
                for other in used[node].keys() - depth.keys():
                    depth[other], parent[other] = depth[node] + 1, node
                    queue.append(other)
        cuts = []
        for a, b, edge in self.edges:
            if _holds(edge, values) and parent.get(a) != b and parent.get(b) != a:
                cycle = [edge]
                while a != b:  # the deeper end climbs its tree, until the two meet
                    a, b = (a, b) if depth[a] >= depth[b] else (b, a)
                    cycle.append(used[a][parent[a]])
                    a = parent[a]
                cuts.append(tuple(sorted(~literal for literal in cycle)))
        return cuts

    def cuts_around_nodes(self, model: Model) -> Iterator[Cut]:
        """A single node makes no cycle."""
        return iter(())


class _Graph:
    def __init__(self, constraint: GraphConstraint) -> None:
        self.nodes, self.edges = constraint.nodes, constraint.edges
        self.ways: list[dict[int, int]] = [{} for _ in self.nodes]  # each node's neighbours, with the edge's literal
        for a, b, edge in self.edges:
            self.ways[a][b] = self.ways[b][a] = edge

    def cuts_against(self, values: list[int]) -> list[Cut]:
        """For each part of the chosen nodes but the largest, a cut that ties it to the largest."""
        is_chosen = [_holds(literal, values) for literal in self.nodes]
        joined = [(a, b) for a, b, edge in self.edges if is_chosen[a] and is_chosen[b] and _holds(edge, values)]
        parts = defaultdict(set)
        for node, first in enumerate(components(len(self.nodes), joined)):
            if is_chosen[node]:
                parts[first].add(node)
        by_size = sorted(parts.values(), key=len)
        return [self._cut_between(part, by_size[-1], is_chosen) for part in by_size[:-1]]

    def _cut_between(self, part: set[int], largest: set[int], is_chosen: list[bool]) -> Cut:
        """Unchosen nodes and unused edges wall the part in. Only those that face the largest part are in the cut."""
        wall = {other: node for node in part for other in self.ways[node] if not is_chosen[other]}
        enclosed, separator = part | wall.keys(), set()
        inner, outer = next(iter(part)), next(iter(largest))
        leads_out: dict[int, bool] = {}
        for node in enclosed:
            for other, edge in self.ways[node].items():
                if other not in enclosed and self._reaches(other, largest, enclosed, leads_out):
                    separator.add(self.nodes[node] if node in wall else edge)
                    # Ends right beside the separator are often implied by it, and then don't weaken the cut.
                    inner, outer = wall.get(node, node), other if is_chosen[other] else outer
        return ~self.nodes[inner], ~self.nodes[outer], *sorted(separator)

    def _reaches(self, start: int, goals: Container[int], avoided: Container[int], known: dict[int, bool]) -> bool:
        """Whether any way leads from `start` to a goal. `known` keeps the answer for each node that was visited."""
        queue, seen, is_reached = [start], {start}, False
        for node in queue:
            if node in goals or node in known:
                is_reached = known.get(node, True)
                break
            new = [other for other in self.ways[node] if other not in seen and other not in avoided]
            seen.update(new)
            queue += new
        known |= dict.fromkeys(seen, is_reached)
        return is_reached

    def cuts_around_nodes(self, model: Model) -> Iterator[Cut]:
        """The cuts that keep a single node from being walled in. Found one by one, they would take many rounds."""
        always = model.literal(1).index
        for node, ways in enumerate(self.ways):
            beyond = (far for other in ways for far in self.ways[other] if far != node and far not in ways)
            if (outer := next(beyond, None)) is not None:
                separator = [self.nodes[other] if edge == always else edge for other, edge in ways.items()]
                yield ~self.nodes[node], ~self.nodes[outer], *separator


def _holds(literal: int, values: list[int]) -> bool:
    return bool(values[literal]) if literal >= 0 else not values[~literal]
