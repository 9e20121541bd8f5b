"""What one line may be besides a row: a comment, a setting, a drawn line, or several rows with `/` between them."""

import re

from cpuzzles.files.rows import Row, is_rule, split_line
from cpuzzles.files.source import Source
from cpuzzles.files.vocabulary import Vocabulary

MOST_PARTS = 20_000  # rows on one line
_COMMENT = re.compile(r'[\s,;"]*(#(?![A-Z/0]+[!?]|N/A)|//|%)')
_ASIDE = re.compile(r'[\s,;"]*(; *[^\W\d_]{2}[^;]*$|(?i:total|sum)s?"?[,;:\t])')
_TRAILING_COMMENT = re.compile(r"\s(//|#[0-9]|#[^#]{0,20}[a-z]{2}|# [A-Z][0-9])")
_SLASH = re.compile(r"(?<!#DIV)(?<!\b[Nn])/|/(?![0aA])")  # but not the one in #DIV/0! or n/a
_DECIMAL_COMMAS = re.compile(r"(?:-?[0-9]+,0+|[ ;])++")
_SETTINGS = [
    re.compile(r"""[\s,;"]*+([A-Za-z][\w +-]{0,40}?)[\s"]*[:=][\s,;"]*(.*)"""),
    re.compile(r"""[\s,;"]*+([A-Za-z]+)[\s,;"]+([0-9].*)"""),  # as in `mines 10`
]
_FOREIGN_RULE = re.compile(r"[ \xa1-\u1fff]*([\xa1-\u1fff])\1\1[ \xa1-\u1fff]*")  # box characters, in the wrong charset


def is_comment(row: Row, vocabulary: Vocabulary) -> bool:
    """A line of walls starts with `#` too, and a lone `#` parts a nonogram's clues. Such lines are kept for now."""
    if _COMMENT.match(row.text):
        is_short = re.fullmatch(r"#+( \S|\s*[0-9]+)", row.text) and not vocabulary.is_token("#")
        word = re.fullmatch(r"#+ (\S{3,})", row.text)  # `# 3x4` is neither cells apart nor cells run together
        are_equal_groups = word and row.text.index(" ") == len(word[1])  # as in the row `### .#.`
        is_word = word and not vocabulary.is_token(word[1]) and not are_equal_groups
        return bool(is_short or is_word) or not _is_made_of_cells(" ".join(row.filled), vocabulary)
    return vocabulary.is_known and bool(_ASIDE.match(row.text))


def without_comment(row: Row, vocabulary: Vocabulary) -> Row:
    comment = _TRAILING_COMMENT.search(row.text)
    if comment and not _is_made_of_cells(row.text[comment.start() :], vocabulary):
        return split_line(row.number, row.text[: comment.start()])
    return row


def is_drawn_line(row: Row, vocabulary: Vocabulary) -> bool:
    is_drawn = is_rule(row.text) or (len(row.text) < 2000 and _FOREIGN_RULE.fullmatch(row.text))
    return not row.cells or bool(is_drawn and not vocabulary.is_cells(row.text))


def is_markdown_rule(row: Row, above: list[Row]) -> bool:
    """Whether this is the line under a Markdown table's first row."""
    if "|" not in row.text or not above or not above[-1].delimited or (len(above) > 1 and "|" in above[-2].text):
        return False
    heading = above[-1]
    has_cells = " " in heading.text or all(len(cell) <= 2 for cell in heading.cells)  # and no runs, as `--6|9--` has
    is_no_row = not any(heading.cells) or ":-" in row.text or ("--" in row.text and has_cells)
    return is_no_row and bool(re.fullmatch(r"\s*+[|:][:| ]*+-[-:| ]*", row.text))


def setting_in(row: Row, vocabulary: Vocabulary) -> tuple[str, str] | None:
    for pattern in _SETTINGS:
        if (match := pattern.fullmatch(row.text)) and vocabulary.is_setting(match[1].lower()):
            return match[1].lower(), match[2].strip(' \t,;"')
    return None


def value_and_rows(value: str, *, is_inline: bool) -> tuple[str, list[str]]:
    """A setting's own value, and the rows that follow it on its line. A goal that is a grid takes half of them."""
    parts = value.split("/")
    widths = {len(words) if len(words := split_line(0, part).tokens) > 1 else -len(part) for part in parts[:100]}
    if not 1 < len(parts) < MOST_PARTS or (len(widths) == 1 and not is_inline):
        return value, []
    is_grid = len(widths) == 1 and len(parts) % 2 == 0 and not -4 < min(widths) <= 0 and "c" not in parts[0]
    count = len(parts) // 2 if is_grid else 1
    return "/".join(parts[:count]).strip(), parts[count:]


def rows_within(row: Row, source: Source, vocabulary: Vocabulary) -> list[str]:
    """The rows of a grid that is written on one line, with `/` or `;` between them."""
    text = row.text.strip().strip('"')
    if not 0 < max(text.count("/"), text.count(";")) <= MOST_PARTS or "://" in text:
        return []
    is_alone = source.is_one_line and len(source.opening) <= len(row.text)
    is_row = vocabulary.is_cells(" ".join(row.filled)) and (vocabulary.is_known or not is_alone)
    if not is_row and (parts := _between_slashes(text, vocabulary)) != [text]:
        lines = [split_line(row.number, part) for part in parts]
        rows = [line.tokens[:50] for line in lines if not (setting_in(line, vocabulary) or is_rule(line.text))]
        worded = sum(any(map(vocabulary.is_word, tokens)) for tokens in rows)
        have_cells = all(any(map(vocabulary.is_value, tokens)) for tokens in rows[1:])
        is_typed = source.typed and is_alone and 2 * worded < len(rows)
        if is_typed or (have_cells and not worded and not vocabulary.is_title(row)):
            return parts
    if ";" not in text or _DECIMAL_COMMAS.fullmatch(text) or (is_row and vocabulary.is_token("1,1")):
        return []
    lines = [split_line(row.number, part) for part in text.strip(";").split(";")]
    are_rows = all(len(line.cells) > 1 and all(map(vocabulary.is_value, line.cells)) for line in lines)
    return [line.text for line in lines] if are_rows and len(lines) > 1 else []


def _between_slashes(text: str, vocabulary: Vocabulary) -> list[str]:
    if "/" in text and vocabulary.is_known_token("2/"):  # a clue of kenken ends in one
        text = re.sub(r'(?<=[0-9])/(?=[\s/,;"]|$)', "\0", text)
    return [part.replace("\0", "/") for part in _SLASH.split(text.strip("/\t") if _SLASH.search(text) else text)]


def _is_made_of_cells(text: str, vocabulary: Vocabulary) -> bool:
    cells = _SLASH.sub(" ", text) if text.startswith("#") else text
    has_words = re.search(r"[a-z]{3}|#\s*[A-Z][a-z]", text) and not re.fullmatch(r"\W*(\S)\1*\W*|\S+", text)
    return not has_words and vocabulary.is_cells(cells.replace("#", " "))
