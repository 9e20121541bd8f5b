"""N queens by backtracking: one row after another, trying each column that no queen above attacks."""

from collections.abc import Iterator
from itertools import islice

from cpuzzles.kit import Budget, Done, Event, Found, Task
from cpuzzles.kit.search import depth_first
from cpuzzles.puzzles.queens.board import Queens


def solutions(board: Queens, budget: Budget) -> Iterator[Found]:
    """Every solution, in lexicographic order. One node is one queen put down."""
    column_of = dict(board.placed)
    open_rows = [row for row in range(board.size) if row not in column_of]
    # Along a rising diagonal row + column stays the same; along a falling one, row - column.
    columns = {column for _, column in board.placed}
    rising = {row + column for row, column in board.placed}
    falling = {row - column for row, column in board.placed}

    def place_a_queen(depth: int) -> Iterator[int]:
        row = open_rows[depth]
        for column in range(board.size):
            if column in columns or row + column in rising or row - column in falling or (row, column) in board.blocked:
                continue
            budget.spend()
            column_of[row] = column
            columns.add(column)
            rising.add(row + column)
            falling.add(row - column)
            yield depth + 1
            columns.remove(column)
            rising.remove(row + column)
            falling.remove(row - column)

    for _ in depth_first(0, place_a_queen, is_goal=lambda depth: depth == len(open_rows)):
        yield Found(tuple(column_of[row] for row in range(board.size)))


def run(board: Queens, task: Task, budget: Budget) -> Iterator[Event]:
    found = solutions(board, budget)
    yield from islice(found, 1) if task.kind == "solve" else found
    yield Done()
