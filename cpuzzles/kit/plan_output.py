"""A plan in words, as spreadsheet cells and as a film strip; and those words read back."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from math import ceil
from typing import Any

from cpuzzles.base.errors import InputError, plural, quote
from cpuzzles.files.answers import worksheet_text
from cpuzzles.kit.instance import Instance
from cpuzzles.kit.plans import Move, MoveMade, Plan, Plans, State
from cpuzzles.kit.presentation import NothingToDraw, verdict
from cpuzzles.kit.puzzle import Fact
from cpuzzles.kit.result import Result
from cpuzzles.pictures.picture import MOST_SQUARES, Picture

MOST_FRAMES = 400  # a longer plan is shown by every second frame, or third, and so on
STATES_TO_LEARN_WORDS_FROM = 5000
HEADING = ("move", "what is done")
NUMBERED_MOVE = re.compile(r"\d+(?:[.)]\s+|[\s,;]+(?=\"|[^\W\d]))(.*)")


def summary(result: Result) -> str:
    """How long the plan is, and what was proved about the shortest."""
    bound = f"no plan has fewer than {plural(int(result.lower_bound), 'move')}" if result.lower_bound else ""
    if result.solution is None:
        return bound
    length = plural(len(result.solution), "move")
    if not result.solution:
        return f"{length}: the board is already solved"
    return f"{length}, proved shortest" if result.optimal else f"{length}, not proved shortest{bound and f' ({bound})'}"


def in_words(instance: Instance, plan: Plan) -> list[str]:
    plans: Plans = instance.puzzle.plans
    return [plans.say(instance, made.before, made.move) for made in _replayed(instance, plan)]


def numbered_moves(result: Result, moves: Iterable[str]) -> str:
    """What was proved, and then a move on each line."""
    remarks = [f"# {remark}" for remark in (result.status != "solved" and verdict(result), summary(result)) if remark]
    return "\n".join([*remarks, *(f"{number}. {words}" for number, words in enumerate(moves, start=1))])


def write_result(instance: Instance, result: Result) -> str:
    return numbered_moves(result, in_words(instance, result.solution or ()))


def read_answer(instance: Instance, source: Any) -> Plan:
    """A plan as `write_result` words it, or as numbers: a move on each line, or all on one if each is one number."""
    plans: Plans = instance.puzzle.plans
    # The source's plain text won't do: it would take a line of words for a title.
    text = worksheet_text(source) if source.workbook else source.exact_text()
    text = text.replace("/", "\n") if source.typed else text
    lines = [line for line in map(str.strip, text.splitlines()) if line and line[0] not in "#`"]
    if lines and _plain(re.sub("[,;]", " ", lines[0])) == " ".join(HEADING):
        del lines[0]
    texts = [match[1] if (match := NUMBERED_MOVE.fullmatch(line)) else line for line in lines]
    state, plan = plans.start(instance), list[Move]()
    if all(re.fullmatch(r"[-\d\s,;/()\[\]]+", text) for text in texts):
        parts = re.split(r"[/\n)\]]", "\n".join(texts))
        rows = [row for part in parts if (row := tuple(map(int, re.findall(r"-?\d+", part))))]
        has_rows = any(isinstance(move, tuple) for move, _ in plans.moves(instance, state))
        return tuple(rows) if has_rows else tuple(number for row in rows for number in row)
    for number, text in enumerate(texts, start=1):
        offered = _by_words(instance, state)
        if _plain(lines[number - 1]) in offered:  # words that themselves start with a number
            text = lines[number - 1]
        if _plain(text) not in offered:
            return (*plan, _illegal_move(instance, state, text, number))
        move, state = offered[_plain(text)]
        plan.append(move)
    return tuple(plan)


def _illegal_move(instance: Instance, state: State, text: str, number: int) -> Move:
    """The move that these words mean in some other state, so that the checker can say what is wrong with it here."""
    plans: Plans = instance.puzzle.plans
    legal = [move for move, _ in plans.moves(instance, state)]
    for other in islice(plans.reachable(instance), STATES_TO_LEARN_WORDS_FROM):
        if (meant := _by_words(instance, other).get(_plain(text))) and meant[0] not in legal:
            return meant[0]
    choices = "; ".join(plans.say(instance, state, move) for move in legal) or "there are none"
    raise InputError(f"move {number}: {quote(text)} is not among the moves that can be made there ({choices})")


def _by_words(instance: Instance, state: State) -> dict[str, tuple[Move, State]]:
    plans: Plans = instance.puzzle.plans
    return {_plain(plans.say(instance, state, move)): (move, after) for move, after in plans.moves(instance, state)}


def _plain(words: str) -> str:
    return " ".join(words.strip('"').lower().split())


def table(instance: Instance, result: Result | None) -> list[list[int | str]]:
    """The plan, a move to a row; without one, the instance's text."""
    if result is None or result.solution is None:
        return [list(line.split()) for line in str(instance).splitlines()]
    moves: list[list[int | str]] = [[n, words] for n, words in enumerate(in_words(instance, result.solution), start=1)]
    return [list(HEADING), *moves]


