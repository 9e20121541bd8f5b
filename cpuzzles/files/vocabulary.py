"""What a puzzle's cells look like, which is what tells its rows from titles and notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cpuzzles.files.labels import is_heading, is_label
from cpuzzles.files.rows import Row

_DATE_OR_TIME = re.compile(
    r"(19|20)\d\d([-/.])[01]?\d\2[0-3]?\d(T\S*)?|[0-3]?\d([-/.])[0-3]?\d\4(19|20)\d\d|[0-3]\d/[0-3]\d/[1-3]\d|\d\d?:\d\d(:\d\d)?"
)
# What a spreadsheet or a script leaves where a number should be. It is a damaged cell, and never a title.
_DAMAGED = re.compile(
    r"#[A-Z/0]+[!?]?|[-+]?(?i:nan|inf|infinity|n/?a|null|none)|[-+]?[0-9]+[.,][0-9]+([eE][-+]?[0-9]+)?"
)


@dataclass(frozen=True)
class Vocabulary:
    """`symbols` are the characters that cells are written in. From `letters_from` cells a row, letters are too."""

    symbols: str
    letters_from: int | None = None
    lone_letters: bool = False  # in a table, a single character is always a cell, and never a note

    def is_value(self, cell: str) -> bool:
        """Whether this is a cell or several run together, sound or damaged."""
        if not cell.strip(self.symbols + " |"):
            return not _DATE_OR_TIME.fullmatch(cell)
        return bool(_DAMAGED.fullmatch(cell)) or self._is_lettered(cell.split())

    def is_word(self, token: str) -> bool:
        if len(token) < 2 and token.isascii():
            return False
        if _DATE_OR_TIME.fullmatch(token):
            return True
        letters = [character for character in token[:200] if character.isalpha() and character not in self.symbols]
        if not "".join(letters).isascii():
            return len(letters) * 3 > len(token[:200])
        known = sum(character in self.symbols and not character.isdigit() for character in token[:200])
        is_word = (
            len(set(letters)) >= 2 and len(letters) > known and (len(letters) >= 4 or len(letters) * 2 >= len(token))
        )
        return is_word and not _DAMAGED.fullmatch(token)

    def is_title(self, row: Row) -> bool:
        """Whether a line is words, as `Grid 01` is, and not a row with a slip or a label in it."""
        tokens = " ".join(row.filled[:300]).split()
        if not "".join(tokens).strip(self.symbols):
            return any(map(_DATE_OR_TIME.fullmatch, tokens[:2]))
        if self._is_lettered(tokens) or self._is_lettered(tokens[1:]) or is_heading(row):
            return False
        if len(tokens) > 1 and tokens[0].lower().startswith(("row", "line")) and is_label(tokens[0]):
            return False
        words = sum(map(self.is_word, tokens))
        values = sum(map(self.is_value, tokens))
        return words > 0 and (values <= words or (values <= words + 1 and self.is_word(tokens[0]) and len(tokens) > 3))

    def _is_lettered(self, tokens: Sequence[str]) -> bool:
        """Whether these are the cells of a large grid: even groups, in one case, with next to no letter repeated."""
        cells = "".join(tokens)
        if not self.letters_from or len(cells) < self.letters_from or len(set(map(len, tokens))) > 1:
            return False
        letters = re.sub(r"[-0-9._*xX]", "", cells)
        one_case = letters.isascii() and letters.isalpha() and (letters.isupper() or letters.islower())
        return one_case and len(set(letters)) >= len(letters) - 1 and (len(cells) >= 16 or letters != cells)
