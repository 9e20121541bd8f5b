"""Rows are gathered into paragraphs, each with the title and the settings above it, until they can be matched."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Literal

from cpuzzles.base.errors import InputError, quote
from cpuzzles.files import lines
from cpuzzles.files.limits import MOST_CELLS, MOST_ROWS
from cpuzzles.files.matching import Match, Matcher
from cpuzzles.files.records import unfold_record
from cpuzzles.files.rows import Paragraph, Row, Title, split_line, words_of
from cpuzzles.files.scanning import START_OR_GOAL, Bulk, Item, Mark, Record
from cpuzzles.files.splitting import PORTION, Splitter
from cpuzzles.files.tables import tables_in
from cpuzzles.files.vocabulary import is_like_row, is_numbering, is_usual_heading

Found = Iterator[Match | Bulk | InputError]

_NUMBERED = re.compile(r"\W*(\w+ )?#?[0-9]+\W*")


def _weight_of(row: Row) -> int:
    """Its cells and their characters, so that cells run together count towards the limit too."""
    return len(row.cells) + sum(map(len, row.cells))


class Gatherer:
    def __init__(self, matcher: Matcher, noun: str) -> None:
        self.matcher, self.source, self.vocabulary, self.noun = matcher, matcher.source, matcher.vocabulary, noun
        self.splitter = Splitter(matcher)
        self.open = Paragraph()  # a title and settings wait here for their rows
        self.closed: list[Paragraph] = []  # since the last thing that ends a puzzle for certain
        self.last: Match | None = None
        self.passed_over: Paragraph | None = None  # it is read after all if there is nothing else
        self.is_below_rows = False  # the open paragraph's settings stand directly below the closed one
        self.follows: Literal["", "rule", "comment"] = ""  # what stood above the next row, for its `follows`
        self.height, self.weight, self.portion = 0, 0, PORTION  # how much is waiting, and how many rows may

    def gather(self, items: Iterable[Item]) -> Found:
        """The match for each puzzle, as soon as it is known to be whole."""
        yield from self._gather(items)
        yield from self._match(self.closed)
        if self.passed_over and not self.last:
            yield self.matcher.likeliest(self.passed_over)
        for name, _ in self.open.settings[:1]:
            yield InputError(f"{self.source.name} ends with a line about '{name}', but no grid follows it")

    def _gather(self, items: Iterable[Item]) -> Found:
        for item in chain(items, [Mark.END]):
            if isinstance(item, Row):
                yield from self._take(item)
            elif item is Mark.PAUSE:
                yield from self._read_ahead(is_paused=True)
            else:
                yield from self._end()
                if isinstance(item, Record):
                    yield from self._take_record(item)
                elif not isinstance(item, Mark):
                    yield item

    def _take_record(self, record: Record) -> Found:
        try:
            if match := self.matcher.match_record(record):
                yield from self._take_line(match)
            else:
                yield from self._gather(unfold_record(record, self.source, self.vocabulary))
        except InputError as error:
            yield self.source.fault(record.number, error)

    def _take(self, row: Row) -> Found:
        rows = self.open.rows
        if isinstance(row, Title):
            yield from self._take_title(row)
        elif len(row.cells) > (widest := self.matcher.main.widest):
            raise self.source.fault(row.number, f"a line has at most {widest:,} cells, not {len(row.cells):,}")
        elif not row.cells and rows and row.text.isspace() and 0 < row.text.count("\t") == rows[-1].text.count("\t"):
            yield from self._take_row(split_line(row.number, row.text, "\t"))
        elif not row.cells and not row.text.strip():
            yield from self._close()
            self.open.is_close = bool(rows) and (bool(row.text) or self.source.is_spreadsheet)
        elif lines.is_comment(row, self.vocabulary):
            if not rows:
                self.open.is_close, self.open.comment = False, row
            elif not self.matcher.main.any_height or (self.open.comment and _NUMBERED.fullmatch(row.text[:80])):
                self.follows = self.follows or "comment"
            self.matcher.show_words(row, is_title=row.text[:1].isalpha() and ":" in row.text)  # `total: 10`
        elif setting := lines.setting_in(row, self.vocabulary):
            yield from self._take_setting(row, *setting)
        elif match := self.matcher.match_line(row, self.open.settings if not rows else []):
            yield from self._take_line(match)
        elif parts := lines.rows_within(row, self.source, self.vocabulary):
            yield from self._take_parts(row, parts)
        else:
            yield from self._take_row(row)

    def _take_setting(self, row: Row, name: str, value: str) -> Found:
        if not value:
            yield from self._end()
            if not START_OR_GOAL.match(name):  # which is a title, above a board
                yield self.source.fault(row.number, f"'{name}' has no value: write it on the same line")
            self.open.title = row
            return
        value, parts = lines.value_and_rows(value, is_inline=self.source.typed and self.source.is_one_line)
        if self.open.rows and self.matcher.is_marks(self.open):  # comments, which must not take the setting with them
            self.open = replace(self.open, rows=[])
        if rows := self.open.rows:
            yield from self._close()
            self.is_below_rows = any(rows[-1].cells)
        self.open.settings.append((name, value))
        yield from self._take_parts(row, parts) if parts else ()

    def _take_parts(self, row: Row, parts: list[str]) -> Found:
        yield from self._end_above(row)
        step = self.source.typed and self.source.is_one_line  # then a message names each part as a line
        rows = [
            split_line(row.number + r * step, part, None, self.vocabulary.is_known_token)
            for r, part in enumerate(parts)
        ]
        yield from self._gather(rows)

    def _take_row(self, whole: Row) -> Found:
        row = whole if self.source.workbook else lines.without_comment(whole, self.vocabulary)
        # Words in a table may be notes beside a row of blanks, which only the whole table can show.
        is_in_table = row.delimited and (len(row.cells) > 3 or bool(self.source.workbook) or not row.cells[0])
        rows = self.open.rows
        is_title = not is_in_table and self.vocabulary.is_title(row)
        is_bad_row = is_title and self.matcher.main.any_height and rows and is_like_row(row, rows[-1])
        is_bad_row = is_bad_row and not rows[0].is_size_line
        if lines.is_markdown_rule(row, rows):
            rows[-1:] = [heading for heading in rows[-1:] if any(heading.cells)]  # a table must have one, even if empty
        elif lines.is_drawn_line(row, self.vocabulary):
            self.follows = "rule"
        elif is_title and not is_bad_row:  # which, as a title, would cut its board in two
            yield from self._end()
            self.matcher.show_words(whole, is_title=True)
            yield from self._take_title(whole)
        elif any(row.cells) or not self.is_below_rows:
            yield from self._end_above(row) if self.is_below_rows else ()
            yield from self._append(row)
        else:
            yield from self._close()

    def _append(self, row: Row) -> Found:
        if len(self.open.rows) == 1 and self._is_numbering(above := self.open.rows[0], row):
            self.open = replace(self.open, rows=[])
            yield from self._end()
            self.open.title = above
        row.follows, self.follows = self.follows, ""
        self.open.rows.append(row)
        self.height, self.weight = self.height + 1, self.weight + _weight_of(row)
        yield from self._read_ahead(is_paused=False) if self.height >= self.portion else ()
        if self.weight > 2 * MOST_CELLS or self.height > MOST_ROWS:
            raise self.source.fault(row.number, f"a grid has at most {MOST_CELLS:,} cells and {MOST_ROWS:,} rows")

    # Titles and one-line puzzles.

    def _is_numbering(self, first: Row, second: Row) -> bool:
        """Whether a paragraph starts with one such as `12.` or `Q1`, which could be cells but for its width."""
        if first.delimited or not is_numbering(first) or self.matcher.layouts.mark_of(first):
            return False
        is_ordinal = bool(re.fullmatch(r"\s*[0-9]+\.\s*", first.text))
        is_no_first_row = not self.matcher.main.any_height or second.is_size_line or is_ordinal
        return is_no_first_row and not is_like_row(first, second)

    def _take_title(self, title: Row) -> Found:
        """Amid a batch of one-line puzzles, words are a bad line, unless they look like a heading."""
        last = self.last
        is_amid_lines = last and len(last.sheet.lines) == 1 and not (last.has_any_height or last.sheet.title)
        is_next = last and last.sheet.lines[0].number + 1 >= title.number and not self.open.title
        if is_amid_lines and is_next and not isinstance(title, Title) and not is_usual_heading(title):
            yield self._stray(title)
        elif self.open.title and (setting := lines.setting_in(self.open.title, self.vocabulary)):
            raise self.source.fault(title.number, f"write the value of '{setting[0]}' on the same line as its name")
        else:
            self.open.title = title

    def _take_line(self, match: Match) -> Found:
        sheet = match.sheet
        yield from self._end_above(sheet.lines[0]) if self.open.rows or self.closed else ()
        for size_line in self.closed if self.last else ():  # at the very top, it is the number of puzzles
            yield self.matcher.likeliest(size_line)
        title, sheet.settings = self.open.title, self.open.settings
        self.open, self.closed = Paragraph(), []
        self._set_last(match)
        if title and self._is_damaged_line(title, sheet.lines[0]):
            yield self._stray(title)
        elif title and (not title.delimited or len(title.filled) == 1 or ", " in title.text):  # not a table's heading
            sheet.title = sheet.title or title.as_label
        yield match

    def _set_last(self, match: Match) -> None:
        above, sheet, self.last = self.last and self.last.sheet, match.sheet, match
        if above and above.settings and not sheet.settings and sheet.lines[0].number == above.lines[-1].number + 1:
            sheet.remark(f"is read without '{above.settings[0][0]}', which holds only for the puzzle above it")

    def _is_damaged_line(self, title: Row, line: Row) -> bool:
        """Whether what passed for a title has the fields of the line below it, and a run of cells in the same one."""
        above, below = words_of(title.text), words_of(line.text)
        if isinstance(title, Title) or len(above) != len(below) or len(above) < 2:
            return False
        return sum(map(self.vocabulary.is_token, above[below.index(max(below, key=len))])) > len("2024-03-01")

    def _stray(self, words: Row) -> InputError:
        if self.last and words.number > self.last.sheet.lines[0].number:  # so that the line after it is amid them too
            self.last = self.last._replace(sheet=replace(self.last.sheet, lines=[words]))
        return self.source.fault(words.number, f"{quote(' '.join(words.filled))} is not a {self.noun}")

    # Paragraphs.

    def _close(self) -> Found:
        """Settings with no rows of their own go to the grid directly above them, or else wait for the next."""
        paragraph = self.open
        if self.is_below_rows and self.closed:
            self.closed[-1].settings, paragraph.settings = self.closed[-1].settings + paragraph.settings, []
        self.is_below_rows = False
        if not paragraph.rows:
            return
        self.open = Paragraph()
        tables, filled = tables_in(paragraph, self.matcher), [r for r in paragraph.rows if r.filled]
        words = [row for row in filled[:4] if not (row is not filled[0] and self.matcher.layouts.mark_of(row))]
        may_be_words = len(filled) < 4 and all(map(self.vocabulary.may_be_title, words))
        if filled and (not tables or (may_be_words and not self._may_be_rows(tables[0]))):
            yield from self._end()
            self.passed_over = self.passed_over or (tables[0] if tables and not self.source.workbook else None)
            self.open = replace(paragraph, rows=[])
            self.matcher.show_words(filled[0], is_title=True)
            yield from self._take_title(filled[0])
        elif tables:
            self.matcher.show_titles(tables, paragraph)
            self.closed += tables
        else:  # a row of blanks, or a board that is all empty cells
            self.open.title = paragraph.title
            self.closed.append(replace(paragraph, is_table=True))
            self.passed_over = self.closed[-1] if paragraph.rows[1:] else self.passed_over

    def _may_be_rows(self, words: Paragraph) -> bool:
        """Whether these lines are a puzzle, or as wide as the row above them."""
        widths = {len(paragraph.rows[-1].cells) for paragraph in (*self.closed[-1:], words)}
        is_as_wide = self.closed and len(widths) == 1 and not words.is_table and len(words.rows[0].cells) > 1
        lone_rows = words.cut(range(1, len(words.rows))) if self.vocabulary.is_known else []
        return bool(is_as_wide) or any(self.matcher.match(part).score for part in (words, *lone_rows))

    def _end_above(self, row: Row) -> Found:
        """End what stands above a row that starts another grid. Settings between the two go with the second."""
        above = self.closed[-1] if self.is_below_rows and self.closed else None
        is_doubtful = above and not above.settings and not self.splitter.is_size_line(above)
        self.is_below_rows = False
        yield from self._end()
        if is_doubtful:  # nothing shows that this file puts them above their grids
            cause = f"'{self.open.settings[0][0]}' may belong to this grid or the one above: add a blank line"
            yield self.source.fault(row.number, cause)

    def _end(self) -> Found:
        """Match all that waits, but for a size line, which waits on for its grid."""
        yield from self._close()
        ready = self.splitter.join(self.closed)
        self.closed = [ready.pop()] if ready and self.splitter.is_size_line(ready[-1]) else []
        self.height, self.weight, self.portion = 0, 0, PORTION
        yield from self._match(ready)

    def _read_ahead(self, *, is_paused: bool) -> Found:
        """Match what is whole already, so that a long batch streams and a silent pipe gets its answer."""
        if not self.source.workbook and not self.source.range:
            *whole, rest = self.splitter.split_unfinished(self.open)
            for part in whole:
                self.open = part
                yield from self._close()
            self.open = rest
            waiting = self.splitter.join([*self.closed, rest] if rest.rows else self.closed) if is_paused else []
            if waiting and self.splitter.is_complete(waiting[-1], may_go_on=bool(rest.rows)):
                yield from self._end()
                return
            *ready, last = self.splitter.join(self.closed) or [Paragraph()]
            self.closed = [last] if last.rows else []
            yield from self._match(ready)
            rows = last.rows + rest.rows
            self.height, self.weight = len(rows), sum(map(_weight_of, rows))
        self.portion = max(PORTION, 2 * self.height)  # ever more rarely, while nothing is whole

    def _match(self, paragraphs: list[Paragraph]) -> Found:
        for part in (part for paragraph in paragraphs for part in self.splitter.split(paragraph)):
            match = self.matcher.likeliest(part)
            if self.matcher.is_marks(part):
                self.passed_over = part
            elif not self.last or match.score or not self.splitter.is_size_line(part):
                self._set_last(match)
                yield match
            elif any(part.rows[0].numbers):  # `0 0` ends UVa's batches
                yield self.source.fault(part.rows[0].number, "this is a size line, but no grid follows it")
