"""The ways in which a paragraph can be read as a sheet.

`9 9` may be a size or a row, `-----` a drawn line or blanks, `1 2 3` labels or clues, and `12` one cell or two. Each
way is offered to the puzzle's forms, those that leave least out first.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import compress, zip_longest
from typing import Any

from cpuzzles.files import table_edges
from cpuzzles.files.cells import Cells, is_even, symbols_in
from cpuzzles.files.forms import Sheet
from cpuzzles.files.labels import without_labels
from cpuzzles.files.rows import Paragraph, Row, is_rule, split_line
from cpuzzles.files.source import Source
from cpuzzles.files.vocabulary import Vocabulary

SAMPLE = 100  # rows, and cells of a row, by which the style of a grid is judged

_LABEL_AND_BAR = re.compile(r" *[0-9]+ *\|[^|]{3,}+\|? *")
_LONG_HEADER = re.compile(r"([1-9][0-9]{0,3}) [1-9][0-9]{0,3}( \w{1,12}){1,40}")


class Layouts:
    def __init__(self, source: Source, vocabulary: Vocabulary, any_height: bool, options: Mapping[str, Any]) -> None:
        self.source, self.vocabulary, self.any_height, self.options = source, vocabulary, any_height, options

    def of(self, whole: Paragraph) -> Iterator[Sheet]:
        title = whole.title.as_label if whole.title else None
        for paragraph in self._without_drawn_lines(whole):
            for header_lines, body in _headers(paragraph):
                header = tuple(number for line in header_lines for number in line.numbers)
                may_shrink = bool(header) or not self.any_height
                # A size line that may be a row is one guess already, which must not rest on another.
                may_be_row = self.any_height and header and len(header_lines[0].filled) == len(body.rows[0].cells)
                for grid in [body] if may_be_row else self._without_labels(body, may_shrink):
                    for lines, has_edges in table_edges.cuts(grid, header_lines, self.source, may_shrink):
                        text = "\n".join(row.text for row in header_lines + lines)
                        for rows in self._spellings(lines, may_shrink):
                            yield Sheet(
                                *(rows, title, whole.settings, header, text, {}, self.options),
                                source=self.source,
                                paragraph=grid,
                                lines=lines,
                                header_lines=header_lines,
                                has_edges=has_edges,
                            )

    def mark_of(self, row: Row) -> str:
        """If a row may be a drawn line or a comment, the symbol that makes it so."""
        text = "".join(row.cells[:SAMPLE]).replace(" ", "")
        if text[:1].isalnum() and text.isascii():
            return ""
        if row.delimited and "" in row.cells and "#" in row.cells and self.vocabulary.is_token("#"):
            return ""  # a wall, in a table whose blanks are empty cells
        if text.startswith(("#", "//", "%")) and not re.match("#[A-Z/0]+[!?]|#N/A", text):
            return "#"
        has_blanks = len(row.filled) < len(row.cells) - 2 and all(len(cell) == 1 for cell in row.filled)
        is_plain_line = len(set(text)) == 1 and text[0] in "-_*"[: 3 - self.any_height] and not has_blanks
        return text[0] if text and (is_plain_line or is_rule(row.text)) else ""

    def width_of(self, row: Row, is_packed: bool = False) -> int:
        is_packed = is_packed or len(row.filled) == 1 or self._is_packed([row.filled]) or "---" in row.text
        return len("".join(row.cells).replace(" ", "")) if is_packed else len(row.cells)

    def _without_drawn_lines(self, paragraph: Paragraph) -> Iterator[Paragraph]:
        bars = self._bars_by_position(paragraph.rows)
        if bars and not (paragraph.is_table and ord(":") in bars):  # which ends a row's label
            rows = [
                replace(split_line(row.number, row.text.translate(bars)), follows=row.follows) for row in paragraph.rows
            ]
            paragraph = replace(paragraph, rows=[row for row in rows if row.cells], is_table=False)
        marks = list(map(self.mark_of, paragraph.rows))
        sure = [row for row, mark in zip(paragraph.rows, marks, strict=True) if not mark and any(row.cells)]
        if not sure or not any(marks):
            yield paragraph
            return
        is_packed = self._is_packed([row.filled for row in sure])
        width = Counter(self.width_of(row, is_packed) for row in sure[::-1][:SAMPLE]).most_common(1)[0][0]
        used = set("".join(row.text for row in sure[:SAMPLE]))
        may_shrink = not self.any_height or (sure[0].is_size_line and self.width_of(sure[0]) != width)

        def is_needed(row: Row, mark: str) -> bool:
            """Whether it is too much like a row to be left out. If any height would do, nothing would show the loss."""
            own = self.width_of(row, is_packed)
            if mark != "#":
                is_like_rows = (self.any_height and len(row.filled) > 1) or (mark in used and not may_shrink)
                return is_like_rows and abs(own - width) <= 1 and not is_rule(row.text)
            is_wall = self.vocabulary.is_known_token("#")
            if re.fullmatch(r"#+\s*[0-9]*", "".join(row.cells)) or not self.vocabulary.is_known:
                return is_wall and own == width <= 2 and not may_shrink
            return (own == width and (is_wall or not may_shrink)) or (is_wall and own > 2 and not may_shrink)

        needed = [not mark or is_needed(row, mark) for row, mark in zip(paragraph.rows, marks, strict=True)]
        as_wide = [
            keep or self.width_of(row, is_packed) == width for row, keep in zip(paragraph.rows, needed, strict=True)
        ]
        choices = [(True,) * len(marks), tuple(as_wide), tuple(needed)]
        if marks[0] and paragraph.title and len(paragraph.title.text) == len(paragraph.rows[0].text) == len(marks) - 1:
            choices.insert(0, (False, *as_wide[1:]))  # a title is underlined, and a square is left
        for choice in dict.fromkeys(choices):
            are_rules = [not keep and mark != "#" for keep, mark in zip(choice, marks, strict=True)]
            kept = compress(zip(paragraph.rows, [False, *are_rules], strict=False), choice)
            yield replace(paragraph, rows=[replace(row, follows="rule") if rule else row for row, rule in kept])

    def _bars_by_position(self, rows: list[Row]) -> dict[int, str]:
        """A symbol that is no token, and stands at the same places in most rows, is a vertical line."""
        bars = {}
        for symbol in set("".join(cell[:SAMPLE] for row in rows[:3] for cell in row.cells[:SAMPLE])) - set(' \t,;|"'):
            is_dos = "\xa1" <= symbol <= "\xff"
            if not self.vocabulary.is_token(symbol) and (is_dos or not (self.any_height or symbol.isalnum())):
                places = [tuple(m.start() for m in re.finditer(re.escape(symbol), row.text)) for row in rows[:SAMPLE]]
                is_in_most = len(places) - places.count(()) >= max(2, len(places) / 2 - is_dos)
                if is_in_most and len(set(places) - {()}) == 1 and len(rows) > 2:
                    bars[ord(symbol)] = "|"
        return bars

    def _without_labels(self, paragraph: Paragraph, may_shrink: bool) -> list[Paragraph]:
        """Labels go first if they are surely that. A row that could be the puzzle's own goes only if it must."""
        sure, unsure = list[Paragraph](), list[Paragraph]()
        for grid, labels, on_both_axes in without_labels(paragraph):
            if not may_shrink and not on_both_axes and len(labels) == 2 and labels[0].isdigit():
                continue  # `1 2` is a size sooner than labels
            is_set_off = all(_LABEL_AND_BAR.fullmatch(row.text) for row in paragraph.rows[-2:])
            is_sure = on_both_axes or is_set_off or not self.vocabulary.is_cells(" ".join(labels))
            if not may_shrink and not is_sure and len("".join(labels)) > 3:
                cells = "".join("".join(row.cells) for row in grid.rows[:SAMPLE])
                is_sure = len(grid.rows) == self.width_of(grid.rows[0]) or (labels[0].isdigit() and cells.isalpha())
                grid.has_doubtful_labels = not cells.isalpha()
            (sure if is_sure else unsure).append(grid)
        return [*sure, paragraph, *reversed(unsure)]

    def _spellings(self, lines: list[Row], may_shrink: bool) -> Iterator[Cells]:
        """A token to a cell; a character to a cell; or, where blanks are spaces, cells by their place on the line."""
        filled = [cell for row in lines[:SAMPLE] for cell in row.filled[:SAMPLE]]
        spaced = sum(" " in cell for cell in filled)  # a row of text in each cell of a table
        are_spaced = 2 * spaced > len(filled) or (spaced and len(filled) <= len(lines))
        are_cells = 2 * sum(row.delimited for row in lines) > len(lines) and not are_spaced
        tokens = [row.cells if are_cells else self._tokens(row) for row in lines]
        yield tokens
        are_runs = len(filled) == len(lines[:SAMPLE]) > 1 and len(set(map(len, filled))) == 1 < len(filled[0])
        is_wrapped = len(filled) == 2 and len(filled[0]) > 20
        # `3 -1 -1` is three cells, and not five. Only a known size, or the same groups in each row, would show that.
        may_be_grouped = may_shrink or len({tuple(map(len, row)) if row[1:] else () for row in tokens[:SAMPLE]}) == 1
        if are_runs or is_wrapped or (may_be_grouped and self._is_packed(tokens)):
            yield [list("".join(row.tokens)) for row in lines]
        if is_even(tokens):
            return
        if are_cells and not all(row[-1] for row in tokens if row):
            yield [table_edges.without_padding(row) for row in tokens]
        may_have_spaces = may_shrink and not are_cells and not symbols_in(tokens) & {*table_edges.BLANKS, "0"}
        if may_have_spaces and (placed := _by_position(lines)):
            yield placed

    def _tokens(self, row: Row) -> list[str]:
        is_one_cell = row.delimited and len(row.filled) == 1
        return split_line(0, row.filled[0], None, self.vocabulary.is_known_token).tokens if is_one_cell else row.tokens

    def _is_packed(self, rows: Cells) -> bool:
        tokens = [cell for row in rows[:SAMPLE] for cell in row[:SAMPLE] if cell]
        return 2 * sum(len(token) > 1 and not self.vocabulary.is_token(token) for token in tokens) > len(tokens)


