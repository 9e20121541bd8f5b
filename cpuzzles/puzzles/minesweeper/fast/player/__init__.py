"""An automatic player. It sees only what a person would, and of its first click knows only that it is safe.

It makes every safe move first (`deduction`, then `odds`). When it must guess, it searches the game where few layouts
remain (`endgame`), and otherwise looks two moves ahead (`guessing`).
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from threading import local
from typing import Any

import numpy as np

from cpuzzles.compiled.jit import warm_up
from cpuzzles.compiled.rng import new_rng
from cpuzzles.compiled.threads import StopFlag, run_jobs
from cpuzzles.kit import Budget, Square
from cpuzzles.puzzles.minesweeper.dealing import deal
from cpuzzles.puzzles.minesweeper.fast.deduction import Layout, Shape
from cpuzzles.puzzles.minesweeper.fast.player.playing import Player, call_kernels
from cpuzzles.puzzles.minesweeper.fast.scattering import scatter
from cpuzzles.puzzles.minesweeper.generator_options import Plan

CELLS_PER_JOB = 8_000

Record = dict[str, Any]


def play_games(seeds: Iterable[int], budget: Budget, *, start: str | None = None, **options: Any) -> Iterator[Record]:
    """Play a game for each seed, on the board that the generator's options describe, starting in a corner.

    A record has `won`, `guesses` (after the first click, the fatal one included) and `opened` (safe cells). It
    depends on its seed alone. When the budget runs out, the records so far are those of the first seeds.
    """
    plan = Plan.from_options(**options)
    first = (0, 0) if start is None else plan.square(start)
    warm_up(budget, "the minesweeper player", call_kernels)
    shape, per_thread = Shape(plan.height, plan.width), local()

    def play(layouts: list[Layout], flag: StopFlag) -> list[Record | None]:
        if not hasattr(per_thread, "player"):
            per_thread.player = Player(shape)
        return [per_thread.player.play(layout, plan.mines, first, flag) for layout in layouts]

    layouts = _layouts(plan, shape, first, seeds, budget)
    jobs = iter(lambda: list(islice(layouts, 1 + CELLS_PER_JOB // shape.size)), [])
    unbroken = True
    for records in run_jobs(budget, play, jobs):
        for record in records:
            unbroken = unbroken and record is not None
            if unbroken and record is not None:
                yield record


def _layouts(plan: Plan, shape: Shape, first: Square, seeds: Iterable[int], budget: Budget) -> Iterator[Layout]:
    places = shape.places_except([first])
    for seed in seeds:
        layout = np.zeros(shape.size, np.uint8)
        if plan.no_guess:
            layout[shape.places] = deal(plan, first, seed, budget)
        else:
            scatter(layout, places, plan.mines, new_rng(seed))
        yield layout
