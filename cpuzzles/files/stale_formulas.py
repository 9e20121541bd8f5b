"""Forgetting the saved values of the formulas that a change to some cells has put out of date.

Excel recalculates a workbook that asks it to. LibreOffice shows the saved values, and calculates only those that are
missing.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.dom.minidom import Element

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.formula.translate import Translator, TranslatorError
from openpyxl.utils.cell import range_boundaries

from cpuzzles.files.ranges import MOST_COLUMNS, MOST_ROWS, Range, split_sheet
from cpuzzles.files.sheet_xml_out import children

MOST_TRACED = 2000  # formulas. In a workbook with more, all count as out of date

# Calls that may read cells which they don't name: the end of a range that is computed, as in A1:INDEX(...), and the
# functions that move a range or stretch it to the size of another.
READS_FURTHER = re.compile(r":|\b(INDIRECT|OFFSET|SUMIF|AVERAGEIF|LOOKUP)\(", re.IGNORECASE)


class Area(NamedTuple):
    sheet: str  # its title, case-folded
    cells: Range

    def meets(self, other: "Area") -> bool:
        a, b = self.cells, other.cells
        return (
            self.sheet == other.sheet
            and a.top <= b.bottom
            and b.top <= a.bottom
            and a.left <= b.right
            and b.left <= a.right
        )


class Formula(NamedTuple):
    title: str
    cell: Element
    place: Area
    reads: list[Area] | None  # None if that can't be told, as with a name or INDIRECT


def forget_stale_values(sheets: Mapping[str, Element], title: str, changed: str) -> set[str]:
    """Drop the value of each formula that reads the changed range, even through others. Gives the sheets it touched."""
    fresh = [formula for name, sheet in sheets.items() for formula in _formulas(name, sheet)]
    stale = [formula for formula in fresh if formula.reads is None or len(fresh) > MOST_TRACED]
    areas = [_area(title, changed), *(formula.place for formula in stale)]
    fresh = [formula for formula in fresh if formula.reads is not None] if len(fresh) <= MOST_TRACED else []
    for area in areas:  # which grows
        hit = {id(formula): formula for formula in fresh if any(map(area.meets, formula.reads or ()))}
        fresh = [formula for formula in fresh if id(formula) not in hit]
        stale += hit.values()
        areas += [formula.place for formula in hit.values()]
    for formula in stale:
        for value in children(formula.cell, "v"):
            formula.cell.removeChild(value)
        if formula.cell.hasAttribute("t"):
            formula.cell.removeAttribute("t")
    return {formula.title for formula in stale}


def _formulas(title: str, sheet: Element) -> Iterator[Formula]:
    shared: dict[str, tuple[str, str]] = {}  # a filled formula is written once, in its first cell
    for element in sheet.getElementsByTagNameNS("*", "f"):
        cell = element.parentNode
        if not isinstance(cell, Element) or cell.localName != "c":
            continue
        name, text = cell.getAttribute("r"), "=" + "".join(getattr(node, "data", "") for node in element.childNodes)
        owned = element.getAttribute("ref") if element.getAttribute("t") == "array" else name
        try:
            if element.getAttribute("t") == "shared":
                text = Translator(*shared.setdefault(element.getAttribute("si"), (text, name))).translate_formula(name)
            tokens = Tokenizer(text).items
            reads = [_area(title, token.value) for token in tokens if token.subtype == Token.RANGE]
            calls = [token.value for token in tokens if token.type == Token.FUNC]
            is_plain = text != "=" and not any(READS_FURTHER.search(call) for call in calls)
        except (TokenizerError, TranslatorError, ValueError, IndexError):
            reads, is_plain = [], False
        yield Formula(title, cell, _area(title, owned or "A:XFD"), reads if is_plain else None)


def _area(home: str, reference: str) -> Area:
    sheet, cells = split_sheet(reference)
    left, top, right, bottom = range_boundaries(cells)
    if (sheet and ":" in sheet) or (":" not in cells and not top):
        raise ValueError(f"{reference} is a name, or spans several sheets")
    return Area((sheet or home).casefold(), Range(top or 1, left or 1, bottom or MOST_ROWS, right or MOST_COLUMNS))
