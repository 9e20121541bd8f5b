"""Spreading one iteration's subtrees over threads, while reporting them in the order of a single thread's walk."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from typing import NamedTuple, cast

from cpuzzles.compiled.threads import StopFlag, run_jobs
from cpuzzles.kit.budget import Budget
from cpuzzles.puzzles.taquin.fast.idastar.walk import Slice, Tree

NODES_PER_JOB = 1_000_000  # on average, with the tree doubling at each depth
FEWEST_LEVELS = 3  # a search too small to split this deep isn't worth the threads
PLANS_PER_JOB = 1000  # so that memory is bounded, however many plans wait for their turn


class _Share(NamedTuple):
    """What a thread did with one subtree, and what it left undone."""

    done: list[Slice]
    rest: Iterable[Slice]
    stop: StopFlag


def shared_walk(
    tree: Tree, bound: int, budget: Budget, expected_nodes: int, wanted: int | None
) -> Generator[Slice, None, None]:
    """The same nodes and goals as `tree.walk(bound, bound)`. The caller will listen to `wanted` goals at most."""
    depth = min((expected_nodes // NODES_PER_JOB).bit_length(), bound // 2)
    if budget.workers == 1 or depth < FEWEST_LEVELS:
        yield from tree.walk(bound, bound)
        return

    def search(approach: Slice, stop: StopFlag) -> _Share:
        walk: Iterator[Slice] = approach.arrival.walk(bound, bound) if approach.arrival else iter(())
        done, unreported, total = [], approach.nodes, 0
        for nodes, goal in walk:
            unreported, total = unreported + nodes, total + nodes
            if goal:
                done.append(Slice(unreported, goal))
                unreported = 0
            exhausted = budget.effort is not None and budget.nodes + total > budget.effort
            if stop[0] or exhausted or len(done) == min(wanted or PLANS_PER_JOB, PLANS_PER_JOB):
                break
        return _Share([*done, Slice(unreported, None)], walk, stop)

    shares = cast(Generator[_Share, None, None], run_jobs(budget, search, tree.walk(bound, depth)))
    with closing(shares):
        for done, rest, stop in shares:
            if stop[0]:  # an earlier subtree may be unfinished, so these plans might be out of turn
                budget.nodes += sum(nodes for nodes, _ in done)
            else:
                yield from done
                yield from rest
