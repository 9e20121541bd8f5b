import subprocess
import sys
from math import comb

import pytest
from brute_force import layouts
from hypothesis import given, settings
from minefields import picture, positions, random_position

import cpuzzles
from cpuzzles.base.grids import flatten
from cpuzzles.kit import Budget, Done, Stopped, Task
from cpuzzles.puzzles.minesweeper import HIDDEN, Minefield
from cpuzzles.puzzles.minesweeper.counting import diagram, engine, frontier, total


def solve(field, **options):
    return cpuzzles.solve(field, engine="counting", **options)


def count(field):
    return cpuzzles.count(field, engine="counting").count


def agrees_with_brute_force(field):
    fitting, result = layouts(field), solve(field)
    assert count(field) == len(fitting)
    if not fitting:
        assert [type(event) for event in engine.run(field, Task(), Budget())] == [Done]
        return
    share = {(r, c): sum(layout[r][c] for layout in fitting) / len(fitting) for r, c in field.hidden + field.flags}
    assert result.solution in fitting
    assert result.probabilities == tuple(
        tuple(share.get((r, c)) for c in range(field.width)) for r in range(field.height)
    )
    assert result.safe == tuple(square for square in field.hidden if share[square] == 0)
    assert result.mines == tuple(square for square in field.hidden if share[square] == 1)


@settings(max_examples=250)
@given(positions(longest=4, most_hidden=11))
def test_small_positions_agree_with_brute_force(field):
    agrees_with_brute_force(field)


@pytest.mark.parametrize(
    "shortcut",
    [(frontier, "LONG_FRONTIER", 0), (frontier, "CELLS_PER_DEDUCTION", 0), (total, "WIDEST_EXACT_SPREAD", -1)],
    ids=["pairs of clues", "deduction cut short", "long arithmetic"],
)
@settings(max_examples=150)
@given(field=positions(longest=12, most_hidden=170))
def test_the_methods_for_large_boards_change_no_answer(shortcut, field):
    expected, number = solve(field), count(field)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*shortcut)
        result = solve(field)
        assert count(field) == number
    assert (result.status, result.safe, result.mines) == (expected.status, expected.safe, expected.mines)
    found, wanted = ([chance or 0 for chance in flatten(each.probabilities or ())] for each in (result, expected))
    assert found == pytest.approx(wanted, rel=1e-14, abs=0)


@given(positions(longest=8, most_hidden=60))
def test_larger_positions_agree_with_backtracking(field):
    ours, theirs = solve(field), cpuzzles.solve(field, engine="backtrack")
    assert (ours.status, ours.safe, ours.mines) == (theirs.status, theirs.safe, theirs.mines)
    assert count(field) == cpuzzles.count(field, engine="backtrack").count


@pytest.mark.parametrize("seed", range(4))
def test_long_frontiers_agree_with_cpsat(seed):
    field = random_position(seed, 18, 18, 0.3, 0.55, total=seed % 2)
    ours, theirs = solve(field), cpuzzles.solve(field, engine="cpsat")
    assert (ours.status, ours.safe, ours.mines) == ("solved", theirs.safe, theirs.mines)


@pytest.mark.parametrize(("text", "mines"), [("H1HH", 1), ("H1HH", 2), ("HHH", None), ("000", 0), ("F", 1), ("1/H", 1)])
def test_edge_cases(text, mines):
    agrees_with_brute_force(picture(text, mines))


@pytest.mark.parametrize(
    ("text", "mines", "reason"),
    [
        ("HHH/HHH/10H/0HH", None, "r3c1 and the clues linked to it can't all be met"),
        ("HH/13/HH", None, "r2c1 and the clues linked"),
        ("1H1/HHH", 3, "the total is 3 mines, but the clues leave room for only 2"),
        ("H1HFH1H", 2, "the total is 2 mines, but the clues need at least 3"),
        (f"HH3{'3H3' * 10}3HH/{'FHH' * 12}/{'H33' * 11}H3H", 42, "with fewer mines than the total, or with more"),
    ],
)
@pytest.mark.parametrize("kind", ["solve", "count"])
def test_an_impossible_position_gets_its_reason(text, mines, reason, kind):
    (done,) = engine.run(picture(text, mines), Task(kind), Budget())
    assert reason in done.reason


def strip(parts, far, spare):
    """A single row: parts that each hold one mine or two, and then far cells. `spare` mines go beyond the fewest."""
    return picture("H1H1HF" * parts + "H" * far, 2 * parts + spare)


