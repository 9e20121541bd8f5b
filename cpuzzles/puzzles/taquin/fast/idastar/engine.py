"""IDA* (Korf, 1985): depth-first searches under a bound that rises until one of them reaches the goal."""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cache

from cpuzzles.compiled.jit import warm_up
from cpuzzles.kit import Bound, Budget, Counted, Done, Event, Found, Stopped, Task
from cpuzzles.puzzles.taquin.board import Plan, Taquin
from cpuzzles.puzzles.taquin.fast.idastar import routes
from cpuzzles.puzzles.taquin.fast.idastar.building import build
from cpuzzles.puzzles.taquin.fast.idastar.database import Database, database, is_at_hand, join, placements
from cpuzzles.puzzles.taquin.fast.idastar.partitions import Group, Layout, orient
from cpuzzles.puzzles.taquin.fast.idastar.sharing import shared_walk
from cpuzzles.puzzles.taquin.fast.idastar.walk import Tree, tree_of
from cpuzzles.puzzles.taquin.rules import why_unsolvable

GROWTH = 6  # an iteration takes about this many times the nodes of the last
PLACEMENTS_A_SECOND = 10_000_000  # how fast a slow machine builds tables: about as fast as it generates nodes
TINY = Taquin((1, 2, 0, 3), 2)


def run(board: Taquin, task: Task, budget: Budget, *, heuristic: str = "pdb", tables: str = "auto") -> Iterator[Event]:
    """Find, list or count the shortest plans."""
    if reason := why_unsolvable(board):
        yield Done(reason)
        return
    if 1 in (board.height, board.width):
        heuristic = "manhattan"  # in a single line it is exact
    layout, _ = orient(board)
    small, large = layout.groups(layout.quick_size), layout.groups(layout.quick_size + 1)
    may_grow = heuristic == "pdb" and tables == "auto"
    with budget.setup():
        warm_up(budget, "taquin's IDA*", _call_kernels)
        tree = _search_tree(
            board, task, heuristic, large if tables == "large" else small, Budget(workers=budget.workers)
        )

    bound, last_nodes, found = tree.estimate, 0, 0
    while not found:
        yield Bound(lower=bound)
        budget.check()
        if may_grow and _pays_to_grow(layout, large, GROWTH * last_nodes, budget):
            tree, may_grow = _grown(board, task, large, budget), False
        nodes_before = budget.nodes
        budget.add("iterations", 1)
        with closing(_plans(tree, bound, task, budget, GROWTH * last_nodes)) as plans:
            for found, plan in enumerate(plans, start=1):
                yield Counted(1) if task.kind == "count" else Found(plan, objective=bound, optimal=True)
                if task.kind == "solve":
                    break
                if found == task.limit:
                    return
        last_nodes = budget.nodes - nodes_before
        bound = max(bound + 2, tree.estimate)  # all plans of a board are odd in length, or all are even
    yield Done()


def _plans(tree: Tree, bound: int, task: Task, budget: Budget, expected_nodes: int) -> Generator[Plan, None, None]:
    """One iteration. Threads change neither the plans, nor their order, nor the count of nodes."""
    wanted = 1 if task.kind == "solve" else task.limit
    with closing(shared_walk(tree, bound, budget, expected_nodes, wanted)) as slices:
        for nodes, arrival in slices:
            budget.nodes += nodes
            if budget.effort is not None and budget.nodes > budget.effort:
                budget.nodes = budget.effort + 1
            elif arrival:
                yield arrival.plan
            budget.check()


def _search_tree(board: Taquin, task: Task, heuristic: str, groups: tuple[Group, ...], building: Budget) -> Tree:
    # Pruning long routes would lose some of the shortest plans, and would change the classic heuristics' node counts.
    any_plan_will_do = heuristic == "pdb" and task.kind == "solve" and not task.lex
    automaton = routes.automaton(
        board.height, board.width, routes.LONG_ROUTES if any_plan_will_do else routes.BACK_STEP
    )
    tables = database(orient(board)[0], groups, building) if heuristic == "pdb" else _tiny_tables()
    return tree_of(board, heuristic, tables, groups, automaton, by_tile=task.lex)


def _pays_to_grow(layout: Layout, large: tuple[Group, ...], expected_nodes: int, budget: Budget) -> bool:
    """Large tables pay once an iteration would cost as much as building them, if there is the budget to use them."""
    cost = placements(layout, large)
    if expected_nodes < cost or (budget.effort is not None and budget.effort - budget.nodes < 2 * cost):
        return False
    return 2 * cost / PLACEMENTS_A_SECOND < budget.remaining or is_at_hand(layout, large)


def _grown(board: Taquin, task: Task, large: tuple[Group, ...], budget: Budget) -> Tree:
    """The tree with large tables. They are off the clock, but may take no longer than the time that is left."""
    with budget.setup():
        try:
            return _search_tree(board, task, "pdb", large, Budget(time_limit=budget.remaining, workers=budget.workers))
        except Stopped:
            raise budget.out_of_time() from None


@cache
def _tiny_tables() -> Database:
    """They stand in where no tables are used, so that one compiled kernel serves every heuristic."""
    layout, _ = orient(TINY)
    return join(layout, layout.groups(3), [build(layout, layout.groups(3)[0], Budget(), lambda share: None)])


def _call_kernels() -> None:
    automaton = routes.automaton(TINY.height, TINY.width, routes.BACK_STEP)
    tree = tree_of(TINY, "pdb", _tiny_tables(), orient(TINY)[0].groups(3), automaton, by_tile=False)
    next(tree.walk(1, 1))
