"""A solution as a token for each square, as `solve --to puzzlekit` writes it and `check` reads it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from cpuzzles.base.errors import InputError, WrongAnswer, quote
from cpuzzles.base.grids import Rows, Solution, Square, in_rows, square_name
from cpuzzles.base.regions import Regions
from cpuzzles.kit.shapes import COMPASS

Words = Mapping[Square, str]  # a word for each square, in reading order
BLANKS = ("-", ".")


class AnswerForm(ABC):
    """How one puzzle's solutions are written. `board` is the puzzle's instance."""

    is_numbers = True  # whether a solution is rows of numbers, which can be printed as they are

    @abstractmethod
    def write(self, board: Any, solution: Solution) -> Words:
        """A token for each square."""

    @abstractmethod
    def read(self, board: Any, words: Words) -> Solution:
        """The solution that these words stand for, whether or not it meets the rules."""


class Digits(AnswerForm):
    """Each square's number, and `zero` for 0."""

    def __init__(self, zero: str = "-") -> None:
        self.zero = zero

    def write(self, board: Any, solution: Solution) -> Words:
        return {(r, c): str(solution[r][c] or self.zero) for r, c in board.squares}

    def read(self, board: Any, words: Words) -> Solution:
        numbers = {word: int(word) for word in words.values() if word.isdecimal() and len(word) < 10}
        return _values(board, words, numbers | dict.fromkeys(BLANKS, 0), "a whole number")


class Tokens(AnswerForm):
    """A token for each value: `Tokens("- x")` writes 0 as `-` and 1 as `x`. Rows of the values are read too.

    `clues` is written for a 0 on a square that holds a clue. `letter(board, solution, square)` gives the token of a
    square whose value is 1, where that depends on its neighbours; all of those `letters` are read as 1, and each must
    be the right one.
    """

    def __init__(
        self,
        tokens: str,
        *,
        clues: str = "",
        letter: Callable[[Any, Any, Square], str] | None = None,
        letters: str = "",
    ) -> None:
        self.tokens, self.clues, self.letter, self.letters = tokens.split(), clues, letter, letters.split()

    def write(self, board: Any, solution: Solution) -> Words:
        def token(square: Square, value: int) -> str:
            if value == 1 and self.letter:
                return self.letter(board, solution, square)
            return self.clues if self.clues and not value and board[square] != board.blank else self.tokens[value]

        return {(r, c): token((r, c), solution[r][c]) for r, c in board.squares}

    def read(self, board: Any, words: Words) -> Solution:
        if all(map(str.isdecimal, words.values())):
            return DIGITS.read(board, words)
        values = dict.fromkeys([".", self.clues], 0) | dict.fromkeys(self.letters, 1)
        values |= {token: value for value, token in enumerate(self.tokens)}
        solution = _values(board, words, values, " or ".join(self.tokens + self.letters))
        # Where a rule is broken, the checker's sentence says more, and the right letters may not be defined.
        if self.letter and not board.puzzle.check(board, solution):
            for square, right in self.write(board, solution).items():
                word = words[square]
                if (spellings := {word, word.lower()}).intersection(self.letters) and right not in spellings:
                    raise WrongAnswer(f"{square_name(square)} is written {quote(word)}, but its shape needs '{right}'")
        return solution


class Labels(AnswerForm):
    """Regions: the squares of each have a label of their own. Squares whose clue is `hole` are in none."""

    def __init__(self, hole: str | None = None) -> None:
        self.hole = hole

    def write(self, board: Any, solution: Solution) -> Words:
        return DIGITS.write(board, solution)

    def read(self, board: Any, words: Words) -> Solution:
        labels = [None if word in BLANKS or board[square] == self.hole else word for square, word in words.items()]
        return tuple(Regions(in_rows(labels, board.width), outside=None))


