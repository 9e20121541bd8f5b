"""Remarks and progress. Both travel on the `cpuzzles` logger, so that each front end shows them in its own way."""

import logging

LOGGER = logging.getLogger("cpuzzles")


def remark(message: str) -> None:
    """Tell the user something that is no part of the result. By default it goes to standard error."""
    LOGGER.warning("%s", message)


def progress(activity: str, done: float, total: float | None = None) -> None:
    """Say how far a long activity has come. It is over when `done` reaches `total`."""
    LOGGER.debug("%s: %s of %s", activity, done, total, extra={"progress": (activity, done, total)})
