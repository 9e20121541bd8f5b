"""Solving, listing, counting and checking."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

from cpuzzles.base.errors import WrongAnswer, interrupted
from cpuzzles.files.source import Source
from cpuzzles.kit import Engine, InputError, Instance, Option, Result, Task
from cpuzzles.kit.reading import read_answer
from cpuzzles.solving.checking import Verdict, judge
from cpuzzles.solving.choice import choose
from cpuzzles.solving.remarks import remark_on
from cpuzzles.solving.runner import Limits, Run, instance_of, puzzle_of

if TYPE_CHECKING:
    from cpuzzles.kit import Model

ORDER = Option("order", "", choices=("any", "lex"))
LIMIT = Option("limit", "", kind=int, low=1)


def solve(
    subject: "Instance | Model",
    *,
    engine: str | Engine = "auto",
    order: Literal["any", "lex"] = "any",
    time_limit: float | None = None,
    workers: int = 1,
    seed: int | None = None,
    **options: Any,
) -> Result:
    """One solution, or the best if some are better. `options` are the engine's, such as `encoding` or `heuristic`."""
    task = make_task("solve", order=order)
    result = _finish(Run(subject, task, choose(puzzle_of(subject), engine, options), Limits(time_limit, workers, seed)))
    remark_on(result)
    return result


def solutions(
    subject: "Instance | Model",
    *,
    engine: str | Engine = "auto",
    limit: int | None = None,
    order: Literal["any", "lex"] = "any",
    distinct: bool = False,
    optimal: bool = False,
    time_limit: float | None = None,
    workers: int = 1,
    seed: int | None = None,
    **options: Any,
) -> Iterator[Result]:
    """A result for each solution, as it is found. If the search fails or is cut short, one more, with none, says so."""
    task = make_task("all", limit=limit, order=order, distinct=distinct, optimal=optimal)
    return _stream(Run(subject, task, choose(puzzle_of(subject), engine, options), Limits(time_limit, workers, seed)))


def count(
    subject: "Instance | Model",
    *,
    engine: str | Engine = "auto",
    limit: int | None = None,
    distinct: bool = False,
    optimal: bool = False,
    time_limit: float | None = None,
    workers: int = 1,
    seed: int | None = None,
    **options: Any,
) -> Result:
    """The number of solutions, in `count`. It is only a lower bound unless `complete` is true."""
    task = make_task("count", limit=limit, distinct=distinct, optimal=optimal)
    return _finish(Run(subject, task, choose(puzzle_of(subject), engine, options), Limits(time_limit, workers, seed)))


def check(
    instance: Instance, answer: Any, *, engine: str | Engine = "auto", time_limit: float | None = None
) -> Verdict:
    """Judge an answer: a solution, its text, or a part-filled board. `engine` finishes it, or seeks a better one."""
    if instance_of(instance) is not instance:
        raise InputError("`check` takes an instance, not a model")
    if isinstance(answer, Result):
        answer = answer.solution
    if isinstance(answer, str):
        answer = Source.from_text(answer)
    if isinstance(answer, Source):
        try:
            answer = read_answer(instance, answer)
        except WrongAnswer as fault:
            return Verdict("wrong", str(fault))
    return judge(instance, answer, choose(instance.puzzle, engine), Limits(time_limit))


def make_task(
    kind: Literal["solve", "all", "count"],
    *,
    limit: int | None = None,
    order: str = "any",
    distinct: bool = False,
    optimal: bool = False,
) -> Task:
    """Solving gives a best solution anyway, so `optimal` only bears on listing and counting."""
    most = None if limit is None else LIMIT.convert(limit)
    return Task(kind, most, ORDER.convert(order) == "lex", distinct, optimal and kind != "solve")


def _stream(run: Run) -> Iterator[Result]:
    yield from run
    summary = _finish(run)
    if summary.status in ("unknown", "error"):
        yield summary


def _finish(run: Run) -> Result:
    result = run.result()
    if result.stopped == "interrupt":
        raise interrupted(result)
    return result
