"""Pictures as Rich renderables.

A filled cell sets both its colours, so it reads the same on dark and light terminals. Without colour, characters
carry the meaning instead: dots for empty squares, blocks for walls, brackets for marks.
"""

import sys
from dataclasses import dataclass
from io import StringIO

from rich.columns import Columns
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.measure import Measurement
from rich.text import Text

from cpuzzles.base.text import printable
from cpuzzles.pictures.picture import Picture
from cpuzzles.pictures.terminal.board import Board
from cpuzzles.pictures.terminal.cells import cell_text, content_of, inner_width
from cpuzzles.pictures.terminal.characters import AS_ASCII
from cpuzzles.pictures.terminal.marks import draw_marks


def render(picture: Picture) -> RenderableType:
    """The picture, for `Console.print`."""
    return Group(_Film(picture) if picture.frames else _Board(picture), _Key(picture), *_caption(picture))


def plain_text(picture: Picture) -> str:
    """The picture without colour, however wide it is."""
    file = StringIO()
    width = max(100, _drawn(picture, coloured=False, room=sys.maxsize)[0].canvas.width)
    Console(file=file, width=width, color_system=None, force_jupyter=False, legacy_windows=False).print(render(picture))
    return "\n".join(line.rstrip() for line in file.getvalue().splitlines()).strip("\n")


def width_of(picture: Picture) -> int:
    """The fewest columns that a terminal needs. On a narrower one, the board's right side is cut off."""
    board = Board(picture, coloured=False, tight=True)
    draw_marks(board)
    return board.canvas.width


def _drawn(picture: Picture, coloured: bool, room: int) -> tuple[Board, list[str]]:
    """The board with its marks, tighter if it is wider than `room`; and words for the marks that need them."""
    board = Board(picture, coloured, tight=False)
    notes = draw_marks(board)
    if board.canvas.width > room:
        board = Board(picture, coloured, tight=True)
        notes = draw_marks(board)
    return board, notes


def _caption(picture: Picture) -> list[Text]:
    return [Text(printable(line)) for line in picture.caption.splitlines()]


def _has_colour(console: Console) -> bool:
    # Sixteen colours can't tell pale fills apart, so such a terminal is treated as having none.
    return not console.no_color and console.color_system in ("256", "truecolor")


def _fitted(line: Text, options: ConsoleOptions) -> Text:
    if options.ascii_only:
        line.plain = line.plain.translate(AS_ASCII)
    return line


@dataclass(frozen=True)
class _Board:
    picture: Picture

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(width_of(self.picture), _drawn(self.picture, False, options.max_width)[0].canvas.width)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        board, notes = _drawn(self.picture, _has_colour(console), options.max_width)
        yield _fitted(Text("\n", no_wrap=True, overflow="ellipsis").join(board.canvas.lines()), options)
        yield from (_fitted(Text(printable(note)), options) for note in notes)


@dataclass(frozen=True)
class _Film:
    picture: Picture

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        frames = self.picture.frames
        board = _drawn(frames[0], False, options.max_width)[0].canvas.width
        words = min(max((line.cell_len for frame in frames for line in _caption(frame)), default=0), max(board, 20))
        width = max(1, min(max(board, words), options.max_width - 2))
        yield Columns((Group(_Board(frame), *_caption(frame)) for frame in frames), padding=(0, 2), width=width)


@dataclass(frozen=True)
class _Key:
    picture: Picture

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        coloured = _has_colour(console)
        entries = [
            Text.assemble(
                cell_text(cell, (inner_width(cell, coloured) or 1) + 2, coloured, " "), f" {printable(meaning)}"
            )
            for cell, meaning in self.picture.key
            if coloured or content_of(cell) or cell.mark
        ]
        if entries:
            yield _fitted(Text("  ").join(entries), options)
