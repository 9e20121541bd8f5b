"""Solutions of a model, and of looser models made from it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from random import Random

from cpuzzles.engines import cpsat
from cpuzzles.explanation.oracle import Undecided, Values, satisfy, shrink
from cpuzzles.explanation.rulebook import ModelPremise, Rulebook, fix
from cpuzzles.kit import LEAN, Budget, Found, Model, Stopped, Task

MOST_LISTED = 1000
RANDOM_SAMPLES = 60
MOST_RULES_DROPPED = 80
LISTED_WHEN_LOOSER = 25
EFFORT_WHEN_LOOSER = 0.03  # in CP-SAT's deterministic seconds


def pinned(trial: Model, values: Values) -> Model:
    """The trial, with its answer fixed."""
    for cell, value in zip(trial.cells, values, strict=True):
        fix(trial, cell, value)
    return trial


def accepts(book: Rulebook, premises: Iterable[ModelPremise], values: Values, budget: Budget) -> bool:
    """Whether these rules and givens allow the answer."""
    return satisfy(pinned(book.trial(premises), values), budget, ()) is not None


def list_answers(trial: Model, budget: Budget, limit: int, effort: float | None = None) -> tuple[list[Values], bool]:
    """Up to `limit` answers, and whether those are all."""
    parameters = {} if effort is None else {**LEAN, "max_deterministic_time": effort}
    found: list[Values] = []
    trial.set_cells(trial.cells)  # as bare values, since those of a wrong or a looser model may make no regions
    try:
        with closing(cpsat.run(trial, Task("all"), budget, threads=1, tuned=True, parameters=parameters)) as events:
            for event in islice(events, limit + 1):
                if not isinstance(event, Found):
                    return found, True
                found.append(event.solution)
    except Stopped as stop:
        if stop.cause != "gave-up":
            raise
    return found[:limit], False


def scattered(book: Rulebook, budget: Budget, random: Random) -> Iterator[Values]:
    """Solutions far from each other. A listing keeps to one corner, where a missing rule may never show."""
    for _ in range(RANDOM_SAMPLES):
        trial = book.trial(book.premises)
        trial.proto.search_strategy.clear()
        for x, intervals in enumerate(book.domains):
            if not book.fixed[x] and random.random() < 0.5:
                trial.add_hint(trial.variable(x), random.randint(*random.choice(intervals)))
        settings = {"random_seed": random.randrange(2**31), "permute_variable_randomly": True}
        settings |= {"initial_polarity": "POLARITY_RANDOM", "search_branching": "AUTOMATIC_SEARCH"}  # type: ignore[dict-item]
        with suppress(Undecided):
            if (values := satisfy(trial, budget, rounds=range(2), settings=settings)) is not None:
                yield values


def of_looser_models(book: Rulebook, budget: Budget, random: Random, solvable: bool) -> Iterator[Values]:
    """A rule too many may leave no solution to start from. Without that rule, the lost ones come back."""
    for trial in _looser_models(book, budget, random, solvable):
        yield from list_answers(trial, budget, LISTED_WHEN_LOOSER, EFFORT_WHEN_LOOSER)[0]


def _looser_models(book: Rulebook, budget: Budget, random: Random, solvable: bool) -> Iterator[Model]:
    def without(*dropped: ModelPremise) -> Model:
        return book.trial(premise for premise in book.premises if premise not in dropped)

    families = defaultdict(list)  # a rule that a loop repeats has the same name each time, but for the numbers
    for premise in book.premises:
        families[re.sub(r"\d+|\b[A-Z]\b|s\b|\b(?:row|column|across|down)\b", "", premise.name)].append(premise)
    for family in islice(families.values(), MOST_RULES_DROPPED):
        if len(family) > 1:
            yield without(*family)
    if book.unnamed:
        yield book.trial(book.premises, base=book.bare)
    for lower, higher in (0, 1), (1, 0), (-1, 1), (1, -1):
        yield book.trial(book.premises, base=_widened(book, lower, higher))
    suspects = book.premises
    for smaller in () if solvable else shrink(suspects, book.trial, budget, len(suspects) // 4 or 1):
        suspects = smaller
    for premise in random.sample(suspects, min(len(suspects), MOST_RULES_DROPPED)):
        yield without(premise)


def _widened(book: Rulebook, lower: int, higher: int) -> Model:
    """The background, with the answer's domains stretched or shifted. Booleans can't be."""
    model = book.background.copy()
    for x in {cell.variables[0] for cell in model.cells if len(cell.variables) == 1}:
        low, high = book.domains[x][0][0], book.domains[x][-1][1]
        if low < high and (low, high) != (0, 1):
            domain = model.proto.variables[x].domain
            domain.clear()
            domain.extend((low - lower, high + higher))
    return model
