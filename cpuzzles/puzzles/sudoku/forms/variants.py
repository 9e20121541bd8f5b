"""Box shapes, diagonals, jigsaw regions, killer cages, variant rules and pencil marks, as text gives them."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import starmap
from typing import Any

from cpuzzles.base.errors import quote
from cpuzzles.base.grids import flatten, in_rows, parse_size
from cpuzzles.files.cells import whole_number
from cpuzzles.files.forms import SWITCHES
from cpuzzles.files.rows import words_of
from cpuzzles.kit import InputError, Square, square_name, squares
from cpuzzles.puzzles.sudoku.grid import Cage
from cpuzzles.puzzles.sudoku.variant_rule import VariantRule, rule_kinds

OWN_SETTINGS = ("box", "diagonals", "diagonal", "regions", "cage", "alphabet", "pencilmarks")
FPUZZLES_SETTINGS = ("killercage", "diagonal+", "diagonal-", "negative")  # its keys that we spell otherwise
USERS_RULE = "rule "  # before the key of a user's rule, so that a program that lacks it can't take it for a title
XV_NUMBERS = {"x": 10, "v": 5}
OTHER_RULES = re.compile(
    r"\b(thermo(?:meter)?s?|arrows?|kropki|sandwich|(?:anti.?)?knight|anti.?king|king.?s move|renban|whispers?"
    r"|(?:non.?)?consecutive|palindromes?|little killers?|windoku|hyper|disjoint|quadruples?|skyscrapers?"
    r"|x.?sums?|xv|fog|samurai)\b",
    re.IGNORECASE,
)
STATED_RULE = re.compile(r"([a-z][\w -]*):(?:[\w ,]*=)?(?:[ ,>-]*r[0-9]+c[0-9]+)+", re.IGNORECASE)  # `name: r1c1 r1c2`
KNOWN_RULES = re.compile(r"\b(killer|jigsaw|diagonal|irregular|sudoku.?x|x.?sudoku)\b", re.IGNORECASE)

_DIAGONALS = {"main": ["main"], "anti": ["anti"], "none": [], "no": [], "false": []}


class _Settings(Container[str]):
    """The names that may stand before a colon. The rules are loaded only if a name is none of the others."""

    def __contains__(self, name: object) -> bool:
        if name in OWN_SETTINGS + FPUZZLES_SETTINGS:
            return True
        return str(name).startswith(USERS_RULE) or _as_key(str(name)) in rule_kinds()


SETTINGS = _Settings()


def declared(settings: list[tuple[str, str]], size: int) -> dict[str, Any]:
    """The arguments of `Sudoku` that lines such as `cage: 12 = r1c1 r1c2` stand for."""
    rules: dict[str, Any] = {}
    for name, value in flatten(starmap(_in_own_words, settings)):
        if name == "box":
            rules["box"] = parse_size("x".join(value.split()) if "x" not in value.lower() else value)
        elif name == "regions":
            labels = words_of(value.replace("/", " "))
            labels = labels if len(labels) == size * size else list("".join(labels))
            rules["regions"] = in_rows(labels, size)
        elif name == "cage":
            rules["cages"] = (*rules.get("cages", ()), _cage(value))
        elif name == "alphabet":
            if len(set(value.upper())) != size or len(value) != size or not value.isascii() or not value.isalnum():
                raise InputError(f"the alphabet {quote(value)} is not {size} different letters and digits")
            rules["alphabet"] = value
        elif name == "pencilmarks":
            digits, places = _numbers_and_squares(name, value)
            marks = rules.setdefault("pencil_marks", {})
            if not places or any(square in marks for square in places):
                raise InputError(f"pencil marks are given once for a cell, like '1 2 5 = r1c1', not {quote(value)}")
            marks |= dict.fromkeys(places, digits)
        elif name not in OWN_SETTINGS:
            rules.setdefault("rules", []).extend(_variant_rules(_as_key(name), value))
        else:
            both = dict.fromkeys(("both", "yes", "true"), ("main", "anti"))
            named = [(_DIAGONALS | both).get(word, [word]) for word in words_of(value.lower())]
            rules["diagonals"] = (*rules.get("diagonals", ()), *flatten(named))
    return rules


def _in_own_words(name: str, value: str) -> list[tuple[str, str]]:
    """The settings that a line stands for, if it has one of f-puzzles' keys."""
    if name == "negative":
        return [(f"negative{mark}", "yes") for mark in words_of(value.lower())]
    if name in ("diagonal+", "diagonal-"):
        if (is_on := SWITCHES.get(value.strip().lower())) is None:
            raise InputError(f"'{name}' is yes or no, not {quote(value)}")
        return [("diagonals", "anti" if name == "diagonal+" else "main")] if is_on else []
    return [("cage" if name == "killercage" else name, value)]


def _as_key(name: str) -> str:
    """People also write `anti-knight` and `little killer sum`."""
    key = re.sub("[ -]", "", name.removeprefix(USERS_RULE))
    return "thermometer" if key == "thermo" else key


def _variant_rules(key: str, value: str) -> list[VariantRule]:
    if key not in (kinds := rule_kinds()):
        raise InputError(f"the rule {quote(key)} is not known: import the file that defines it before reading")
    if kinds[key].square_count[0] == 0 and value.strip().lower() in SWITCHES:
        return [kinds[key]()] if SWITCHES[value.strip().lower()] else []
    numbers, places = _numbers_and_squares(key, value)
    return [kinds[key](places, *numbers)]


def _numbers_and_squares(key: str, value: str) -> tuple[list[int], list[Square]]:
    """The two sides of `5 = r1c1 r1c2`. Without numbers, the `=` is left out."""
    before, _, after = value.lower().rpartition("=")
    numbers = []
    for word in words_of(before):
        if (number := XV_NUMBERS[word] if key == "xv" and word in XV_NUMBERS else whole_number(word)) is None:
            raise InputError(f"'{key}' has {quote(word)} before its '=', which is not a whole number")
        numbers.append(number)
    return numbers, list(map(square_named, words_of(re.sub("-+>?|>", " ", after))))


def square_named(name: object) -> Square:
    match = re.fullmatch(r"r([0-9]{1,3})c([0-9]{1,3})", str(name).lower())
    if not match:
        raise InputError(f"a cell is named like r3c5, not {quote(str(name))}")
    return int(match[1]) - 1, int(match[2]) - 1


def cages_of(labels: Sequence[Sequence[object]], totals: Sequence[Sequence[int]]) -> tuple[Cage, ...]:
    """A cage for each label, with the one total that stands in any of its cells."""
    members: dict[object, list[Square]] = defaultdict(list)
    for r, c in squares(len(labels), len(labels)):
        members[labels[r][c]].append((r, c))
    cages = []
    for label, cage in members.items():
        marked = [(r, c) for r, c in cage if totals[r][c]]
        outside = label in ("", ".", "-")
        if len(marked) > (not outside):
            where = "in no cage" if outside else f"in the same cage as the one at {square_name(marked[0])}"
            raise InputError(f"the total at {square_name(marked[-1])} is {where}")
        if not outside:
            cages.append(Cage(tuple(cage), totals[marked[0][0]][marked[0][1]] if marked else None))
    return tuple(cages)


def _cage(text: str) -> Cage:
    total, _, names = text.rpartition("=")
    number = whole_number(total.strip())
    if total.strip() and number is None:
        raise InputError(f"a cage is written like 'cage: 12 = r1c1 r1c2', not {quote(text)}")
    if not words_of(names):
        raise InputError("a cage has no cells")
    return Cage(tuple(map(square_named, words_of(names))), number)
