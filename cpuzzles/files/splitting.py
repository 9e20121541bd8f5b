"""Where one puzzle ends and the next begins. Paragraphs are joined or split, if the forms make more of them so."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby, pairwise

from cpuzzles.base.grids import flatten
from cpuzzles.files.labels import is_heading
from cpuzzles.files.layouts import starts_with_size
from cpuzzles.files.matching import SHORT_ROW, Matcher
from cpuzzles.files.rows import SIZE_LINE, Paragraph, Row
from cpuzzles.files.table_edges import has_holes, writes_blanks
from cpuzzles.files.vocabulary import is_prose, starts_with_words

PORTION = 512  # rows after which a batch is read in part, so that it streams
SAMPLE = 20  # parts by which a way of splitting is judged


class Splitter:
    def __init__(self, matcher: Matcher) -> None:
        self.matcher, self.match, self.width_of = matcher, matcher.match, matcher.layouts.width_of
        self.source, self.vocabulary, self.any_height = matcher.source, matcher.vocabulary, matcher.main.any_height

    def is_size_line(self, paragraph: Paragraph) -> bool:
        """Whether this is nothing but the size of the grid that follows."""
        rows = [row for row in paragraph.rows if any(row.cells)]
        has_shape = len(rows) == 1 or [len(row.filled) for row in rows[:3]] == [1, 1]
        if not has_shape or not all(row.is_size_line for row in rows) or not self.vocabulary.is_known:
            return False
        has_empty_end = len(paragraph.rows) == 1 and len(rows[0].numbers) > 1 and not rows[0].cells[-1]
        is_puzzle = self.match(paragraph).score and not has_empty_end
        return not is_puzzle and (self.any_height or len(self.split(paragraph)) == 1)

    def is_complete(self, paragraph: Paragraph, *, may_go_on: bool) -> bool:
        """Whether this is a puzzle that no further row could belong to."""
        match = self.match(self.split(paragraph)[-1])
        rows = match.sheet.rows
        is_flat = 1 < len(rows) < len(rows[0]) and not match.sheet.header  # it may be the top of a square
        is_closed = match.score >= 1 and self.vocabulary.is_known and not match.has_any_height and not is_flat
        return bool(match.score) and not match.is_short_row and (is_closed or not may_go_on)

    def join(self, paragraphs: list[Paragraph]) -> list[Paragraph]:
        """The same rows, without the blank lines that stand inside a puzzle."""
        found: list[Paragraph] = []
        for lower in filter(Paragraph.has_values, self._single_spaced(paragraphs)):
            is_sized = found and not (found[-1].title and lower.title) and self.is_size_line(found[-1])
            if is_sized or (found and self._belong_together(found[-1], lower)):
                lower = found.pop() + lower
            found.append(lower)
        return found

    def split(self, paragraph: Paragraph) -> list[Paragraph]:
        """The puzzles in a paragraph. If it can't be split into any, it stays whole, to be refused as one."""
        whole = self.match(paragraph)
        if self.source.range or (whole.score >= 1 and not whole.has_any_height):
            return [paragraph]
        parts = [] if whole.score else self._at_titles(paragraph)
        parts = parts or self._best([self._at_size_lines(paragraph)]) or self._at_drawn_lines(paragraph)
        if not parts and not whole.score:
            parts = self._at_empty_rows(paragraph) or self._best(self._stacks(paragraph))
        if whole.score and not self.any_height and not any(self.match(part).score >= 1 for part in parts):
            return [paragraph]
        return [puzzle for part in parts for puzzle in self.split(part)] or [paragraph]

    def split_unfinished(self, paragraph: Paragraph) -> list[Paragraph]:
        """The same for a paragraph that may go on, so that its last part may be cut short."""
        if not paragraph.rows or not all(any(row.cells) for row in paragraph.rows) or self.match(paragraph).score:
            return [paragraph]
        ways = chain([self._at_size_lines(paragraph)], self._stacks(paragraph, is_whole=False))
        return self._at_drawn_lines(paragraph) or self._best(ways) or [paragraph]

    # Joining.

    def _single_spaced(self, paragraphs: list[Paragraph]) -> list[Paragraph]:
        """Lone rows of one width, with one blank line between each two, are a paste that came out double-spaced."""
        found = paragraphs[:1]
        for upper, lower in pairwise(paragraphs):
            above, row = upper.rows[-1], lower.rows[0]
            is_next = len(upper.rows) == len(lower.rows) == 1 and row.number == above.number + 2
            is_as_wide = self.width_of(row) == self.width_of(above) > 2 or len(row.cells) == len(above.cells) > 2
            # A whole puzzle keeps its settings to itself.
            match = self.match(upper) if is_next and is_as_wide and (upper.settings or self.any_height) else None
            is_whole = match and match.score >= 1 and not match.has_any_height
            if is_next and is_as_wide and not (lower.title or lower.settings or is_whole):
                if self.any_height and self.vocabulary.is_known and not found[0].rows[0].is_size_line:
                    self._remark(lower, is_joined=True)
                lower = found.pop() + lower
            found.append(lower)
        return found

    def _belong_together(self, upper: Paragraph, lower: Paragraph) -> bool:
        if lower.title or lower.settings or lower.rows[0].is_padded:
            return False
        above, below = self.match(upper), self.match(lower)
        apart = min(above.score, below.score)
        if apart and above.has_any_height and below.has_any_height:
            return self._are_one_board(upper, lower, apart)
        if apart >= 1:
            return False
        whole = self.match(upper + lower)
        if whole.score > apart and not (above.score and len(whole.sheet.lines) <= len(above.sheet.lines)):
            return True
        # They are no puzzle even together, but may be few enough rows to be on the way to one.
        if above.score and (above.has_any_height or (above.score >= 1 and not above.is_short_row)):
            return False
        if any(self.split(part)[0] is not part for part in (upper, lower)) or not self.vocabulary.is_known:
            return not below.score and not self.vocabulary.is_known
        size = max(upper.rows[0].numbers[:2]) if starts_with_size(upper.rows[:1]) else 0
        rows = len(upper.rows) + len(lower.rows)
        if below.score >= 1 and not below.is_short_row:  # it may be one of the grids that a size line calls for
            return below.has_any_height and rows <= 3 * size and len(upper.rows) <= 2 * size
        room = 3 * size + 5 if size else self.width_of(upper.rows[-1]) + 2 * upper.is_table
        return len(lower.rows) == 1 or (rows <= room and not (size and lower.rows[0].filled == upper.rows[0].filled))

    def _are_one_board(self, upper: Paragraph, lower: Paragraph, apart: float) -> bool:
        """Nothing says how many rows there are, so a blank line starts a new board unless much speaks against that."""
        width, heights = self.width_of(lower.rows[0]), (len(upper.rows), len(lower.rows))
        gap = lower.rows[0].number - upper.rows[-1].number - 1
        if width != self.width_of(upper.rows[-1]) or not gap or self.matcher.is_marks(upper):
            return False
        together = self.match(upper + lower).score
        is_stray = gap == 1 and (together > apart or (min(heights) == 1 and width > 2))
        is_slight = lower.is_close and (heights[0] != heights[1] or heights[0] <= 2 < width)
        is_one = bool(together) and (is_stray or is_slight)
        if is_one or lower.is_close or not heights[0] == heights[1] > 2:
            self._remark(lower, is_joined=is_one)
        return is_one

    def _remark(self, lower: Paragraph, *, is_joined: bool) -> None:
        taken = f"is read as {'part of the board above' if is_joined else 'a new board'}"
        self.source.remark(lower.rows[0].number, f"follows an empty line, and {taken}; a size line would settle it")

    # Splitting.

    def _best(self, ways: Iterable[list[Paragraph]]) -> list[Paragraph]:
        """The way that gives the largest share of puzzles, if that is most of its parts."""
        best, highest = list[Paragraph](), 0.0
        for parts in (parts for parts in ways if len(parts) > 1):
            sample = [part for part in parts[:SAMPLE] if part.rows[0].filled != ["0", "0"] or part.rows[1:]]
            share = sum(map(self._shows_its_height, sample)) / max(1, len(sample))
            is_large = sum(map(self.width_of, parts[0].rows)) > SHORT_ROW and not self.match(parts[0]).has_any_height
            if share > highest and (share > 0.5 or (share == 0.5 and is_large)):
                best, highest = parts, share
            if highest == 1:
                break
        return best

    def _shows_its_height(self, part: Paragraph) -> bool:
        """Whether this is a puzzle. Where any height would do, so would any cut, and that proves nothing."""
        match = self.match(part)
        if match.score and (match.has_any_height or not self.vocabulary.is_known):
            return not self.match(replace(part, rows=part.rows * 3)).score
        return match.score > 0

    def _at_size_lines(self, paragraph: Paragraph) -> list[Paragraph]:
        """Before each row that is a size line as the first is, or that repeats the column labels."""
        rows = paragraph.rows
        top, first = next(((r, row) for r, row in enumerate(rows) if any(row.cells)), (0, rows[0]))
        has_labels = is_heading(first)
        has_size = starts_with_size(rows[top:]) and (first.is_size_line or not has_labels)
        if has_size and not first.is_size_line and self.match(replace(paragraph, rows=[first])).score:
            return []  # that is no size line, but a whole puzzle on one line
        is_sparse = paragraph.is_table and has_holes(rows[top + 1 :])

        def starts_anew(above: Row, row: Row) -> bool:
            is_like_first = has_size and len(row.filled) == len(first.filled) and starts_with_size([row])
            if is_like_first and is_sparse:
                return row.cells == first.cells or not any(above.cells)  # or it may be a row with two clues
            is_shorter = row.is_size_line and len(row.filled) == 2 < len("".join(above.cells)) and not row.delimited
            is_repeat = has_labels and row.cells == first.cells
            is_size = SIZE_LINE.fullmatch(("," if row.delimited else " ").join(row.filled[:4]))
            return is_like_first or is_shorter or is_repeat or bool(is_size)

        parts = paragraph.cut(r for r in range(top + 1, len(rows)) if starts_anew(rows[r - 1], rows[r]))
        return parts if len(parts) < len(rows) else []

    def _at_drawn_lines(self, paragraph: Paragraph) -> list[Paragraph]:
        """A drawn line, or a comment such as `# 2`, may part two puzzles as a blank line does."""
        kept = {line.number for line in self.match(paragraph).sheet.lines}

        def is_break(above: Row, row: Row) -> bool:
            mark, is_as_wide = self.matcher.layouts.mark_of(row), self.width_of(row) == self.width_of(above)
            may_be_row = row.number in kept or (is_as_wide and not kept and (mark == "#" or self.any_height))
            return bool(row.follows or (mark and not may_be_row))

        parts = paragraph.cut(r for r, rows in enumerate(pairwise(paragraph.rows), start=1) if is_break(*rows))
        parts = [part for part in parts if not self.matcher.is_marks(part)]
        if not self.any_height:
            return self._best([self.join(parts)]) if len(parts) > 1 and not kept else []
        if len(parts) < 2 or any(len(self.match(part).sheet.rows) < 2 for part in parts):
            return []
        if self.match(parts[1]).has_any_height:
            self.source.remark(parts[1].rows[0].number, "follows a drawn line or a heading, and is read as a new board")
        return parts

    def _at_titles(self, paragraph: Paragraph) -> list[Paragraph]:
        """Titles that look like rows: `12.`, or words where words may be tokens."""
        rows, vocabulary = paragraph.rows, self.vocabulary
        cells = [row for row in rows[:1000] if any(row.cells) and not vocabulary.may_be_title(row)] or rows[-1:]

        def is_title(row: Row) -> bool:
            if not vocabulary.may_be_title(row) or (not self.any_height and self.match(Paragraph([row])).score >= 1):
                return False
            if is_prose(row.text):
                return starts_with_words([row, *(rows[1:] if row is rows[0] else cells)])
            is_like_rows = self.width_of(row) == self.width_of(cells[-1]) and not len(row.filled) == 1 < len(row.cells)
            is_like_rows |= vocabulary.is_known and vocabulary.is_value("".join(row.cells))
            return not is_like_rows or (row is rows[0] and not self.any_height and not paragraph.is_table)

        parts, above = [], paragraph
        for are_titles, group in groupby(rows, key=is_title):
            part = replace(above, rows=list(group))
            if are_titles:
                above = replace(above, title=part.rows[0])
            elif part.has_values() and len(part.rows) < len(rows):
                parts.append(part)
                above = above.untitled()
        parts = self.join(parts) if len(parts) > 1 and self.is_size_line(parts[0]) else parts
        if [len(part.rows) for part in parts] == [len(rows)]:
            return []
        puzzles = [puzzle for part in parts[:SAMPLE] for puzzle in self.split(part)]
        are_sure = vocabulary.is_known and is_prose(rows[0].text)  # even if the rest is no puzzle
        if not are_sure and 2 * sum(self.match(puzzle).score > 0 for puzzle in puzzles) <= len(puzzles):
            return []
        self.matcher.show_titles(parts, paragraph)
        return parts

    def _at_empty_rows(self, table: Paragraph) -> list[Paragraph]:
        """Empty rows part the grids of a table, unless they may be a board's own."""
        stretches = [list(group) for filled, group in groupby(table.rows, key=lambda row: any(row.cells)) if filled]
        may_be_blanks = self.any_height and not writes_blanks(table.rows) and has_holes(table.rows)
        if len(stretches) < 2 or (may_be_blanks and not starts_with_size(flatten(stretches))):
            return []
        parts = [replace(table, rows=stretches[0], open_below=True, open_right=True)]
        for above, rows in pairwise(stretches):
            # If the line numbers jump, a comment stood in the gap, as it does between the grids of a batch.
            parts.append(replace(parts[0].untitled(), rows=rows, is_close=above[-1].number + 2 == rows[0].number))
        parts = self.join(parts)
        return [] if [len(part.rows) for part in parts] == [len(table.rows)] else parts

    def _stacks(self, paragraph: Paragraph, *, is_whole: bool = True) -> Iterator[list[Paragraph]]:
        """Puzzles of one height, with nothing between them. One size line may stand above them all."""
        if not all(any(row.cells) for row in paragraph.rows):
            return
        for start in (0, 1) if paragraph.rows[0].is_size_line and not self.any_height else (0,):
            header, rows = paragraph.rows[:start], paragraph.rows[start:]
            widths = [width for row in rows[:1] for width in (self.width_of(row), len(row.cells))]
            heights = [1, *widths, *(2 * width for width in widths), *range(2, 9)]
            for height in dict.fromkeys([1] if self.any_height and self.vocabulary.is_known else heights):
                if 0 < height < len(rows) and not (is_whole and len(rows) % height):
                    body = replace(paragraph, rows=rows, title=paragraph.title if height > 1 else None)
                    parts = body.cut(range(height, len(rows), height))
                    yield [replace(part, rows=header + part.rows, settings=paragraph.settings) for part in parts]
