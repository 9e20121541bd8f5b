"""Boards whose shortest plan has an exact length, with the proof that it has."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from cpuzzles.base.errors import plural
from cpuzzles.kit import Budget, Found, InputError, Stopped, Task
from cpuzzles.puzzles.taquin.board import BLANK, Plan, Taquin, Tiles, adjacent_cells
from cpuzzles.puzzles.taquin.engines import IDASTAR, beyond_idastar
from cpuzzles.puzzles.taquin.heuristics import homes, linear_conflict

LISTED_CELLS = 9  # every position of a board this small is listed
HILL_CLIMB_NODES, HILL_CLIMB_ROUNDS = 100_000_000, 1000
STRAIGHT_MOVES = 300_000

# The longest shortest plan, with the blank's home in a corner (OEIS A151944). For 5x5 it is a published upper bound.
LONGEST = {(2, 5): 55, (2, 6): 80, (2, 7): 108, (2, 8): 140, (3, 4): 53, (3, 5): 84, (4, 4): 80, (5, 5): 205}


def check_depth(solved: Taquin, depth: int, budget: Budget) -> None:
    """Refuse a depth that no board of this shape and goal has, as far as that is known."""
    height, width = solved.height, solved.width
    row, column = divmod(solved.goal.index(BLANK), width)
    to_corner = min(row, height - 1 - row) + min(column, width - 1 - column)
    if 1 in (height, width):
        most = height * width - 1 - to_corner
    elif _is_listed(solved):
        most = len(_listing(solved, budget).layers) - 1
    elif (shape := (min(height, width), max(height, width))) in LONGEST:
        most = LONGEST[shape] + to_corner
    else:
        most = 5 * (height + width) * height * width  # bringing a tile one step nearer home takes 5 moves at most
    if depth > most:
        raise InputError(
            f"no {height}x{width} board needs more than {plural(most, 'move')}, so none has depth {depth:,}"
        )


def at_depth(solved: Taquin, depth: int, random: Random, budget: Budget) -> tuple[Taquin, Plan]:
    """A board with a shortest plan of `depth` moves, and that plan."""
    found = None
    if _is_listed(solved):
        board = replace(solved, tiles=tuple(random.choice(_listing(solved, budget).layers[depth])))
        found = board, _listing(board, budget).plan(board)
    elif 1 not in (solved.height, solved.width) and not beyond_idastar(solved, Task()):
        found = _hill_climb(solved, depth, random, budget)
    found = found or _straight_walk(solved, depth, random, budget)
    if not found:
        shape = f"{solved.height}x{solved.width}"
        raise Stopped("gave-up", f"found no {shape} board that provably needs {depth:,} moves: try a smaller depth")
    return found


def shortest_plan(board: Taquin, effort: int, budget: Budget) -> Plan | None:
    """A shortest plan, unless it takes more than `effort` nodes. They are added to the budget's."""
    if _is_listed(board):
        return _listing(board, budget).plan(board)
    own = Budget(time_limit=None if budget.time_limit is None else budget.remaining, effort=effort)
    try:
        with budget.setup(), own.setup():
            events = iter(IDASTAR.run(board, Task(), own, tables="small"))
            next(events)  # its first bound, for which it loads all that it needs
        return next(event.solution for event in events if isinstance(event, Found))
    except Stopped as stop:
        if stop.cause == "time":
            raise budget.out_of_time() from None
        return None
    finally:
        budget.nodes += own.nodes


