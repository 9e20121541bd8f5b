"""What a puzzle's tokens look like, which is what tells its rows from titles and notes."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from cpuzzles.files.labels import is_heading, is_label
from cpuzzles.files.rows import Row, no_token

FEWEST_LETTERED = 10  # cells in a row of a grid that is large enough to be written in letters

_DATE_OR_TIME = re.compile(
    r"(19|20)\d\d([-/.])[01]?\d\2[0-3]?\d(T\S*)?|[0-3]?\d([-/.])[0-3]?\d\4(19|20)\d\d|[0-3]\d/[0-3]\d/[1-3]\d|\d\d?:\d\d(:\d\d)?"
)
# What a spreadsheet or a script leaves where a number should be. It is a damaged cell, and never a title.
_DAMAGED = re.compile(
    r"#[A-Z/0]+[!?]?|[-+]?(?i:nan|inf|infinity|n/?a|null|none)|[-+]?[0-9]+[.,][0-9]+([eE][-+]?[0-9]+)?"
)
_PROSE = re.compile(
    r"(?<![^\W\d_])(?![^\W\d_]*([^\W\d_])\1\1)(?=[^\W\d_]{3})[^\W\d_]*?[aeiouyAEIOUY\u00c0-\u1fff\u3040-\ud7ff]"
)
_NUMBERING = re.compile(
    r"\(?[0-9]{1,5}[.):]|(19|20)[0-9]{2}[01][0-9][0-3][0-9]|[A-Za-z#] ?[0-9]{0,2}[.):]?"
    r"|(?:id|ID)[ =][0-9]+|([-=*]{2,9}) [0-9]+ \2"
)
_HEADING = re.compile(
    r"\W*(grid|puzzle|sudoku|board|level|problem|case|test|set|easy|medium|hard|expert|source|generated)s?\b.*|.*:",
    re.IGNORECASE,
)
_CAPITALISED = re.compile(r"\b[A-Z][a-z\xdf-\xff]")
_LABELS = re.compile(r"\b[A-L]+\b|\b[a-f]+\b")  # of regions, run together


class Vocabulary:
    def __init__(
        self, is_token: Callable[[str], object] | None, is_setting: Callable[[str], object] | None = None
    ) -> None:
        self.is_setting = is_setting or no_token
        self.is_token = lru_cache(4096)(lambda word: is_token is None or bool(is_token(word)))
        self.is_known = not self.is_token("?any/word,")  # false for a puzzle that takes whatever it is given
        self.is_known_token = self.is_token if self.is_known else no_token

    def is_cells(self, text: str) -> bool:
        """Whether this is nothing but tokens, be they apart or run together."""
        return all(map(self.is_token, set(text) - {" ", "|"})) or all(map(self.is_token, text.split()))

    def is_value(self, cell: str) -> bool:
        """Whether this is one cell or several, sound or damaged."""
        if self.is_cells(cell):  # which a note such as `check this` is too, where letters label regions
            is_note = not self.is_token(cell) and (" " in cell or cell.istitle()) and is_prose(cell)
            return not is_note and not _DATE_OR_TIME.fullmatch(cell)
        return is_damaged(cell) or _is_lettered(cell.split())

    def is_word(self, token: str) -> bool:
        if (len(token) < 2 and token.isascii()) or self.is_token(token):
            return False
        if _DATE_OR_TIME.fullmatch(token):
            return True
        letters = [character for character in token[:200] if character.isalpha() and not self.is_token(character)]
        if not "".join(letters).isascii():
            return len(letters) * 3 > len(token[:200])
        known = sum(self.is_token(character) and not character.isdigit() for character in token[:200])
        is_word = len(set(letters)) >= 2 and len(letters) > known and len(letters) >= min(4, len(token) / 2)
        return (is_word or (len(letters) > 1 and token.istitle() and token.isalpha())) and not is_damaged(token)

    def names_setting(self, words: str) -> bool:
        """Whether these words start with a setting's name, or nearly, as `mine_count` does."""
        name = re.match(r"\W*([A-Za-z][a-z]*)", words)
        stem = name[1].lower().removesuffix("s") if name else ""
        return bool(self.is_setting(stem) or self.is_setting(f"{stem}s"))

    def is_title(self, row: Row) -> bool:
        """Whether a line is words, as `Grid 01` is, and not a row with a slip or a label in it."""
        tokens = " ".join(row.filled[:300]).split()
        if self.is_known and re.fullmatch(r"\(?[0-9]{1,5}\)|N[or°º][. ] ?[0-9]+|=+ [0-9]+ =+", " ".join(tokens)):
            return True
        if self.is_cells(" ".join(tokens)):
            dates = filter(_DATE_OR_TIME.fullmatch, tokens[:2])
            # A short date with dots, such as `2.5.2000`, may be a row.
            return self.is_known and any("." not in date or len(date) == 10 for date in dates)
        if _is_lettered(tokens) or _is_lettered(tokens[1:]) or is_heading(row):
            return False
        if len(tokens) > 1 and tokens[0].lower().startswith(("row", "line")) and is_label(tokens[0]):
            return False
        words = sum(map(self.is_word, tokens))
        values = sum(self.is_value(token) and not is_prose(token) for token in tokens)
        return words > 0 and (values <= words or (values <= words + 1 and self.is_word(tokens[0]) and len(tokens) > 3))

    def may_be_title(self, row: Row) -> bool:
        """Whether a line is a title if it turns out to be no row: `12.`, or words where words may be tokens."""
        words = " ".join(row.filled[:300]).split()
        if not words or any(map(is_damaged, words)):
            return False
        if not self.is_known:  # a bad puzzle is words too
            return is_numbering(row) or reads_as_title(row)
        is_mostly_prose = 2 * sum(map(is_prose, words)) >= len(words)  # one word among tokens is a slip
        return is_numbering(row) or is_mostly_prose or (is_prose(words[0]) and not is_label(words[0]))


