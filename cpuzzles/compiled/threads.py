"""Running kernels on threads, so that the main thread stays free to watch the clock and notice Ctrl-C."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import Any, TypeVar, cast

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from cpuzzles.base.errors import Stopped
from cpuzzles.kit.budget import Budget

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

StopFlag = NDArray[np.uint8]

POLL_SECONDS = 0.05
JOBS_AHEAD = 8  # for each thread: enough that one slow job doesn't leave the others idle


def stop_flag() -> StopFlag:
    """A lowered flag."""
    return np.zeros(1, np.uint8)


def _is_raised(_: Any, flag: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        # A plain load would be hoisted out of the kernel's loop.
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        value = builder.load_atomic(data, "monotonic", 1)
        return builder.icmp_unsigned("!=", value, value.type(0))

    return types.boolean(flag), emit


# Inside a kernel: has it been asked to stop?
is_raised = cast(Callable[[StopFlag], bool], intrinsic(_is_raised))


def run_jobs(budget: Budget, work: Callable[[Job, StopFlag], Outcome], jobs: Iterable[Job]) -> Iterator[Outcome]:
    """Yield `work(job, flag)` for each job, in order, computed on `budget.workers` threads.

    When the budget runs out or Ctrl-C is pressed, the flag is raised, the partial outcomes of the jobs under way are
    yielded, and only then is the stop raised. So an outcome must say whether its job was finished.
    """
    flag, waiting = stop_flag(), iter(jobs)
    running: deque[Future[Outcome]] = deque()
    with ThreadPoolExecutor(budget.workers) as pool:
        try:
            while True:
                room = JOBS_AHEAD * budget.workers - len(running)
                running.extend(pool.submit(work, job, flag) for job in islice(waiting, room))
                if not running:
                    return
                budget.check()
                if wait([running[0]], min(POLL_SECONDS, budget.remaining)).done:
                    yield running.popleft().result()
        except (Stopped, KeyboardInterrupt):
            flag[0] = 1
            for future in [future for future in running if not future.cancel()]:
                yield future.result()
            raise
        finally:
            flag[0] = 1
            pool.shutdown(cancel_futures=True)
