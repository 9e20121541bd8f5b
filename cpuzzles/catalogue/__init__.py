"""Finding a puzzle by its name."""

from cpuzzles.kit import Lazy, Puzzle
from cpuzzles.kit.errors import unknown_name

CORE = ("sudoku", "queens", "minesweeper", "taquin")


def all_puzzles() -> list[Puzzle]:
    return [Lazy(f"cpuzzles.puzzles.{name}:PUZZLE").target for name in CORE]


def find_puzzle(name: str | Puzzle) -> Puzzle:
    """The puzzle with this name or alias."""
    if isinstance(name, Puzzle):
        return name
    known = {spelling: puzzle for puzzle in all_puzzles() for spelling in (puzzle.name, *puzzle.aliases)}
    if name.lower() not in known:
        raise unknown_name("puzzle", name, known)
    return known[name.lower()]
