"""Depth-first search that propagates every constraint after each decision."""

from cpuzzles.compiled.bits import lowest_bit
from cpuzzles.compiled.jit import lean_kernel, step
from cpuzzles.puzzles.sudoku.fast.mac import narrowing, network
from cpuzzles.puzzles.sudoku.fast.mac.automata import follow_paths
from cpuzzles.puzzles.sudoku.fast.mac.branching import add_weight, age_weights, choose
from cpuzzles.puzzles.sudoku.fast.mac.narrowing import keep_only
from cpuzzles.puzzles.sudoku.fast.mac.network import DEPTH, FINISHED, NODES, RESTART_AT, SOLVED_CELLS, Network, Words
from cpuzzles.puzzles.sudoku.fast.mac.sums import add_up

DECISION_SHARE = 0.3  # of the weight that a dead end adds, for the cell that was last decided
NEVER = 2**62


@lean_kernel
def advance(net: Network, most_solutions: int, most_nodes: int, solutions: Words) -> int:
    """Search on until a limit is reached or the tree is finished. Returns the number of new solutions.

    As many of them as there is room for are put in `solutions`. One node is one digit tried.
    """
    counters = net.counters
    depth, found = counters[DEPTH], 0
    while depth != FINISHED and found < most_solutions and counters[NODES] < most_nodes:
        grid = net.candidates[depth]
        if _propagate(net, grid):
            cell, digit_bit = choose(net, grid)
            if cell >= 0:
                net.decisions[depth, 0], net.decisions[depth, 1] = cell, digit_bit
                depth += 1
                counters[NODES] += 1
                for other in range(len(grid)):
                    net.candidates[depth, other] = grid[other]
                keep_only(net, net.candidates[depth], cell, digit_bit)
                continue
            for cell in range(len(grid) if found < len(solutions) else 0):
                solutions[found, cell] = lowest_bit(grid[cell])
            found += 1
            counters[RESTART_AT] = NEVER  # a restart would find this solution again
        elif depth > 0:
            _forget_what_waits(net)
            add_weight(net, net.decisions[depth - 1, 0], DECISION_SHARE)
            age_weights(net)
            if depth > 1 and counters[NODES] >= counters[RESTART_AT]:  # the weights now know better where to start
                depth, counters[RESTART_AT] = 0, 2 * counters[NODES]
                continue
        depth -= 1
        if depth != FINISHED:
            keep_only(net, net.candidates[depth], net.decisions[depth, 0], ~net.decisions[depth, 1])
    counters[DEPTH] = depth
    return found


@step
def _propagate(net: Network, grid: Words) -> bool:
    """Strike each solved cell's digit from its peers, and run the cheapest waiting propagator, until none waits."""
    counters, waiting = net.counters, net.waiting
    while True:
        while counters[SOLVED_CELLS]:
            counters[SOLVED_CELLS] -= 1
            cell = net.solved[counters[SOLVED_CELLS]]
            for word in range(net.peers.shape[1]):
                if not narrowing.strike(net, grid, word, net.peers[cell, word], grid[cell]):
                    return False
        word = 0
        while word < len(waiting) and waiting[word] == 0:
            word += 1
        if word == len(waiting):
            return True
        own_bit = waiting[word] & -waiting[word]
        waiting[word] ^= own_bit
        start = net.starts[64 * word + lowest_bit(own_bit)]
        kind, count, first = net.code[start], net.code[start + 1], start + 2
        if not _run(net, grid, kind, first, count):
            for at in range(first, first + count):
                add_weight(net, net.code[at], 1 / count)
            return False
        if not counters[SOLVED_CELLS]:  # its own changes seldom tell it more; but it must check a cell that is solved
            waiting[word] &= ~own_bit


@step
def _run(net: Network, grid: Words, kind: int, first: int, count: int) -> bool:
    if kind == network.TABLE:
        return narrowing.table(net, grid, first, count)
    if kind == network.HIDDEN_SINGLES:
        return narrowing.hidden_singles(net, grid, first, count)
    if kind == network.SUM:
        return add_up(net, grid, first, count)
    if kind == network.LOCKED_CANDIDATES:
        return narrowing.locked_candidates(net, grid, first, count)
    return follow_paths(net, grid, first, count)


@step
def _forget_what_waits(net: Network) -> None:
    net.counters[SOLVED_CELLS] = 0
    for word in range(len(net.waiting)):
        net.waiting[word] = 0
