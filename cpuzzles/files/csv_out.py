"""Rows as CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable

FORMULA_STARTS = ("=", "+", "-", "@")


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Each row on a line. None is an empty cell."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(defused, row) for row in rows)
    return text.getvalue()


def defused(value: object) -> object:
    """Text that a spreadsheet would run as a formula, made plain by a leading apostrophe. Numbers are left alone.

    Spreadsheets in much of Europe split at semicolons whatever the file holds, so a formula may also start after one.
    """
    if not isinstance(value, str) or len(value) < 2:
        return value
    return ";".join(
        f"'{part}" if part.lstrip(' \t\r\n"').startswith(FORMULA_STARTS) else part for part in value.split(";")
    )
