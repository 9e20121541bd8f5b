"""One task on one instance, from the chosen engine's events to the result."""

import traceback
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cpuzzles.base.errors import SolverFailed
from cpuzzles.base.lazy import preload
from cpuzzles.base.notices import remark
from cpuzzles.kit import (
    Attempt,
    AutoContext,
    Budget,
    Done,
    Event,
    Found,
    Generated,
    InputError,
    Instance,
    Lazy,
    Option,
    Puzzle,
    Result,
    Stopped,
    Task,
    Unsupported,
)
from cpuzzles.kit.result import FrozenDict, Status
from cpuzzles.solving.choice import Choice, available, choose, refusal
from cpuzzles.solving.findings import Contradiction, Findings

if TYPE_CHECKING:
    from cpuzzles.kit import Model
    from cpuzzles.solving.model_search import ModelSearch

MODEL_SEARCH = Lazy("cpuzzles.solving.model_search:ModelSearch")

MANY_SOLUTIONS = 5000  # a count that has listed this many is told of an engine that need not list them

LIMIT_OPTIONS = (
    Option("time_limit", "", kind=float, low=0),
    Option("workers", "", kind=int, low=1, high=1024),
    Option("seed", "", kind=int, low=0, high=2**63 - 1),
)


@dataclass(frozen=True)
class Limits:
    """What each instance may use."""

    time_limit: float | None = None
    workers: int = 1
    seed: int | None = None

    def __post_init__(self) -> None:
        for option in LIMIT_OPTIONS:
            if (value := getattr(self, option.name)) is not None or option.name == "workers":
                object.__setattr__(self, option.name, option.convert(value))

    def budget(self) -> Budget:
        return Budget(time_limit=self.time_limit, workers=self.workers, seed=self.seed)


def instance_of(subject: "Instance | Model") -> Instance | None:
    """The instance itself, or the one that a model was built for, if any."""
    if isinstance(subject, Instance):
        return subject
    if isinstance(subject, Generated):
        raise InputError("a generated item holds its instance: pass `item.subject`")
    if not hasattr(subject, "has_answer"):
        raise InputError(
            f"expected an instance from cpuzzles.parse, or a cpuzzles.kit.Model, not {type(subject).__name__}"
        )
    return subject.instance


def puzzle_of(subject: "Instance | Model") -> Puzzle | None:
    instance = instance_of(subject)
    return instance.puzzle if instance else None


def check_task(puzzle: Puzzle | None, task: Task) -> None:
    """Raise InputError for what no instance of the puzzle could make right."""
    if task.limit is not None and task.limit < 1:
        raise InputError(f"limit must be at least 1, not {task.limit}")
    if task.distinct and not (puzzle and puzzle.symmetries):
        raise InputError(
            f"{puzzle.name if puzzle else 'the model'} declares no symmetries, so `distinct` has no meaning"
        )


