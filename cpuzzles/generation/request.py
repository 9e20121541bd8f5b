"""What is asked of the clue generator."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from cpuzzles.base.grids import parse_size
from cpuzzles.explanation.probing import SEARCH
from cpuzzles.kit import ClueGenerator, InputError, Instance
from cpuzzles.kit.clues import DIFFICULTIES, Place, clue_range
from cpuzzles.kit.symmetry import FOR_SQUARE_BOARDS

LENGTHS = range(3, 41)


@dataclass(frozen=True)
class Request:
    kind: type[Instance]
    generator: ClueGenerator
    size: tuple[int, int]
    symmetry: str
    clues: range | None
    difficulty: str | None
    own_options: Mapping[str, Any]

    @classmethod
    def of(cls, kind: type[Instance], generator: ClueGenerator, options: Mapping[str, Any]) -> Self:
        height, width = parse_size(size := options["size"] or str(generator.size))
        width += generator.wider if size.strip().isdigit() else 0
        if height not in LENGTHS or width not in LENGTHS:
            raise InputError(
                f"boards are generated with {LENGTHS[0]} to {LENGTHS[-1]} rows and columns, not {height}x{width}"
            )
        if options["symmetry"] in FOR_SQUARE_BOARDS and height != width:
            raise InputError(f"the symmetry {options['symmetry']} needs a square board, not {height}x{width}")
        clues = None if options["clues"] is None else clue_range(options["clues"])
        own = {option.name: options[option.name] for option in generator.own_options}
        request = cls(kind, generator, (height, width), options["symmetry"], clues, options["difficulty"], own)
        if request.floor > request.ceiling:
            raise InputError(f"no {kind.puzzle.name} is {request.difficulty}: its steps fall into fewer grades")
        return request

    @property
    def ceiling(self) -> int:
        """The hardest step that the puzzle may take."""
        return (*self.generator.grades, SEARCH)[DIFFICULTIES.index(self.difficulty) if self.difficulty else -1]

    @property
    def floor(self) -> int:
        """How hard its hardest step must be at least."""
        return 1 + (0, *self.generator.grades)[DIFFICULTIES.index(self.difficulty) if self.difficulty else 0]

    @property
    def name(self) -> str:
        return "{}x{} {}".format(*self.size, self.kind.puzzle.name)

    def board(self, tokens: Mapping[Place, Any]) -> Instance:
        board: Instance = self.generator.board(self.kind, *self.size, tokens)
        return board
