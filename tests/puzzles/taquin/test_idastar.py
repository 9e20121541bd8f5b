from dataclasses import replace
from itertools import islice

import brute_force
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from taquin_boards import scrambled, true_distances

import cpuzzles
from cpuzzles.kit import AutoContext, Bound, Budget, Counted, Done, Found, Stopped, Task
from cpuzzles.puzzles.taquin import Taquin, engines, linear_conflict, manhattan
from cpuzzles.puzzles.taquin.board import named_goal
from cpuzzles.puzzles.taquin.fast.idastar import engine, routes, sharing, walk
from cpuzzles.puzzles.taquin.fast.idastar.database import database
from cpuzzles.puzzles.taquin.fast.idastar.depth_first import MOST_CELLS, MOST_GROUPS
from cpuzzles.puzzles.taquin.fast.idastar.partitions import Layout, orient
from cpuzzles.puzzles.taquin.rules import check

HEURISTICS = ("pdb", "linear-conflict", "manhattan")
SMALL = [(1, 1), (1, 4), (3, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (3, 3)]
HARDEST_EIGHT = Taquin((8, 6, 7, 2, 5, 4, 3, 0, 1), 3)
FORTY_FOUR = Taquin((4, 9, 2, 13, 12, 1, 5, 0, 15, 8, 6, 7, 10, 3, 14, 11), 4, tuple(range(16)))
REVERSED = Taquin((0, *range(15, 0, -1)), 4)  # the goal turned half round
SOLVE = Task()


def events(board, task=SOLVE, budget=None, **options):
    return list(engine.run(board, task, budget or Budget(), **options))


def plans(board, task=SOLVE, budget=None, **options):
    return [event.solution for event in events(board, task, budget, **options) if isinstance(event, Found)]


def tree_of(board, heuristic, size):
    layout, _ = orient(board)
    automaton = routes.automaton(board.height, board.width, routes.BACK_STEP)
    groups = layout.groups(size)
    return walk.tree_of(board, heuristic, database(layout, groups, Budget()), groups, automaton, by_tile=False)


@pytest.fixture
def eager_threads(monkeypatch):
    """Split even the smallest search, and make each thread hand back its walk unfinished."""
    monkeypatch.setattr(sharing, "NODES_PER_JOB", 20)
    monkeypatch.setattr(sharing, "PLANS_PER_JOB", 1)
    monkeypatch.setattr(walk, "SLICE_NODES", 50)


def assert_admissible(goal, width, size, stride):
    for tiles, distance in islice(true_distances(goal, width).items(), 0, None, stride):
        board = Taquin(tiles, width, goal)
        estimate = tree_of(board, "pdb", size).estimate
        assert manhattan(board) <= estimate <= distance
        assert linear_conflict(board) <= distance
        assert (distance - estimate) % 2 == 0
        if size >= len(tiles) - 1:
            assert estimate == distance


@pytest.mark.parametrize("width", [2, 3])
@pytest.mark.parametrize(("blank", "size"), [(0, 2), (1, 3), (2, 5), (3, 3), (4, 4), (5, 5)])
def test_databases_never_overestimate_and_are_exact_with_every_tile_in_one_group(width, blank, size):
    goal = [4, 1, 5, 3, 2]
    goal.insert(blank, 0)
    assert_admissible(tuple(goal), width, size, stride=3)


def test_heuristics_never_overestimate_on_two_rows_of_four():
    assert_admissible(named_goal("snail", 2, 4), 4, size=4, stride=41)


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["blank-last", "snail"])
def test_heuristics_never_overestimate_on_the_eight_puzzle(goal):
    assert_admissible(named_goal(goal, 3, 3), 3, size=6, stride=23)


