"""Reading them. All but cpuzzles' own form list the rows' clues before the columns'."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from cpuzzles.base.errors import quote
from cpuzzles.files.limits import LONGEST_SIDE
from cpuzzles.files.literals import Nesting, parse_literal
from cpuzzles.files.plain_text import without_fences
from cpuzzles.files.rows import words_of
from cpuzzles.files.vocabulary import is_prose
from cpuzzles.files.xml_in import elements, is_xml
from cpuzzles.kit import InputError, Sheet, TextLine, plural
from cpuzzles.models.nonogram import Clue, Nonogram

NO_COLOURS = "only black-and-white nonograms are supported, and this one has colours"

_SUFFIX = r"(?:[_ -]?(?:clues?|rules?|hints?|constraints?|blocks|runs|values|args))?"
_ROWS, _COLUMNS = (rf"(?:(?:clues?|hints?)_)?(?:{name}){_SUFFIX}" for name in ("rows?|left", "col(?:umn)?s?|top"))


def has_mk_rows(sheet: Sheet) -> bool:
    """`ROWS COLUMNS`, the rows, a line with `#`, and the columns."""
    size = sheet.header
    return len(size) == 2 and len(sheet.rows) == sum(size) + 1 and sheet.rows[size[0]] == ["#"]


def read_mk_rows(sheet: Sheet) -> Nonogram:
    height, width = sheet.header
    lines = [TextLine(line.number, row) for line, row in zip(sheet.lines, sheet.rows, strict=True) if row != ["#"]]
    clues = [tuple(filter(None, line.numbers())) for line in lines]
    return _rows_first(clues, height, width)


def is_mk(sheet: Sheet) -> bool:
    """A file that is known to be of this form needs no `#`."""
    return sheet.source.suffix == ".mk" or sheet.source.form == "mk"


def read_rows_first(sheet: Sheet) -> Nonogram:
    (height, width), clues = _size_and_clues(sheet)
    return _rows_first(clues, height, width)


def is_nin(sheet: Sheet) -> bool:
    """`COLUMNS ROWS`, the rows and the columns. Only its name tells it from our own form of the transposed puzzle."""
    return sheet.source.suffix == ".nin"


def read_nin(sheet: Sheet) -> Nonogram:
    (width, height), clues = _size_and_clues(sheet)
    return _rows_first(clues, height, width, "the size as ROWS COLUMNS (--from mk)")


def is_cwd(sheet: Sheet) -> bool:
    """The numbers of rows and of columns on a line each, the rows, a blank line, and the columns."""
    lines = [line.strip() for line in sheet.source.opening.split("\n")]
    has_size = len(lines) > 4 and all(re.fullmatch("[0-9]{1,4}", line) for line in lines[:2])
    return sheet.source.suffix == ".cwd" or (
        has_size and lines[int(lines[0]) + 2 :][:1] == [""] and sheet.source.suffix not in (".mk", ".nin")
    )


def read_columns_first(sheet: Sheet) -> Nonogram:
    (_, width), clues = _size_and_clues(sheet)
    return _nonogram(clues[width:], clues[:width])


def refuse_if_turned(clues: Sequence[Clue], count: int, length: int, other_way: str) -> None:
    """Refuse clues that fit as `length` lines and then `count`, but not as `count` lines and then `length`."""

    def fit(count: int, length: int) -> bool:
        first, second = clues[:count], clues[count:]
        has_room = all(
            sum(clue) + len(clue) - 1 <= room for lines, room in ((first, length), (second, count)) for clue in lines
        )
        return has_room and sum(map(sum, first)) == sum(map(sum, second))

    if not fit(count, length) and fit(length, count):
        raise InputError(f"these clues fit only the other way round, with {other_way}")


def is_non(sheet: Sheet) -> bool:
    """A line `rows` above the rows' clues, and a line `columns` above the columns'."""
    has_headings = all(_heading(name).search(sheet.source.opening) for name in (_ROWS, _COLUMNS))
    return has_headings or sheet.source.suffix == ".non"


def read_non(sheet: Sheet) -> Nonogram:
    text = without_fences(sheet.source)
    stated = {key.lower(): value.strip(' "') for key, value in re.findall(r"(?m)^ *(\w+)[ :=]+(.+)", text)}
    if re.search(r"(?m)^[0-9, ]*[0-9][a-zA-Z]\b", text):
        raise InputError(NO_COLOURS)
    sides = []
    for name, noun, size in (_ROWS, "rows", "height"), (_COLUMNS, "columns", "width"):
        headings = list(_heading(name).finditer(text))
        if len(headings) != 1:
            raise InputError(f"expected one line '{noun}' above the clues of the {noun}, not {len(headings)}")
        first = text.count("\n", 0, headings[0].end()) + 2
        section = re.split(rf"(?i)\n *(?:[^\W\d]|# *(?:{_ROWS}|{_COLUMNS})\b)", text[headings[0].end() :])[0]
        lines = [
            TextLine(number, words_of(re.sub(r"^ *- |[][]", "", line)))
            for number, line in enumerate(section.split("\n")[1:], first)
            if not line.startswith("#")
        ]
        count = int(stated[size]) if re.fullmatch("[0-9]{1,9}", stated.get(size, "")) else None
        filled = [line for line in lines if line.words]
        if count is not None and len(filled) < count <= len(lines) and not any(line.words for line in lines[count:]):
            filled = lines[:count]  # a blank line is an empty clue
        if count not in (None, len(filled)):
            raise InputError(f"the {size} is {count}, but there are clues for {len(filled)} {noun}")
        sides.append([line.numbers() for line in filled])
    return _nonogram(sides[0], sides[1], stated.get("title"))


def is_webpbn(sheet: Sheet) -> bool:
    return is_xml(sheet.source, "puzzle")


def read_webpbn(sheet: Sheet) -> Iterator[Nonogram | InputError]:
    for number, puzzle in elements(sheet.source, "puzzle"):
        try:
            yield _from_xml(puzzle)
        except InputError as error:
            yield sheet.source.fault(number, error)


def has_lists(sheet: Sheet) -> bool:
    """`rows = [[1, 1], [3]]` and `columns = [...]`, as a program has them."""
    text = sheet.source.opening
    is_json = re.match(r"(```\w*\s*)?[\[{]", text)
    return not is_json and all(_assignment(name).search(text) for name in (_ROWS, _COLUMNS))


def read_lists(sheet: Sheet) -> Nonogram:
    text, sides = sheet.source.exact_text(), []
    for name, noun in (_ROWS, "rows"), (_COLUMNS, "columns"):
        starts = [match.end() for match in _assignment(name).finditer(text)]
        if len(starts) != 1 or (length := Nesting().end_in(text[starts[0] :])) is None:
            raise InputError(f"expected one whole list of clues for the {noun}, as in {noun} = [[1, 1], [3]]")
        sides.append(_clues(parse_literal(text[starts[0] :][:length])))
    return _nonogram(sides[0], sides[1])


def has_lists_in_record(sheet: Sheet) -> bool:
    return all(len(_lists_named(name, sheet.data)) == 1 for name in (_ROWS, _COLUMNS))


def read_record(sheet: Sheet) -> Nonogram:
    if not has_lists_in_record(sheet):
        raise InputError("expected a list of clues under 'rows', and one under 'columns'")
    rows, columns = (_clues(_lists_named(name, sheet.data)[0]) for name in (_ROWS, _COLUMNS))
    return _nonogram(
        rows, columns, next((str(sheet.data[key]) for key in ("title", "name", "label") if key in sheet.data), None)
    )


def _rows_first(
    clues: Sequence[Clue], height: int, width: int, other_way: str = "columns first (--from columns-first)"
) -> Nonogram:
    refuse_if_turned(clues, height, width, other_way)
    return _nonogram(clues[:height], clues[height:])


def _nonogram(rows: Sequence[Clue], columns: Sequence[Clue], label: str | None = None) -> Nonogram:
    """Programs fill short clues up with zeros."""
    if not (1 <= len(rows) <= LONGEST_SIDE and 1 <= len(columns) <= LONGEST_SIDE):
        raise InputError(f"a board has 1 to {LONGEST_SIDE:,} rows and columns, not {len(rows)}x{len(columns)}")
    top, left = (tuple(tuple(filter(None, clue)) for clue in side) for side in (columns, rows))
    return Nonogram(len(rows), len(columns), top, left, label=label and label[:200])


def _size_and_clues(sheet: Sheet) -> tuple[tuple[int, int], list[Clue]]:
    texts = enumerate(sheet.source.text().split("\n"), start=1)
    lines = [TextLine(n, words_of(text)) for n, text in texts if words_of(text) and not text.lstrip().startswith("#")]
    while lines and is_prose(" ".join(lines[0].words)):
        del lines[0]
    if not lines:
        raise InputError("expected the size of a nonogram, and then its clues")
    count = 2 if len(lines[0].words) == 1 else 1
    size = TextLine(lines[0].number, [word for line in lines[:count] for word in line.words]).size()
    body = lines[count:]
    if len(body) != sum(size):
        raise lines[0].error(f"this size calls for {plural(sum(size), 'line')} of clues, not {len(body)}")
    return size, [tuple(filter(None, line.numbers())) for line in body]


def _from_xml(puzzle: Element) -> Nonogram:
    if puzzle.get("type", "grid") != "grid":
        raise InputError(f"the puzzle type {quote(puzzle.get('type', ''))} is not supported")
    if len({count.get("color", puzzle.get("defaultcolor", "black")) for count in puzzle.iter("count")}) > 1:
        raise InputError(NO_COLOURS)
    rows, columns = (
        _clues([[count.text for count in line] for line in puzzle.iterfind(f"clues[@type='{side}']/line")])
        for side in ("rows", "columns")
    )
    if not rows or not columns:
        raise InputError("the puzzle lacks the clues of its rows or of its columns")
    return _nonogram(rows, columns, (puzzle.findtext("title") or "").strip() or None)


def _clues(lines: Any) -> list[Clue]:
    """Each is a list of numbers, one number, or numbers in a string."""
    clues = [
        words_of(" ".join(map(str, line if isinstance(line, list) else [line])))
        for line in (lines if isinstance(lines, list) else [lines])
    ]
    for word in (word for clue in clues for word in clue):
        if not re.fullmatch("[0-9]{1,9}", word):
            raise InputError(f"a clue is a list of whole numbers, and {quote(word)} is none")
    return [tuple(map(int, clue)) for clue in clues]


def _lists_named(name: str, fields: Mapping[str, Any]) -> list[Any]:
    inner = [value for value in fields.values() if isinstance(value, dict)]
    items = [item for record in (fields, *inner) for item in record.items()]
    return [value for key, value in items if isinstance(value, list) and re.fullmatch(name, key, re.IGNORECASE)]


def _heading(name: str) -> re.Pattern[str]:
    return re.compile(
        rf"^ *(?:# *(?=.*\n *[0-9]))?{name}(?: *:| [0-9]+)? *$(?!\s*\[\s*\[)", re.IGNORECASE | re.MULTILINE
    )


def _assignment(name: str) -> re.Pattern[str]:
    return re.compile(rf"""\b{name}["']?\s*[:=]\s*(?=[\[({{])""", re.IGNORECASE)
