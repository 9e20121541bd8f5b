"""One line of text as a row of cells, and rows as a paragraph."""

import csv
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Literal

IsToken = Callable[[str], bool]  # a token such as `1,3` is not cut at its separator

# Look-alikes that word processors, web pages and terminals put in place of the plain symbols.
LOOK_ALIKES = str.maketrans(
    dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+")
    | dict.fromkeys("│┃║┆┇┊┋╎╏¦", "|")
    | dict.fromkeys("─━═┄┅┈┉╌╍", "=")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("·•∙⋅・。", ".")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | {"…": "...", "×": "x", "、": ","}
)
SEPARATORS = "\t;,"
SIZE_LINE = re.compile(r"([0-9]{1,9})(?:[xX]| [xX] (?=\1$))(?!0[0-9])[0-9]{1,9}(?:[xX][0-9]{1,9})?")  # `7 x 8` is a row

_NUMBERS = re.compile("(0|[1-9][0-9]{0,6})( (0|[1-9][0-9]{0,8})){0,2}")
_ROW_LABEL = re.compile(r"^(\s*(?:row|line))\s+(?=[0-9]+\s*[:.)|]?\s)", re.IGNORECASE)
_DECIMAL = re.compile(r"[-+]?[0-9]{1,9}(?:[.,][0-9]{1,20})?(?:[eE][-+]?0?0?[0-9])?")
_EMPHASIS = re.compile(r"(\*\*|[`'])([^*`']+)\1")
_APOSTROPHE = re.compile("^'(?=[-+=@])")  # by which a spreadsheet is told that text is no formula
_RULE = re.compile(r"(?=.*(?:[-=~_][-=~_]|[-=] ?\+|\+ ?[-=]))[-+=~_|:.'*!\s]*")
_ONLY_IN_RULES = re.compile(r"[+=~:'!]|^\s*([.*])[-.*]*-{7}[-.*]*\1\s*$")


@dataclass(slots=True)
class Row:
    """A line of text, a row of a sheet or an inner list of JSON. Without cells, it is a blank line."""

    number: int  # of the line, from 1
    text: str
    cells: list[str]
    delimited: bool = False  # each cell has its column, and may be empty
    follows: Literal["", "rule", "comment"] = ""  # what was left out directly above it
    is_padded: bool = False  # it was shorter than all the rows of its table, so it is none of them
    as_written: str = ""  # if look-alikes were made plain in it

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell] if self.delimited else self.cells

    @property
    def tokens(self) -> list[str]:
        return words_of(" ".join(self.cells)) if self.delimited else self.cells

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(map(int, re.findall("[0-9]{1,9}", " ".join(self.filled))))

    @property
    def is_size_line(self) -> bool:
        """Whether it may be one: `9x9`, or up to three numbers."""
        words = " ".join(self.filled[:4])
        return bool(SIZE_LINE.fullmatch(words) or _NUMBERS.fullmatch(words))

    @property
    def as_label(self) -> str | None:
        """A title's words, without the empty cells and the ornaments around them."""
        if self.as_written and not re.search("[\u2500-\u257f]", self.as_written):  # those only draw lines
            return split_line(self.number, self.as_written).as_label
        is_cut = self.delimited and (len(self.filled) == 1 or ", " not in self.text)
        words = " ".join((" ".join(self.filled) if is_cut else self.text).split()).strip(",; ").lstrip("# ")
        if ornament := re.fullmatch(r'([-=*#"])\1*(.*?)\1+', words[:300]):
            words = ornament[2]
        return words.strip().removesuffix(":").removesuffix(" =")[:200] or None

    def having(self, cells: list[str]) -> "Row":
        return Row(self.number, self.text, cells, self.delimited, self.follows, self.is_padded)


class Title(Row):
    """A row that is known to be a title, to the letter."""

    @property
    def as_label(self) -> str:
        return self.text[:200]


