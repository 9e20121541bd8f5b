"""An author's own way of reading, `from_lines` or `parse`, as a form. It recognises whatever it reads without fault."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from cpuzzles.base.errors import InputError, quote
from cpuzzles.files.forms import SWITCHES, Form, Sheet
from cpuzzles.files.limits import MOST_CELLS
from cpuzzles.files.plain_text import is_plain, sheets_in, without_fences, words_in
from cpuzzles.files.reader import read_forms
from cpuzzles.files.rows import LOOK_ALIKES, SIZE_LINE, words_of
from cpuzzles.files.source import Source
from cpuzzles.files.vocabulary import starts_with_words
from cpuzzles.files.worksheets import read_worksheet
from cpuzzles.kit.board import Board, TextLine
from cpuzzles.kit.token_grid import Grid


class _Trial(NamedTuple):
    """Tries each spelling of a sheet."""

    parse: Callable[[Any], Any]
    spellings: Callable[[Sheet], Iterator[Any]]

    def outcome(self, sheet: Sheet) -> Any:
        """The instance, or else the error of the first spelling."""
        for spelling in () if self in sheet.outcomes else self.spellings(sheet):
            try:
                sheet.outcomes[self] = self.parse(spelling)
                break
            except Exception as error:  # an author's code may trip in any way over what it doesn't expect
                sheet.outcomes.setdefault(self, error)
        return sheet.outcomes[self] if self in sheet.outcomes else InputError("the input holds no puzzle")

    def recognises(self, sheet: Sheet) -> bool:
        return not isinstance(self.outcome(sheet), Exception)

    def read(self, sheet: Sheet) -> Any:
        if type(outcome := self.outcome(sheet)) is ValueError:  # such as `int` raises, so the input is at fault
            raise InputError(f"the input can't be read: {outcome}") from outcome
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


def read_board(kind: type[Board], source: Source, options: Mapping[str, Any]) -> Iterator[Any]:
    puzzle = vars(kind).get("puzzle")  # a subclass has no use for the forms of its base, which make the base
    noun, forms = (f"{puzzle.name} puzzle", puzzle.listed_forms) if puzzle else ("puzzle", ())
    return read_forms(source, [_lines_form(kind), *forms], noun, options)  # type: ignore[arg-type]


def answer_lines(source: Source, board: Board) -> list[TextLine]:
    """The lines of an answer, in which any word may be a token."""
    sheets = read_worksheet(source, "answer", lambda: sheets_in(source, board.width))
    return [TextLine(*line) for sheet in sheets if isinstance(sheet, Sheet) for line in words_in(sheet)]


@lru_cache(64)
def _lines_form(kind: type[Board]) -> Form:
    """The form that a board's `from_lines` reads."""
    takes_any_word = kind.is_token("?any/word,")
    takes_words = hasattr(kind, "tokens") and (kind.is_token("Title") or kind.is_token("T"))
    numbers = kind.parts("number") if issubclass(kind, Grid) else {}  # they may also be given as in `stars: 2`
    flags = kind.parts("flag") if issubclass(kind, Grid) else {}  # and these as in `fill: yes`
    flag_named = {word.lower(): name for name, part in flags.items() for word in (name, part.word) if len(word) > 1}

    def spellings(sheet: Sheet) -> Iterator[list[TextLine]]:
        lines = [TextLine(*line) for line in words_in(sheet, kind.blank)]
        if len(sheet.header) == 2 and SIZE_LINE.fullmatch(sheet.header_text) and not kind.is_token(sheet.header_text):
            size = sheet.header[::-1] if sheet.header[0] != len(sheet.rows) == sheet.header[1] else sheet.header
            lines[0] = TextLine(lines[0].number, list(map(str, size)))
        texts = _texts(sheet) if takes_any_word and lines else []
        places = [line.number for line in sheet.header_lines + sheet.lines]
        for text in texts:
            parts = [part.split() for part in text.split("\n")]
            yield [TextLine(places[min(r, len(places) - 1)], words) for r, words in enumerate(parts) if words]
        if lines and not texts:
            yield lines

    trial = _Trial(kind.from_lines, spellings)

    def recognises(sheet: Sheet) -> bool:
        if not sheet.header and takes_words and starts_with_words(sheet.lines):
            return False
        if not trial.recognises(sheet):
            return False
        board, lines = trial.outcome(sheet), len(sheet.rows)
        is_own_row = board.height == lines + len(sheet.header_lines) and board.width == len(sheet.header)
        return not sheet.header or (not is_own_row and {board.height, board.width} >= set(sheet.header[:2]))

    def read(sheet: Sheet) -> Any:
        board, comment = trial.read(sheet), sheet.paragraph.comment
        as_header = re.fullmatch(rf"{board.height} {board.width}(?: [0-9]+)* ([A-Za-z ]+)", sheet.title or "")
        if as_header and not sheet.header and isinstance(board, Grid) and board.parts("flag"):
            raise InputError(f"the rule flag {quote(as_header[1])} is not supported")
        for name, value in sheet.settings:
            if name not in flag_named:
                board = replace(board, **{name: TextLine(sheet.lines[0].number, [value]).numbers()[0]})
            elif value.lower() in SWITCHES:
                board = replace(board, **{flag_named[name]: SWITCHES[value.lower()]})
            else:
                raise InputError(f"'{name}' is yes or no, not {quote(value)}")
        return replace(board, label=comment.as_label) if comment and not (sheet.title or board.label) else board

    def on_words(sheet: Sheet) -> None:
        for name in numbers if sheet.title else ():
            if stated := re.search(rf"\b([0-9]{{1,3}})[ -]?{name.removesuffix('s')}", sheet.text, re.IGNORECASE):
                sheet.remark(f"is only a title: to use its number, add a line '{name}: {stated[1]}'")

    return Form(
        "",
        recognises,
        read,
        is_token=kind.is_token,
        is_setting={*numbers, *flag_named}.__contains__,
        any_height=True,
        widest=MOST_CELLS,
        on_words=on_words,
    )


