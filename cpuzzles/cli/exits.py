"""Exit statuses."""

from collections.abc import Iterable
from enum import IntEnum


class Exit(IntEnum):
    ANSWERED = 0
    NEGATIVE = 1  # no solution, a wrong answer, or engines that disagree
    INVALID = 2
    UNKNOWN = 3
    ERROR = 4
    INTERRUPTED = 130


BY_STATUS = {
    "solved": Exit.ANSWERED,
    "unsolvable": Exit.NEGATIVE,
    "invalid": Exit.INVALID,
    "unknown": Exit.UNKNOWN,
    "error": Exit.ERROR,
}

_BY_GRAVITY = (Exit.ANSWERED, Exit.NEGATIVE, Exit.UNKNOWN, Exit.INVALID, Exit.ERROR, Exit.INTERRUPTED)


def gravest(statuses: Iterable[Exit]) -> Exit:
    """The exit status of a batch."""
    return max(statuses, key=_BY_GRAVITY.index, default=Exit.ANSWERED)
