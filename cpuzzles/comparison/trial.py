"""One run, as its worker process makes it: warmed up, timed, checked, and turned into a record."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from time import perf_counter, process_time, sleep
from typing import Any

import psutil

from cpuzzles.comparison.machine import this_machine
from cpuzzles.kit import Budget, InputError, Instance, Lazy, Result, Task, Unsupported
from cpuzzles.solving.choice import Choice
from cpuzzles.solving.findings import Contradiction, checked_cost
from cpuzzles.solving.runner import Limits, Run
from cpuzzles.workers.worker import MEGABYTE, off_the_clock, on_the_clock, retire

Record = dict[str, Any]

MOST_LEFT_BEHIND = 0.1  # the share of the memory limit that earlier runs may keep from later ones

_Model = Lazy("cpuzzles.kit.model:Model")


class _WatchedBudget(Budget):
    @contextmanager
    def setup(self) -> Iterator[None]:
        with super().setup(), off_the_clock():
            yield


class _WatchedLimits(Limits):
    def budget(self) -> Budget:
        return _WatchedBudget(time_limit=self.time_limit, workers=self.workers, seed=self.seed)


@dataclass
class Trial:
    """One engine on one task. Each worker process has a copy, which warms up at its first call."""

    choice: Choice
    task: Task
    time_limit: float
    memory_limit: float | None
    batch: int
    _warm_megabytes: float | None = None

    def __call__(self, order: tuple[Instance, int]) -> tuple[Record, Record]:
        """The record of a run on an instance with a seed, and the description of this machine."""
        instance, seed = order
        machine = this_machine()
        warm_up_seconds = self._warm_up(instance, seed) if self._warm_megabytes is None else 0.0
        try:
            with on_the_clock():
                result = self._run(instance, self.time_limit, seed)
        except InputError as error:
            refused = {"refused": True} if isinstance(error, Unsupported) else {}
            return {"status": "invalid", "reason": str(error), **refused}, machine
        if self._would_hamper_the_next(result):
            retire()
        try:
            record = replace(self._judged(instance, result), subject=None, probabilities=None).to_dict()
            record |= {"seconds": round(result.seconds, 7), "stats": _timings(result, warm_up_seconds)}
            # As the log will hold it. A user's engine may give NumPy's numbers, or things that are no numbers.
            return json.loads(json.dumps(record, default=lambda value: value.tolist(), allow_nan=False)), machine
        except (TypeError, ValueError, AttributeError) as error:
            return {"status": "error", "reason": f"{result.engine} gave a value that is no number: {error}"}, machine

    def _run(self, instance: Instance, time_limit: float, seed: int) -> Result:
        return Run(instance, self.task, self.choice, _WatchedLimits(time_limit, 1, seed), batch=self.batch).result()

    def _warm_up(self, instance: Instance, seed: int) -> float:
        """With no time at all, an engine loads and compiles, but learns nothing about the instance."""
        started = perf_counter()
        try:
            with on_the_clock():
                self._run(instance, 0, seed)
        except InputError:  # the run itself will say so, and the next instance may serve
            return 0.0
        if self.choice.engine and self.choice.engine.takes_model:
            self._solve_a_tiny_model()
        gc.collect()
        gc.freeze()  # so that no run pays for a collector's walk through the libraries
        self._warm_megabytes = _megabytes()
        return perf_counter() - started

    def _solve_a_tiny_model(self) -> None:
        """A solver's first call costs more than later ones. A bad option shows here, and ends the comparison."""
        model = _Model()
        model.add_all_different(model.answer_grid(1, 2)[0])
        choice = replace(self.choice, model_options={}, build=None)
        with suppress(Unsupported), on_the_clock():
            Run(model, self.task, choice, _WatchedLimits(min(self.time_limit, 1), 1, 0)).result()

    def _judged(self, instance: Instance, result: Result) -> Result:
        """Hold the engine to what it can't be trusted with: the cost that it claims, and the clock."""
        if instance.puzzle.cost and result.solution is not None:
            try:
                cost = checked_cost(instance, result.solution, result.objective)
            except Contradiction as error:
                reason = f"{result.engine} is at fault: {error}"
                return Result(puzzle=result.puzzle, engine=result.engine, status="error", reason=reason)
            result = replace(result, objective=cost, optimal=bool(result.optimal))
        is_answer = result.status in ("solved", "unsolvable") and result.stopped != "time"
        if is_answer and result.seconds > self.time_limit:
            reason = f"it answered after the time limit of {self.time_limit:g} s"
            return replace(result, status="unknown", stopped="time", complete=False, reason=reason)
        return result

    def _would_hamper_the_next(self, result: Result) -> bool:
        """A search may leave memory behind, or a thread that has not yet heard that its time is up."""
        left_behind = _megabytes() - self._warm_megabytes if self.memory_limit and self._warm_megabytes else 0
        if left_behind > MOST_LEFT_BEHIND * (self.memory_limit or 0):
            return True
        if result.stopped not in ("time", "memory"):
            return False
        before = process_time()
        sleep(0.02)
        return result.stopped == "memory" or process_time() - before > 0.003


def _timings(result: Result, warm_up_seconds: float) -> Record:
    stats = dict(result.stats)
    stats["setup_seconds"] += warm_up_seconds
    stats["search_seconds"] = max(0.0, result.seconds - stats.setdefault("build_seconds", 0.0))
    stats["search_cpu_seconds"] = max(0.0, stats["cpu_seconds"] - stats.setdefault("build_cpu_seconds", 0.0))
    return {name: value if isinstance(value, int) else round(float(value), 7) for name, value in stats.items()}


def _megabytes() -> float:
    return psutil.Process().memory_info().rss / MEGABYTE
