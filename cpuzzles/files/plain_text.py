"""Any source as plain text, for a puzzle that has only a `parse` function."""

import re

from cpuzzles.files.rows import Row, split_line
from cpuzzles.files.scanning import scan
from cpuzzles.files.source import Source

EMPTY_CELL = "-"

_FENCE = re.compile(r"^(```\w*|sep=.)[ \t]*\n", re.MULTILINE)
_PREAMBLE = re.compile(r"(?:(?>[^\n]*[^\W\d_]{3}[^\n]*|[ \t]*)\n)+(?=[ \t]*[0-9]+(?:[ \t]+[0-9]+)*[ \t]*\n)")
_COMMENT = re.compile(r"^[ \t]*(#|//).*[^\W\d_]{3}.*\n", re.MULTILINE)


def plain_text(source: Source) -> str:
    """The likeliest reading. Titles above a table become comments."""
    if source.workbook and source.sheet_read is None:
        source.sheet_read = next(iter(source.sheets()), None)
    text = next(iter(readings(source)), "")
    titles = _PREAMBLE.match(text[:10_000]) if source.is_spreadsheet else None
    return re.sub(r"(?m)^(?=[^#\n])", "# ", titles[0]) + text[titles.end() :] if titles else text


def readings(source: Source) -> list[str]:
    """The texts to try, the likeliest first: a table as tokens, the text as it is, and without titles and comments."""
    if source.workbook or source.range:
        texts = [_as_tokens([row for row in scan(source) if isinstance(row, Row)])]
    else:
        text = _FENCE.sub("", source.exact_text())
        texts = [text]
        if "/" in text and "://" not in text and "\n" not in text.strip():
            texts.insert(0 if source.typed or " " in text else 1, text.replace("/", "\n"))
        if re.search("[,;\t]", text):
            rows = [split_line(number, line) for number, line in enumerate(text.split("\n"), start=1)]
            if all(row.delimited or len(row.cells) < 2 for row in rows) or source.is_spreadsheet:
                texts.insert(0 if source.is_spreadsheet else len(texts), _as_tokens(rows))
    for text in list(texts):
        preamble = _PREAMBLE.match(text[:10_000])
        texts.append(_COMMENT.sub("", text[preamble.end() if preamble else 0 :]))
    return [text for text in dict.fromkeys(texts) if text.strip()]


def _as_tokens(rows: list[Row]) -> str:
    """A row a line. If empty cells stand between others, all are cells; otherwise they are only padding."""
    used = [c for row in rows for c, cell in enumerate(row.cells) if cell]
    left, right = min(used, default=0), max(used, default=0) + 1
    table = [row.cells[left:right] for row in rows]
    has_holes = any(cell and not all(row[:c]) for row in table for c, cell in enumerate(row[:1000]))
    lines: list[str] = []
    for row in table:
        filled = [cell for cell in row if cell]
        is_heading = not any(re.fullmatch("[0-9 ]+", line) for line in lines[:10]) and row[: len(filled)] == filled
        if has_holes and filled and not (is_heading and len(lines) < 10):
            filled = [cell or EMPTY_CELL for cell in row + [""] * (right - left - len(row))]
        lines.append(" ".join(filled))
    return "\n".join(lines).strip("\n") + "\n"