class Listing:
    """Every position that can reach a goal, by breadth-first search from it."""

    def __init__(self, goal: Tiles, width: int) -> None:
        beside = adjacent_cells(len(goal) // width, width)
        self.swap = [bytes.maketrans(bytes([BLANK, tile]), bytes([tile, BLANK])) for tile in range(len(goal))]
        self.tile_to_move = {bytes(goal): BLANK}
        self.layers: list[list[bytes]] = []
        layer = [bytes(goal)]
        while layer:
            self.layers.append(layer)
            layer = []
            for tiles in self.layers[-1]:
                for cell in beside[tiles.index(BLANK)]:
                    if (farther := tiles.translate(self.swap[tiles[cell]])) not in self.tile_to_move:
                        self.tile_to_move[farther] = tiles[cell]
                        layer.append(farther)

    def plan(self, board: Taquin) -> Plan:
        tiles, plan = bytes(board.tiles), []
        while (tile := self.tile_to_move[tiles]) != BLANK:
            plan.append(tile)
            tiles = tiles.translate(self.swap[tile])
        return tuple(plan)


_cached_listing = lru_cache(maxsize=2)(Listing)


def _is_listed(board: Taquin) -> bool:
    return len(board.tiles) <= LISTED_CELLS


def _listing(board: Taquin, budget: Budget) -> Listing:
    with budget.setup():
        return _cached_listing(board.goal, board.width)


def _hill_climb(solved: Taquin, depth: int, random: Random, budget: Budget) -> tuple[Taquin, Plan] | None:
    """Walk at random from the deepest board so far, and solve. Once deep enough, follow its plan back to `depth`."""
    board, plan, stalled = solved, Plan(), 0
    last_node = budget.nodes + HILL_CLIMB_NODES
    for _ in range(HILL_CLIMB_ROUNDS):
        if len(plan) >= depth:
            spare = len(plan) - depth
            return _after(board, plan[:spare]), plan[spare:]
        # The longer it has made no gain, the farther it walks, and the more it trusts the heuristic to choose.
        steps = depth - len(plan) + random.randrange(min(stalled, depth) + 2)
        trial = max((_random_walk(board, steps, random) for _ in range(1 + min(stalled, 30))), key=linear_conflict)
        trial_plan = shortest_plan(trial, last_node - budget.nodes, budget)
        if trial_plan is None:
            break
        stalled = 0 if len(trial_plan) > len(plan) else stalled + 1
        if len(trial_plan) >= len(plan):
            board, plan = trial, trial_plan
    return None


def _random_walk(board: Taquin, steps: int, random: Random) -> Taquin:
    """The board after random moves, none of which undoes the last."""
    beside, tiles = adjacent_cells(board.height, board.width), list(board.tiles)
    previous = blank = tiles.index(BLANK)
    for _ in range(steps):
        previous, blank = blank, random.choice([cell for cell in beside[blank] if cell != previous])
        tiles[previous], tiles[blank] = tiles[blank], BLANK
    return replace(board, tiles=tuple(tiles))


def _straight_walk(solved: Taquin, depth: int, random: Random, budget: Budget) -> tuple[Taquin, Plan] | None:
    """Take a tile farther from home with every move, so that Manhattan distance proves the way back shortest."""
    beside, home = adjacent_cells(solved.height, solved.width), homes(solved.goal, solved.width)
    tiles, route, walked = list(solved.goal), [solved.goal.index(BLANK)], list[int]()

    def steps_from_home(tile: int, cell: int) -> int:
        return abs(cell // solved.width - home[tile][0]) + abs(cell % solved.width - home[tile][1])

    for _ in range(STRAIGHT_MOVES):
        if len(walked) == depth:
            return replace(solved, tiles=tuple(tiles)), tuple(reversed(walked))
        budget.check()
        blank = route[-1]
        away = [
            cell for cell in beside[blank] if steps_from_home(tiles[cell], blank) > steps_from_home(tiles[cell], cell)
        ]
        if away:
            route.append(random.choice(away))
            walked.append(tiles[route[-1]])
            tiles[blank], tiles[route[-1]] = walked[-1], BLANK
            continue
        for _ in range(min(len(walked), int(random.paretovariate(1.5)))):  # back off: mostly a little, rarely far
            tiles[route.pop()] = walked.pop()
            tiles[route[-1]] = BLANK
    return None


def _after(board: Taquin, plan: Plan) -> Taquin:
    tiles = list(board.tiles)
    for tile in plan:
        blank, cell = tiles.index(BLANK), tiles.index(tile)
        tiles[blank], tiles[cell] = tile, BLANK
    return replace(board, tiles=tuple(tiles))