@dataclass
class Paragraph:
    """Rows that stand together, with what was said above them. It is usually one puzzle."""

    rows: list[Row] = field(default_factory=list)
    title: Row | None = None
    comment: Row | None = None  # on the line directly above it
    settings: list[tuple[str, str]] = field(default_factory=list)
    is_close: bool = False  # the gap above it may be a slip: a line of spaces, or an empty row of a table
    has_doubtful_labels: bool = False  # what was left out as labels may be cells

    # A table's rows are all as long. The sheet may go on, empty, beyond its last row and its last column.
    is_table: bool = False
    left: int = 1  # the number of its first column
    open_below: bool = False
    open_right: bool = False
    has_side_margin: bool = False  # an empty column may only set it off from words
    has_bottom_margin: bool = False  # or an empty row

    matches: dict[tuple[int, int], Any] = field(default_factory=dict, init=False, repr=False, compare=False)  # a cache

    def __add__(self, lower: "Paragraph") -> "Paragraph":
        both = replace(self, rows=self.rows + lower.rows, settings=self.settings + lower.settings)
        both.title, both.open_below = lower.title or self.title, lower.open_below
        both.is_table &= lower.is_table and len(self.rows[0].cells) == len(lower.rows[0].cells)
        return both

    def has_values(self) -> bool:
        return any(any(row.cells) for row in self.rows)

    def untitled(self) -> "Paragraph":
        return replace(self, title=None, comment=None, settings=[])

    def cut(self, starts: Iterable[int]) -> "list[Paragraph]":
        """A new part starts at each of these rows. Only the first keeps what was said above the whole."""
        rest, edges = self.untitled(), pairwise([0, *starts, len(self.rows)])
        return [replace(rest if top else self, rows=self.rows[top:bottom]) for top, bottom in edges]


def no_token(word: str) -> bool:
    return False


def split_line(number: int, text: str, separator: str | None = None, is_token: IsToken = no_token) -> Row:
    """Cut a line at its commas, semicolons, tabs or Markdown bars, or failing those at its spaces."""
    if not text.strip(" ") or (not separator and text.isspace() and text.count("\t") < 3):
        return Row(number, text, [])
    if "," in text and is_token("1,1"):  # as in a clue of kakuro
        words = text.split()
        separator = separator or next((mark for mark in "\t;" if mark in text), None)
        is_list = all(word.endswith(",") for word in words[:-1]) and words[1:] != ["0"]
        is_one_clue = len(words) == 1 and words[0].endswith(",")
        if not separator and all(map(is_token, words)) and (is_one_clue or not is_list):
            return Row(number, text, words)
    if (marks := set(text) & set('|!;"')) and all(map(is_token, marks)):
        return Row(number, text, text.split())
    line = _ROW_LABEL.sub(r"\1", text)
    if cells := _between_bars(line, is_token) or _between_separators(line, separator):
        return row_of(number, cells, text, is_token)
    tokens = words_of(line)
    if "." in line and (len(tokens) > 1 or "+" in line) and all(_DECIMAL.fullmatch(t) and "." in t for t in tokens):
        tokens = [_whole(token) for token in tokens]
    return Row(number, text, tokens)


def row_of(number: int, cells: Sequence[str], text: str | None = None, is_token: IsToken = no_token) -> Row:
    """A row of a table, without the dress that spreadsheets and Markdown give to a plain number."""
    tidy = [cell.strip() for cell in cells]
    if not "".join(tidy).isalnum():
        tidy = [match[2] if (match := _EMPHASIS.fullmatch(cell)) else _APOSTROPHE.sub("", cell) for cell in tidy]
    if len(tidy) > 1:
        tidy = [cell if cell.isdigit() or len(cell) < 2 or is_token(cell) else _whole(cell) for cell in tidy]
    return Row(number, "\t".join(tidy) if text is None else text, tidy, delimited=True)


def words_of(text: str) -> list[str]:
    """What stands between spaces, separators and the bars of a drawn grid."""
    if any(mark in text for mark in '|!",;'):
        text = re.sub(r'[|",;]|(?<![^\W\d_])!', " ", text)
    return text.split()


def is_rule(text: str) -> bool:
    """Whether a line is surely a drawn line, such as `------+------`. Bare dashes may be a row of blanks."""
    return len(text) < 2000 and bool(_RULE.fullmatch(text) and _ONLY_IN_RULES.search(text))


def _whole(cell: str) -> str:
    if _DECIMAL.fullmatch(cell) and (value := float(cell.replace(",", "."))).is_integer():
        return str(int(value))
    return cell


def _between_bars(line: str, is_token: IsToken) -> list[str] | None:
    """The cells of a Markdown table, or of a grid with a bar between every two cells."""
    if "|" not in line:
        return None
    parts = line.strip().removeprefix("|").removesuffix("|").split("|")
    if any(" " in part for part in parts):
        parts = [part for part in parts if part]  # `||` is a thick line
    others = [part for part in parts if not ("," in part and is_token(part.strip()))]  # `1,3` in tapa
    if len(parts) < 2 or any(len(words_of(part)) > 1 and not re.search(r"[^\W\d_]{3}", part) for part in others):
        return None
    return parts


def _between_separators(line: str, separator: str | None) -> list[str] | None:
    unquoted = re.sub(r'"[^"]*"', "", line) if '"' in line else line
    if not separator or separator not in unquoted:
        separator = max(SEPARATORS, key=unquoted.count)
        if separator not in unquoted:
            return None
    if separator == ",":
        line = line.rstrip().removesuffix(";")  # as MATLAB ends a row
    if '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return line.split(separator)