@pytest.mark.parametrize(("parts", "far", "spare"), [(5, 9, 4), (400, 0, 1), (400, 3, 399), (400, 30_000, 6_000)])
def test_many_parts_under_one_total_match_the_formula(parts, far, spare):
    field = strip(parts, far, spare)
    assert count(field) == comb(parts + far, spare)
    chance = solve(field).probabilities[0]
    assert chance[0] == pytest.approx(spare / (parts + far), rel=1e-14)
    assert chance[2] == pytest.approx(1 - spare / (parts + far), rel=1e-12)


@pytest.mark.parametrize("mines", [1, 199_999])
def test_a_huge_hidden_board_has_no_certain_cell(mines):
    result = solve(Minefield([[HIDDEN] * 500] * 400, mines))
    assert result.safe == result.mines == ()
    assert set(flatten(result.probabilities)) == {mines / 200_000}


@pytest.mark.parametrize("widest_exact", [0, 1_000])
@pytest.mark.parametrize("sparse", [True, False])
def test_odds_beyond_the_range_of_floats_are_still_not_certainties(monkeypatch, sparse, widest_exact):
    # This strip is mined in one of two patterns, a mine apart in each link. The far cells make one of them
    # less likely than any float can say.
    monkeypatch.setattr(total, "WIDEST_EXACT_SPREAD", widest_exact)
    links, far_rows = 120, 300
    rows = ["HH3" + "3H3" * (links - 2) + "3HH", "FHH" * links, "H66" * (links - 1) + "H6H", "FFF" * links]
    text = "/".join(rows + ["HHH" * links] * far_rows)
    fewest = 6 * links
    result = solve(picture(text, fewest + links if sparse else fewest + 3 * links * far_rows))
    chances = {chance for chance in flatten(result.probabilities[:3]) if chance is not None}
    assert result.safe == result.mines == ()
    assert 0 < min(chances) < (1e-320 if sparse else 1)
    assert sum(chance == 1 for chance in flatten(result.probabilities)) == text.count("F")
    assert 1 - 1e-15 < max(chances - {1.0}) < 1
    assert solve(picture(text, fewest + 2)).safe


def test_a_large_binomial_is_exact():
    assert total.binomial(30_000, 12_345, Budget()) == comb(30_000, 12_345)


def test_a_long_wire_needs_no_recursion():
    field = picture("H" + "1H" * 4_000, 2_000)
    assert count(field) == 1
    assert len(solve(field).mines) == 2_000


def test_a_large_open_board_is_settled():
    field = random_position(1, 300, 300, 0.2, 0.65)
    result = solve(field)
    assert result.status == "solved"
    assert sum(chance or 0 for chance in flatten(result.probabilities)) == pytest.approx(field.mines, rel=1e-12)


WIDE = random_position(1, 40, 40, 0.4, 0.5)


def test_a_wide_position_stops_for_memory_and_auto_goes_on(monkeypatch):
    monkeypatch.setattr(diagram, "MOST_BYTES", 0)
    field = random_position(2, 8, 8, 0.3, 0.5)
    assert (solve(field).status, solve(field).stopped) == ("unknown", "memory")
    assert (cpuzzles.solve(field).status, cpuzzles.solve(field).engine) == ("solved", "cpsat")


@pytest.mark.parametrize(("budget", "cause"), [({"effort": 1_000}, "gave-up"), ({"time_limit": 0}, "time")])
def test_it_keeps_to_its_budget(budget, cause):
    with pytest.raises(Stopped) as stop:
        list(engine.run(WIDE, Task("count"), Budget(**budget)))
    assert stop.value.cause == cause


def test_listing_is_refused_by_name_and_left_to_another_engine(cli):
    refused = cli("solve", "minesweeper", "H1H", "--all", "--engine", "counting")
    assert refused.code == 2
    assert "counting" in refused.err
    assert len(cli("solve", "minesweeper", "H1H", "--all", "--json").records) == 2


def test_auto_gives_probabilities_without_loading_a_compiler_or_solver():
    program = (
        "import sys, cpuzzles; result = cpuzzles.solve(cpuzzles.parse('minesweeper', 'H1H'));"
        "print(result.probabilities, {'numpy', 'numba', 'ortools'} & set(sys.modules))"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed.strip() == "((0.5, None, 0.5),) set()"
