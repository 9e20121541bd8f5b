"""The picture of any puzzle's instance, and the words that go with a result."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cpuzzles.base.errors import InputError
from cpuzzles.base.grids import Square, flatten
from cpuzzles.base.text import printable
from cpuzzles.kit import layout_output
from cpuzzles.kit.generator import Generated
from cpuzzles.kit.instance import Instance
from cpuzzles.kit.layout import LaidOut
from cpuzzles.kit.result import Result
from cpuzzles.kit.token_grid import Grid
from cpuzzles.pictures.picture import Cell, Picture, TooLarge

VERDICTS = {"unsolvable": "no solution", "unknown": "gave up", "invalid": "invalid", "error": "error"}
EMPTY = (0, None, "", "-", ".")  # in an instance's `rows`


class NothingToDraw(InputError):
    """The puzzle has no `draw`, and there is no grid to show in its place."""


UNDRAWABLE = (TooLarge, NothingToDraw)  # any other error is a fault in the puzzle's `draw`, and must not be hidden


@dataclass(frozen=True, kw_only=True)
class Hinted(Picture):
    """A picture that helps the solver, and so is not for a printed sheet of puzzles."""

    without_hints: Callable[[], Picture] = field(compare=False, repr=False)


def picture_of(instance: Instance, result: Result | None = None) -> Picture:
    """The board, with the answer if there is a result. It may raise one of `UNDRAWABLE`."""
    picture: Picture = (instance.puzzle.draw or _plain_picture)(
        instance, result if result and has_findings(result) else None
    )
    if result is None or result.status == "solved":
        return picture
    return replace(picture, caption="\n".join(filter(None, [verdict(result), picture.caption])))


def puzzle_picture(instance: Instance) -> Picture:
    """The unsolved board as it is printed for someone to solve: without hints."""
    picture = picture_of(instance)
    return picture.without_hints() if isinstance(picture, Hinted) else picture


def answer_picture(item: Generated) -> Picture:
    """A generated instance with the solution that came with it."""
    solved = Result(puzzle=item.subject.puzzle.name, engine="generator", status="solved", solution=item.solution)
    return picture_of(item.subject, replace(solved, optimal=item.facts.get("optimal")))


def has_findings(result: Result) -> bool:
    """Whether it holds anything for a puzzle to write or draw: a solution, certain cells or a bound."""
    return result.solution is not None or result.forced is not None or bool(result.lower_bound)


def on_one_line(instance: Instance) -> str:
    """The instance's rows with `/` between them, below any lines that state its rules."""
    rules = preamble(instance)
    rows = [line.strip() for line in str(instance).splitlines() if line.strip() and line not in rules]
    return "\n".join([*rules, "/".join(rows)])


def preamble(instance: Instance) -> list[str]:
    """The lines of an instance's text that state its rules, such as `goal: snail`."""
    return [line for line in str(instance).splitlines() if re.match("[a-z]+: ", line)]


def verdict(result: Result) -> str:
    """Why a result is not a solution, in one line: `no solution: ...`, `gave up: ...`."""
    word, reason = VERDICTS.get(result.status, result.status), printable(result.reason or "")
    return reason if reason.startswith(word) else ": ".join(filter(None, [word, reason]))


def as_grid(values: Any) -> Sequence[Sequence[Any]]:
    """Rows as they are, one list of numbers as a single row, and anything else as no rows."""
    if isinstance(values, LaidOut):
        return layout_output.rows_of(values)
    if not isinstance(values, tuple | list) or not values:
        return ()
    return values if all(isinstance(row, tuple | list | str) for row in values) else [values]


def _plain_picture(instance: Instance, result: Result | None) -> Picture:
    """The picture of a puzzle that has no `draw`."""
    solution = result.solution if result else None
    if not isinstance(instance, Grid):
        return _plain_board(instance, as_grid(getattr(instance, "rows", None)), solution)
    regions = instance.parts("regions")
    labels = instance.filled if any(part.has_clues for part in regions.values()) else {}
    blank = [[""] * instance.width] * instance.height
    picture = _plain_board(instance, blank if labels or instance.corners else instance.rows, solution)
    if (picture.height, picture.width) != (instance.height, instance.width):  # the answer is not one of squares
        return picture
    from cpuzzles.pictures.marks import Circle, Sign, corner  # slow to import, and the core puzzles need none

    on_corners = instance.filled if instance.corners else {}
    marks = [Sign(*sign) for name in instance.parts("signs") for sign in getattr(instance, name)]
    return replace(
        picture,
        cell=lambda square: replace(picture.cell(square), corner=labels.get(square, "")),
        regions=next((getattr(instance, name) for name in regions), None),
        marks=[*picture.marks, *marks, *(Circle(corner(*at), token, size=0.5) for at, token in on_corners.items())],
        **instance.margins,
    )


def _plain_board(instance: Instance, givens: Sequence[Sequence[Any]], solution: Any) -> Picture:
    """The clues on the squares, with the solution's numbers, edges and borders."""
    if isinstance(solution, LaidOut) and (size := layout_output.board_of(solution)):
        if (len(givens), max(map(len, givens), default=0)) != size:
            givens = [[""] * size[1]] * size[0]
        return layout_output.with_lines(_plain_grid(instance, givens, layout_output.grid_of(solution)), solution)
    return _plain_grid(instance, givens, () if isinstance(solution, LaidOut) else as_grid(solution))


def _plain_grid(instance: Instance, givens: Sequence[Sequence[Any]], answer: Sequence[Sequence[Any]]) -> Picture:
    """The solution's numbers. Where the instance has `rows` of the same shape, those that it keeps are the givens.

    A solution of 0 and 1 under clues of another kind is taken for a shading, and the clues stay in view.
    """
    rows = answer or givens
    if not any(rows):
        raise NothingToDraw(f"there is nothing to draw: the puzzle '{instance.puzzle.name}' has no `draw` function")
    aligned = list(map(len, givens)) == list(map(len, rows))
    clues = {str(clue) for clue in flatten(givens) if clue not in EMPTY}
    has_other_clues = isinstance(instance, Grid) and any(
        (instance.corners, *map(instance.parts, ("regions", "outside")))
    )
    are_givens = clues <= {"0", "1"} and bool(clues or not has_other_clues)
    shading = aligned and set(flatten(answer)) == {0, 1} and not are_givens

    def cell(square: Square) -> Cell:
        r, c = square
        if c >= len(rows[r]):
            return Cell(fill="shade")
        clue = givens[r][c] if aligned and givens[r][c] not in EMPTY else ""
        if shading:
            return Cell(str(clue), given=True, fill="blue" if answer[r][c] else None)
        if answer and str(clue) != str(answer[r][c]):
            return Cell(str(answer[r][c]))
        return Cell(str(clue), given=True)

    return Picture(len(rows), max(map(len, rows)), cell)
