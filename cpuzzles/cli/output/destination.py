"""Where results go, and in what form."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO, Self, TypeVar

from cpuzzles.base.errors import quote
from cpuzzles.cli import screen
from cpuzzles.cli.output.entries import Answer, Count, Entry, Failure, GeneratedEntry, InstanceEntry
from cpuzzles.cli.output.formats import BINARY, PICTURES, PrintOptions, choose_format
from cpuzzles.cli.output.streams import Csv, Json, Lines, Terminal, Text, Writer
from cpuzzles.files.source import Source
from cpuzzles.files.writing import check_destination, is_device, output_file
from cpuzzles.kit import Generated, InputError, Instance, Lazy, Puzzle, Result

T = TypeVar("T")

PictureSheet = Lazy("cpuzzles.cli.output.pictures:PictureSheet")
check_room = Lazy("cpuzzles.pictures.sheets:check_room")
Workbook = Lazy("cpuzzles.cli.output.workbooks:Workbook")
FilledCopy = Lazy("cpuzzles.cli.output.workbooks:FilledCopy")


class Output:
    """Use it as a context manager: a file is put in place when the block ends.

    Whatever can be found wrong with the options is raised at once, before any work is done.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        *,
        to: str | None = None,
        path: Path | None = None,
        as_json: bool = False,
        into: str | None = None,
        source: Source | None = None,
        counting: bool = False,
        printing: PrintOptions | None = None,
    ) -> None:
        self._path = None if path in (Path("-"), Path("/dev/stdout")) else path
        self.format = choose_format(puzzle, to, self._path, as_json, into is not None)
        self._puzzle, self._into, self._source, self._counting = puzzle, into, source, counting
        self._printing = printing or PrintOptions()
        self._printing.check(self.format)
        self._input = source.path if source else None
        self._on_terminal = self._path is None and screen.is_terminal()
        if self._on_terminal and self.format in BINARY:
            raise InputError(f"{self.format} can't be shown on a terminal: name a file, as in -o out.{self.format}")
        if self._path:
            check_destination(self._path, [self._input])
        self._resources = ExitStack()
        self._draft: BinaryIO | None = None
        self._first_failure: Entry | None = None
        self._started = self._worth_keeping = self._interrupted = False

    def __enter__(self) -> Self:
        with ExitStack() as resources:
            if self._path:  # a file without a name leaves nothing behind, even if the process is killed
                folder = None if is_device(self._path) else self._path.resolve().parent
                self._draft = resources.enter_context(TemporaryFile(dir=folder))
            self._writer = self._make_writer()
            resources.callback(self._writer.close)
            self._resources = resources.pop_all()
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        with self._resources:
            if failure is None:
                self._finish()

    def expecting(self, items: Iterable[T]) -> Iterator[T]:
        """Pass the input on, but refuse an instance whose answer won't fit before it is solved."""
        for item in items:
            if isinstance(item, Instance):
                self._writer.expect(item)
            yield item

    def expect_count(self, boards: int) -> None:
        """Refuse more boards than a sheet of pictures holds before any is made."""
        if self.format in PICTURES:
            check_room(boards)

    def result(self, result: Result) -> None:
        """One instance's outcome, or one solution of a listing. The reason of an `invalid` or `error` is on stderr."""
        self._interrupted |= result.stopped == "interrupt"
        if result.subject is None or result.status in ("invalid", "error"):
            self.add(Failure(result))
        elif self._counting:
            self.add(Count(result.subject, result))
        else:
            self.add(Answer(result.subject, result))

    def invalid(self, number: int, error: InputError) -> None:
        """An instance that can't be read or used. Standard error says why, and in a batch it keeps its place."""
        screen.say_error(number, error)
        self.result(Result(puzzle=self._puzzle.name, instance=number, engine="", status="invalid", reason=str(error)))

    def written(self, text: str) -> None:
        """Many results at once, already in `self.format`, each ending in a newline."""
        self._begin()
        self._worth_keeping = True
        self._writer.add_written(text)

    def instance(self, instance: Instance, number: int) -> None:
        """An unsolved board, for `show`."""
        self.add(InstanceEntry(instance, number))

    def generated(self, item: Generated) -> None:
        self.add(GeneratedEntry(item))

    def interrupted(self) -> None:
        """Note that Ctrl-C has cut the work short, so that a part is not passed off as the whole file."""
        self._interrupted = True

    def add(self, entry: Entry) -> None:
        if isinstance(entry, Failure) and not self._started and self.format != "json":
            # In a batch, it holds its instance's place. Alone, it would only repeat what standard error says.
            self._first_failure, self._started = entry, True
            return
        self._begin()
        self._worth_keeping |= not isinstance(entry, Failure)
        self._writer.add(entry)

    def _begin(self) -> None:
        if self._first_failure:
            self._writer.add(self._first_failure)
        self._first_failure, self._started = None, True

    def _make_writer(self) -> Writer:
        writer: Writer
        if self._into is not None:
            writer = FilledCopy(self._draft, self._into, self._source, self._path)
        elif self.format == "xlsx":
            writer = Workbook(self._draft, self._puzzle.name, self._counting)
        elif self.format in PICTURES:
            writer = PictureSheet(self._draft, self._puzzle.name, self.format, self._path, self._printing)
        elif self.format == "csv":
            writer = Csv(self._draft, self._counting)
        elif self.format == "json":
            writer = Json(self._draft)
        elif self.format == "text":
            writer = (Terminal if self._on_terminal else Text)(self._draft, self._counting)
        else:
            writer = Lines(self._draft, self.format, self._counting)
        return writer

    def _finish(self) -> None:
        others = self._writer.finish() if self._worth_keeping else None
        if self._path is None or self._draft is None or others is None:
            return
        self._draft.seek(0)
        with ExitStack() as files:  # none takes its place until all are written
            shutil.copyfileobj(self._draft, files.enter_context(output_file(self._final(self._path))))
            for path, content in others.items():
                files.enter_context(output_file(self._final(path))).write(content)
        for remark in self._writer.remarks:
            screen.say(remark)

    def _final(self, path: Path) -> Path:
        if not self._interrupted or is_device(path):
            return path
        partial = path.with_stem(f"{path.stem}.partial")
        check_destination(partial, [self._input])
        screen.say(f"interrupted: what was found so far is in {quote(str(partial), 200)}")
        return partial
