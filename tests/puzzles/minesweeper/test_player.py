import math
from functools import cache

import numpy as np
import pytest
from brute_force import layouts
from minefields import picture, random_position

import cpuzzles
from cpuzzles.base.grids import in_rows
from cpuzzles.compiled.rng import new_rng
from cpuzzles.compiled.threads import stop_flag
from cpuzzles.kit import Budget, Stopped
from cpuzzles.puzzles.minesweeper import FLAG, HIDDEN, Minefield, counts
from cpuzzles.puzzles.minesweeper.fast.deduction import COVERED, FLAGGED, OPENED, Shape, cover, mark
from cpuzzles.puzzles.minesweeper.fast.player import endgame, guessing, play_games
from cpuzzles.puzzles.minesweeper.fast.player.odds import list_clues, weigh
from cpuzzles.puzzles.minesweeper.fast.player.playing import Player
from cpuzzles.puzzles.minesweeper.fast.scattering import scatter


def play(games, workers=1, **options):
    return list(play_games(games, Budget(workers=workers), **options))


def player_at(field):
    """A player with this position on it, weighed."""
    player = Player(Shape(field.height, field.width))
    cover(player.board, player.shape.fresh, field.mines)
    for square, clue in field.clues.items():
        mark(player.board, int(player.shape.places[square]), OPENED, clue)
    for square in field.flags:
        mark(player.board, int(player.shape.places[square]), FLAGGED, 0)
    list_clues(player.board, player.odds)
    weigh(player.board, player.odds, True)
    return player


def square_of(player, cell):
    return tuple(np.argwhere(player.shape.places == cell)[0].tolist())


def chances(player, field):
    spots, summary = player.odds.spots[player.shape.places], player.odds.summary[0]
    safety = np.where(spots["run"] == summary["run"], spots["safety"], summary["far_safety"])
    return {square: 1 - safety[square] for square in field.hidden}


@pytest.mark.parametrize("seed", range(40))
def test_the_kernel_agrees_with_exact_counting(seed):
    field = random_position(seed, 2 + seed % 4, 4 + seed % 11, 0.25, 0.2 + seed / 100)
    player, exact = player_at(field), cpuzzles.solve(field, engine="counting")
    found = chances(player, field)
    assert player.odds.summary[0]["complete"]
    assert player.odds.summary[0]["log_layouts"] == pytest.approx(math.log(cpuzzles.count(field).count), abs=1e-9)
    assert found == pytest.approx({(r, c): exact.probabilities[r][c] for r, c in field.hidden}, abs=1e-12)
    assert tuple(square for square, chance in found.items() if chance == 0) == exact.safe


def test_a_frontier_beyond_the_kernel_is_weighed_in_part_and_soundly():
    field = random_position(3, 60, 60, 0.2, 0.6)
    player, exact = player_at(field), cpuzzles.solve(field, engine="counting")
    found = chances(player, field)
    assert not player.odds.summary[0]["complete"]
    assert set() < {square for square, chance in found.items() if chance == 0} <= set(exact.safe)
    assert set() < {square for square, chance in found.items() if chance == 1} <= set(exact.mines)


def wins_by_first_move(field):
    """For each hidden cell, the layouts won by opening it and then playing perfectly."""

    def after(grids, closed, r, c):
        outcomes = {grid[r][c] for grid in grids} - {-1}
        rest = closed - {(r, c)}
        return sum(best(tuple(grid for grid in grids if grid[r][c] == shown), rest) for shown in outcomes)

    @cache
    def best(grids, closed):
        return 1 if len(grids) == 1 else max(after(grids, closed, *square) for square in closed)

    grids = tuple(map(counts, layouts(field)))
    return {square: after(grids, frozenset(field.hidden), *square) for square in field.hidden}


def test_the_endgame_search_finds_the_best_move():
    riskier = 0
    for seed in range(120):
        field = random_position(seed, 3, 4, 0.35, 0.35)
        result = cpuzzles.solve(field)
        if result.safe or len(field.hidden) > 9 or len(field.hidden) == field.mines:
            continue
        player, wins = player_at(field), wins_by_first_move(field)
        assert endgame.take_all(player.board, player.odds, player.ending)
        row, column = square_of(player, endgame.best_move(player.board, player.ending))
        assert wins[row, column] == max(wins.values())
        riskier += result.probabilities[row][column] > min(result.probabilities[r][c] for r, c in field.hidden)
    assert riskier, "no position showed that the safest cell isn't always the best"


def test_a_toss_up_that_nothing_can_settle_is_taken_before_safer_cells():
    player = player_at(picture("/".join(row + "H" * 30 for row in ("1HH", "3HH", "FFF")), 8))
    assert square_of(player, guessing.choose(player.board, player.odds, player.notes)) in [(0, 1), (1, 1)]


def test_after_a_lone_number_it_tries_another_corner():
    player = player_at(picture("/".join(["1" + "H" * 29] + ["H" * 30] * 15), 99))
    assert square_of(player, player.guess()) in [(0, 29), (15, 0), (15, 29)]


def test_it_guesses_only_when_it_must_and_from_the_position_alone():
    shape, stuck = Shape(16, 16), []

    class Watched(Player):
        def guess(self):
            state = self.board.cells["state"][shape.places].ravel()
            truth = np.ravel(counts(shape.rows(layout)))
            seen = np.select([state == COVERED, state == FLAGGED], [HIDDEN, FLAG], truth)
            cell = super().guess()
            stuck.append((Minefield(in_rows(seen.tolist(), 16), 50), cell))
            return cell

    player, layout = Watched(shape), np.zeros(shape.size, np.uint8)
    for seed in range(25):
        scatter(layout, shape.places_except([(0, 0)]), 50, new_rng(seed))
        before = len(stuck)
        record = player.play(layout, 50, (0, 0), stop_flag())
        assert record["guesses"] == len(stuck) - before
        assert record["won"] == (record["opened"] == 206) == (not any(layout[cell] for _, cell in stuck[before:]))
    assert len(stuck) > 25
    for field, cell in stuck:
        assert (
            cpuzzles.solve(Minefield([[HIDDEN if x == FLAG else x for x in row] for row in field.rows], 50)).safe == ()
        )
        assert player_at(field).guess() == cell


def test_a_game_depends_on_its_seed_alone():
    games = play(range(60), difficulty="expert")
    assert play(range(60), workers=2, difficulty="expert") == games
    assert play(range(59, 39, -1), difficulty="expert") == games[:39:-1]


@pytest.mark.parametrize(
    ("options", "low", "high"),
    [
        ({"size": 2, "mines": 1}, 0.30, 0.37),  # exactly a third: the first click promises nothing about its neighbours
        ({"difficulty": "beginner"}, 0.89, 0.94),
        ({"difficulty": "beginner", "no_guess": True}, 1, 1),
        ({"size": "1x9", "mines": 8}, 1, 1),
    ],
)
def test_win_rates(options, low, high):
    assert low <= sum(game["won"] for game in play(range(1_500), **options)) / 1_500 <= high


def test_it_stops_on_time_with_whole_games_only():
    games = []
    with pytest.raises(Stopped, match="time limit"):
        games.extend(play_games(range(10**9), Budget(time_limit=0.2, workers=2), difficulty="expert"))
    assert games == play(range(len(games)), difficulty="expert")


@pytest.mark.slow
def test_it_wins_39_percent_of_expert_games():
    assert sum(game["won"] for game in play(range(10**6, 10**6 + 10_000), difficulty="expert")) >= 3_900
