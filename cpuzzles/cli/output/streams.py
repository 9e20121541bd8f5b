"""The formats that are written as results arrive, so that a batch of any length streams."""

import json
import shutil
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from cpuzzles.cli import screen
from cpuzzles.cli.output.entries import Answer, Count, Entry, Failure, Table
from cpuzzles.files.csv_out import as_csv
from cpuzzles.kit import Instance, Lazy
from cpuzzles.kit.presentation import UNDRAWABLE
from cpuzzles.pictures.picture import Picture

render = Lazy("cpuzzles.pictures.terminal.rendering:render")
width_of = Lazy("cpuzzles.pictures.terminal.rendering:width_of")

# Past these, a terminal gets plain text, which is quicker to print and to scroll through.
MOST_BOARDS_DRAWN = 200
MOST_FRAMES, MOST_FRAME_SQUARES = 100, 4_000


class Writer(ABC):
    """One format. It writes to `file`, or without one, to standard output."""

    def __init__(self, file: BinaryIO | None, counting: bool = False) -> None:
        self.file, self.counting = file, counting
        self.remarks: list[str] = []  # to be made once the file is in place
        self._last_number: int | None = None

    def expect(self, instance: Instance) -> None:  # noqa: B027 (most formats have room for anything)
        """See an instance before it is solved, and refuse it if its answer won't fit."""

    @abstractmethod
    def add(self, entry: Entry) -> None: ...

    def add_written(self, text: str) -> None:
        self.put(text)

    def finish(self) -> Mapping[Path, bytes] | None:
        """Write what is left. The answer is any further files, or None if nothing at all should be saved."""
        return {}

    def close(self) -> None:  # noqa: B027 (most formats hold nothing)
        """Let go of whatever is held, finished or not."""

    def put(self, content: str | bytes) -> None:
        if self.file:
            self.file.write(content.encode(errors="replace") if isinstance(content, str) else content)
            return
        with screen.printing() as stream:
            if isinstance(content, str):
                stream.write(content)
            else:
                stream.buffer.write(content)

    def lead_in(self, entry: Entry) -> list[str]:
        """What goes before a block: an empty line after the last one, and a title where it helps."""
        lines = [] if self._last_number is None else [""]
        if entry.number != self._last_number and (entry.label or (entry.is_listed and entry.number > 1)):
            lines.append(f"# {entry.label or f'instance {entry.number}'}")
        self._last_number = entry.number
        return lines


class Json(Writer):
    def add(self, entry: Entry) -> None:
        self.put(json.dumps(entry.record()) + "\n")


class Text(Writer):
    """Blocks with an empty line between them. Counts are a line each."""

    def add(self, entry: Entry) -> None:
        self.put("\n".join([*([] if self.counting else self.lead_in(entry)), entry.text(), ""]))

    def add_written(self, text: str) -> None:
        self.put(text if self._last_number is None or self.counting else "\n" + text)
        self._last_number = 0


class Lines(Writer):
    """`line`, a line for each entry; or one of the puzzle's own formats, with an empty line between entries."""

    def __init__(self, file: BinaryIO | None, form: str, counting: bool) -> None:
        super().__init__(file, counting)
        self._form, self._gap = form, ""

    def add(self, entry: Entry) -> None:
        self.add_written(entry.written_as(self._form) + "\n")

    def add_written(self, text: str) -> None:
        self.put(self._gap + text)
        self._gap = "" if self._form == "line" or self.counting else "\n"


class Terminal(Text):
    """Boards drawn by Rich where they fit, and otherwise text."""

    _drawn = 0

    def add(self, entry: Entry) -> None:
        picture = None if self.counting or self._drawn >= MOST_BOARDS_DRAWN else _fitting(entry)
        if picture is None:
            super().add(entry)
            return
        self._drawn += 1
        self.put("".join(line.removeprefix("# ") + "\n" for line in self.lead_in(entry)))
        screen.display(render(picture))
        self.put("".join(note + "\n" for note in entry.notes()))


class Cells(Writer):
    """What CSV and workbooks share: blocks with an empty row between them, or for counts, one table."""

    def rows_of(self, entry: Entry) -> tuple[Table, Table]:
        """What goes before an entry, and its own rows."""
        if not self.counting:
            return [[line] if line else [] for line in self.lead_in(entry)], entry.table()
        heading: Table = [list(Count.HEADING)] if self._last_number is None else []
        self._last_number = entry.number
        failed = isinstance(entry, Failure) and [[entry.number, entry.label or None, entry.result.status, None, None]]
        return heading, failed or entry.table()


class Csv(Cells):
    def add(self, entry: Entry) -> None:
        before, rows = self.rows_of(entry)
        self.put(as_csv(before + rows))


def _fitting(entry: Entry) -> Picture | None:
    """The entry's picture, if it suits the terminal. A heat map that is too wide gives way to the certain cells."""
    try:
        picture = entry.picture()
    except UNDRAWABLE:
        return None
    if picture is None:
        return None
    if len(picture.frames) > MOST_FRAMES or len(picture.frames) * picture.height * picture.width > MOST_FRAME_SQUARES:
        return None
    if width_of(picture) <= shutil.get_terminal_size().columns:
        return picture
    if isinstance(entry, Answer) and entry.result.probabilities:
        narrower = _fitting(Answer(entry.subject, replace(entry.result, probabilities=None)))
        hint = "for each cell's probability, widen the terminal or write a picture with -o"
        return narrower and replace(narrower, caption=f"{narrower.caption}\n{hint}")
    return None
