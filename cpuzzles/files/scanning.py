"""A source as a stream of rows, whether it is text, CSV, JSON or a workbook."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any

from cpuzzles.base.errors import InputError
from cpuzzles.files import pastes
from cpuzzles.files.decoding import normalise
from cpuzzles.files.limits import LARGEST_DOCUMENT, MOST_CELLS
from cpuzzles.files.literals import OPENING, Nesting, parse_literal
from cpuzzles.files.rows import LOOK_ALIKES, Row, Title, row_of, split_line
from cpuzzles.files.source import Source
from cpuzzles.files.vocabulary import Vocabulary

LONGEST_QUOTE = 30  # lines that one quoted field of a CSV file may span
LONGEST_GAP = 2000  # empty rows of a sheet. No board has more, so a longer gap is passed over

# The title of the board that a puzzle starts from, or should end in. A variable's name counts as such a title.
START_OR_GOAL = re.compile(
    r"(?<![a-z])(?:(?P<start>start|initial|begin)"
    r"|(?:goal|target|desired|(?:final|end)(?! (?!state|board|pos|conf|grid)[a-z]))(?:state|board|(?![a-z])))",
    re.IGNORECASE,
)

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_OPEN_QUOTE = re.compile(r'(?:[^"]*"[^"]*")*?(?:^|[^"]*[,;\t])"[^"]*(?:""[^"]*)*')
_SURELY_A_LIST = re.compile(r"""[\[({]\s*+(?:$|[\["'])""")


class Mark(Enum):
    END = "a grid ends here for certain"
    PAUSE = "the pipe is silent, so whatever is complete should be answered"


@dataclass(frozen=True)
class Record:
    """A JSON object."""

    number: int
    fields: dict[str, Any]


@dataclass(frozen=True)
class Bulk:
    """Many lines that matched the caller's pattern, left in one piece for speed."""

    text: str


Item = Row | Record | Bulk | Mark | InputError


def scan(source: Source, vocabulary: Vocabulary, bulk: re.Pattern[str] | None = None) -> Iterator[Item]:
    """The rows of the sheet being read, or of the text; only those within the source's range, if it has one."""
    items = _sheet_rows(source, vocabulary) if source.workbook else _Text(source, vocabulary, bulk).items()
    return _within_range(source, items) if source.range else items


def unfold(number: int, value: Any, vocabulary: Vocabulary) -> Iterator[Item]:
    """A value of JSON as rows: a list of numbers is one row, a list of those a grid, and a list of those a batch."""
    if isinstance(value, dict):
        yield Record(number, value)
    elif isinstance(value, str):
        yield from (_row(number, line, vocabulary) for line in normalise(value).split("\n"))
    elif not isinstance(value, list) or _is_row(value, vocabulary):
        cells = list(map(_as_cell, value if isinstance(value, list) else [value]))
        yield _table_row(number, cells, vocabulary) if len(cells) > 1 else _row(number, "".join(cells), vocabulary)
    else:
        for item in value:
            yield from unfold(number, item, vocabulary)
            if "\n" in item if isinstance(item, str) else isinstance(item, list) and not _is_row(item, vocabulary):
                yield Mark.END


class _Text:
    """The lines of a text, as rows. Lines that were looked at too early are put back."""

    def __init__(self, source: Source, vocabulary: Vocabulary, bulk: re.Pattern[str] | None) -> None:
        self.source, self.vocabulary, self.bulk = source, vocabulary, None if source.range else bulk
        self.number = 0
        self.chunks = source.chunks()
        self.ready: deque[str | Bulk] = deque()
        is_all_quoted = all(line.lstrip().startswith(">") for line in source.opening[:2000].split("\n") if line)
        self.unquoted = pastes.unquoted if is_all_quoted or not vocabulary.is_token(">") else str

    def items(self) -> Iterator[Item]:
        separator = "\t" if self.source.suffix == ".tsv" else None
        is_exercise = is_output = False
        while (line := self._next()) is not Mark.END:
            if not isinstance(line, str):
                yield line
                continue
            if start := pastes.EXERCISE_INPUT.match(line):
                line, is_exercise, is_output = line[start.end() :], True, False
            elif is_output := is_exercise and (is_output or bool(pastes.EXERCISE_OUTPUT.match(line))):
                continue
            if line.isascii() and line.replace(".", "0").isalnum():  # nothing below applies, and batches are long
                yield Row(self.number, line, [line])
            elif declared := _SEPARATOR_LINE.fullmatch(line):
                separator = declared[1]
            elif pastes.FENCE.fullmatch(line := self.unquoted(line)):
                yield Mark.END
            else:
                line, *more = [line] if line.startswith("{") else pastes.LINE_BREAK.split(line, maxsplit=1)
                self._put_back([rest for rest in more if pastes.without_markup(rest).strip()])
                yield from self._rows_from(pastes.without_markup(line), separator, is_exercise)

    def _rows_from(self, line: str, separator: str | None, is_exercise: bool) -> Iterable[Item]:
        """The row on this line, or those of the list that opens on it."""
        number, opening = self.number, OPENING.match(line)
        is_list = opening and (self.vocabulary.is_known or _SURELY_A_LIST.match(line, opening.end()))
        if opening and is_list and (items := self._literal(line, opening, is_exercise)) is not None:
            return items
        return [
            _row(number, self._with_rest_of_quote(line) if line.count('"') % 2 else line, self.vocabulary, separator)
        ]

    def _with_rest_of_quote(self, line: str) -> str:
        """A CSV field may hold line breaks. A quotation mark that is not closed soon is only a stray one."""
        more: list[str] = []
        while len(line) < 2000 and _OPEN_QUOTE.fullmatch(line) and len(more) < LONGEST_QUOTE:
            if (following := self._next_text()) is None:
                break
            more.append(following)
            if following.count('"') % 2:
                return " ".join([line, *more])
        self._put_back(more)
        return line

    def _literal(self, first: str, opening: re.Match[str], is_exercise: bool) -> list[Item] | Iterator[Item] | None:
        """The rows of the nested list that opens on this line; None if it is only a title, such as `(1) Easy`."""
        number, nesting = self.number, Nesting()
        line: str | None = first[opening.end() :]
        parts: list[str] = []
        length = 0
        try:
            while line is not None and (end := nesting.end_in(line)) is None and length <= LARGEST_DOCUMENT:
                parts.append(line)
                length += len(line) + 1
                line = self._next_text()
                line = line and pastes.unquoted(pastes.SECOND_PROMPT.sub("", line))
            if line is None:
                raise InputError("a bracket opens here and is never closed")
            if length > LARGEST_DOCUMENT:
                raise InputError(
                    f"one value has at most {LARGEST_DOCUMENT:,} characters: put each puzzle on its own line"
                )
        except InputError as error:
            raise InputError(f"{self.source.place(number)}: {error}") from None
        text = "\n".join([*parts, line[:end]])
        rest = "" if is_exercise else re.sub(r"^[\s,;)]*(dtype=.*|\.reshape\(.*|(#|//).*)?", "", line[end:])
        is_aside = rest and not OPENING.match(rest) and text.count(",") < 2
        if not parts and (is_aside or re.fullmatch(r"\([0-9]+\)", text)):
            return None
        self._put_back([rest] if rest else [])
        try:
            return self._bounded(number, parse_literal(text), opening[0])
        except InputError as error:
            return [InputError(f"{self.source.place(number)}: {error}")]

    def _bounded(self, number: int, value: Any, before: str) -> Iterator[Item]:
        """A grid in brackets is a whole grid, but a lone row may be one of several that were printed a line each."""
        whole = "=" in before or not isinstance(value, list) or not _is_row(value, self.vocabulary)
        yield from [Mark.END] * whole
        if "=" in before and (role := START_OR_GOAL.search(before.removeprefix("final "))):
            yield Title(number, role[0], [role[0]])
        yield from unfold(number, value, self.vocabulary)
        yield from [Mark.END] * whole

    def _next(self) -> str | Bulk | Mark:
        if not self.ready:
            chunk = next(self.chunks, None)
            if not chunk:
                return Mark.END if chunk is None else Mark.PAUSE
            done = 0
            for lines in self.bulk.finditer(chunk) if self.bulk else ():
                start = chunk.index("\n", lines.start()) + 1  # the first goes the usual way, and ends what came before
                self.ready += [*chunk[done:start].split("\n")[:-1], Bulk(chunk[start : lines.end()])]
                done = lines.end()
            self.ready += chunk[done:].split("\n")[:-1]
        line = self.ready.popleft()
        self.number += line.text.count("\n") if isinstance(line, Bulk) else 1
        return line

    def _next_text(self) -> str | None:
        """The next line, however long it takes to come."""
        while not isinstance(line := self._next(), str) and line is not Mark.END:
            self._put_back(line.text.split("\n")[:-1] if isinstance(line, Bulk) else [])
        return line if isinstance(line, str) else None

    def _put_back(self, lines: list[str]) -> None:
        self.ready.extendleft(reversed(lines))
        self.number -= len(lines)


def _row(number: int, line: str, vocabulary: Vocabulary, separator: str | None = None) -> Row:
    row = split_line(number, _plain(line, vocabulary), separator, vocabulary.is_known_token)
    row.as_written = "" if row.text == line else line
    return row


def _table_row(number: int, cells: list[str], vocabulary: Vocabulary) -> Row:
    plain = [_plain(cell, vocabulary).replace("\n", " ") for cell in cells]
    row = row_of(number, plain, None, vocabulary.is_known_token)
    row.as_written = "" if plain == cells else "\t".join(cells)
    return row


def _plain(text: str, vocabulary: Vocabulary) -> str:
    """Look-alikes become the plain symbols, unless the puzzle uses them as they are."""
    if text.isascii():
        return text
    codes = (ord(character) for character in set(text) if not vocabulary.is_token(character))
    return text.translate({code: LOOK_ALIKES[code] for code in codes if code in LOOK_ALIKES})


def _as_cell(value: Any) -> str:
    is_whole = isinstance(value, bool) or (isinstance(value, float) and value.is_integer() and abs(value) < 1e15)
    return "" if value is None else normalise(str(int(value) if is_whole else value))


def _is_row(items: list[Any], vocabulary: Vocabulary) -> bool:
    """Strings such as "53..7...." are rows by themselves; short ones, and numbers in quotes, are cells."""
    if any(isinstance(item, list | dict) for item in items):
        return False
    are_long = items and all(isinstance(item, str) and len(item.strip().removesuffix(".0")) > 2 for item in items)
    if any(isinstance(item, str) and re.search(r"\S \S", item) for item in items):
        return False
    are_tokens = are_long and vocabulary.is_known and all(map(vocabulary.is_token, items))
    return not are_long or bool(are_tokens and (len(set(map(len, items))) > 1 or not items[0].isalnum()))


def _sheet_rows(source: Source, vocabulary: Vocabulary) -> Iterator[Item]:
    assert source.workbook
    last_filled = 0
    for number, cells in source.workbook.rows(source.sheet_read or source.sheets()[0], source.range):
        yield from (row_of(empty, [""]) for empty in range(max(last_filled + 1, number - LONGEST_GAP), number))
        last_filled = number
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and filled[0].count("\n") > 1 and not source.range:  # a whole grid pasted into one cell
            yield from (Mark.END, *unfold(number, filled[0], vocabulary), Mark.END)
        else:
            yield _table_row(number, cells, vocabulary)


def _within_range(source: Source, items: Iterator[Item]) -> Iterator[Item]:
    area = source.range
    assert area
    if area.height * area.width > MOST_CELLS:
        raise InputError(f"the range {area} has more than {MOST_CELLS:,} cells, which is the limit")
    found: dict[int, list[str]] = {}
    for item in items:
        if isinstance(item, Row) and area.top <= item.number <= area.bottom:
            found[item.number] = item.cells[area.left - 1 : area.right]
    if any(map(any, found.values())):
        for number in range(area.top, area.bottom + 1):
            cells = (found.get(number, []) + [""] * area.width)[: area.width]
            yield Row(number, "\t".join(cells), cells, delimited=True)
