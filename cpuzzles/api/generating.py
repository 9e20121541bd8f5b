"""New instances."""

from collections.abc import Iterator
from typing import Any

from cpuzzles.catalogue import find_puzzle
from cpuzzles.generation.sets import generate_set
from cpuzzles.kit import Generated, Puzzle
from cpuzzles.solving.runner import Limits


def generate(
    puzzle: str | Puzzle,
    *,
    count: int = 1,
    seed: int | None = None,
    time_limit: float | None = None,
    workers: int = 1,
    **options: Any,
) -> Iterator[Generated]:
    """New instances, the same for the same seed. `options` are the generator's, such as `size` or `difficulty`.

    A request that can't be met raises InputError, or `Stopped` if that shows only in the trying.
    """
    return generate_set(find_puzzle(puzzle), count, Limits(time_limit, workers, seed), options)
