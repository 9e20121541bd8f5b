"""Hidato (Hidoku): number the squares from 1 up, so that each number touches the next, by a side or a corner.

Squares marked `x` are no part of the board.
"""

from itertools import pairwise

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Graph, Grid, Picture, Result, Rows, Square, checks, nonzero, square_name


def build(board: "Hidato") -> "kit.Model":
    """`answer[row][column]` is the number. Squares that are no part of the board are the constant 0."""
    model = kit.Model(board)
    graph = Graph.of_squares(board.height, board.width, corners=True).within(board.open)
    places = within_reach(graph, board.numbers)
    choices: dict[Square, list[int]] = {square: [] for square in graph.nodes}
    for number, squares in places.items():
        for square in squares:
            choices[square].append(number)
    cell = {square: model.new_one_hot(numbers or [0], square_name(square)) for square, numbers in choices.items()}
    model.answer = [[cell.get((r, c), 0) for c in range(board.width)] for r in range(board.height)]
    holds = {square: model.choices(cell[square]) for square in cell}
    at = {number: {square: holds[square][number] for square in squares} for number, squares in places.items()}
    for square, number in board.numbers.items():
        model.given(cell[square], number)
    for square in (square for square, numbers in choices.items() if not numbers):
        with model.rule(f"some number can reach {square_name(square)}", [square]):
            model.add_bool_or([])
    for number, literals in at.items():
        with model.rule(f"{number} stands on one square", literals):
            model.add_exactly_one(literals.values())
    for number, following in pairwise(at):
        with model.rule(f"{number} touches {following}", {*at[number], *at[following]}):
            for one, other in (at[number], at[following]), (at[following], at[number]):
                for square, is_here in one.items():
                    model.add_bool_or([~is_here, *[other[near] for near in graph.neighbours(square) if near in other]])
    model.settings |= LEAN
    return model


def within_reach(graph: Graph, givens: dict[Square, int]) -> dict[int, list[Square]]:
    """Where each number may stand: on its given square, or near enough to the givens just below and above it."""
    places: dict[int, list[Square]] = {number: [] for number in range(1, len(graph.nodes) + 1)}
    for square, number in givens.items():
        places[number].append(square)
    for low, high in pairwise([0, *sorted(set(givens.values())), len(places) + 1]):
        if high - low > 1:
            # Before the first given and after the last, one end is open, and any square is a step from it.
            below, above = (
                graph.distances(places[end][0], high - low - 1) if end in places else dict.fromkeys(graph.nodes, 1)
                for end in (low, high)
            )
            for square in sorted(below.keys() & above.keys() - givens.keys()):
                for number in range(low + below[square], high - above[square] + 1):
                    places[number].append(square)
    return places


def check(board: "Hidato", solution: Rows) -> str | None:
    numbers = range(1, len(board.open) + 1)
    if fault := board.misfit(solution, numbers, only=board.open) or checks.keeps(solution, board.numbers):
        return fault
    place = {number: square for square, number in checks.values(solution).items()}
    if missing := set(numbers) - place.keys():
        return f"there is no {min(missing)}"
    for number, following in pairwise(numbers):
        if place[following] not in checks.around(place[number]):
            return f"{number} at {square_name(place[number])} doesn't touch {following}"
    return None


class Hidato(Grid):
    tokens = "[-x]|[1-9][0-9]{0,5}"
    legend = "a number, - (to fill) or x (no square)"
    synonyms = {"0": "-", "_": "-", "__": "-", "#": "x", "X": "x"}
    answer_form = kit.answers.DIGITS

    def __post_init__(self) -> None:
        self.require_numbers(1, len(self.open))

    @property
    def open(self) -> list[Square]:
        return [square for square in self.squares if self[square] != "x"]


def draw(board: Hidato, result: Result | None) -> Picture:
    solved = nonzero(result.solution if result else None)
    numbers, ends = board.numbers | solved, (1, len(board.open))

    def cell(square: Square) -> Cell:
        if board[square] == "x":
            return Cell(fill="wall")
        number = numbers.get(square, "")
        return Cell(number, given=board[square] != "-", shape="circle" if number in ends else None)

    path = [kit.Line(sorted(solved, key=solved.__getitem__), ink="#cfe0f8", width=0.14)] if len(solved) > 1 else []
    return Picture(board.height, board.width, cell, marks=path)


def draft(new: kit.Draft) -> None:
    path = kit.drafts.tour(new, corners=True)
    new.fixed = {path[0]: 1, path[-1]: len(path)}
    new.clues = {square: number for number, square in enumerate(path, start=1)}


EXAMPLE = "5 5/- - - - -/- 1 - - -/- - 3 25 -/19 17 16 - 10/- - - 13 11"

PUZZLE = Hidato.declare(
    name="hidato",
    family="numbers",
    summary="number the squares so that each number touches the next",
    aliases=("hidoku",),
    example=EXAMPLE,
    samples=("2 3/1 - -/- - 6", "3 3/- - x/- 4 -/x - 1"),
    model=build,
    check=check,
    draw=draw,
    generator=kit.ClueGenerator(draft, size=6),
)
