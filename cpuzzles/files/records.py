"""JSON objects that wrap a grid: `{"label": "easy", "grid": [[...]]}`, or the records that `generate` prints."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from cpuzzles.base.errors import InputError, quote
from cpuzzles.files.rows import Row, Title
from cpuzzles.files.scanning import Item, Mark, Record, unfold
from cpuzzles.files.source import Source
from cpuzzles.files.vocabulary import Vocabulary

GRID_KEYS = (
    *("text", "grid", "board", "rows", "tiles", "cells", "givens", "problem", "quiz", "quizzes", "mission"),
    *("puzzles", "grids", "boards", "start", "initial", "puzzle", "value", "n", "regions"),
)
LABEL_KEYS = ("label", "name", "title", "id")
HARMLESS_KEYS = ("solution", "solutions", "answer", "moves", "tags", "stats", "meta", "metadata", "unique", "solved")
RULE_KEYS = ("rule", "rules", "ruleset", "variant", "variants", "constraint", "constraints")

_USUAL_RULES = re.compile(r"^(normal|standard|classic|none)( sudoku)?( rules)?( apply)?\b\W*", re.IGNORECASE)


def unfold_record(record: Record, source: Source, vocabulary: Vocabulary) -> Iterator[Item]:
    """An object as the lines that would say the same. A key that may be a rule of the puzzle is never passed over."""
    fields = {key.lower(): value for key, value in record.fields.items() if value is not None}
    key = next(
        (key for key in GRID_KEYS if key in fields and (key != "rows" or not isinstance(fields[key], int))), None
    )
    if key is None or (key == "puzzle" and "status" in fields):
        raise InputError("this JSON object holds no puzzle: its rows belong under a key such as 'grid' or 'text'")
    is_own = key == "text" and "puzzle" in fields  # a record of cpuzzles, whose text says everything
    settings: list[Item] = []
    for written, value in () if is_own else record.fields.items():
        if (name := written.lower()) in (key, *HARMLESS_KEYS) or value is None:
            continue
        if vocabulary.is_setting(name):
            settings.append(Row(record.number, f"{name}: {_as_setting(value)}", [name]))
        elif key != "text" and _may_be_rule(name, value):
            raise InputError(f"the JSON key {quote(name)} is not supported, and may be a rule of the puzzle")
        elif vocabulary.names_setting(written):
            source.remark(record.number, f"has the JSON key {quote(written)}, which is not read")
    label = next((str(fields[name]) for name in LABEL_KEYS if isinstance(fields.get(name), str | int)), None)
    yield from [Title(record.number, label, [label])] if label else []
    for is_end, items in groupby(
        unfold(record.number, _in_rows(fields[key], fields), vocabulary), lambda i: i is Mark.END
    ):
        yield from [*([] if is_end else settings), *items]


def _in_rows(grid: Any, fields: dict[str, Any]) -> Any:
    """A flat list of cells as rows, if the object gives their width."""
    width = next((fields[name] for name in ("width", "columns", "cols") if isinstance(fields.get(name), int)), 0)
    if isinstance(size := fields.get("size"), int) and isinstance(grid, list) and len(grid) == size * size:
        width = size
    is_flat = isinstance(grid, list) and all(not isinstance(cell, list | dict) and len(str(cell)) < 5 for cell in grid)
    has_rows = width > 0 and is_flat and any(len(str(cell)) != width for cell in grid)
    return [grid[start : start + width] for start in range(0, len(grid), width)] if has_rows else grid


def beyond_usual_rules(prose: str) -> str:
    """What a statement of rules says besides `Normal rules apply`."""
    return _USUAL_RULES.sub("", prose.strip(), count=1)


def _may_be_rule(name: str, value: Any) -> bool:
    if name in RULE_KEYS and isinstance(value, str):
        return bool(beyond_usual_rules(value))
    return value is True or (isinstance(value, list | dict) and bool(value))


def _as_setting(value: Any) -> str:
    if not isinstance(value, list):
        return str(value)
    if all(isinstance(row, list) for row in value):
        return "/".join(" ".join(map(str, row)) for row in value)
    return " ".join(map(str, value))
