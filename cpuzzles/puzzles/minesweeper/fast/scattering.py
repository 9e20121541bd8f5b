"""Random layouts for the compiled dealer and player."""

from cpuzzles.compiled.jit import lean_kernel
from cpuzzles.compiled.rng import Rng, random_below
from cpuzzles.puzzles.minesweeper.fast.deduction import Layout, Places


@lean_kernel
def scatter(layout: Layout, places: Places, mines: int, rng: Rng) -> None:
    """Lay mines on some of the places, all choices being equally likely (Floyd's sampling)."""
    for place in places:
        layout[place] = 0
    for last in range(len(places) - mines, len(places)):
        place = places[random_below(rng, last + 1)]
        layout[places[last] if layout[place] else place] = 1
