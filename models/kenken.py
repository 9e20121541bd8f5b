"""KenKen (Keen): each row and column holds each number from 1 to the size once, and each cage makes its clue.

A clue such as `12*` is a result and an operation. For `-` and `/`, the rest of the cage is taken from its largest
number, or divided into it. A clue without an operation may be made by any. A number may repeat within a cage.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement, permutations
from math import prod
from typing import Any

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Grid, Picture, Regions, Result, Rows, Square, checks, nonzero, square_name


def build(board: "Kenken") -> "kit.Model":
    """`answer[row][column]` is the number."""
    model, size = kit.Model(board), board.width
    number = model.answer_grid(size, size, low=1, high=size)

    def power(cell: Any, prime: int) -> Any:
        return sum(exponent(value, prime) * model.equals(cell, value) for value in range(prime, size + 1, prime))

    for line in board.lines:
        with model.rule(f"{line.name} repeats no number", line.squares):
            model.add_all_different(number.at(line.squares))
    for cage in board.groups(board.cages, "cage"):
        if (clue := board[cage.squares[0]]) != "-":
            cells = number.at(cage.squares)
            with model.rule(f"{cage.name} makes {clue}", cage.squares):
                if clue.endswith("+"):
                    model.add(sum(cells) == int(clue[:-1]))
                elif len(cells) <= 3:  # a table rules out more than equations do, but grows fast
                    model.add_allowed_assignments(cells, table(clue, len(cells), size))
                else:
                    model.add_bool_or(model.all_of(map(model.reify, way)) for way in ways(clue, cells, size, power))
    model.settings |= LEAN
    return model


def ways(clue: str, cells: Sequence[Any], size: int, power: Callable[[Any, int], Any]) -> Iterator[list[Any]]:
    """Each way to make a clue, as equations. To multiply numbers is to add up the powers of each prime in them."""
    target, primes = int(clue.rstrip("+-*/")), primes_up_to(size)
    for sign in clue.lstrip("0123456789") or "+-*/":
        if sign in "+-":
            sums = [(cells, target)]
        elif target == prod(prime ** exponent(target, prime) for prime in primes):
            sums = [([power(cell, prime) for cell in cells], exponent(target, prime)) for prime in primes]
        else:
            continue
        if sign in "+*":
            yield [sum(terms) == total for terms, total in sums]
        for largest in range(len(cells)) if sign in "-/" else ():
            yield [2 * terms[largest] - sum(terms) == total for terms, total in sums]


@cache
def table(clue: str, length: int, size: int) -> list[tuple[int, ...]]:
    sets = combinations_with_replacement(range(1, size + 1), length)
    fitting = [held for held in sets if any(map(all, ways(clue, held, size, exponent)))]
    return sorted({order for held in fitting for order in permutations(held)})


@cache
def primes_up_to(size: int) -> list[int]:
    return [number for number in range(2, size + 1) if all(number % smaller for smaller in range(2, number))]


@cache
def exponent(number: int, prime: int) -> int:
    return 1 + exponent(number // prime, prime) if number and number % prime == 0 else 0


def check(board: "Kenken", solution: Rows) -> str | None:
    if fault := board.misfit(solution, range(1, board.width + 1)) or checks.no_repeats(checks.lines(solution)):
        return fault
    cages = checks.values(board.cages)
    for (r, c), clue in board.filled.items():
        *rest, largest = held = sorted(solution[y][x] for y, x in cages if cages[y, x] == cages[r, c])
        made = [f"{largest + sum(rest)}+", f"{largest - sum(rest)}-", f"{largest * prod(rest)}*"]
        made += [f"{largest // prod(rest)}/"] if largest % prod(rest) == 0 else []
        if clue not in made and clue not in [result[:-1] for result in made]:
            return f"the cage at {square_name((r, c))} doesn't make {clue} with {', '.join(map(str, held))}"
    return None


OTHER_SIGNS = str.maketrans("xX×÷:−–", "***//--")


@dataclass(frozen=True)
class Kenken(Grid):
    cages: Regions = kit.region_grid(clues=True)

    tokens = "-|(0|[1-9][0-9]{0,17})[-+*/]?"
    legend = "a clue such as 12*, 3+, 1-, 2/ or 7, or - for none"
    game_id = kit.tatham.GameId(
        "keen",
        kit.tatham.Borders("cages"),
        kit.tatham.Literal(","),
        kit.tatham.RegionClues(kit.tatham.OPERATIONS, "cages"),
        square=(0, 0),
        ignored="m",
    )
    answer_form = kit.answers.DIGITS

    def __post_init__(self) -> None:
        self.require_square()

    @classmethod
    def normalise(cls, word: str) -> str:
        return super().normalise(word.translate(OTHER_SIGNS))


def draw(board: Kenken, result: Result | None) -> Picture:
    numbers, as_printed = nonzero(result.solution if result else None), str.maketrans("-*/", "−×÷")
    labels = {square: clue.translate(as_printed) for square, clue in board.filled.items()}

    def cell(square: Square) -> Cell:
        return Cell(numbers.get(square, ""), corner=labels.get(square, ""))

    return Picture(board.height, board.width, cell, regions=board.cages)


def draft(new: kit.Draft) -> None:
    new.fixed = {"cages": kit.drafts.as_regions(new, [])}
    number = checks.values(new.solve())
    cages = kit.drafts.merged(
        new, lambda a, b: 1 in (len(a), len(b)) and len(a + b) < 2.1 + 2.2 * new.random(min(a, b)) ** 1.5
    )
    new.fixed = {"cages": kit.drafts.as_regions(new, cages)}
    for cage in cages:
        held = [number[square] for square in cage]
        low, high = min(held), max(held)
        clues = [str(low)] if len(cage) == 1 else [f"{sum(held)}+", f"{prod(held)}*"]
        if len(cage) == 2:
            clues += [f"{high - low}-"] if high % low else [f"{high - low}-", f"{high // low}/"]
        new.fixed[cage[0]] = new.choice(cage[0], clues)


EXAMPLE = (
    "5 5\n6* - 14+ - 3/\n4- 8* - - -\n- 2- 24* - 3-\n40* - 4+ - -\n- - - 5+ -\n"
    "a a b b c\nd e e b c\nd f g g h\ni f j g h\ni i j k k"
)

PUZZLE = Kenken.declare(
    name="kenken",
    family="numbers",
    summary="fill a Latin square in which each cage makes its sum, difference, product or quotient",
    aliases=("keen", "calcudoku", "mathdoku"),
    example=EXAMPLE,
    samples=("3 3\n5+ - 1-\n2/ - -\n- 9* -\n1 1 2\n3 4 2\n3 4 4", "3 3/6 - -/- - 0-/- - -/1 1 1/2 2 3/2 3 3"),
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=6, symmetry=None, grades=(1, 3, 6)),
)