class Ways(AnswerForm):
    """Edges between squares, as the sides by which a line leaves each square: `ns`, `se`, `w` and so on.

    With `shaded`, a solution is the edges and then rows of 0 and 1, and that token stands for 1.
    """

    is_numbers = False

    def __init__(self, shaded: str | None = None) -> None:
        self.shaded = shaded

    def write(self, board: Any, solution: Solution) -> Words:
        edges = set(solution[0] if self.shaded else solution)
        words = {}
        for r, c in board.squares:
            ways = "".join(way for way in COMPASS if _edge((r, c), way) in edges)
            words[r, c] = ways or (self.shaded if self.shaded and solution[1][r][c] else "-")
        return words

    def read(self, board: Any, words: Words) -> Solution:
        halves = Counter[tuple[Square, Square]]()
        for square, word in words.items():
            if set(word.lower()) <= COMPASS.keys() and len(set(word.lower())) == len(word):
                halves.update(_edge(square, way) for way in word.lower())
            elif word not in (*BLANKS, self.shaded) and not _is_clue(board, square, word):
                raise InputError(f"{square_name(square)} is {quote(word)}, but must be - or ways such as ns or se")
        for (first, second), count in halves.items():
            if count == 1 and first in words and second in words:
                raise InputError(f"the line between {square_name(first)} and {square_name(second)} is in only one")
        shaded = in_rows([int(word == self.shaded) for word in words.values()], board.width)
        return (tuple(sorted(halves)), shaded) if self.shaded else tuple(sorted(halves))


class Bridges(AnswerForm):
    """Edges between clues, on the squares that they cross: 1, 2, 3... bridges across, and a, b, c... down."""

    is_numbers = False
    ACROSS, DOWN = "123456789", "abcdefghi"

    def write(self, board: Any, solution: Solution) -> Words:
        words = dict.fromkeys(board.squares, "-")
        for ((r, c), (y, x)), count in Counter(solution).items():
            crossed = [(r, column) for column in range(c + 1, x)] + [(row, c) for row in range(r + 1, y)]
            if not crossed:
                ends = f"{square_name((r, c))} and {square_name((y, x))}"
                raise InputError(f"the bridge between {ends} crosses no square, so a grid can't show it: use --json")
            words |= dict.fromkeys(crossed, (self.ACROSS if r == y else self.DOWN)[count - 1])
        return words

    def read(self, board: Any, words: Words) -> Solution:
        edges = []
        for start in board.filled:
            for (dr, dc), codes in (COMPASS["e"], self.ACROSS), (COMPASS["s"], self.DOWN):
                end = start[0] + dr, start[1] + dc
                code = words.get(end, "-")
                while code in codes and words.get(end) == code and board[end] == board.blank:
                    end = end[0] + dr, end[1] + dc
                if end in words and board[end] != board.blank and end != (start[0] + dr, start[1] + dc):
                    edges += [(start, end)] * (codes.index(code) + 1)
        for square, word in self.write(board, tuple(edges)).items():
            if words[square] not in (word, ".") and not _is_clue(board, square, words[square]):
                raise InputError(f"{square_name(square)} is {quote(words[square])}, which is no part of a whole bridge")
        return tuple(sorted(edges))


def _edge(square: Square, way: str) -> tuple[Square, Square]:
    beyond = square[0] + COMPASS[way][0], square[1] + COMPASS[way][1]
    return min(square, beyond), max(square, beyond)


def _is_clue(board: Any, square: Square, word: str) -> bool:
    """People write their answer into the puzzle, so its clues may still be there."""
    return hasattr(board, "rows") and not board.corners and board[square] == board.normalise(word)


def _values(board: Any, words: Words, values: Mapping[str, int], wanted: str) -> Rows:
    for square, word in words.items():
        if word not in values and word.lower() not in values and not _is_clue(board, square, word):
            raise InputError(f"{square_name(square)} is {quote(word)}, but must be {wanted}")
    return in_rows([values.get(word, values.get(word.lower(), 0)) for word in words.values()], board.width)


DIGITS = Digits()
SHADED = Tokens("- x")
LABELS = Labels()
WAYS = Ways()
BRIDGES = Bridges()