def fact(instance: Instance, place: Any, value: int) -> Fact:
    if isinstance(place, tuple):
        return Fact(f"number {place[1] + 1} of move {place[0] + 1} is {value}")
    return Fact(f"move {place + 1} is {_fixed_words(instance).get(value, value)}")


@lru_cache(maxsize=1)
def _fixed_words(instance: Instance) -> dict[Move, str]:
    """The words of each move that is worded alike in all states. A fact about a move doesn't know the state."""
    plans: Plans = instance.puzzle.plans
    wordings: dict[Move, set[str]] = {}
    for state in islice(plans.reachable(instance), STATES_TO_LEARN_WORDS_FROM if plans.words else 0):
        for move, _ in plans.moves(instance, state):
            wordings.setdefault(move, set()).add(plans.say(instance, state, move))
    return {move: words.pop() for move, words in wordings.items() if len(words) == 1}


def draw(instance: Instance, result: Result | None) -> Picture:
    """The start, or if there is a plan, its film strip."""
    plans: Plans = instance.puzzle.plans
    if plans.draw is None:
        raise NothingToDraw(f"there is nothing to draw: the `plans` of '{instance.puzzle.name}' have no `draw`")
    draw_state = plans.draw
    start: Picture = draw_state(instance, plans.start(instance), None)
    if not (result and result.solution):
        return replace(start, caption=summary(result) if result else start.caption)
    moves = _replayed(instance, result.solution)

    def frames(shown: Callable[[int], bool]) -> Iterator[tuple[int, str, Picture]]:
        for number, (before, move, after) in enumerate(moves, start=1):
            if shown(number):
                yield number, plans.say(instance, before, move), draw_state(instance, after, move)

    return film_strip(start, result, frames)


# Told which moves are to be shown, by their numbers from 1, it gives each one's number, words and picture.
Frames = Callable[[Callable[[int], bool]], Iterable[tuple[int, str, Picture]]]


def film_strip(start: Picture, result: Result, frames: Frames) -> Picture:
    length = len(result.solution or ())
    room = max(1, min(MOST_FRAMES, MOST_SQUARES // (start.height * start.width) - 1))
    stride = ceil(length / room)
    film = [
        replace(picture, caption=f"move {number}:\n{words}", key=())
        for number, words, picture in frames(lambda number: number % stride == 0 or number == length)
    ]
    caption = summary(result) + (f"; one frame for every {stride:,} moves" if stride > 1 else "")
    return replace(start, frames=[replace(start, caption="start", key=()), *film], caption=caption)


def _replayed(instance: Instance, plan: Plan) -> list[MoveMade]:
    made = list(instance.puzzle.plans.replay(instance, plan))
    if len(made) < len(plan):
        missing = f"move {len(made) + 1} of the plan {quote(str(plan))}"
        raise InputError(f"the puzzle's `moves` doesn't offer {missing}: try `cpuzzles verify`")
    return made
