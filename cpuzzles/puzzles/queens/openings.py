"""What the pre-placed queens leave to do."""

from cpuzzles.kit import Square
from cpuzzles.puzzles.queens.board import Queens


def open_lines(board: Queens) -> tuple[list[int], list[int]]:
    """The rows, and the columns, that have no queen yet."""
    rows, columns = {row for row, _ in board.placed}, {column for _, column in board.placed}
    lines = range(board.size)
    return [row for row in lines if row not in rows], [column for column in lines if column not in columns]


def free_squares(board: Queens) -> set[Square]:
    """The squares that are neither blocked, nor taken, nor attacked."""
    rows, columns = open_lines(board)
    rising, falling = {row + column for row, column in board.placed}, {row - column for row, column in board.placed}
    return {(r, c) for r in rows for c in columns if r + c not in rising and r - c not in falling} - board.blocked
