"""Private: thousands of instances as one object, where an object for each would be most of the cost."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from cpuzzles.kit.budget import Budget
from cpuzzles.kit.events import Task
from cpuzzles.kit.instance import Instance
from cpuzzles.kit.result import Result


class SolvedBlock(ABC):
    """Consecutive instances that are all `solved`, and checked. Results are made only if asked for."""

    first: int  # the place of the first in the input, from 1

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def results(self) -> Iterator[Result]: ...

    @abstractmethod
    def written_as(self, form: str) -> str | None:
        """All the results in this output format, if there is a quick way to write them."""


class Block(ABC):
    """Consecutive instances, as read."""

    @abstractmethod
    def __iter__(self) -> Iterator[Instance]: ...

    @abstractmethod
    def suits(self, task: Task, engine: str) -> bool:
        """Whether `solve` does what this engine would do."""

    @abstractmethod
    def solve(self, task: Task, budget: Budget, first: int) -> Iterator[SolvedBlock | Instance]:
        """In order: runs that are settled at once, and each instance that must take the ordinary path."""
