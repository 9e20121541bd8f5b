"""Keeping a record of each global constraint beside its encoding."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from cpuzzles.kit.graphs import Node
from cpuzzles.kit.modelling.core import CoreModel, GraphConstraint
from cpuzzles.kit.modelling.variables import EdgeVariables


@contextmanager
def encoding(
    model: CoreModel, kind: Any, rule: str, used: EdgeVariables, nodes: Mapping[Node, Any] | None = None, **more: Any
) -> Iterator[None]:
    """The block encodes one global constraint, as a rule of this name unless another rule is open."""
    literals = tuple((model.new_constant(1) if nodes is None else nodes[node]).index for node in used.graph.nodes)
    edges = tuple(
        (*ends, literal.index) for ends, literal in zip(used.graph.numbered_edges, used.values(), strict=True)
    )
    first = len(model.proto.constraints)
    with model.rule(rule):
        yield
    model.graph_constraints.append(
        GraphConstraint(kind, literals, edges, range(first, len(model.proto.constraints)), **more)
    )
