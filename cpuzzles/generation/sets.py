"""New instances from a puzzle's generator. Each has a seed of its own, so the set doesn't depend on who made which."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from cpuzzles.base.errors import plural
from cpuzzles.base.lazy import preload
from cpuzzles.base.options import settle
from cpuzzles.generation.inner_run import solve_within
from cpuzzles.kit import (
    Budget,
    Generated,
    InputError,
    Instance,
    Lazy,
    Option,
    Puzzle,
    Result,
    Stopped,
    Task,
)
from cpuzzles.kit.budget import fresh_seed
from cpuzzles.kit.clues import ClueGenerator
from cpuzzles.kit.generator import Generator
from cpuzzles.solving.choice import AUTO
from cpuzzles.solving.runner import Limits

LARGEST_CHUNK = 256

ordered_map = Lazy("cpuzzles.workers.pool:ordered_map")
_request = Lazy("cpuzzles.generation.request:Request")
_from_clues = Lazy("cpuzzles.generation.from_clues:make")


def item_seed(seed: int, number: int) -> int:
    """The 63-bit seed of one member of a set."""
    return int.from_bytes(hashlib.blake2b(f"{seed}:{number}".encode(), digest_size=8).digest()) >> 1


def generate_set(puzzle: Puzzle, count: int, limits: Limits, options: Mapping[str, Any]) -> Iterator[Generated]:
    """`count` new instances. A request that can't be met raises InputError, or Stopped after those already made."""
    if puzzle.generator is None:
        raise InputError(f"{puzzle.name} has no generator: give it one with `generator=ClueGenerator(...)`")
    count = Option("count", "", kind=int, low=1).convert(count)
    seed = fresh_seed() if limits.seed is None else limits.seed
    makers = []
    for numbers, asked in _shares(puzzle.generator.options, options, count):
        settled = settle(puzzle.generator.options, asked, f"{puzzle.name} generator")
        function, arguments = _function_for(puzzle.instance, puzzle.generator, settled)
        makers.append((_Maker(function, arguments, seed, limits.time_limit), numbers))
    # The time limit is for each instance, so with one, they are made one at a time.
    size = 1 if limits.time_limit is not None else max(1, min(LARGEST_CHUNK, count // (4 * limits.workers)))
    chunks = ((maker, numbers[at : at + size]) for maker, numbers in makers for at in range(0, len(numbers), size))
    if limits.workers == 1 or count == 1:
        return (item for maker, numbers in chunks for item in maker.make(numbers))
    return _gather(ordered_map(_make_all, chunks, limits.workers))


def _shares(declared: Iterable[Option], given: Mapping[str, Any], count: int) -> list[tuple[range, Mapping[str, Any]]]:
    """The numbers of the instances that each difficulty gets, with its options. The first get any that are over."""
    asked = given.get("difficulty")
    if asked is None or not any(option.name == "difficulty" and option.choices for option in declared):
        return [(range(1, count + 1), given)]
    grades = list(asked) if isinstance(asked, list | tuple) else [grade.strip() for grade in str(asked).split(",")]
    if not 0 < len(grades) <= count:
        raise InputError(f"{len(grades)} difficulties can't share {plural(count, 'instance')}: raise the count")
    each, over = divmod(count, len(grades))
    starts = [1 + index * each + min(index, over) for index in range(len(grades) + 1)]
    return [(range(*starts[at : at + 2]), {**given, "difficulty": grade}) for at, grade in enumerate(grades)]


def _function_for(
    kind: type[Instance], generator: Generator | ClueGenerator, options: Mapping[str, Any]
) -> tuple[Callable[..., Iterable[Generated]], Mapping[str, Any]]:
    """The function that serves a request, and its keyword arguments."""
    if isinstance(generator, Generator):
        if generator.delegate is None or options[generator.delegate[0]] is None:
            return generator.make, options
        generator = generator.delegate[1]
    return _make_from_clues, {"request": _request.target.of(kind, generator, options)}


def _make_from_clues(seeds: Iterable[int], budget: Budget, solve: object, *, request: Any) -> Iterator[Generated]:
    with budget.setup():
        preload(_from_clues)
    return (_from_clues(request, seed, budget) for seed in seeds)


@dataclass(frozen=True)
class _Maker:
    """A generator's function with its options settled. It can be sent to a worker process."""

    function: Callable[..., Iterable[Generated]]
    options: Mapping[str, Any]
    seed: int
    time_limit: float | None

    def make(self, numbers: range) -> Iterator[Generated]:
        preload(self.function)
        budget = Budget(time_limit=self.time_limit, seed=self.seed)

        def solve(instance: Instance, task: Task | None = None, engine: str = AUTO) -> Result:
            result = solve_within(budget, instance, task or Task(), engine)
            if result.stopped == "time":
                raise budget.out_of_time()
            return result

        made = self.function([item_seed(self.seed, n) for n in numbers], budget, solve, **self.options)
        for number, item in zip(numbers, made, strict=True):
            subject = item.subject
            if item.solution is not None and (broken := subject.puzzle.check(subject, item.solution)):
                raise RuntimeError(f"the generator's own solution failed the checker: {broken}")
            yield replace(item, instance=number, seed=self.seed)


def _make_all(chunk: tuple[_Maker, range]) -> list[Generated | Stopped]:
    maker, numbers = chunk
    made: list[Generated | Stopped] = []
    try:
        made.extend(maker.make(numbers))
    except Stopped as stop:
        made.append(stop)
    return made


def _gather(chunks: Iterator[list[Generated | Stopped]]) -> Iterator[Generated]:
    for chunk in chunks:
        for item in chunk:
            if isinstance(item, Stopped):
                raise item
            yield item
