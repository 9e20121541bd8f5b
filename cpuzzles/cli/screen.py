"""Standard output for results; standard error for remarks and, on a terminal, for progress on long work."""

import errno
import json
import logging
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from threading import Event, RLock, Thread
from time import monotonic
from typing import Any, TextIO

import click

from cpuzzles.base.notices import LOGGER
from cpuzzles.base.text import printable

QUIET_SECONDS = 0.8  # progress appears only when nothing has been printed for this long
TICK_SECONDS = 0.1
CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows reports the second


class _Ticker:
    """One line of progress, which steps aside whenever anything else is printed."""

    def __init__(self) -> None:
        self.lock = RLock()
        self.activities: dict[str, tuple[float, float | None]] = {}
        self.started = self.quiet_since = monotonic()
        self.live: Any = None

    def run(self, finished: Event) -> None:
        while not finished.wait(TICK_SECONDS):
            with self.lock:
                if self.activities and monotonic() - self.quiet_since > QUIET_SECONDS:
                    self._draw()

    def hide(self) -> None:
        self.quiet_since = monotonic()
        if self.live:
            self.live.stop()
            self.live = None

    def _draw(self) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        activity, (done, total) = list(self.activities.items())[-1]
        figure = f"{done / total:.0%}" if total else f"{done:,.0f} done" if done else ""
        line = Table.grid(padding=(0, 1))
        bar = ProgressBar(total=total, completed=done, width=24)
        line.add_row(Text(printable(activity)), bar, figure, f"{monotonic() - self.started:.0f} s")
        if not self.live:
            redirections = {"redirect_stdout": False, "redirect_stderr": False}
            self.live = Live(console=Console(stderr=True), transient=True, auto_refresh=False, **redirections)  # type: ignore[arg-type]
            self.live.start()
        self.live.update(line, refresh=True)


_ticker = _Ticker()
_kept: list[TextIO] = []  # standard output, while `sys.stdout` is something else


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if not hasattr(record, "progress"):
            say(record.getMessage())
            return
        activity, done, total = record.progress
        with _ticker.lock:
            _ticker.activities[activity] = done, total
            if total is not None and done >= total:
                del _ticker.activities[activity]


@contextmanager
def remarks() -> Iterator[None]:
    """Show the framework's remarks and progress while a command runs."""
    handler, finished, level = _Handler(), Event(), LOGGER.level
    LOGGER.addHandler(handler)
    if sys.stderr.isatty():
        LOGGER.setLevel(logging.DEBUG)
        Thread(target=_ticker.run, args=[finished], daemon=True).start()
    try:
        yield
    finally:
        finished.set()
        with _ticker.lock:
            _ticker.activities.clear()
            _ticker.hide()
        LOGGER.removeHandler(handler)
        LOGGER.setLevel(level)


def say(message: str) -> None:
    """A remark, on standard error."""
    with _ticker.lock:
        _ticker.hide()
        print("\n".join(map(printable, message.splitlines())), file=sys.stderr, flush=True)


def say_error(number: int, reason: object) -> None:
    """Why one instance of a batch has no result. The first is not numbered, since it may be the only one."""
    say(f"error: instance {number}: {reason}" if number > 1 else f"error: {reason}")


@contextmanager
def results_only() -> Iterator[None]:
    """Keep standard output for results: whatever a user's own puzzle prints goes to standard error."""
    _kept.append(_results())
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _kept.pop()


def _results() -> TextIO:
    return _kept[-1] if _kept else sys.stdout


def is_terminal() -> bool:
    """Whether results go to a terminal."""
    return _results().isatty()


@contextmanager
def printing() -> Iterator[TextIO]:
    """Standard output. If its reader has gone, as `head` does, the command ends quietly."""
    with _ticker.lock:
        stream = _results()
        if stream.isatty():
            _ticker.hide()
        try:
            yield stream
            stream.flush()
        except OSError as error:
            if error.errno not in CLOSED_PIPE:
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            raise click.exceptions.Exit from None


def echo(text: str) -> None:
    """A line of results."""
    with printing() as stream:
        stream.write(text + "\n")


def echo_json(record: Mapping[str, Any]) -> None:
    echo(json.dumps(record))


def display(renderable: Any) -> None:
    """Anything that Rich can draw. Text in it is never taken for markup."""
    from rich.console import Console

    width = None if is_terminal() else 200
    with printing() as stream:
        Console(file=stream, markup=False, highlight=False, emoji=False, width=width).print(renderable)
