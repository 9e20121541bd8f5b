"""One task on each instance of an input. A bad instance costs only its own result."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from cpuzzles.kit import InputError, Instance, Lazy, Result, Task
from cpuzzles.kit.result import Status
from cpuzzles.solving.choice import Choice
from cpuzzles.solving.runner import Limits, Run

Item = Instance | InputError

LOOK_AHEAD = 1000  # instances read from a file before the first is solved, to tell `auto` that it is a batch

ordered_map = Lazy("cpuzzles.solving.pool:ordered_map")


@dataclass(frozen=True)
class Job:
    """What is to be done with each instance."""

    puzzle: str
    task: Task
    choice: Choice
    limits: Limits
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.scheduler and self.task.kind == "all":
            raise InputError("--all lists solutions as they are found, which a cluster can't: leave out --scheduler")

    def results(self, item: Item, number: int, batch: int) -> Iterator[Result]:
        """For an `all` task, each solution, then a summary that has a `count`. Otherwise, one result."""
        try:
            if isinstance(item, InputError):
                raise item
            run = Run(item, self.task, self.choice, self.limits, number, batch)
            yield from run
            yield run.result()
        except InputError as error:
            yield self._failure("invalid", item, number, str(error))

    def __call__(self, numbered: tuple[Item, int, int]) -> Result:
        (result,) = self.results(*numbered)
        return result

    def lost(self, numbered: tuple[Item, int, int], reason: str) -> Result:
        """The result of an instance whose worker died."""
        return self._failure("error", *numbered[:2], reason)

    def _failure(self, status: Status, item: Item, number: int, reason: str) -> Result:
        subject, engine = item if isinstance(item, Instance) else None, self.choice.label
        return Result(puzzle=self.puzzle, instance=number, engine=engine, status=status, reason=reason, subject=subject)


def run_batch(job: Job, items: Iterable[Item], *, may_wait: bool = False) -> Iterator[Result]:
    """Results in input order. With `may_wait`, as on a pipe, no item is read before it is needed."""
    rest = iter(items)
    in_parallel = job.limits.workers > 1 and job.task.kind != "all"
    first = list(islice(rest, (2 if in_parallel else 0) if may_wait else LOOK_AHEAD))
    numbered = ((item, number, max(number, len(first))) for number, item in enumerate(chain(first, rest), start=1))
    if job.scheduler or (in_parallel and len(first) > 1):
        alone = replace(job, limits=replace(job.limits, workers=1))
        yield from ordered_map(alone, numbered, job.limits.workers, scheduler=job.scheduler, on_failure=job.lost)
        return
    for each in numbered:
        for result in job.results(*each):
            yield result
            if result.stopped == "interrupt":
                return
