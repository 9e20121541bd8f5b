"""Depth-first search: deduce, assume a candidate, and when that branch is exhausted, deny the candidate instead."""

from cpuzzles.compiled.jit import lean_kernel
from cpuzzles.puzzles.sudoku.fast.bitboard.deduction import deduce
from cpuzzles.puzzles.sudoku.fast.bitboard.guessing import best_guess
from cpuzzles.puzzles.sudoku.fast.bitboard.layout import Digits, assume, deny, write_solution
from cpuzzles.puzzles.sudoku.fast.bitboard.restarts import follows_activity, is_stuck, most_active
from cpuzzles.puzzles.sudoku.fast.bitboard.state import FINISHED, Search, set_floor
from cpuzzles.puzzles.sudoku.fast.bitboard.vector import any_cell, load, store, tally

UNLIMITED = 2**62


@lean_kernel
def advance(search: Search, limit: int, node_limit: int, solutions: Digits, first: int, room: int) -> int:
    """Search on until `limit` more solutions are found, `node_limit` nodes are spent in all, or nothing is left.

    Returns how many were found. The earliest `room` of them are written to `solutions`, from row `first`.
    """
    boards, state = search.boards, search.state[0]
    depth, found = state.depth, 0
    board = load(boards, depth)
    while found < limit and state.nodes < node_limit:
        state.nodes += 1
        board, alive = deduce(board)
        if alive:
            store(boards, depth, board)
            if any_cell(tally(board)[1]):
                if follows_activity(state):
                    guess = most_active(boards, state, depth)
                else:
                    guess = best_guess(boards, state, depth)
                state.guesses[depth] = guess
                board = assume(load(boards, depth), guess)
                depth += 1
                continue
            if found < room:
                write_solution(boards, depth, solutions, first + found)
            found += 1
            set_floor(state, depth)
        elif depth > state.floor and is_stuck(boards, state, depth):
            depth = state.floor  # no higher, or a solution could be counted twice
            board = load(boards, depth)
            continue
        depth -= 1
        if depth == FINISHED:
            break
        state.floor = min(state.floor, depth)
        board = deny(load(boards, depth), state.guesses[depth])
    if depth != FINISHED:
        store(boards, depth, board)
    state.depth = depth
    return found