class Run:
    """Iterate for each solution of an `all` task; then, or for any other task, ask for the `result`.

    Bad usage raises InputError. Everything else, Ctrl-C included, is an outcome: see the result's `stopped`.
    """

    def __init__(
        self, subject: "Instance | Model", task: Task, choice: Choice, limits: Limits, number: int = 1, batch: int = 1
    ) -> None:
        self.subject, self.task, self.number = subject, task, number
        self.instance, self.puzzle = instance_of(subject), puzzle_of(subject)
        self.budget = limits.budget()
        self.findings = Findings(self.instance, task)
        self.engine = choice.label
        self.stop: Stopped | None = None
        self.failure: str | None = None
        self.search: ModelSearch | None = None  # that of the last engine, if it runs models
        self._on_a_model = False
        self._advice: str | None = None
        self._check_request(choice)
        self._solutions = self._search(choice, batch)

    def __iter__(self) -> Iterator[Result]:
        return self._solutions

    def result(self) -> Result:
        for _ in self._solutions:
            pass
        findings, stop = self.findings, self.stop
        status, reason = self._verdict()
        if status == "error":
            return self._result(status, reason=reason)
        fields: dict[str, Any] = {"lower_bound": findings.lower, "upper_bound": findings.upper}
        if status == "unsolvable":
            fields = {}
        if self.task.kind != "solve":
            fields["count"] = findings.count
            if self.task.optimal and findings.count:  # a search that counts plans without listing them gives a bound
                fields |= {"objective": findings.best.objective if findings.best else findings.lower, "optimal": True}
        elif best := findings.best:
            fields |= {"solution": best.solution, "objective": best.objective, "optimal": findings.optimal}
        if findings.forced:
            fields |= vars(findings.forced)
        return self._result(status, reason=reason, stopped=stop and stop.cause, complete=stop is None, **fields)

    def _check_request(self, choice: Choice) -> None:
        check_task(self.puzzle, self.task)
        if choice.engine and (reason := refusal(choice.engine, self.subject, self.task)):
            raise Unsupported(reason)
        if self.subject is not self.instance and (choice.model_options or choice.build):
            raise InputError("the model is already built: pass its options to its `build` function instead")

    def _search(self, choice: Choice, batch: int) -> Iterator[Result]:
        try:
            if self.subject is self.instance and self.puzzle and self.puzzle.refute:
                reason = self.puzzle.refute(self.instance)
                self.findings.done = Done(reason) if reason else None
            if not self.findings.done:
                yield from self._try_in_turn([(choice, None)] if choice.engine else self._attempts(batch))
        except KeyboardInterrupt:
            self.stop = Stopped("interrupt", "interrupted")
        except Contradiction as error:
            self.failure = f"{self.engine} is at fault: {error}"
            if self._on_a_model:
                self.failure = f"the model and the checker disagree (try `cpuzzles verify`): on {self.engine}, {error}"
        except SolverFailed as error:
            self.failure = f"{self.engine} failed: {error}"
        except InputError:
            raise
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(place.filename).name}, line {place.lineno}"
            self.failure = f"{self.engine} crashed ({where}): {type(error).__name__}: {error}"

    def _attempts(self, batch: int) -> list[tuple[Choice, int | None]]:
        attempts: Iterable[Attempt] = [Attempt("cpsat")]
        if self.subject is self.instance and self.puzzle and self.puzzle.auto:
            context = AutoContext(
                available(self.puzzle, self.subject, self.task), batch, self.budget.time_limit is not None
            )
            attempts = self.puzzle.auto(self.instance, self.task, context)
        choices = [(choose(self.puzzle, attempt.engine), attempt.effort) for attempt in attempts]
        willing = [pair for pair in choices if pair[0].engine and not refusal(pair[0].engine, self.subject, self.task)]
        return willing or [(choose(self.puzzle, "cpsat"), None)]

    def _try_in_turn(self, attempts: list[tuple[Choice, int | None]]) -> Iterator[Result]:
        findings, budget = self.findings, self.budget
        answered_by = None
        for place, (choice, effort) in enumerate(attempts, start=1):
            is_last, best_before, engine_before = place == len(attempts), findings.best, self.engine
            self.engine, budget.effort, budget.nodes, budget.stats = choice.label, effort, 0, {}
            try:
                yield from self._run_engine(choice, is_last)
                self.stop = None
            except Stopped as stop:
                self.stop = stop
            except MemoryError:
                self.stop = Stopped("memory", "the memory ran out")
            except Unsupported:
                if is_last and not (self.stop or findings.best):
                    raise
                self.engine = engine_before
                continue
            if findings.best is not best_before:
                answered_by = self.engine, budget.nodes, budget.stats
            if self.stop is None and not (self.task.kind == "solve" and findings.optimal is False):
                return
            if findings.optimal and self.task.kind == "solve" and not self.task.lex:
                self.stop = None  # an earlier answer has met this engine's bound
                break
            if self.stop and self.stop.cause in ("time", "limit"):
                break
        if answered_by and findings.optimal is not None:
            self.engine, budget.nodes, budget.stats = answered_by

    def _run_engine(self, choice: Choice, is_last: bool) -> Iterator[Result]:
        assert choice.engine
        findings, task, self._on_a_model = self.findings, self.task, choice.engine.takes_model
        filtering = task.distinct and not choice.engine.distinct and task.kind != "solve"
        findings.new_engine(
            is_hand_written=not self._on_a_model, may_be_followed=not is_last, filter_symmetry=filtering
        )
        events = iter(self._events(choice, Task("all", lex=task.lex, optimal=task.optimal) if filtering else task))
        has_answered, self._advice = False, self._quicker_count(choice)
        try:
            for event in events:
                if (
                    task.kind == "solve"
                    and isinstance(event, Found)
                    and (event.objective, event.optimal) == (None, None)
                ):
                    if has_answered:  # an engine that just lists solutions, whatever the task
                        return
                    has_answered = True
                news = findings.record(event)
                if news and task.kind == "all":
                    yield self._listed(news)
                if self._advice and news and findings.count == MANY_SOLUTIONS and self.budget.time_limit is None:
                    remark(self._advice)
                if findings.at_limit:
                    raise Stopped("limit", f"stopped at the limit of {task.limit}")
                if findings.done:
                    return
                if task.kind != "solve" and self.budget.remaining == 0:
                    raise self.budget.out_of_time()
        finally:
            getattr(events, "close", lambda: None)()
        if task.kind != "solve" or not findings.best:
            raise Stopped("gave-up", f"{choice.engine.name} gave up")

    def _quicker_count(self, choice: Choice) -> str | None:
        """Advice for a model engine that is asked to count, if the puzzle has an engine that is made for it."""
        is_plain = self.subject is self.instance and not choice.build  # no other engine knows a user's own rules
        if self.puzzle and is_plain and self._on_a_model and self.task.kind == "count" and self.task.limit is None:
            for engine in self.puzzle.engines:
                if engine.counts_quickly and not refusal(engine, self.subject, self.task):
                    return f"{choice.label} counts solutions one by one: `--engine {engine.name}` doesn't have to"
        return None

    def _events(self, choice: Choice, task: Task) -> Iterable[Event]:
        assert choice.engine
        drive = self.puzzle.drive if self.puzzle else None
        with self.budget.setup():
            preload(choice.engine.run)
            if choice.engine.takes_model:
                preload(MODEL_SEARCH, drive, self.puzzle and self.puzzle.model)
        if not choice.engine.takes_model:
            return choice.engine.run(self.subject, task, self.budget, **choice.options)
        search = self.search = MODEL_SEARCH(choice, self.budget)
        if drive:
            return drive(self.subject, task, search)
        events: Iterable[Event] = search(
            search.build_for_the_engine(self.subject) if self.subject is self.instance else self.subject, task
        )
        return events

    def _verdict(self) -> tuple[Status, str | None]:
        findings, stop = self.findings, self.stop
        if self.failure:
            return "error", self.failure
        if stop is None:
            if findings.count:
                return "solved", None
            assert findings.done
            return "unsolvable", findings.done.reason or "the whole search found nothing that meets the rules"
        has_fair_answer = self.task.kind == "solve" and findings.optimal is False and stop.cause != "interrupt"
        if stop.cause == "limit" or has_fair_answer:
            return "solved", None
        return "unknown", f"{stop.reason}; {self._advice}" if self._advice and stop.cause == "time" else stop.reason

    def _listed(self, found: Found) -> Result:
        result = self._result("solved", solution=found.solution, objective=found.objective, optimal=found.optimal)
        return replace(result, stopped="limit", complete=False) if self.findings.at_limit else result

    def _result(self, status: Status, **fields: Any) -> Result:
        budget, checking = self.budget, self.findings.check_seconds
        has_own_measure = not budget.nodes and ("branches" in budget.stats or "searches" in budget.stats)
        stats: dict[str, float] = {} if has_own_measure else {"nodes": budget.nodes}
        stats |= {"cpu_seconds": max(budget.cpu_seconds - checking, 0), "check_seconds": checking}
        return Result(
            puzzle=self._name,
            instance=self.number,
            engine=self.engine,
            status=status,
            seed=budget.seed,
            seconds=budget.seconds - checking,
            stats=FrozenDict(stats, **budget.stats, setup_seconds=budget.setup_seconds),
            subject=self.instance,
            **fields,
        )

    @property
    def _name(self) -> str:
        return self.puzzle.name if self.puzzle else "model"
