"""Holding a puzzle's model against its checker."""

import cpuzzles


def agreed_solutions(board, candidates, engine="auto"):
    """The candidates that the checker accepts. The model must list just those, and `count` and `solve` must agree."""
    valid = sorted(answer for answer in candidates if board.puzzle.check(board, answer) is None)
    listed = cpuzzles.solutions(board.puzzle.model(board), engine=engine)
    assert sorted(result.solution for result in listed) == valid, str(board)
    assert cpuzzles.count(board, engine=engine).count == len(valid), str(board)
    assert cpuzzles.solve(board, engine=engine).solution in (valid or [None]), str(board)
    return valid