@pytest.mark.parametrize("heuristic", HEURISTICS)
@pytest.mark.parametrize(("goal", "width"), [("snail", 3), ("blank-last", 4), ("snail", 6)])
def test_updated_estimates_equal_fresh_ones(heuristic, goal, width):
    goal = named_goal(goal, 12 // width if width > 3 else 3, width)
    solved = Taquin(goal, width, goal)
    arrivals = [slice.arrival for slice in islice(tree_of(solved, heuristic, 3).walk(99, 25), 0, 600, 10)]
    assert len(arrivals) == 60
    for arrival in arrivals:
        board = replace(solved, tiles=tuple(arrival.root["tiles"][0, : len(goal)].tolist()))
        assert check(board, arrival.plan[::-1]) is None
        assert arrival.estimate == tree_of(board, heuristic, 3).estimate


@given(scrambled(SMALL, 40), st.sampled_from(HEURISTICS))
def test_it_lists_and_counts_the_same_plans_as_astar(board, heuristic):
    expected = [result.solution for result in cpuzzles.solutions(board, engine="astar", order="lex")]
    assert plans(board, Task("all", lex=True), heuristic=heuristic) == expected
    assert plans(board, Task(lex=True), heuristic=heuristic) == expected[:1]
    assert sorted(plans(board, Task("all"), heuristic=heuristic)) == expected
    assert plans(board, heuristic=heuristic)[0] in expected
    assert cpuzzles.count(board, engine=f"idastar:heuristic={heuristic}").count == len(expected)


@settings(max_examples=12)
@given(scrambled([(2, 3), (3, 3), (4, 2), (3, 4)], 12))
def test_it_agrees_with_cpsat(board):
    ours, theirs = (cpuzzles.solve(board, engine=name) for name in ("idastar", "cpsat"))
    assert (ours.objective, ours.optimal) == (theirs.objective, True)


@settings(max_examples=20)
@given(scrambled([(5, 5), (2, 12), (8, 3), (4, 6), (25, 1)], 24))
def test_the_largest_shapes_agree_with_astar(board):
    (plan,) = plans(board, heuristic="linear-conflict")
    assert check(board, plan) is None
    assert len(plan) == cpuzzles.solve(board, engine="astar").objective


@pytest.mark.slow
@settings(max_examples=8)
@given(scrambled([(5, 5), (2, 12), (7, 3), (4, 4), (5, 4)], 50))
def test_databases_of_the_largest_shapes_find_the_same_plan_as_linear_conflict(board):
    assert plans(board) == plans(board, heuristic="linear-conflict")


@given(scrambled([(2, 4), (3, 3), (4, 3)], 45))
def test_pruning_long_routes_keeps_the_first_plan(board):
    assert plans(board) == plans(board, Task("all", limit=1))


def test_manhattan_generates_the_nodes_of_textbook_idastar():
    board, generated = Taquin((7, 2, 4, 5, 0, 6, 8, 3, 1), 3, tuple(range(9))), 0

    def reaches_goal(tiles, moves_left, last_tile):
        nonlocal generated
        for tile, after in brute_force.slides(tiles, 3):  # the blank goes up, left, right, down
            if tile != last_tile:
                generated += 1
                within_bound = manhattan(Taquin(after, 3, board.goal)) < moves_left
                if within_bound and (after == board.goal or reaches_goal(after, moves_left - 1, tile)):
                    return True
        return False

    length = next(bound for bound in range(manhattan(board), 32, 2) if reaches_goal(board.tiles, bound, None))
    budget = Budget()
    assert len(plans(board, budget=budget, heuristic="manhattan")[0]) == length == 26
    assert budget.nodes == generated


def test_bounds_rise_to_the_length_of_the_plan():
    *bounds, found, done = events(HARDEST_EIGHT, heuristic="manhattan")
    assert bounds == [Bound(lower=bound) for bound in range(21, 32, 2)]
    assert (found.objective, found.optimal, done) == (31, True, Done())


def test_a_limit_ends_the_count_without_claiming_it_complete():
    assert events(HARDEST_EIGHT, Task("count", limit=3))[-3:] == [Counted(1)] * 3


def test_an_unsolvable_board_is_not_searched():
    (done,) = events(Taquin((2, 1, 3, 0), 2))
    assert "parity" in done.reason


@pytest.mark.parametrize("task", [Task(), Task(lex=True), Task("all"), Task("all", limit=7, lex=True)])
def test_threads_change_neither_plans_nor_nodes(task, eager_threads):
    one, three = Budget(), Budget(workers=3)
    assert plans(HARDEST_EIGHT, task, one, heuristic="manhattan") == plans(
        HARDEST_EIGHT, task, three, heuristic="manhattan"
    )
    assert one.nodes == three.nodes


@pytest.mark.parametrize("workers", [1, 2])
def test_effort_is_exact(workers, eager_threads):
    free = Budget()
    expected = plans(HARDEST_EIGHT, budget=free, heuristic="manhattan")
    assert plans(HARDEST_EIGHT, budget=Budget(effort=free.nodes, workers=workers), heuristic="manhattan") == expected
    with pytest.raises(Stopped, match="gave up"):
        plans(HARDEST_EIGHT, budget=Budget(effort=free.nodes - 1, workers=workers), heuristic="manhattan")


@pytest.mark.parametrize("workers", [1, 2])
def test_the_time_limit_keeps_the_bound(workers):
    result = cpuzzles.solve(REVERSED, engine="idastar:heuristic=manhattan", time_limit=0.3, workers=workers)
    assert (result.status, result.stopped) == ("unknown", "time")
    assert manhattan(REVERSED) < result.lower_bound <= 80


def test_every_layout_fits_the_kernel_and_has_each_tile_in_one_group():
    assert engines.IDASTAR_CELLS == MOST_CELLS
    for height, width in [(h, w) for h in range(2, 6) for w in range(h, MOST_CELLS // h + 1)]:
        for blank in range(height * width):
            layout = Layout(height, width, blank)
            for size in (layout.quick_size, layout.quick_size + 1):
                groups = layout.groups(size)
                assert len(groups) <= MOST_GROUPS
                assert max(map(len, groups)) <= size
                assert sorted([blank, *(cell for group in groups for cell in group)]) == list(range(layout.cells))


def test_too_large_a_board_is_refused():
    with pytest.raises(cpuzzles.InputError, match="up to 25 cells"):
        cpuzzles.solve(Taquin(named_goal("snail", 6, 6), 6), engine="idastar")


def test_auto_leaves_easy_boards_to_plain_python():
    for board in (HARDEST_EIGHT, cpuzzles.parse("taquin", "5 1 7 3/2 0 11 4/9 6 15 8/13 10 14 12")):
        result = cpuzzles.solve(board)
        assert (result.engine.split(":")[0], result.optimal) == ("astar", True)


def test_auto_proves_a_fifteen_puzzle_and_sends_a_batch_straight_to_the_kernel():
    result = cpuzzles.solve(FORTY_FOUR)
    assert (result.engine, result.objective, result.optimal) == ("idastar", 44, True)
    (only,) = engines.auto(FORTY_FOUR, Task(), AutoContext(["astar", "idastar", "constructive"], batch=100))
    assert (only.engine, only.effort) == ("idastar", None)


@pytest.mark.parametrize("side", [pytest.param(5, marks=pytest.mark.slow), 12])
def test_auto_answers_a_board_that_it_cannot_prove(side):
    (item,) = cpuzzles.generate("taquin", size=side, seed=3)
    result = cpuzzles.solve(item.subject)
    assert (result.status, result.optimal, result.engine) == ("solved", False, "constructive")
    assert linear_conflict(item.subject) <= result.lower_bound < result.objective


def test_auto_keeps_a_plan_in_hand_for_a_batch_under_a_time_limit():
    attempts = engines.auto(
        FORTY_FOUR, Task(), AutoContext(["astar", "idastar", "constructive"], batch=100, timed=True)
    )
    assert [attempt.engine for attempt in attempts] == ["constructive", "idastar"]
