"""Where input comes from: a file, a stream, or text."""

import io
import os
import select
import stat
import zlib
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Self

from cpuzzles.base.errors import InputError, LineError, quote
from cpuzzles.base.lazy import Lazy
from cpuzzles.base.notices import remark
from cpuzzles.files.decoding import SIGNATURES, checked_charset, decode, is_binary
from cpuzzles.files.limits import LARGEST_DOCUMENT, LARGEST_WORKBOOK
from cpuzzles.files.ranges import parse_range, split_sheet

if TYPE_CHECKING:
    from cpuzzles.files.workbook import Workbook

PIECE = 1 << 18  # bytes read at a time
PATIENCE = 0.25  # seconds of silence after which a pipe's writer is taken to be waiting for an answer
TABLE_SUFFIXES = (".csv", ".tsv")
MOST_REMARKS = 5

_plain_text = Lazy("cpuzzles.files.plain_text:plain_text")  # which is built on this module


class Source:
    """One input, which is read once, lazily. Make it with `from_path`, `from_stream` or `from_text`."""

    def __init__(
        self,
        stream: BinaryIO | None,
        name: str,
        form: str | None = None,
        sheet: str | None = None,
        range: str | None = None,
        charset: str | None = None,
    ) -> None:
        self.name = name if name.isprintable() else quote(name, 200)
        self.form = form.lower() if form else None
        self.charset = checked_charset(charset)
        self.memory: dict[str, Any] = {}  # what a form has learnt from one puzzle, for the next
        self.path: Path | None = None
        self.typed = False  # it is text from Python or the command line
        named_sheet, cells = split_sheet(range or "")
        self.sheet = sheet or named_sheet
        self.range = parse_range(cells) if range else None
        self.sheet_read: str | None = None  # set once a workbook is being read
        self.size_hint = _size_of(stream)
        self._stream = stream
        self._head = b""  # read already, but not yet passed on
        self._rest = self._unpacked()
        self._text_read: list[str] = []  # the same, as text
        self._text_left = self._decoded()
        self._remarks: set[str] = set()
        self.lines_remarked: set[int] = set()

    @classmethod
    def from_path(cls, path: str | os.PathLike[str], **choices: str | None) -> Self:
        source = cls(None, os.fspath(path), **choices)
        source.path = Path(path)
        try:
            status = source.path.stat()
        except (OSError, ValueError) as error:
            raise source._unreadable(error) from None
        if stat.S_ISDIR(status.st_mode):
            raise InputError(f"{source.name} is a folder, not a file")
        source.size_hint = status.st_size if stat.S_ISREG(status.st_mode) else None
        return source

    @classmethod
    def from_stream(cls, stream: BinaryIO, name: str = "standard input", **choices: str | None) -> Self:
        return cls(stream, name, **choices)

    @classmethod
    def from_text(cls, text: str, *, form: str | None = None) -> Self:
        """Text in which `/` may stand between rows."""
        data = text.encode(errors="replace")
        source = cls(io.BytesIO(data), "the text", form, charset="utf-8")
        source.typed, source.size_hint = True, len(data)
        return source

    def is_empty(self) -> bool:
        """Whether it holds nothing but white space. This waits for a stream's first bytes."""
        while not self._head.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe") and len(self._head) < PIECE:
            if len(self._head) == len(self.peek(len(self._head) + 1)):
                return True
        return False

    def place(self, number: int) -> str:
        """How a message names a line, or a row of a sheet."""
        if self.sheet_read is not None:
            return f"{self.name}, sheet {quote(self.sheet_read)}, row {number}"
        return f"line {number}" if self.typed else f"{self.name}, line {number}"

    def fault(self, number: int | None, cause: object) -> InputError:
        """An error that names its place: a line, or else the whole input."""
        if isinstance(cause, LineError):
            number, cause = cause.number, cause.cause
        elif (self.typed and (number in (1, None) or self.is_one_line)) or (not number and self.name in str(cause)):
            return InputError(f"{cause}")
        if area := self.range:
            return InputError(f"{self.name}, range {area} ({area.height}x{area.width}): {cause}")
        return InputError(f"{self.place(number) if number else self.name}: {cause}")

    def remark(self, number: int, words: str) -> None:
        """Say something of a line, unless it was said of an earlier one."""
        if words not in self._remarks and len(self._remarks) < MOST_REMARKS:
            self._remarks.add(words)
            self.lines_remarked.add(number)
            remark(f"{self.place(number)} {words}")

    @property
    def suffix(self) -> str:
        return Path(self.path.name.lower().removesuffix(".gz") or "_").suffix if self.path else ""

    @property
    def is_spreadsheet(self) -> bool:
        return self.sheet_read is not None or self.suffix in TABLE_SUFFIXES

    @cached_property
    def workbook(self) -> "Workbook | None":
        if not self.peek().startswith(b"PK\3\4"):
            if self.sheet is not None:
                raise InputError(f"{self.name} is not a workbook, so it has no sheet {quote(self.sheet)}")
            return None
        from cpuzzles.files.workbook import Workbook  # openpyxl takes a fifth of a second to import

        data = self.peek(LARGEST_WORKBOOK + 1)
        if len(data) > LARGEST_WORKBOOK:
            raise InputError(f"{self.name} is larger than {LARGEST_WORKBOOK // 10**6} MB, the limit for a workbook")
        return Workbook(data, self.name)

    def sheets(self) -> list[str]:
        """The sheets that may be read: the one that was asked for, or else all that a user sees."""
        book = self.workbook
        return [] if not book else book.sheets if self.sheet is None else [book.find(self.sheet)]

    def peek(self, least: int = 0) -> bytes:
        """The first bytes, at least so many (by default, four or a line) if there are, without using them up."""
        pieces, length = [self._head], len(self._head)
        while length < (least or 4) and (least or b"\n" not in pieces[-1]) and (piece := next(self._rest, b"")):
            pieces.append(piece)
            length += len(piece)
        self._head = b"".join(pieces)
        return self._head

    @cached_property
    def opening(self) -> str:
        """The first lines that aren't blank, without using them up. A workbook has none."""
        is_cut = not self.peek().rstrip(b"\0").endswith((b"\n", b"\r"))  # the last line comes by itself
        for chunk in () if self.workbook else self._text_left:
            self._text_read.append(chunk)
            if chunk.strip() and (not is_cut or len(self._text_read) > 1):
                break
        return "".join(self._text_read).strip()

    @property
    def is_one_line(self) -> bool:
        return "\n" not in self.opening and not self.is_spreadsheet

    def chunks(self) -> Iterator[str]:
        """The text, some whole lines at a time. An empty chunk means that a pipe has fallen silent."""
        _ = self.opening
        return chain(self._text_read, self._text_left)

    def text(self) -> str:
        """All of it as plain lines. A table comes as tokens between spaces, with `-` for an empty cell."""
        text: str = _plain_text(self)
        return text

    def exact_text(self) -> str:
        """All of the text, with nothing changed but its encoding, line ends and spaces."""
        length = len(self.opening)
        for chunk in self._text_left:
            self._text_read.append(chunk)
            if (length := length + len(chunk)) > LARGEST_DOCUMENT:
                raise InputError(f"{self.name} has more than {LARGEST_DOCUMENT:,} characters, which is the limit")
        return "".join(self._text_read)

    def _decoded(self) -> Iterator[str]:
        for signature, kind in SIGNATURES.items():
            if self.peek().startswith(signature) and not self.typed:
                raise InputError(f"{self.name} is {kind}")
        for number, chunk in enumerate(decode(chain([self._head], self._rest), self.charset, self.name)):
            if not number and not self.typed and is_binary(chunk):
                raise InputError(f"{self.name} is not text, nor any other form that can be read")
            yield chunk
            if self._is_silent():
                yield ""

    def _unpacked(self) -> Iterator[bytes]:
        try:
            if self._stream:
                yield from _pieces(self._stream)
            elif self.path:
                with self.path.open("rb") as self._stream:
                    yield from _pieces(self._stream)
        except (EOFError, zlib.error):
            raise InputError(f"{self.name} is a gzip file that is damaged or cut short") from None
        except OSError as error:
            raise self._unreadable(error) from None

    def _is_silent(self) -> bool:
        if self.size_hint is not None or not self._stream:
            return False
        try:
            descriptor = self._stream.fileno()
        except (AttributeError, OSError, ValueError):
            return False
        try:
            return not select.select([descriptor], [], [], PATIENCE)[0]
        except (OSError, ValueError):  # Windows can't watch a pipe, so only a console counts as silent there
            return self._stream.isatty()

    def _unreadable(self, error: Exception) -> InputError:
        cause = getattr(error, "strerror", None) or str(error)
        return InputError(f"can't read {self.name}: {cause[:1].lower()}{cause[1:]}")


def _pieces(stream: Any) -> Iterator[bytes]:
    """The bytes as they arrive, without waiting for more. They are unpacked if they are gzip."""
    pieces = iter(partial(getattr(stream, "read1", stream.read), PIECE), b"")
    first = next(pieces, b"")
    first += next(pieces, b"") if first == b"\x1f" else b""
    if not first.startswith(b"\x1f\x8b"):
        yield from filter(None, chain([first], pieces))
        return
    member = zlib.decompressobj(wbits=31)
    for packed in chain([first], pieces):
        while packed := packed.lstrip(b"\0") if member.eof else packed:
            member = zlib.decompressobj(wbits=31) if member.eof else member
            yield from filter(None, [member.decompress(packed, PIECE)])
            packed = member.unused_data or member.unconsumed_tail
    yield from filter(None, [member.flush()])
    if not member.eof:
        raise EOFError


def _size_of(stream: BinaryIO | None) -> int | None:
    try:
        status = os.fstat(stream.fileno()) if stream else None
    except (AttributeError, OSError, ValueError):
        return None
    return status.st_size if status and stat.S_ISREG(status.st_mode) else None