def starts_with_size(rows: list[Row]) -> bool:
    """Whether the first row may be a size line. In a table, its cells stand together at the left of the board."""
    first, words = rows[0], " ".join(rows[0].filled[:13])
    is_long_header = _LONG_HEADER.fullmatch(words) and (len(rows) == 1 or int(words.split()[0]) < len(rows))
    if not first.is_size_line and not is_long_header:
        return False
    if not first.delimited:
        return True
    left = min(row.cells.index(row.filled[0]) for row in rows[:SAMPLE] if row.filled)
    return first.cells[left : left + len(first.filled)] == first.filled


def _headers(paragraph: Paragraph) -> Iterator[tuple[list[Row], Paragraph]]:
    """The size on two lines, on one, or on none."""
    start = next((r for r, row in enumerate(paragraph.rows) if any(row.cells)), 0)
    rows = paragraph.rows[start:]
    if has_size := len(rows) > 1 and starts_with_size(rows):
        is_on_two = len(rows) > 2 and all(row.is_size_line and " ".join(row.filled).isdigit() for row in rows[:2])
        yield from ((rows[:count], replace(paragraph, rows=rows[count:])) for count in ((2, 1) if is_on_two else (1,)))
    if not (has_size and rows[0].is_padded):
        yield [], paragraph


def _by_position(rows: list[Row]) -> Cells | None:
    """The cells of a grid whose blanks are spaces, going by where on its line each token stands."""
    lines = [row.text.replace("|", " ").replace("!", " ") for row in rows]
    if any(
        "\t" in line or len(line) > 1000 or line.split() != row.tokens for line, row in zip(lines, rows, strict=True)
    ):
        return None
    ink = "".join(max(column) for column in zip_longest(*lines, fillvalue=" "))  # a space only where all lines have one
    spans = [run.span() for run in re.finditer(r"\S+", ink)]
    cells = [[line[start:end].strip() for start, end in spans] for line in lines]
    is_slip = sum("" in row for row in cells) == 1 and not all(row[-1] for row in cells) and "|" not in rows[0].text
    return None if is_slip or any(" " in cell for row in cells for cell in row) else cells