def parse_forms(parse: Callable[[str], Any]) -> list[Form]:
    """A `parse` function gets the whole text as it was written. If it refuses that, it gets each puzzle's part."""
    whole, part = _Trial(parse, _whole_texts), _Trial(parse, lambda sheet: (f"{text}\n" for text in _texts(sheet)))
    record = _Trial(parse, lambda sheet: iter([json.dumps(sheet.data)] if "puzzle" not in sheet.data else []))
    return [
        Form("", record.recognises, record.read, takes="record"),
        Form("", whole.recognises, whole.read, takes="file"),
        Form("", part.recognises, part.read, any_height=True, widest=MOST_CELLS),
    ]


def _whole_texts(sheet: Sheet) -> Iterator[str]:
    source = sheet.source
    if is_plain(source) and source.opening:
        text = without_fences(source)
        slashed = text.replace("/", "\n") if source.is_one_line else text
        yield from dict.fromkeys([source.text(), text, slashed, re.sub(r"\A(\s*#.*\n)+", "", text)])


def _texts(sheet: Sheet) -> list[str]:
    """Where any word may be a token, nothing says whether a comma parts two cells. So the text is tried both ways."""
    tokens = "\n".join(" ".join(words) for _, words in words_in(sheet))
    is_cut = any(len(words_of(line.text)) != len(line.cells) for line in sheet.lines if not line.delimited)
    written = [] if sheet.source.workbook or sheet.source.range or is_cut else [sheet.text]
    texts = [tokens, *written] if sheet.source.is_spreadsheet or "\t" in sheet.text else [*written, tokens]
    slashed = [sheet.text.replace("/", "\n")] if len(sheet.lines) == 1 else []
    return list(dict.fromkeys([*texts, tokens.translate(LOOK_ALIKES), *slashed]))
