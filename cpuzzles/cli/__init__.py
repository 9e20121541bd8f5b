"""The command line: a thin layer over the same functions that Python users call."""

import gc
import os
import re
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NoReturn

from cpuzzles.cli.exits import Exit, gravest

# A grid whose first square is empty, such as `-2/3-` or `-ox/x--`. A space before it keeps it from being an option.
GRID_LIKE_AN_OPTION = re.compile(r"(?!-e|-o(?![-xo/]*$)|--[a-z]{2}[\w-]*(?:=|$))-(?:.*[/ \n].*|.{15,})", re.DOTALL)


def run(arguments: Sequence[str]) -> int:
    """Carry out one command, and give its exit status."""
    from cpuzzles.cli import screen
    from cpuzzles.cli.app import make_app
    from cpuzzles.cli.links import one_for_each_link, with_puzzle_named

    def one_command(words: Sequence[str]) -> None:
        words = with_puzzle_named(words)
        make_app(words).main(words, prog_name="cpuzzles")

    def every_command() -> None:
        commands, statuses = one_for_each_link(arguments), []
        if len(commands) == 1:
            return one_command(commands[0])
        for words in commands:
            statuses.append(Exit(_status_of(partial(one_command, words))))
            if statuses[-1] == Exit.INTERRUPTED:
                break
        raise SystemExit(gravest(statuses))

    arguments = [f" {word}" if GRID_LIKE_AN_OPTION.fullmatch(word) else word for word in arguments]
    with screen.remarks():
        return _status_of(every_command)


def _status_of(command: Callable[[], None]) -> int:
    """Run it, and put any failure in words."""
    from cpuzzles.cli import screen
    from cpuzzles.kit import InputError, Stopped

    try:
        command()
    except SystemExit as ending:
        return ending.code if isinstance(ending.code, int) else Exit.ANSWERED
    except InputError as error:
        screen.say(f"error: {error}")
        return Exit.INVALID
    except Stopped as stop:
        screen.say(stop.reason)
        return Exit.UNKNOWN
    except MemoryError:
        screen.say("the memory ran out")
        return Exit.UNKNOWN
    except OSError as error:
        screen.say(f"error: {error.filename or 'input or output'}: {error.strerror or error}")
        return Exit.INVALID
    except Exception as error:
        if os.environ.get("CPUZZLES_DEBUG"):
            raise
        screen.say(f"error: {type(error).__name__}: {error} (set CPUZZLES_DEBUG=1 to see where)")
        return Exit.ERROR
    return Exit.ANSWERED


def main() -> NoReturn:
    gc.set_threshold(50_000)  # at the usual 700, a short command spends much of its time collecting as it imports
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            # A console may lack some of a label's characters. Files and pipes must get all, on Windows too.
            stream.reconfigure(errors="replace", encoding=None if stream.isatty() else "utf-8")
    try:
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = Exit.INTERRUPTED
    if status in (Exit.INTERRUPTED, Exit.UNKNOWN) and threading.active_count() > 1:
        # A compiler or solver that is still winding down on its thread is not waited for.
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)
    gc.freeze()  # a last walk through the libraries' objects would be a fifth of a short command
    sys.exit(int(status))
