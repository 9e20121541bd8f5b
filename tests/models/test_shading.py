"""The shading puzzles: each model against its checker by brute force, and what is particular to their rules."""

from itertools import product
from random import Random

import pytest
from checked_models import agreed_solutions

import cpuzzles
from cpuzzles.kit import InputError, Model, neighbours, squares
from cpuzzles.models import heyawake

SIZES = [(1, 1), (1, 5), (4, 1), (2, 4), (3, 3), (3, 3), (5, 2), (3, 4)]
CLUES = {
    "hitori": "1 2 3 4 -",
    "kurodoko": "- - - - - - - - 2 3 4 5 ?",
    "nurimisaki": "- - - - - - - - - - 2 3 ?",
    "mosaic": "- - - - - - - - 1 2 3 4",
    "tapa": "- - - - - - - - - - - - - - - - - - - - - - - 0 1 2 3 5 1,1 ? ?,? 2,?",
}


def random_regions(random, height, width, count):
    labels = {square: label for label, square in enumerate(random.sample(squares(height, width), count), start=1)}
    while len(labels) < height * width:
        square = random.choice(sorted(labels))
        labels.setdefault(random.choice(neighbours(square, height, width)), labels[square])
    return labels


def random_board(kind, random, height, width):
    area = height * width
    if kind in CLUES:
        grids = [{square: random.choice(CLUES[kind].split()) for square in squares(height, width)}]
    elif kind == "heyawake":
        rooms = random_regions(random, height, width, min(area, random.randint(1, 4)))
        grids = [{square: random.choice("--012") for square in {v: k for k, v in rooms.items()}.values()}, rooms]
    elif kind == "norinori":
        grids = [{}, random_regions(random, height, width, random.randint(1, 1 + area // 5))]
    else:
        grids = [random_regions(random, height, width, max(1, area // 5)) | {(0, random.randrange(2 * width)): "@"}]
    rows = [" ".join(str(grid.get((r, c), "-")) for c in range(width)) for grid in grids for r in range(height)]
    if kind in ("heyawake", "lits") and width > 1:
        rows += [f"r{row}c1#r{row}c2" for row in range(1, height + 1) if random.random() < 0.3]
    return cpuzzles.parse(kind, "\n".join([f"{height} {width}", *rows]))


def every_shading(board):
    return product(product((0, 1), repeat=board.width), repeat=board.height)


def hold_against_checker(kind, seeds, sizes):
    """Returns how many solutions there were."""
    total = 0
    for seed, size in product(seeds, sizes):
        board = random_board(kind, Random(f"{seed} {size}"), *size)
        total += len(agreed_solutions(board, every_shading(board)))
    return total


KINDS = [*CLUES, "heyawake", "norinori", "lits"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_model_lists_what_the_checker_accepts(kind):
    assert hold_against_checker(kind, range(3), SIZES[:-1]) > 0


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_so_it_does_on_larger_boards(kind):
    assert hold_against_checker(kind, range(4, 9), SIZES[-1:]) > 0


def test_the_packing_bound_of_heyawake_loses_no_solution():
    board, random = cpuzzles.parse("hitori", "4 4" + "/- - - -" * 4), Random(0)
    rooms = [tuple(board.squares), ((1, 1), (1, 2), (2, 1), (2, 2)), *(random.sample(board.squares, 13) for _ in "abc")]
    for result, room in product(list(cpuzzles.solutions(board))[::3], rooms):
        if clue := sum(result.solution[r][c] for r, c in room):
            model = Model()
            model.answer = result.solution
            model.add = (holds := []).append
            heyawake.add_packing_bound(model, board, room, clue)
            assert holds == [True]


@pytest.mark.parametrize("kind", ["heyawake", "lits"])
def test_a_link_keeps_a_border_within_a_region(kind):
    board = cpuzzles.parse(kind, "2 3/- - -/- - -/A A A/A A A/r1c1#r1c2")
    assert board.walls == (((0, 0), "#", (0, 1)),)
    assert cpuzzles.parse(kind, board.puzzle.writers["puzzlink"](board, None)) == board


def test_a_tapa_clue_needs_no_commas():
    assert cpuzzles.parse("tapa", "2 3/- 1? -/- - -") == cpuzzles.parse("tapa", "2 3/- 1,? -/- - -")
    with pytest.raises(InputError, match="r1c2 is '9'"):
        cpuzzles.parse("tapa", "2 3/- 9 -/- - -")


def test_lits_writes_each_tetromino_as_its_letter(cli):
    lines = cli("solve", "lits", "4 5/A A A A @/B @ @ C C/B B @ @ C/B @ @ @ C", "--to", "puzzlekit").out.splitlines()
    assert lines == ["4 5", "I I I I -", "T - - L L", "T T - - L", "T - - - L"]
