"""Work spread over processes, with results in the order of the input."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from multiprocessing import get_context
from typing import Any, TypeVar

import cloudpickle
from pebble import ProcessPool

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

AHEAD = 8  # items in flight for each worker: the input is never read whole


def ordered_map(function: Callable[[Item], Outcome], items: Iterable[Item], workers: int) -> Iterator[Outcome]:
    """`map`, on `workers` processes."""
    pool = ProcessPool(workers, initializer=_ignore_interrupts, context=get_context("spawn"))
    waiting: deque[Any] = deque()
    try:
        for item in items:
            waiting.append(pool.schedule(_call, args=[cloudpickle.dumps((function, item))]))
            while waiting and (waiting[0].done() or len(waiting) >= AHEAD * workers):
                yield cloudpickle.loads(waiting.popleft().result())
        while waiting:
            yield cloudpickle.loads(waiting.popleft().result())
    finally:
        pool.stop()
        pool.join()


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _call(payload: bytes) -> bytes:
    function, item = cloudpickle.loads(payload)
    outcome: bytes = cloudpickle.dumps(function(item))
    return outcome
