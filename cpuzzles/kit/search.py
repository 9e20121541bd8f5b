"""Depth-first search without recursion, so that no board is too deep for Python's stack."""

from collections.abc import Callable, Iterator
from typing import TypeVar

State = TypeVar("State")


def depth_first(
    start: State, successors: Callable[[State], Iterator[State]], is_goal: Callable[[State], bool]
) -> Iterator[State]:
    """Every goal below `start`, in the order that `successors` gives them.

    Each `successors` generator is resumed only when everything below its last state has been searched. So it can
    change shared data before it yields, and undo the change after.
    """
    path = [iter([start])]
    while path:
        for state in path[-1]:
            if is_goal(state):
                yield state
            else:
                path.append(successors(state))
                break
        else:
            path.pop()
