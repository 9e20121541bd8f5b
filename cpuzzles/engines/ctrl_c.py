"""Hearing Ctrl-C while the main thread is inside a solver.

Python runs a signal's handler only once the main thread is back. But it writes the signal's number to a wake-up socket
at once, so another thread can ask the solver to return.
"""

import os
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import Thread, current_thread, main_thread
from time import sleep

REPEAT_SECONDS = 0.02  # a request made before a search has begun is lost

_stoppers: list[Callable[[], None]] = []


@contextmanager
def on_ctrl_c(stop: Callable[[], None]) -> Iterator[bool]:
    """Have Ctrl-C call `stop` during this block. It yields False, and does nothing, where that can't be arranged."""
    if current_thread() is not main_thread():
        yield False
        return
    handler = signal.getsignal(signal.SIGINT)
    if handler is not signal.default_int_handler:
        yield handler == signal.SIG_IGN
        return
    previous = signal.set_wakeup_fd(_listener().fileno(), warn_on_full_buffer=False)
    if previous != -1:  # an event loop is listening already
        signal.set_wakeup_fd(previous)
        yield False
        return
    try:
        _stoppers.append(stop)
        yield True
    finally:
        signal.set_wakeup_fd(-1)
        _stoppers.clear()


@cache
def _listener() -> socket.socket:
    """Start the thread that listens, and give the end of its socket that signals are written to."""
    receiver, sender = socket.socketpair()
    sender.setblocking(False)
    Thread(target=_listen, args=[receiver], daemon=True).start()
    return sender


def _listen(receiver: socket.socket) -> None:
    while numbers := receiver.recv(64):
        for stop in list(_stoppers) if signal.SIGINT in numbers else ():
            while stop in _stoppers:
                stop()
                sleep(REPEAT_SECONDS)


if hasattr(os, "register_at_fork"):  # a forked child has none of its parent's threads
    os.register_at_fork(after_in_child=_listener.cache_clear)
