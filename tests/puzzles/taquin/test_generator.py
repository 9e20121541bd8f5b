from collections import Counter

import pytest
from taquin_boards import true_distances

import cpuzzles
from cpuzzles.puzzles.taquin import depths
from cpuzzles.puzzles.taquin.board import named_goal


def generate(count=1, seed=1, **options):
    return list(cpuzzles.generate("taquin", count=count, seed=seed, **options))


def test_boards_are_uniform_among_the_solvable_ones():
    solvable = true_distances(named_goal("blank-last", 2, 3), 3)
    made = generate(10 * len(solvable), size="2x3")
    seen = Counter(item.subject.tiles for item in made)
    assert set(seen) <= set(solvable)
    chi_squared = sum((seen[tiles] - 10) ** 2 / 10 for tiles in solvable)
    assert 270 < chi_squared < 460  # 359 degrees of freedom: mean 359, deviation 27
    assert all(len(item.solution) == solvable[item.subject.tiles] for item in made)


@pytest.mark.parametrize("size", ["1", "1x12", "4x1", "2", "3x4", "6", "21"])
def test_every_shape_is_solvable_and_labelled_truly(size):
    for item in generate(2, size=size, goal="snail"):
        result = cpuzzles.solve(item.subject, engine="idastar" if len(item.subject.tiles) <= 25 else "constructive")
        assert result.status == "solved"
        assert item.facts.get("optimal", False) == result.optimal
        if result.optimal:
            assert len(item.solution) == result.objective


@pytest.mark.parametrize(
    ("size", "goal", "depth"),
    [
        ("1", "blank-last", 0),
        ("1x30", "blank-first", 29),
        ("2", "snail", 6),
        ("3", "blank-last", 31),
        ("2x5", "blank-last", 45),
        ("3x4", "snail", 0),
        ("3x4", "snail", 1),
        ("3x4", "snail", 28),
        ("8", "snail", 40),
        ("2x20", "blank-last", 15),
    ],
)
def test_depth_is_the_length_of_the_shortest_plan(size, goal, depth):
    engine = "idastar:heuristic=linear-conflict" if depth == 45 else "astar"
    for item in generate(2, size=size, goal=goal, depth=depth):
        assert len(item.solution) == cpuzzles.solve(item.subject, engine=engine).objective == depth


@pytest.mark.slow
@pytest.mark.parametrize(("size", "depth"), [(4, 55), (5, 50)])
def test_deep_boards(size, depth):
    (item,) = generate(size=size, depth=depth)
    assert cpuzzles.solve(item.subject, engine="idastar:heuristic=linear-conflict").objective == depth


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"size": 3, "depth": 32}, "no 3x3 board needs more than 31 moves"),
        ({"size": "3x2", "depth": 22}, "more than 21 moves"),
        ({"size": "1x12", "depth": 12}, "more than 11 moves"),
        ({"depth": 81}, "more than 80 moves"),
        ({"size": 9, "depth": 10**9}, "so none has depth"),
        ({"depth": -1}, "at least 0"),
        ({"size": 101}, "at most 10,000 cells"),
        ({"goal": "snale"}, "did you mean 'snail'"),
    ],
)
def test_an_impossible_request_is_refused(options, reason):
    with pytest.raises(cpuzzles.InputError, match=reason):
        generate(**options)


def test_a_depth_out_of_reach_is_given_up_rather_than_missed(monkeypatch):
    monkeypatch.setattr(depths, "HILL_CLIMB_NODES", 1000)
    monkeypatch.setattr(depths, "STRAIGHT_MOVES", 1000)
    with pytest.raises(cpuzzles.Stopped, match="found no 3x4 board that provably needs 53 moves"):
        generate(size="3x4", depth=53)


@pytest.mark.parametrize("options", [{}, {"depth": 25}])
def test_each_board_depends_on_its_own_seed_alone(options):
    few, many = generate(2, size="3x4", **options), generate(9, size="3x4", **options)
    assert few == many[:2]
    assert len({item.subject for item in many}) == 9
