"""The one path by which every puzzle is read.

    bytes -> text (decoding) -> rows (scanning) -> paragraphs -> sheets (layouts) -> the form that recognises one

This module takes the last step. It has each sheet read, and gives the instance its title, or the error its place.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from typing import Any

from cpuzzles.base.errors import InputError
from cpuzzles.files.doubts import report_doubts
from cpuzzles.files.forms import Form
from cpuzzles.files.matching import Match, Matcher
from cpuzzles.files.paragraphs import Gatherer
from cpuzzles.files.scanning import Bulk, scan
from cpuzzles.files.source import Source

BulkLines = tuple[re.Pattern[str], Callable[[str], Any]]  # lines that are read many at a time, and what reads them


def read_forms(
    source: Source, forms: Sequence[Form | str], noun: str, options: Mapping[str, Any], bulk: BulkLines | None = None
) -> Iterator[Any]:
    """Each instance in the text, or in the worksheet being read. A bad one has an InputError in its place."""
    matcher = Matcher(source, forms, options)
    if whole := matcher.match_file() or matcher.match_clean_text():
        yield from _read(whole, matcher)
        return
    for found in Gatherer(matcher, noun).gather(scan(source, matcher.vocabulary, bulk and bulk[0])):
        if isinstance(found, Match):
            yield from _read(found, matcher)
        else:
            yield bulk[1](found.text) if bulk and isinstance(found, Bulk) else found


def _read(match: Match, matcher: Matcher) -> Iterator[Any]:
    """What the form makes of the sheet. The title becomes the label of the first instance, if it has none."""
    sheet, title = match.sheet, match.sheet.title
    try:
        report_doubts(match, matcher)
        found = match.form.read(sheet)
        for result in found if isinstance(found, Iterator) else [found]:
            if title and getattr(result, "label", "") is None:
                object.__setattr__(result := copy(result), "label", title)
            title = None
            yield result
    except InputError as error:
        fault = sheet.source.fault((sheet.header_lines + sheet.lines)[0].number if sheet.lines else None, error)
        fault.__cause__ = error.__cause__
        yield fault
