"""One CP-SAT search on a thread of its own, so that the caller can stream its solutions and stop it at any moment."""

import atexit
from collections.abc import Iterator
from queue import Empty, SimpleQueue
from threading import Semaphore, Thread

from ortools.sat.python import cp_model

from cpuzzles.engines.ctrl_c import on_ctrl_c
from cpuzzles.kit import Budget, Model

POLL_SECONDS = 0.05
GRACE_SECONDS = 0.4  # while it loads a large model, CP-SAT hears no request to stop
BACKLOG = 64  # solutions that the search may run ahead of whoever reads them

# Such a model loads at once, and handing it to another thread could take as long as solving it. It stays on this one.
SMALL_ANSWER, SMALL_MODEL = 100, 1000

_running: set["SolverThread"] = set()


class SolverThread(cp_model.CpSolverSolutionCallback):
    def __init__(self, solver: cp_model.CpSolver, model: Model, *, stream: bool) -> None:
        super().__init__()
        self.solver, self.model, self.stream = solver, model, stream
        self.status: cp_model.CpSolverStatus | None = None  # None until the search has ended
        self._responses: SimpleQueue[cp_model.CpSolverResponse | BaseException | None] = SimpleQueue()
        self._stopping = False

    def responses(self, budget: Budget) -> Iterator[cp_model.CpSolverResponse]:
        """Run the search, yielding each solution if it streams. Closing this generator stops it."""
        if not self.stream and len(self.model.cells) <= SMALL_ANSWER and len(self.model.proto.variables) <= SMALL_MODEL:
            with on_ctrl_c(self.solver.stop_search) as is_heard:
                if is_heard:
                    parameters = self.solver.parameters
                    parameters.max_time_in_seconds = min(parameters.max_time_in_seconds, budget.remaining)
                    self.status = self.solver.solve(self.model)
                    return
        # This search is not told the time limit: CP-SAT would stop ahead of it, by as long as its slowest step took.
        # The thread is made only now: one that never ran would keep the model in memory until a garbage collection.
        self._thread, self._room = Thread(target=self._search, daemon=True), Semaphore(BACKLOG)
        _running.add(self)
        self._thread.start()
        try:
            while True:
                budget.check()
                try:
                    response = self._responses.get(timeout=min(POLL_SECONDS, budget.remaining))
                except Empty:
                    continue
                if response is None:
                    return
                if isinstance(response, BaseException):
                    raise response
                self._room.release()
                yield response
        finally:
            self.stop(GRACE_SECONDS)

    def on_solution_callback(self) -> None:
        self._room.acquire()
        self._responses.put(self.response_proto)
        if self._stopping:
            self._room.release()
            self.stop_search()

    def stop(self, patience: float) -> None:
        self._stopping = True
        self._room.release()
        # A request made before the search has begun is lost, so it is repeated.
        while self.status is None and self._thread.is_alive() and patience > 0:
            self.solver.stop_search()
            self._thread.join(POLL_SECONDS)
            patience -= POLL_SECONDS

    def _search(self) -> None:
        try:
            self.status = self.solver.solve(self.model, self if self.stream else None)
            self._responses.put(None)
        except BaseException as failure:
            self._responses.put(failure)
        finally:
            _running.discard(self)


@atexit.register
def _stop_all() -> None:
    """A search that outlived the interpreter would crash it."""
    for search in list(_running):
        search.stop(float("inf"))
