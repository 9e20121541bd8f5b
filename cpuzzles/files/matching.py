"""Which of a puzzle's forms some input is in."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cpuzzles.base.errors import InputError, quote
from cpuzzles.files.cells import symbols_in, usual_width
from cpuzzles.files.forms import Form, Sheet
from cpuzzles.files.layouts import Layouts, starts_with_size
from cpuzzles.files.rows import Paragraph, Row
from cpuzzles.files.scanning import Record
from cpuzzles.files.source import PIECE, Source
from cpuzzles.files.vocabulary import is_usual_heading, vocabulary_of

SHORT_ROW = 8  # cells. One such row may be a puzzle, but may also be the start of a larger one

_PLAIN_MARK = re.compile(r"[\s,;]*(#+ ?[0-9]*|[-_*=]{3,})[\s,;]*")
_SQUARE = re.compile(r"\br[0-9]+c[0-9]+\b", re.IGNORECASE)
_RUN = re.compile(r"(?<![\w.-])[0-9.]{9,}(?<![.][0-9]{4})(?![\w-])")  # of cells, and no date
_SWITCH = re.compile(r"([a-z][\w -]{0,40}?) ?[:=][ ,;]*(?:yes|true|on)", re.IGNORECASE)


class Match(NamedTuple):
    """A sheet, the forms that recognise it best, and how well they do: from 0 for not at all to 1."""

    sheet: Sheet
    forms: list[Form]
    score: float

    @property
    def has_any_height(self) -> bool:
        return self.forms[0].any_height and not self.sheet.header and not self.is_sized_line

    @property
    def is_sized_line(self) -> bool:
        """Whether this is a whole `Grid` on one line, as `2 2 1 - - 3` is."""
        boards = self.sheet.outcomes.values() if len(self.sheet.rows) == 1 else ()
        return any(getattr(board, "height", 0) > 1 for board in boards)

    @property
    def is_short_row(self) -> bool:
        return len(self.sheet.rows) == 1 and 1 < len(self.sheet.lines[0].cells) <= SHORT_ROW and not self.sheet.header

    @property
    def form(self) -> Form:
        names = [f"--from {name}" for name in dict.fromkeys(form.name for form in self.forms) if name]
        if len(names) > 1:
            raise InputError(f"this can be read in more than one form: choose with {' or '.join(names)}")
        return max(self.forms, key=lambda form: bool(form.name))  # one that has no name is only the last resort


class Matcher:
    def __init__(self, source: Source, listed: Sequence[Form | str], options: Mapping[str, Any]) -> None:
        self.source, self.options = source, options
        forms = [form for form in listed if isinstance(form, Form)]
        named = [form for form in forms if form.name == source.form]
        usable = [form for form in forms if form in named or form.recognises]
        self.forms = {
            takes: [form for form in named if form.takes == takes] or [form for form in usable if form.takes == takes]
            for takes in ("rows", "line", "record", "file")
        }
        # A named form that takes rows still chooses among the layouts. Any other is obeyed.
        self._obeyed = [] if any(form.takes == "rows" for form in named) else named
        described = [form for form in (*self.forms["rows"], *forms) if form.takes == "rows"]
        self.main = next((form for form in described if form.is_token), described[0] if described else forms[0])
        self.vocabulary = vocabulary_of(self.main.is_token, self.main.is_setting)
        self.layouts = Layouts(source, self.vocabulary, self.main.any_height, options)

    def show_words(self, row: Row, *, is_title: bool) -> None:
        if self.main.on_words:
            title = row.as_label if is_title else None
            self.main.on_words(Sheet(title=title, text=row.text, options=self.options, source=self.source, lines=[row]))
        if not is_title or row.number in self.source.lines_remarked:
            return
        words, vocabulary = row.as_label or "", self.vocabulary
        if switch := _SWITCH.fullmatch(words):
            self.source.remark(row.number, f"is only a title: this puzzle has no setting {quote(switch[1])}")
        elif _SQUARE.search(words) or (vocabulary.names_setting(words) and re.search(r"^[a-z].* |[:=] *\S", words)):
            self.source.remark(row.number, f"is only a title, and adds no rule: {quote(words)}")
        elif any(map(vocabulary.is_cells, _RUN.findall(words))) or not (vocabulary.is_known or is_usual_heading(row)):
            self.source.remark(row.number, f"is taken for a title, and not read: {quote(words)}")

    def show_titles(self, parts: list[Paragraph], whole: Paragraph) -> None:
        for part in parts:
            if part.title and part.title is not whole.title:
                self.show_words(part.title, is_title=True)

    def is_marks(self, paragraph: Paragraph) -> bool:
        """Whether this is only comments and drawn lines. One that reads as a board is, if it is `#1` or `-----`."""
        rows = paragraph.rows
        if not all(map(self.layouts.mark_of, rows)):
            return False
        is_plain = _PLAIN_MARK.fullmatch(rows[0].text) and all(row.filled == ["#"] for row in rows[1:])
        return bool(is_plain) or not self.match(paragraph).score

    def match_file(self) -> Match | None:
        forms = [form for form in self.forms["file"] if not self._obeyed or form in self._obeyed]
        return self._best(Sheet(options=self.options, source=self.source), forms)

    def match_clean_text(self) -> Match | None:
        """Typed text that is only a size line and rows of tokens needs no tidying, so it is offered as it stands."""
        source, is_token = self.source, self.vocabulary.is_known_token
        if not source.typed or self._obeyed or not self.main.any_height or (source.size_hint or 0) > PIECE:
            return None
        text = source.exact_text().rstrip()
        first, *lines = rows = [Row(number, line, line.split()) for number, line in enumerate(text.split("\n"), 1)]
        if not (lines and all(row.cells for row in rows) and first.cells[1:] and all(map(is_token, set(text.split())))):
            return None
        sheet = Sheet([row.cells for row in lines], header=first.numbers, text=text, options=self.options)
        sheet.source, sheet.paragraph, sheet.lines, sheet.header_lines = source, Paragraph(lines), lines, [first]
        match = self._best(sheet, self.forms["rows"]) if starts_with_size(rows) else None
        return match if match and match.score >= 1 else None

    def match_record(self, record: Record) -> Match | None:
        line = Row(record.number, "", [])
        return self._best(
            Sheet(data=record.fields, options=self.options, source=self.source, lines=[line]), self.forms["record"]
        )

    def match_line(self, row: Row, settings: list[tuple[str, str]]) -> Match | None:
        """A line is offered as it stands. Only a link may have a name beside it."""
        forms, filled, title = self.forms["line"], row.filled, None
        if not forms or not filled:
            return None
        text = filled[0] if row.delimited and len(filled) == 1 else row.text.strip()
        if "://" in text and (link := next(word for word in text.split() if "://" in word)) != text:
            text, title = link.strip("<>()"), text.replace(link, "").strip(" \t:,;-") or None
        sheet = Sheet([row.cells], title, settings, text=text, options=self.options, source=self.source, lines=[row])
        may_obey = not self._obeyed or ":" in text.rstrip(":") or not self.vocabulary.is_title(row)
        return self._best(sheet, forms, may_obey=may_obey)

    def match(self, paragraph: Paragraph) -> Match:
        """The first layout that a form recognises, or else the least doubtful. Failing all, the score is 0."""
        state = len(paragraph.rows), len(paragraph.settings)  # both grow while it is being gathered
        if state not in paragraph.matches:
            paragraph.matches = {state: self._match(paragraph)}
        match: Match = paragraph.matches[state]
        return match

    def likeliest(self, paragraph: Paragraph) -> Match:
        """The match or, if there is none, the layout with the fewest faults, so that reading it will name one."""
        if (match := self.match(paragraph)).score:
            return match
        return Match(
            min(self.layouts.of(paragraph), key=lambda sheet: self._faults(sheet) - self._worth_of_marked_rows(sheet)),
            self.forms["rows"][:1] or [self.main],
            0,
        )

    def _match(self, paragraph: Paragraph) -> Match:
        best = Match(Sheet(), [self.main], 0)
        for sheet in self.layouts.of(paragraph):
            match = self._best(sheet, self.forms["rows"])
            if match and match.score > best.score:
                best = match
                if match.score >= 1 or match.has_any_height:  # which would lose a row only to look more sensible
                    break
        return best

    def _best(self, sheet: Sheet, forms: Iterable[Form], *, may_obey: bool = True) -> Match | None:
        best: list[Form] = []
        highest = 0.0
        for form in forms:
            answer = not form.recognises or (may_obey and form in self._obeyed) or form.recognises(sheet)
            score = answer if isinstance(answer, float) else float(bool(answer))
            if score and score >= highest:
                best, highest = [*best, form] if score == highest else [form], score
        return Match(sheet, best, highest) if best else None

    def _worth_of_marked_rows(self, sheet: Sheet) -> float:
        """What may be a drawn line is kept if it is as long as the rest, or if rows differ in length anyway."""
        worth = 1.6 if self.main.any_height else 0.6
        return worth * sum(bool(self.layouts.mark_of(line)) for line in sheet.lines[:200])

    def _faults(self, sheet: Sheet) -> float:
        rows, is_token = sheet.rows[:200], self.vocabulary.is_token
        width = usual_width(rows)
        ragged = sum(len(row) != width for row in rows)
        strange = sum(any(len(cell) > 2 and not is_token(cell) for cell in row[:200]) for row in rows)
        is_lost = bool(sheet.header) and "x" not in sheet.header_text.lower()
        is_padded = bool(sheet.header) and "" in symbols_in(rows)
        return ragged + strange + is_lost / 2 + is_padded - (sheet.has_edges and sheet.paragraph.is_table) / 4
