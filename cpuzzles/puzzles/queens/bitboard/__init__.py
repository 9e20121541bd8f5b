"""The `bitboard` engine: a tree search for any board, and a join of half boards for counting roomy ones."""

from collections.abc import Iterator

from cpuzzles.kit import Budget, Counted, Done, Event, Found, Task
from cpuzzles.puzzles.queens.bitboard import classes, join, search
from cpuzzles.puzzles.queens.board import Queens
from cpuzzles.puzzles.queens.openings import free_squares

ROOMY = 0.6  # with a smaller share of its squares free, a board's tree is small, and listing halves doesn't pay


def run(board: Queens, task: Task, budget: Budget, *, symmetry: bool = True) -> Iterator[Event]:
    if len(board.placed) == board.size:
        yield Found(tuple(column for _, column in sorted(board.placed)))
        yield Done()
        return
    total = 0
    if task.kind == "count":
        for number in _counts(board, task, budget, symmetry):
            number = number if task.limit is None else min(number, task.limit - total)
            total += number
            if number:
                yield Counted(number)
            if total == task.limit:
                return
    else:
        for solution in search.solutions(board, task, budget):
            total += 1
            yield Found(solution)
    if task.kind == "solve" or total != task.limit:
        yield Done()


def _counts(board: Queens, task: Task, budget: Budget, symmetry: bool) -> Iterator[int]:
    """Numbers that add up to the count, by the quickest method that suits the board."""
    symmetry = symmetry and not (board.placed or board.blocked)
    if _suits_the_join(board, task):
        if not task.distinct:
            return join.count(board, budget, symmetry=symmetry)
        if symmetry:
            return classes.count_classes(board.size, join.count(board, budget, symmetry=True), budget)
    return search.count(board, task, budget, symmetry=symmetry and not task.distinct)


def _suits_the_join(board: Queens, task: Task) -> bool:
    wants_many = task.limit is None or task.limit > 2**board.size  # the tree finds fewer while the join sets up
    return wants_many and 2 <= board.size <= join.LARGEST_SIZE and len(free_squares(board)) >= ROOMY * board.size**2
