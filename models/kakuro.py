"""Kakuro: fill the white squares with 1 to 9, so that each run adds up to its clue and repeats no digit."""

from functools import cache
from itertools import combinations
from typing import Self

from cpuzzles import kit
from cpuzzles.kit import ONE_PRESOLVE, Cell, Grid, Picture, Result, Rows, Square, checks, nonzero, square_name

WHITE = "0"
DIGITS = range(1, 10)


def build(kakuro: "Kakuro") -> "kit.Model":
    """`answer[row][column]` is the digit. Clues and blocks are the constant 0."""
    model = kit.Model(kakuro)
    digit = model.answer_grid(kakuro.height, kakuro.width, low=1, high=9, only=kakuro.where(WHITE))
    for run in kakuro.runs(WHITE):
        cells, total = digit.at(run.squares), kakuro.total(run.squares[0], run.across)
        with model.rule(f"{run.name} {f'adds up to {total} and ' if total else ''}repeats no digit", run.squares):
            model.add_all_different(cells)
            if total:
                model.add(sum(cells) == total)
                digits = usable(len(cells), total)  # implied, but solvers take those two constraints one at a time
                for cell in cells if len(digits) < len(DIGITS) else ():
                    model.add_one_of(cell, digits)
    model.settings |= ONE_PRESOLVE
    return model


@cache
def usable(length: int, total: int) -> set[int]:
    """The digits that take part in some way of making this total."""
    return {digit for digits in combinations(DIGITS, length) if sum(digits) == total for digit in digits}


def check(kakuro: "Kakuro", solution: Rows) -> str | None:
    if misfit := kakuro.misfit(solution, DIGITS, only=kakuro.where(WHITE)):
        return misfit
    filled = nonzero(solution)
    for r, c in filled:
        for side, (way, dr, dc) in enumerate([("down", 1, 0), ("across", 0, 1)]):
            if (r - dr, c - dc) not in filled:
                run: list[int] = []
                while (square := (r + dr * len(run), c + dc * len(run))) in filled:
                    run.append(filled[square])
                name, total = f"the run {way} from {square_name((r, c))}", kakuro.clues((r - dr, c - dc))[side]
                if len(set(run)) < len(run):
                    return f"{name} repeats the digit {max(run, key=run.count)}"
                if total and sum(run) != total:
                    return f"{name} adds up to {sum(run)}, not {total}"
    return None


def refute(kakuro: "Kakuro") -> str | None:
    """The runs across and the runs down each add up all the digits. Clause learning is slow to see if they disagree."""
    clues = [kakuro.clues(square) for square, token in kakuro.filled.items() if token != WHITE]
    down, across = (sum(clue[way] or 0 for clue in clues) for way in (0, 1))
    if down != across and all(kakuro.total(run.squares[0], run.across) for run in kakuro.runs(WHITE)):
        return f"the clues across add up to {across}, but the clues down to {down}"
    return None


class Kakuro(Grid):
    tokens = "0|-|([1-9][0-9]{0,2})?,([1-9][0-9]{0,2})?"
    legend = "0 (to fill), - (a block) or a clue such as 17,24 or 17, or ,24 (down, then across)"
    synonyms = {"_": WHITE} | dict.fromkeys("#xX*■", "-")
    link = kit.puzzlink.Link("kakuro", kit.puzzlink.Sums(), margin=1)
    answer_form = kit.answers.DIGITS

    @classmethod
    def normalise(cls, word: str) -> str:
        """A clue is also written as it is drawn: `17\\24`."""
        down, slash, across = (part.lstrip("-0xX") for part in word.partition("\\"))
        return f"{down},{across}" if slash and (down or across) else "-" if slash else super().normalise(word)

    @classmethod
    def from_lines(cls, lines: list[kit.TextLine]) -> Self:
        """Beside such clues, and no other sign for a square to fill, that is what a dot or an empty cell is."""
        words = {word for line in lines for word in line.words}
        if any("\\" in word for word in words) and not words & {WHITE, "_"}:
            blank = "." if "." in words else "-"
            lines = [kit.TextLine(number, [WHITE if word == blank else word for word in row]) for number, row in lines]
        return super().from_lines(lines)

    def __post_init__(self) -> None:
        white = set(self.where(WHITE))
        for r, c in sorted(self.filled.keys() - white):
            for total, first, side in zip(
                self.clues((r, c)), [(r + 1, c), (r, c + 1)], ["below", "after"], strict=True
            ):
                if total and first not in white:
                    raise kit.InputError(f"the clue {total} at {square_name((r, c))} has no square to fill {side} it")

    def clues(self, square: Square) -> tuple[int | None, int | None]:
        """The sums down and across that a square asks for. Beyond the board there are none."""
        down, _, across = self[square].partition(",") if min(square) >= 0 and "," in self[square] else ("", "", "")
        return int(down) if down else None, int(across) if across else None

    def total(self, start: Square, across: bool) -> int | None:
        """The sum of the run that starts on this square."""
        r, c = start
        return self.clues((r, c - 1))[1] if across else self.clues((r - 1, c))[0]


def draw(kakuro: Kakuro, result: Result | None) -> Picture:
    filled = nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        if kakuro[square] == WHITE:
            return Cell(filled.get(square, ""))
        return Cell(split=kakuro.clues(square) if any(kakuro.clues(square)) else None, given=True, fill="wall")

    return Picture(kakuro.height, kakuro.width, cell)


def draft(new: kit.Draft) -> None:
    white, digit = new.once(kit.drafts.crossword), dict[Square, int]()
    runs = {square: [checks.run_from(square, way, white) for way in "sewn"] for square in new.squares}
    for r, c in sorted(white):
        # Sums that are very low or very high can be made in few ways, so a block of squares leans one way.
        free = sorted(set(DIGITS) - {digit.get(other) for run in runs[r, c] for other in run})
        new.reject([] if free else [(r, c)])
        place = int(len(free) * new.random((r, c), "digit") ** 4)
        digit[r, c] = free[~place if new.random((r - r % 3, c - c % 3), "high") < 0.5 else place]
    for square in new.squares:
        sums = ",".join(str(sum(map(digit.__getitem__, run)) or "") for run in runs[square][:2])
        new.fixed[square] = WHITE if square in white else sums if sums != "," else "-"


EXAMPLE = """\
5 5
  -  4, 10,   -   -
 ,3   0   0 23,   -
,14   0   0   0  8,
  - ,14   0   0   0
  -   - ,14   0   0"""

PUZZLE = Kakuro.declare(
    name="kakuro",
    family="numbers",
    summary="fill each run with different digits that add up to its clue",
    example=EXAMPLE,
    samples=("3 3/- 9, 8,/,7 0 0/,10 0 0", "1 4/,15 0 0 0"),
    model=build,
    check=check,
    refute=refute,
    draw=draw,
    generator=kit.ClueGenerator(draft, symmetry="rotate180", grades=(1, 3, 6)),
)
