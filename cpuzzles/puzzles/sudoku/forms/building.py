"""A square of cells as a sudoku, with the rules that its sheet states or draws."""

import re
from itertools import pairwise
from typing import Any

from cpuzzles.base.errors import quote, unknown_name
from cpuzzles.base.grids import flatten, parse_size
from cpuzzles.files.cells import Cells
from cpuzzles.files.rows import Row, words_of
from cpuzzles.kit import InputError, Sheet
from cpuzzles.puzzles.sudoku.forms import symbols, variants
from cpuzzles.puzzles.sudoku.grid import LARGEST_SIZE, Sudoku
from cpuzzles.puzzles.sudoku.variant_rule import rule_kinds


def sudoku_of(sheet: Sheet, cells: Cells, label: str | None = None, **more: Any) -> Sudoku:
    size, box = len(cells), sheet.options.get("box")
    if size > LARGEST_SIZE:
        raise InputError(f"a sudoku has 1 to {LARGEST_SIZE} rows, not {size}")
    rules = variants.declared(sheet.settings, size) | more
    alphabet = rules.pop("alphabet", None) or _alphabet(sheet, cells)
    if sheet.options.get("answer_to"):
        rules = {"box": (1, size)}  # only the digits are wanted
    elif box or "box" not in rules:
        rules["box"] = parse_size(box) if box else None if "regions" in rules else _drawn_box(sheet, size)
    if size < 4 and not any(rules.values()):
        raise InputError(f"a {size}x{size} grid is too small for a sudoku")
    return Sudoku(symbols.values(sheet.lines, cells, alphabet), alphabet=alphabet, label=label, **rules)


def is_setting(name: str) -> bool:
    return name in variants.SETTINGS


def on_words(sheet: Sheet) -> None:
    """A title adds no rule. One that states a rule which isn't known is refused."""
    if sheet.title is None or sheet.options.get("answer_to"):
        return
    if stated := variants.STATED_RULE.fullmatch(sheet.text.strip()):
        raise sheet.source.fault(sheet.lines[0].number, str(unknown_name("rule", stated[1].lower(), rule_kinds())))
    other = variants.OTHER_RULES.search(sheet.text)
    if other and re.match(rf"\s*{re.escape(other[0])}\s*[:=]\s*\S", sheet.text):
        raise sheet.source.fault(sheet.lines[0].number, f"the rule {quote(other[0])} is not supported")
    if named := other or (None if sheet.source.form else variants.KNOWN_RULES.search(sheet.text)):
        sheet.remark(f"speaks of {quote(named[0].lower())}, but a title adds no rule")


def _alphabet(sheet: Sheet, cells: Cells) -> str | None:
    if sheet.source.form in symbols.ALPHABETS and 9 < len(cells) <= 26:
        alphabet = symbols.ALPHABETS[sheet.source.form][: len(cells)]
        return alphabet.lower() if "".join(flatten(cells)).islower() else alphabet
    puzzle: Sudoku | None = sheet.options.get("answer_to")
    if puzzle and puzzle.alphabet and all(len(cell) <= 1 for cell in flatten(cells)):
        return puzzle.alphabet
    return symbols.guess_alphabet(cells)


def _drawn_box(sheet: Sheet, size: int) -> tuple[int, int] | None:
    """The shape of box that the grid's bars, gaps or drawn lines show."""
    if len(sheet.lines) != size:
        return None
    groups = [_groups(row, size) for row in sheet.lines]
    if len({pattern for pattern in groups if len(pattern) > 1}) > 3 and all("|" in row.text for row in sheet.lines):
        advice = "for a jigsaw, give its regions (--from jigsaw)"
        raise InputError(f"the bars stand at different places in each row: {advice}")
    if len(set(groups)) == 1 and len(set(groups[0])) == 1 and 1 < (width := groups[0][0]) < size:
        return size // width, width
    tops = [0, *(r for r, row in enumerate(sheet.lines) if r and row.follows == "rule"), size]
    heights = {below - above for above, below in pairwise(tops)}
    return (height, size // height) if len(heights) == 1 and 1 < (height := heights.pop()) < size else None


def _groups(row: Row, size: int) -> tuple[int, ...]:
    """How many cells stand between each two bars or, if they are run together, between each two spaces."""
    parts = [words_of(part) for part in row.text.split("|")] if "|" in row.text else [[word] for word in row.cells]
    for counts in ([len(part) for part in parts], [len("".join(part)) for part in parts]):
        if sum(counts) == size:
            return tuple(filter(None, counts))
    return ()
