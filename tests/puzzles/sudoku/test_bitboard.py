"""The 9x9 kernel, held against the plain solver and CP-SAT."""

import os
import subprocess
import sys
from itertools import islice
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sudoku_grids import FOUR_DIGITS_IN_THREE_CELLS, HARD, IMPOSSIBLE, as_array, keeping, relabelled, sudoku_of

import cpuzzles
from cpuzzles.base.grids import in_rows
from cpuzzles.kit import Budget, Counted, Done, Stopped, Task, Unsupported
from cpuzzles.puzzles.sudoku import Cage, Sudoku, checker
from cpuzzles.puzzles.sudoku.fast.bitboard import engine
from cpuzzles.puzzles.sudoku.fast.bitboard.batch import solve_many
from cpuzzles.puzzles.sudoku.fast.bitboard.state import FINISHED

FULL = sudoku_of("812753649943682175675491283154237896369845721287169534521974368438526917796318452")
EMPTY = sudoku_of("." * 81)
MANY = sudoku_of("." + HARD[1:])


@st.composite
def grids(draw):
    """Part of a full grid, perhaps with a few cells overwritten: one solution, several, none, or a clash."""
    rng = Random(draw(st.integers(0, 2**32)))
    rows = [list(row) for row in keeping(relabelled(FULL, rng).rows, rng.choice([31, 34, 38, 50, 81]), rng).rows]
    for _ in range(rng.choice([0, 0, 1, 2])):
        rows[rng.randrange(9)][rng.randrange(9)] = rng.randint(1, 9)
    return Sudoku(rows)


def listed(sudoku, engine_name):
    return sorted(result.solution for result in cpuzzles.solutions(sudoku, engine=engine_name))


def counted(events):
    return sum(event.number for event in events if isinstance(event, Counted))


@settings(max_examples=120)
@given(grids())
def test_it_finds_the_plain_solvers_solutions(sudoku):
    expected = listed(sudoku, "backtrack")
    *found, last = engine.run(sudoku, Task("all"), Budget())  # directly, so that clashes reach the kernel
    assert (sorted(event.solution for event in found), last) == (expected, Done())
    solved = solve_many(as_array([sudoku]), None, Budget())
    assert (solved.counts[0], solved.finished[0]) == (len(expected), True)
    assert in_rows(solved.solutions[0].tolist(), 9) in (expected or [EMPTY.rows])


@settings(max_examples=10)
@given(grids())
def test_it_counts_as_cpsat_does(sudoku):
    assert cpuzzles.count(sudoku, engine="bitboard").count == cpuzzles.count(sudoku, engine="cpsat").count


def test_every_clash_of_two_givens_is_refuted():
    pairs = {(one, two) for unit in EMPTY.units for one in unit.squares for two in unit.squares if one < two}
    clashes = np.zeros((len(pairs), 9, 9, 9), np.uint8)
    for index, (one, two) in enumerate(pairs):
        clashes[index, :, *one] = clashes[index, :, *two] = range(1, 10)
    solved = solve_many(clashes.reshape(-1, 81), 1, Budget())
    assert (solved.counts.max(), solved.nodes.max()) == (0, 1)


@pytest.mark.parametrize(("line", "most_nodes"), [(IMPOSSIBLE, 1000), (FOUR_DIGITS_IN_THREE_CELLS, 10_000)])
def test_no_relabelling_of_an_impossible_grid_is_slow(line, most_nodes):
    rng = Random(1)
    solved = solve_many(as_array(relabelled(sudoku_of(line), rng) for _ in range(200)), 1, Budget())
    assert solved.finished.all()
    assert not solved.counts.any()
    assert solved.nodes.max() < most_nodes


def test_no_sparse_grid_is_slow():
    rng = Random(2)
    sparse = as_array(keeping(relabelled(FULL, rng).rows, rng.randint(10, 22), rng) for _ in range(300))
    solved = solve_many(sparse, 2, Budget())
    assert (solved.counts == 2).all()
    assert solved.nodes.max() < 1000


