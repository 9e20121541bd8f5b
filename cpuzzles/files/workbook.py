"""The cells of an .xlsx or .xlsm workbook, as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import Any

import openpyxl

from cpuzzles.base.errors import InputError, quote, unknown_name
from cpuzzles.base.grids import Square
from cpuzzles.files.cells import NEVER_CALCULATED
from cpuzzles.files.decoding import normalise
from cpuzzles.files.limits import LARGEST_WORKBOOK, LARGEST_WORKBOOK_PART, MOST_CELLS
from cpuzzles.files.ranges import MOST_ROWS, Range, parse_range

EXACT_BELOW = 10**15  # a spreadsheet keeps 15 digits of a number

_STREAMED_PART = re.compile(r"xl/(worksheets/[^/]*|sharedStrings\.xml|calcChain\.xml|media/.*)|.*\.bin")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})([0-9]{1,7})"[^>]*(?<!/)>')
FORMULA = re.compile(rb"<(\w+:)?f[ >/]")


class Workbook:
    """A workbook that has been checked against the limits. Nothing in it is run or calculated."""

    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name = data, name
        self.drawn: set[Square] = set()  # the cells of the sheet last read that have borders or a fill, from 1
        self.drawn_rows: set[int] = set()  # their rows, kept because each row of a table asks
        with self._reading():
            self._refuse_other_archives()
            self._values = self._load(values=True)

    @property
    def sheets(self) -> list[str]:
        """The titles of the sheets that a user sees."""
        return [sheet.title for sheet in self._values.worksheets if sheet.sheet_state == "visible"]

    def find(self, wanted: str) -> str:
        """The title of a sheet, given that title in any case or the sheet's number."""
        titles = [sheet.title for sheet in self._values.worksheets]
        for title in sorted(titles, key=lambda title: title != wanted):
            if title.strip().casefold() == wanted.strip().casefold():
                return str(title)
        if re.fullmatch("[0-9]{1,4}", wanted) and 1 <= int(wanted) <= len(self.sheets):
            return self.sheets[int(wanted) - 1]
        raise unknown_name("sheet", wanted, (quote(title)[1:-1] for title in titles))

    def rows(self, title: str, within: Range | None) -> Iterator[tuple[int, list[str]]]:
        """Each row that holds anything, with its number, and without the empty cells at its end."""
        self.drawn, self.drawn_rows = set(), set()
        styles: dict[int, bool] = {}
        seen = 0
        with self._reading():
            with self._values[title]._get_source() as part:
                xml = part.read()
            if not within:
                self._refuse_far_cells(xml)
            formulas = self._cells(self._load(values=False), title) if FORMULA.search(xml) else repeat(())
            for number, (cells, written) in enumerate(zip(self._cells(self._values, title), formulas, strict=False), 1):
                if not cells:
                    continue
                seen += len(cells)
                if number > (within.bottom if within else MOST_ROWS):
                    return
                if seen > MOST_CELLS:
                    raise InputError(f"{self._name} has a sheet of more than {MOST_CELLS:,} cells, which is the limit")
                texts = [_as_text(cell.value) for cell in cells]
                for column, cell in enumerate(written):
                    if cell.data_type == "f" and cells[column].value is None and cells[column].data_type == "n":
                        texts[column] = NEVER_CALCULATED
                if number <= 1000 and (
                    drawn := [c for c, cell in enumerate(cells[:300], 1) if _is_drawn(cell, styles)]
                ):
                    self.drawn.update((number, c) for c in drawn)
                    self.drawn_rows.add(number)
                while texts and not texts[-1]:
                    texts.pop()
                if texts:
                    yield number, texts

    def _refuse_far_cells(self, xml: bytes) -> None:
        """Going through the empty rows above a stray cell takes long, so the sheet's XML is searched for one first."""
        addresses = _FILLED_CELL.findall(xml)
        column = max((letters for letters, _ in addresses), key=lambda letters: (len(letters), letters), default=b"A")
        area = parse_range(f"A1:{column.decode()}{max((int(row) for _, row in addresses), default=1)}")
        if area.height * area.width > MOST_CELLS:
            cause = f"has values as far apart as {area}, and a sheet has at most {MOST_CELLS:,} cells"
            raise InputError(f"{self._name} {cause}: give the puzzle's --range")

    @staticmethod
    def _cells(book: Any, title: str) -> Iterator[Any]:
        sheet = book[title]
        sheet.reset_dimensions()  # many programs write a wrong size, which would cut rows off
        yield from sheet.iter_rows()

    def _load(self, *, values: bool) -> Any:
        with warnings.catch_warnings(action="ignore"):  # they are about features that are of no use here
            return openpyxl.load_workbook(io.BytesIO(self._data), read_only=True, data_only=values, keep_links=False)

    def _refuse_other_archives(self) -> None:
        """Refuse what is no workbook, or too large."""
        with zipfile.ZipFile(io.BytesIO(self._data)) as archive:
            parts, names = archive.infolist(), archive.namelist()
            if "xl/workbook.bin" in names or "content.xml" in names:
                raise InputError(f"{self._name} is an .xlsb or OpenDocument file: save it as .xlsx")
            if not any(name.startswith("xl/") for name in names):
                raise InputError(f"{self._name} is a zip archive, but not a workbook: unpack it first")
            whole = sum(part.file_size for part in parts if not _STREAMED_PART.fullmatch(part.filename))
            if sum(part.file_size for part in parts) > LARGEST_WORKBOOK or whole > LARGEST_WORKBOOK_PART:
                raise InputError(
                    f"{self._name} is too large unpacked: the limit is {LARGEST_WORKBOOK // 10**6} MB in all,"
                    f" and {LARGEST_WORKBOOK_PART // 10**6} MB of styles and the like"
                )

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:  # a damaged file fails in openpyxl, zipfile or the XML parser, each in its own way
            raise InputError(f"{self._name} is a damaged workbook, and can't be read") from error


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        if abs(value) >= EXACT_BELOW:
            return f"{float(value):.14E}" if abs(value) < 1e300 else "#NUM!"
        return str(int(value)) if value % 1 == 0 else str(value)
    return normalise(str(value)).strip()


def _is_drawn(cell: Any, styles: dict[int, bool]) -> bool:
    """A cell beside a grid often shares one of its borders, so it takes two."""
    if not getattr(cell, "has_style", False):
        return False
    array = cell.style_array
    key = hash((array.borderId, array.fillId))
    if key not in styles:
        sides = (cell.border.left, cell.border.right, cell.border.top, cell.border.bottom)
        styles[key] = sum(bool(side and side.style) for side in sides) >= 2 or bool(cell.fill.fill_type)
    return styles[key]
