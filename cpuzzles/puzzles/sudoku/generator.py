"""New sudokus: with exactly one solution and a grade, or with a set number of random holes."""

from collections.abc import Iterable, Iterator
from random import Random

from cpuzzles.base.errors import plural
from cpuzzles.base.grids import parse_size
from cpuzzles.kit import Budget, Generated, InputError, Rows, Stopped, squares
from cpuzzles.kit.clues import clue_range
from cpuzzles.kit.result import FrozenDict
from cpuzzles.kit.symmetry import images
from cpuzzles.puzzles.sudoku.fast.generation import Orbit, Setter
from cpuzzles.puzzles.sudoku.fast.logic.notes import Grid
from cpuzzles.puzzles.sudoku.generator_options import DIFFICULTIES
from cpuzzles.puzzles.sudoku.grid import Sudoku, usual_box

SIZES = [size for size in range(4, 26) if usual_box(size)[0] > 1]
FACTS = [FrozenDict(difficulty=name, unique=True) for name in DIFFICULTIES]
UNPROMISED = "random holes: it may have many solutions"
FEWEST_CLUES = {(2, 2): 4, (2, 3): 8, (3, 3): 17}  # proved by exhaustive searches

Box = tuple[int, int]

PATIENCE = 2 * 10**8  # attempts at a grade, times the square of the number of cells


def make(
    seeds: Iterable[int],
    budget: Budget,
    solve: object,
    *,
    size: str | None,
    symmetry: str,
    difficulty: str | None,
    holes: int | None,
    clues: str | None = None,
    box: str | None = None,
    rules: None = None,  # with rules, the clue generator takes over
) -> Iterator[Generated]:
    """One sudoku for each seed."""
    shape = _box(size, box)
    side = shape[0] * shape[1]
    orbits = _orbits(side, symmetry)
    if holes is None:
        return _graded(seeds, budget, shape, orbits, difficulty, None if clues is None else _clues(clues, shape))
    if clues is not None:
        raise InputError("give either the number of holes or the number of clues, not both")
    if difficulty is not None:
        raise InputError("a grid with random holes may have many solutions, so it can't be given a difficulty")
    if holes > side * side:
        raise InputError(f"a {side}x{side} grid has {side * side} cells, so it can't have {holes:,} holes")
    if not _totals(orbits)[0] >> holes & 1:
        raise InputError(f"no pattern of {plural(holes, 'hole')} in a {side}x{side} grid has the symmetry {symmetry}")
    return _holed(seeds, budget, shape, orbits, holes)


def _graded(
    seeds: Iterable[int], budget: Budget, box: Box, orbits: list[Orbit], difficulty: str | None, clues: range | None
) -> Iterator[Generated]:
    side = box[0] * box[1]
    if box == (2, 2) and difficulty not in (None, "easy"):
        raise InputError(f"no 4x4 sudoku is {difficulty}: singles solve every one that has just one solution")
    wanted = None if difficulty is None else DIFFICULTIES.index(difficulty)
    setter, attempts = Setter(box, orbits, wanted, budget), PATIENCE // max(side, 4) ** 4
    for seed in seeds:
        setter.rng[0] = seed
        for _ in range(attempts):
            puzzle, solution = setter.attempt()
            if clues is not None and not _has_clues(puzzle, solution, orbits, clues, Random(int(setter.rng[0]))):
                continue
            level = setter.level_of(puzzle)
            if wanted in (None, level):
                break
        else:
            asked = [difficulty] if difficulty else []
            asked += [f"with {clues[0]} to {clues[-1]} clues"] if clues else []
            raise Stopped(
                "gave-up", f"none of {attempts:,} attempts at a {side}x{side} sudoku came out {' '.join(asked)}"
            )
        yield Generated(Sudoku(_rows(puzzle, side), box=box), _rows(solution, side), FACTS[level])


def _has_clues(puzzle: Grid, solution: Grid, orbits: list[Orbit], clues: range, rng: Random) -> bool:
    """Put givens back while there are too few, and say whether their number is then right."""
    count = int((puzzle > 0).sum())
    for orbit in rng.sample(orbits, len(orbits)) if count < clues.start else ():
        if count < clues.start and not puzzle[orbit[0]] and count + len(orbit) < clues.stop:
            puzzle[list(orbit)] = solution[list(orbit)]
            count += len(orbit)
    return count in clues


def _holed(seeds: Iterable[int], budget: Budget, box: Box, orbits: list[Orbit], holes: int) -> Iterator[Generated]:
    setter, side = Setter(box, [], None, budget), box[0] * box[1]
    for seed in seeds:
        setter.rng[0] = seed
        puzzle, solution = setter.attempt()
        puzzle[_random_holes(orbits, holes, Random(seed))] = 0
        yield Generated(
            Sudoku(_rows(puzzle, side), box=box, label=UNPROMISED), _rows(solution, side), FrozenDict(unique=None)
        )


def _rows(grid: Grid, side: int) -> Rows:
    return tuple(map(tuple, grid.reshape(side, side).tolist()))


def _box(size: str | None, box: str | None) -> Box:
    if box is None:
        return usual_box(_side(size or "9"))
    height, width = parse_size(box)
    if size is not None and parse_size(size) != (height * width,) * 2:
        raise InputError(f"boxes of {height}x{width} make a grid of size {height * width}, not {size}")
    if not 2 <= height * width <= SIZES[-1]:
        raise InputError(f"a box to generate with has 2 to {SIZES[-1]} cells, not {height * width:,}")
    return height, width


def _clues(text: str, box: Box) -> range:
    clues, side = clue_range(text), box[0] * box[1]
    fewest = FEWEST_CLUES.get(box, side - 1)
    if clues.start > side * side or clues[-1] < fewest:
        raise InputError(f"a {side}x{side} sudoku with one solution has {fewest} to {side * side} clues, not {text}")
    return clues


def _side(size: str) -> int:
    height, width = parse_size(size)
    if height != width:
        raise InputError(f"a sudoku is square, not {height}x{width}")
    if height not in SIZES:
        reason = "is too large to generate" if height > SIZES[-1] else "can't be cut into boxes"
        raise InputError(f"a {height}x{height} grid {reason}: the sizes are {', '.join(map(str, SIZES))}")
    return height


def _orbits(side: int, symmetry: str) -> list[Orbit]:
    """The groups of cells that the symmetry takes to one another."""
    orbits = (images(symmetry, square, side, side) for square in squares(side, side))
    return sorted({tuple(sorted(row * side + column for row, column in orbit)) for orbit in orbits})


def _totals(orbits: list[Orbit]) -> list[int]:
    """For each place in the list, the numbers of cells that some of the orbits from there on add up to, as bits."""
    totals = [1]
    for orbit in reversed(orbits):
        totals.append(totals[-1] | totals[-1] << len(orbit))
    return totals[::-1]


def _random_holes(orbits: list[Orbit], holes: int, rng: Random) -> list[int]:
    """Take orbits in a random order, passing over those that would leave a number that the rest can't make."""
    shuffled, empty = rng.sample(orbits, len(orbits)), list[int]()
    for orbit, later in zip(shuffled, _totals(shuffled)[1:], strict=True):
        left = holes - len(empty) - len(orbit)
        if left >= 0 and later >> left & 1:
            empty += orbit
    return empty