def test_counts_stay_exact_across_restarts():
    rng, expected = Random(3), cpuzzles.count(MANY, engine="cpsat:encoding=boolean").count
    search, count, restarts_after_a_solution = engine._start(MANY), 0, 0
    state = search.state[0]
    while state["depth"] != FINISHED:
        if rng.random() < 0.25:  # pass the cutoff, so that the next dead end sets off a restart
            state["restarts"], state["suspicious"] = 1, 10**6
        before = state["restarts"]
        count += engine._search_slice(search, 10**9, 1, engine._room(0))[0]
        restarts_after_a_solution += count and state["restarts"] > before
    assert count == expected
    assert restarts_after_a_solution > 10


def test_threads_share_a_count_exactly(monkeypatch):
    monkeypatch.setattr(engine, "SLICE_NODES", 5)
    splits = []
    monkeypatch.setattr(engine, "_split_off", lambda search, split=engine._split_off: splits.append(1) or split(search))
    events = list(engine.run(MANY, Task("count"), Budget(workers=2)))
    assert (counted(events), events[-1]) == (len(listed(MANY, "cpsat:encoding=boolean")), Done())
    assert len(splits) > 10


@pytest.mark.parametrize("workers", [1, 2])
def test_a_count_stops_at_its_limit(workers):
    result = cpuzzles.count(EMPTY, engine="bitboard", limit=200_001, workers=workers)
    assert (result.count, result.complete, result.stopped) == (200_001, False, "limit")


@pytest.mark.parametrize("workers", [1, 2])
def test_a_count_that_is_cut_short_keeps_what_it_found(workers):
    events, budget = [], Budget(effort=120_000, workers=workers)
    with pytest.raises(Stopped):
        events.extend(engine.run(EMPTY, Task("count"), budget))
    assert 0 < counted(events) < budget.nodes
    assert Done() not in events


def test_solutions_stream():
    found = {result.solution for result in islice(cpuzzles.solutions(EMPTY, engine="bitboard"), 600)}
    assert len(found) == 600


def test_a_batch_keeps_its_order_on_threads_and_marks_what_it_left():
    rng = Random(4)
    sudokus = [relabelled(sudoku_of(HARD), rng) for _ in range(40)] + [EMPTY, sudoku_of(IMPOSSIBLE)]
    budget = Budget(workers=2)
    solved = solve_many(as_array(sudokus), None, budget, node_cap=5000)
    assert solved.finished.tolist() == [True] * 40 + [False, True]
    assert solved.counts[:40].tolist() == [1] * 40
    assert budget.nodes == solved.nodes.sum()
    for sudoku, solution in zip(sudokus[:41], solved.solutions.tolist(), strict=False):
        assert checker.check(sudoku, in_rows(solution, 9)) is None


@pytest.mark.parametrize("grids", [np.full((1, 81), 10, np.uint8), np.zeros((1, 80), np.uint8), np.zeros((1, 81))])
def test_a_batch_refuses_what_the_kernel_would_misread(grids):
    with pytest.raises(ValueError, match="81 bytes"):
        solve_many(grids, 1, Budget())


@pytest.mark.parametrize(
    ("sudoku", "words"),
    [
        (sudoku_of("." * 16), "4x4"),
        (Sudoku(EMPTY.rows, box=(1, 9)), "1x9"),
        (Sudoku(EMPTY.rows, diagonals=("main",)), "diagonals"),
        (Sudoku(EMPTY.rows, cages=(Cage(((0, 0),), 5),)), "killer cages"),
        (Sudoku(EMPTY.rows, regions=[[row] * 9 for row in range(9)]), "jigsaw"),
    ],
)
def test_other_rules_are_refused_by_name(sudoku, words):
    with pytest.raises(Unsupported, match=words):
        cpuzzles.solve(sudoku, engine="bitboard")


@pytest.mark.slow
def test_it_is_right_without_avx2(tmp_path):
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, "-k", "plain or clash or slow"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-2000:]
