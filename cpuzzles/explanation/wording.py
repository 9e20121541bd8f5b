"""An explanation in words, as passages that each go with one picture."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from textwrap import wrap

from cpuzzles.base.text import printable
from cpuzzles.explanation.outcome import CLASH, Explanation
from cpuzzles.kit import InputError, Instance, Solution, plan_output, plural
from cpuzzles.kit.hints import Deduction, Premise, Step

WIDTH = 100
MOST_LISTED = 100  # cells in a list; the record has them all
STOPS = {"time": "The time ran out", "memory": "The memory ran out", "interrupt": "It was interrupted"}


def in_words(explanation: Explanation) -> str:
    passages = [headline(explanation), *(witness_lines(explanation)), findings(explanation)]
    passages += [step_lines(step, number) for number, step in enumerate(explanation.steps or (), start=1)]
    return "\n\n".join("\n".join(lines) for lines in [*passages, caveats(explanation)] if lines)


def headline(explanation: Explanation) -> list[str]:
    """The verdict; for an instance with no solution, the conflict too."""
    reason = printable(explanation.reason or "")
    if explanation.argument is not None:
        opening = [f"No solution: {reason}."] if explanation.status == "unsolvable" else []
        return opening + [printable(sentence) for sentence in explanation.argument]
    if explanation.rules is not None:
        verdict = "No solution." if reason in (CLASH, "interrupted") else f"No solution: {reason}."
        return [verdict, *_conflict(explanation.rules, bool(explanation.minimal))]
    if explanation.unique is not None:
        several = f"There are several solutions. These two differ in {plural(len(explanation.differences), 'cell')}."
        return ["There is exactly one solution." if explanation.unique else several]
    if explanation.solution is not None:
        return ["There is a solution. Whether it is the only one is not known."]
    return [f"Error: {reason}" if explanation.status == "error" else "Whether there is a solution is not known."]


def witness_lines(explanation: Explanation) -> list[list[str]]:
    """The two solutions as rows of values, with brackets where they differ; or two plans, in words."""
    if not explanation.witnesses:
        return []
    first, second = explanation.witnesses
    if (instance := explanation.subject) and instance.puzzle.plans:
        with suppress(InputError):  # a user's own model may make moves that the puzzle has no words for
            return [_plan_lines(f"Solution {n}:", instance, plan) for n, plan in ((1, first), (2, second))]
    if any(cell.place.kind != "square" for cell in explanation.cells):
        sides = zip(*explanation.differences, strict=True)
        return [_listed(f"Only in solution {n}:", [fact.text for fact in facts]) for n, facts in enumerate(sides, 1)]
    return [["Solution 1:", *_bracketed(first, second)], ["Solution 2:", *_bracketed(second, first)]]


def findings(explanation: Explanation) -> list[str]:
    """What all solutions share, and whether there is any step to take."""
    shared, is_whole = explanation.shared, explanation.complete
    if shared:
        opening = f"All solutions share {'' if is_whole else 'at least '}{plural(len(shared), 'cell')}:"
        return _listed(opening, [certainty.fact.text for certainty in shared])
    if shared is not None and is_whole:
        return ["Apart from the givens, no cell is the same in all solutions."]
    return ["No cell is left to fill."] if explanation.steps == () and is_whole else []


def step_lines(step: Step, number: int) -> list[str]:
    return [line for label, deduction in labelled(step, number) for line in deduction_lines(label, deduction)]


def labelled(step: Step, number: int) -> list[tuple[str, Deduction]]:
    """The step's eliminations and then the step itself, each with its heading."""
    notes = [(f"Step {number}, elimination {n}", note) for n, note in enumerate(step.eliminations, start=1)]
    return [*notes, (f"Step {number}", step)]


def deduction_lines(label: str, deduction: Deduction) -> list[str]:
    """A named technique makes its own argument. If that is long, each sentence gets a line."""
    if deduction.technique or not deduction.rules:
        text = printable(f"{label}: {deduction}.")
        return re.sub(r"(?<=\.) (?=[A-Z])", "\n  ", text).splitlines() if len(text) > WIDTH else [text]
    return [f"{label}: {printable(deduction.text)}, because:", *_bullets(deduction.rules)]


def caveats(explanation: Explanation) -> list[str]:
    lines = [f"Note: {note}." for note in explanation.notes]
    if explanation.stopped:
        what = "the conflict" if explanation.rules is not None else "the last reason"
        consequence = f"{what} may not be minimal" if explanation.minimal is False else "this is not the whole story"
        lines.append(f"{STOPS.get(explanation.stopped, 'The search gave up')}, so {consequence}.")
    return lines


def _conflict(rules: Sequence[Premise], minimal: bool) -> list[str]:
    if not rules:
        return ["The variables' domains and the constraints that have no name allow none."]
    if len(rules) == 1:
        return ["This can't hold:", *_bullets(rules)]
    closing = ["Without any one of them, the rest can hold."] if minimal else []
    return [f"These {len(rules):,} rules and givens can't all hold:", *_bullets(rules), *closing]


def _bullets(rules: Iterable[Premise]) -> list[str]:
    return [f"  - {printable(rule.name)}" for rule in rules]


def _listed(opening: str, items: Sequence[str]) -> list[str]:
    rest = [f"and {len(items) - MOST_LISTED:,} more"] if len(items) > MOST_LISTED else []
    unbroken = [printable(item).replace(" ", "\0") for item in [*items[:MOST_LISTED], *rest]]
    lines = wrap(f"{opening} {', '.join(unbroken)}.", WIDTH, subsequent_indent="  ", break_long_words=False)
    return [line.replace("\0", " ") for line in lines]


def _plan_lines(heading: str, instance: Instance, plan: Solution) -> list[str]:
    moves = plan_output.in_words(instance, plan)
    return [heading, *(f"  {number}. {printable(words)}" for number, words in enumerate(moves, start=1))]


def _bracketed(rows: Solution, others: Solution) -> list[str]:
    room = max(len(str(value)) for row in (*rows, *others) for value in row)
    return [
        "".join(f" {a:>{room}} " if a == b else f"[{a:>{room}}]" for a, b in zip(row, other, strict=True)).rstrip()
        for row, other in zip(rows, others, strict=True)
    ]
