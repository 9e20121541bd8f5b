"""A trace played on a terminal: the board, beside the latest events."""

from collections.abc import Sequence
from dataclasses import replace
from heapq import nsmallest
from math import inf
from time import monotonic, sleep

from rich.cells import cell_len
from rich.console import Console, Group, RenderableType
from rich.constrain import Constrain
from rich.live import Live
from rich.table import Table
from rich.text import Text

from cpuzzles.base.text import printable
from cpuzzles.kit.presentation import UNDRAWABLE
from cpuzzles.pictures.terminal.rendering import render
from cpuzzles.search.nodes import Node
from cpuzzles.tracing.outcome import line_of, state_with_figures
from cpuzzles.tracing.recording import Recording
from cpuzzles.tracing.trees import Record

USUAL_SPEED = 6  # events a second
USUAL_SECONDS = 15  # a long trace is sped up, so that it takes no longer than this
FRAME_SECONDS = 0.08
LINES_SHOWN = 10
OPEN_STATES_SHOWN = 4
STYLES = {"prune": "red", "solution": "green", "undo": "dim", "restart": "yellow", "expand": "bold", "end": "bold"}


def play(recordings: Sequence[Recording], console: Console, speed: float | None) -> None:
    """Events that come faster than the terminal can show them are passed over."""
    last = max(len(each.tree.events) for each in recordings)
    speed = speed or max(USUAL_SPEED, last / USUAL_SECONDS)
    started, shown = monotonic(), 0
    with Live(console=console, auto_refresh=False) as live:
        while shown < last:
            if (due := min(last, 1 + int((monotonic() - started) * speed))) > shown:
                shown = due
                live.update(frame(recordings, shown), refresh=True)
            sleep(FRAME_SECONDS)


def frame(recordings: Sequence[Recording], step: int) -> RenderableType:
    """The searches after this many events."""
    table = Table.grid(padding=(0, 3), expand=len(recordings) > 1)
    parts = [_parts(each, min(step, len(each.tree.events))) for each in recordings]
    if len(parts) == 1:
        table.add_row(*parts[0])
    else:
        for _ in parts:
            table.add_column(ratio=1)
        table.add_row(*(Group(*each) for each in parts))
    return table


def _parts(recording: Recording, step: int) -> tuple[RenderableType, RenderableType]:
    tree = recording.tree
    event = tree.events[step - 1]
    node = event.get("parent" if event["event"] == "undo" else "node", tree.last_node)
    board = Text() if node is None else _board(tree.nodes[node])
    heading = Text(f"{printable(recording.result.engine)}: event {step:,} of {len(tree.events):,}", style="underline")
    lines = [
        Text(line_of(each, deepest_indent=0), style=STYLES.get(each["event"], ""), no_wrap=each["event"] != "end")
        for each in tree.events[max(0, step - LINES_SHOWN) : step]
    ]
    return board, Group(heading, *lines, *(_open_and_closed(recording, step) if recording.is_over_moves else ()))


def _board(node: Node) -> RenderableType:
    """No wider than it needs to be, which leaves room for the events."""
    try:
        picture = replace(node.draw(), caption="", frames=(), key=())
    except UNDRAWABLE:
        return Text()
    return Constrain(render(picture), max(map(cell_len, str(picture).splitlines()), default=1) + 2)


def _open_and_closed(recording: Recording, step: int) -> list[Text]:
    """The sizes of the two sets, and the open states with the lowest f, in the order in which they would go."""
    opened, closed = dict[int | None, Record](), set[int | None]()
    for event in recording.tree.events[:step]:
        if event["event"] == "expand":
            opened.pop(event["node"], None)
            closed.add(event["node"])
        elif event.get("opened"):
            opened.pop(event.get("replaces"), None)
            closed.discard(event.get("replaces"))
            opened[event["node"]] = event
    waiting = list(opened.values())[:: -1 if recording.kind == "best-first" else 1]
    best = nsmallest(OPEN_STATES_SHOWN, waiting, key=lambda event: inf if event["f"] is None else event["f"])
    heading = Text(f"\n{len(closed):,} closed, {len(opened):,} open:", style="underline")
    return [heading, *(Text(state_with_figures(event), no_wrap=True) for event in best)]
