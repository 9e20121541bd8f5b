"""Nonogram: each row and column shows the blocks of filled squares that its clue lists, in order and apart.

After the size, the text has a line of clues for each column, and then one for each row. `0` is a line with no blocks.
"""

from dataclasses import dataclass
from itertools import groupby
from typing import Self

from cpuzzles import kit
from cpuzzles.kit import LEAN, Board, Cell, Picture, Result, Rows, TextLine, checks, nonzero, plural
from cpuzzles.models.nonogram_forms import FORMS, refuse_if_turned

Clue = tuple[int, ...]  # the lengths of a line's blocks


def build(nonogram: "Nonogram") -> "kit.Model":
    """`answer[row][column]` is 1 for a filled square."""
    model = kit.Model(nonogram)
    filled = model.answer_grid(nonogram.height, nonogram.width)
    for line, clue in zip(nonogram.lines, nonogram.left + nonogram.top, strict=True):
        with model.rule(f"{line.name} reads {spelled(clue)}" if clue else f"{line.name} is empty", line.squares):
            if sum(clue) + len(clue) - 1 > len(line.squares):
                model.add_bool_or([])  # the blocks don't fit
            else:
                model.add_automaton(filled.at(line.squares), 0, *automaton(clue))
    model.settings |= {**LEAN, "cp_model_presolve": True}
    return model


def spelled(clue: Clue) -> str:
    return " ".join(map(str, clue)) or "0"


def automaton(clue: Clue) -> tuple[list[int], list[tuple[int, int, int]]]:
    """Final states, and (state, value, next state) steps. The clue 2 1 walks along 0 1 1 0 1 0, lingering on 0s."""
    pattern = [0] + [value for length in clue for value in [1] * length + [0]]
    steps = [(state, value, state + 1) for state, value in enumerate(pattern[1:])]
    steps += [(state, 0, state) for state, value in enumerate(pattern) if value == 0]
    return list(range(len(pattern)))[-2:], steps


def check(nonogram: "Nonogram", solution: Rows) -> str | None:
    if misfit := nonogram.misfit(solution):
        return misfit
    for (name, line), clue in zip(checks.lines(solution).items(), nonogram.left + nonogram.top, strict=True):
        blocks = tuple(len(list(block)) for value, block in groupby(line) if value)
        if blocks != clue:
            return f"{name} reads {spelled(blocks)}, not {spelled(clue)}"
    return None


def refute(nonogram: "Nonogram") -> str | None:
    """Rows and columns each count all the filled squares. Clause learning is slow to see when they disagree."""
    across, down = (sum(map(sum, clues)) for clues in (nonogram.left, nonogram.top))
    return f"the rows' clues fill {plural(across, 'square')}, but the columns' fill {down}" if across != down else None


@dataclass(frozen=True)
class Nonogram(Board):
    top: tuple[Clue, ...]  # a clue for each column
    left: tuple[Clue, ...]  # and for each row

    tokens = "[0-9]+"
    mark = "x"
    link = kit.puzzlink.Link("nonogram", kit.puzzlink.Blocks())
    game_id = kit.tatham.GameId("pattern", kit.tatham.Blocks())
    answer_form = kit.answers.SHADED

    @classmethod
    def from_lines(cls, lines: list[TextLine]) -> Self:
        (height, width), body = lines[0].size(), lines[1:]
        if len(lines[0].words) > 2:
            raise lines[0].error("expected just ROWS COLUMNS, and then each clue on a line of its own")
        clues = [() if line.numbers() == (0,) else line.numbers() for line in body]
        for line, clue in zip(body, clues, strict=True):
            if 0 in clue:
                raise line.error("0 stands for an empty line, so it must stand alone")
        if len(body) != width + height:
            raise lines[0].error(f"a {height}x{width} nonogram has {width + height} lines of clues, not {len(body)}")
        refuse_if_turned(
            clues, width, height, "the rows first (--from mk). For them as they are, add --from columns-first"
        )
        return cls(height, width, tuple(clues[:width]), tuple(clues[width:]))

    def write(self) -> str:
        return "\n".join([f"{self.height} {self.width}", *map(spelled, self.top + self.left)])


def draw(nonogram: Nonogram, result: Result | None) -> Picture:
    filled = nonzero(result.solution if result else None)
    return Picture(
        nonogram.height,
        nonogram.width,
        lambda square: Cell(fill="wall" if square in filled else None),
        top=[clue or (0,) for clue in nonogram.top],
        left=[clue or (0,) for clue in nonogram.left],
    )


def draft(new: kit.Draft) -> None:
    def is_filled(r: int, c: int) -> bool:
        """Neighbours share some of their random numbers, so that the picture has patches. Specks are harder."""
        if new.difficulty not in (None, "easy"):
            return new.random((r, c)) < 0.42
        return sum(new.random((max(r - y, 0), max(c - x, 0))) for y, x in [(0, 0), (0, 1), (1, 0)]) < 1.55

    lines = checks.lines([[is_filled(r, c) for c in range(new.width)] for r in range(new.height)]).values()
    clues = tuple(tuple(len(list(block)) for value, block in groupby(line) if value) for line in lines)
    new.fixed = {"left": clues[: new.height], "top": clues[new.height :]}


EXAMPLE = "8 8/1/1 2/2 1 1/3 4/3 3/2 1 1/1 2/1/1/2/4/2 3/1/8/1 2 1/4"

PUZZLE = Nonogram.declare(
    name="nonogram",
    family="shading",
    summary="fill squares so that each row and column shows the blocks that its clue lists",
    example=EXAMPLE,
    forms=FORMS,
    samples=("3 4/1/1/1/1/1 1/0/1 1", "3 3/1 1/2/1/2/1/1 1"),
    meanings={0: "is empty", 1: "is filled"},
    model=build,
    check=check,
    refute=refute,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=10, symmetry=None),
)