vocabulary_of = lru_cache(64)(Vocabulary)  # so that what it has learnt of a puzzle's words serves the next input too


def is_damaged(cell: str) -> bool:
    return bool(_DAMAGED.fullmatch(cell))


def is_prose(text: str) -> bool:
    """Whether this has something that could be spoken as a word, whatever the puzzle's tokens are."""
    return bool(_PROSE.search(_LABELS.sub("", text[:300])))


def is_numbering(row: Row) -> bool:
    words = " ".join(row.filled[:4])
    return bool(_NUMBERING.fullmatch(words) or _DATE_OR_TIME.fullmatch(words.partition(" ")[0]))


def is_usual_heading(row: Row) -> bool:
    return bool(_HEADING.fullmatch(" ".join(row.filled[:300])))


def reads_as_title(row: Row) -> bool:
    """Whether this has a usual heading or a word with a capital, which a row with slips in it seldom has."""
    return is_usual_heading(row) or (is_prose(row.text) and bool(_CAPITALISED.search(row.text[:300])))


def is_like_row(words: Row, row: Row) -> bool:
    """Whether what seems to be a title is as wide as a row, and may be one."""
    widths = {len(cells) if cells[1:] else -len("".join(cells)) for cells in (words.filled, row.cells)}
    return len(widths) == 1 and not reads_as_title(words)


def starts_with_words(rows: list[Row]) -> bool:
    """Where words are tokens too, a title shows by letters that no other row has, as `Daily` over `AABBB` does."""
    first, *rest = rows
    words = {cell for cell in first.filled[:300] if is_prose(cell)}
    if not is_prose(first.text) or (rest and is_like_row(first, rest[-1])):
        return False
    if any(len(row.cells) == len(first.cells) > 2 and set(row.filled) & words for row in rest):
        return False  # as in `Red Red Blue`
    letters = set(filter(str.isalpha, first.text))
    others = (row.text for row in rest if not set(row.text) >= letters or row.text == first.text)
    return len(letters.difference(*others)) >= 2


def _is_lettered(tokens: Sequence[str]) -> bool:
    """Whether these are the cells of a large grid: even groups, in one case, with next to no letter repeated."""
    cells = "".join(tokens)
    if len(cells) < FEWEST_LETTERED or len(set(map(len, tokens))) > 1:
        return False
    letters = re.sub(r"[-0-9._*xX]", "", cells)
    one_case = letters.isascii() and letters.isalpha() and (letters.isupper() or letters.islower())
    return one_case and len(set(letters)) >= len(letters) - 1 and (len(cells) >= 16 or letters != cells)
