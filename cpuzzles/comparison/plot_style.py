"""How plots look. Each engine has its own colour, marker and dash, so that they survive printing in grey."""

import io
import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from matplotlib import rc_context, rcParamsDefault
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from cpuzzles.comparison.tables import in_natural_unit

# Okabe and Ito's colours, which people with any kind of colour blindness can tell apart, and two darker ones.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6b3f8f", "#7a6a1f")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "<", ">")
DASHES = ("-", (0, (5, 1.5)), (0, (5, 1.5, 1, 1.5)))
BEST_STYLE = {"color": "#c4c4c4", "linewidth": 5, "solid_capstyle": "round", "marker": "", "zorder": 1.8}
SATISFIABLE_STYLE: dict[str, Any] = {"color": "#1b1f24", "linewidth": 2.4, "marker": "", "zorder": 1.9}
MOST_MARKERS = 12

STYLE: dict[Any, Any] = {
    **{name: value for name, value in rcParamsDefault.items() if name != "backend"},  # whatever the user's own style
    "font.size": 9,
    "font.family": ["sans-serif"],
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.color": "#e6e6e6",
    "grid.linewidth": 0.6,
    "lines.linewidth": 1.3,
    "lines.markersize": 4,
    "svg.fonttype": "none",
    "svg.hashsalt": "cpuzzles",
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
}
UNDATED = {"svg": {"Date": None, "Creator": None, "Type": None, "Format": None}, "pdf": {"CreationDate": None}}


def drawn(keys: Sequence[tuple[str, Mapping[str, Any]]], draw: Callable[[Axes], None]) -> dict[str, bytes]:
    """A plot in each file format. `keys` are the labels and styles of its legend."""
    labels = [label if len(label) <= 70 else f"{label[:33]}...{label[-34:]}" for label, _ in keys]
    columns = 2 if max(map(len, labels)) <= 36 else 1
    files = {}
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(5.4, 3.3 + 0.17 * math.ceil(len(labels) / columns)), layout="constrained")
        draw(figure.add_subplot())
        handles = [Line2D([], [], **style) for _, style in keys]
        design: dict[str, Any] = {"ncols": columns, "frameon": False, "fontsize": 8, "handlelength": 3}
        legend = figure.legend(handles, ["?"] * len(labels), loc="outside lower center", **design)
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set_text(label)  # given to `legend`, a label that starts with "_" would be dropped
        for extension, metadata in UNDATED.items():
            figure.savefig(content := io.BytesIO(), format=extension, metadata=metadata)
            files[extension] = content.getvalue()
            figure.set_layout_engine("none")  # once is enough
    return files


def style_of(index: int) -> dict[str, Any]:
    colour, marker, dash = (options[index % len(options)] for options in (COLOURS, MARKERS, DASHES))
    return {"color": colour, "marker": marker, "linestyle": dash}


def spaced(points: int, place: int, most: int = MOST_MARKERS) -> list[int]:
    """Which points get a marker: the last, and others that neighbouring curves don't share."""
    step = max(1, math.ceil(points / most))
    return sorted({*range(place * max(1, step // 5) % step, points, step), points - 1}) if points else []


def time_tick(seconds: float) -> str:
    number, unit = in_natural_unit(seconds)
    return f"{number:g} {unit}"


def number_ticks(axes: Axes, low: float, high: float, spelled: Callable[[float], str]) -> None:
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,), numticks=7))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: spelled(value)))
    axes.xaxis.set_minor_formatter(NullFormatter())


def parameter_axis(axes: Axes, name: str, values: Sequence[float]) -> None:
    low, high = min(values), max(values)
    if low > 0 and high >= 10 * low:
        axes.set_xscale("log")
        number_ticks(axes, low, high, lambda value: f"{value:,.0f}" if value >= 1 else f"{value:g}")
    elif all(isinstance(value, int) for value in values):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 4, 5, 10]))
    axes.set_xlabel(name)
