"""Rush Hour: slide the cars along their lanes until the red car, A, reaches the right edge, in the fewest moves.

A move slides one car any distance, over empty squares only. A board is six rows of six squares: `o` or `.` is empty,
`x` is a wall, and each car is a capital letter. In a plan, a move is a car's number (A is 1) and a distance, which is
negative to the left or upward.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from string import ascii_uppercase
from typing import Any, NamedTuple, Self

from cpuzzles import kit
from cpuzzles.kit import Attempt, Board, Form, InputError, Square, TextLine
from cpuzzles.models.rushhour_plans import PLANS, fact

SIZE = 6


def build(board: "RushHour", *, horizon: int, repeat: bool = True) -> "kit.Model":
    """Plans of exactly `horizon` moves. `repeat=False` forbids moving one car twice in a row."""
    from ortools.sat.python import cp_model  # here, so that listing the puzzles doesn't load it

    if horizon < 0:
        raise InputError(f"a horizon is a number of moves, so it can't be {horizon}")
    model = kit.Model(board)
    times = range(horizon + 1)
    place = {car: [model.new_int_var(*board.range_of(car)) for _ in times] for car in board.cars}
    mover = [model.new_one_hot(car.number for car in board.cars) for _ in range(horizon)]
    distance = [model.new_int_var(2 - SIZE, SIZE - 2) for _ in range(horizon)]
    model.answer = list(zip(mover, distance, strict=True))

    for car in board.cars:
        model.given(place[car][0], car.start, f"{car.name} starts on {kit.square_name(car.squares(car.start)[0])}")
    with model.rule("A ends at the right edge"):
        model.add(place[board.red][horizon] == SIZE - board.red.length)

    for step in range(horizon):
        with model.rule(f"move {step + 1} slides one car"):
            model.add(distance[step] != 0)
            for car in board.cars:
                before, after, moves = place[car][step], place[car][step + 1], model.equals(mover[step], car.number)
                model.add(after == before + distance[step]).only_enforce_if(moves)
                model.add(after == before).only_enforce_if(~moves)

    def keeps_off(car: Car, spot: int) -> list[list[Any]]:
        """For each move, the two ways to be clear of a spot in the car's lane all along: short of it, or past it."""
        short = [model.reify(at + car.length <= spot) for at in place[car]]
        past = [model.reify(at > spot) for at in place[car]]
        return [[model.all_of(side[step : step + 2]) for side in (short, past)] for step in range(horizon)]

    for one, other in combinations(board.cars, 2):
        with model.rule(f"{one.name} and {other.name} don't run into each other"):
            if one.across != other.across:
                for mine, theirs in zip(keeps_off(one, other.lane), keeps_off(other, one.lane), strict=True):
                    model.add_bool_or(mine + theirs)
            elif one.lane == other.lane:
                first, second = sorted((one, other), key=lambda car: car.start)
                for time in times:
                    model.add(place[first][time] + first.length <= place[second][time])

    if not repeat:
        with model.rule("no car moves twice in a row"):
            for earlier, later in pairwise(mover):
                for car in board.cars:
                    model.add_at_most_one(model.equals(earlier, car.number), model.equals(later, car.number))
    in_time_order = [x for step in range(horizon) for x in (*model.choices(mover[step]).values(), distance[step])]
    model.add_decision_strategy(in_time_order, cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    model.settings |= kit.LEAN
    return model


def check(board: "RushHour", plan: tuple[tuple[int, int], ...]) -> str | None:
    """Play the plan on the letters of the board, a square at a time."""
    holds = {(r, c): letter for r, row in enumerate(board.rows) for c, letter in enumerate(row)}
    for number, move in enumerate(plan, start=1):
        if not isinstance(move, tuple) or len(move) != 2:
            return f"move {number} must be a car's number and a distance"
        name = ascii_uppercase[move[0] - 1] if 1 <= move[0] <= 26 else f"number {move[0]}"
        if name not in holds.values():
            return f"move {number}: there is no car {name}"
        if move[1] == 0:
            return f"move {number}: {name} doesn't move"
        for _ in range(abs(move[1])):
            car = sorted((square for square in holds if holds[square] == name), reverse=move[1] < 0)
            ahead = (2 * car[-1][0] - car[-2][0], 2 * car[-1][1] - car[-2][1])
            if (obstacle := holds.get(ahead, "x")) != "o":
                return f"move {number}: {name} runs into {'a wall' if obstacle == 'x' else obstacle}"
            holds[ahead], holds[car[0]] = name, "o"
    return None if any(holds[r, SIZE - 1] == "A" for r in range(SIZE)) else "A doesn't end at the right edge"


def refute(board: "RushHour") -> str | None:
    red = board.red
    in_the_lane = {"x": "a wall"} | {car.name: f"the car {car.name}" for car in board.cars if car.across}
    ahead = [in_the_lane[letter] for letter in board.rows[red.lane][red.start + red.length :] if letter in in_the_lane]
    return f"{ahead[0]} is in A's way, and can never leave that row" if ahead else None


class Car(NamedTuple):
    name: str
    across: bool
    lane: int  # its row or its column
    length: int
    start: int

    @property
    def number(self) -> int:
        return ascii_uppercase.index(self.name) + 1

    def square(self, spot: int) -> Square:
        return (self.lane, spot) if self.across else (spot, self.lane)

    def squares(self, place: int) -> list[Square]:
        return [self.square(spot) for spot in range(place, place + self.length)]


@dataclass(frozen=True)
class RushHour(Board):
    rows: tuple[str, ...]

    blank = "o"
    tokens = "[A-Zox.]"

    def __post_init__(self) -> None:
        if [len(row) for row in self.rows] != [SIZE] * SIZE:
            raise InputError(f"a board has {SIZE} rows of {SIZE} squares")
        if odd := re.search("[^A-Zox]", "".join(self.rows)):
            raise InputError(f"{odd[0]!r} is not a car's capital letter, `x` for a wall, or `o` or `.` for no car")
        if not self.cars or self.red.name != "A" or not self.red.across:
            raise InputError("the board needs the red car, A, lying along a row")

    @classmethod
    def from_lines(cls, lines: list[TextLine]) -> Self:
        rows = ["".join(line.words).replace(".", "o") for line in lines]
        if len(rows) == 1 and len(rows[0]) == SIZE * SIZE:
            rows = re.findall("." * SIZE, rows[0])
        if [len(row) for row in rows] != [SIZE] * SIZE:
            found = f"{kit.plural(len(''.join(rows)), 'square')} in {kit.plural(len(rows), 'row')}"
            raise lines[0].error(f"a board is {SIZE} rows of {SIZE} squares, or all {SIZE * SIZE} in one, not {found}")
        return cls(SIZE, SIZE, tuple(rows))

    def write(self) -> str:
        return "\n".join(self.rows).replace("o", ".")

    @cached_property
    def cars(self) -> tuple[Car, ...]:
        cars = []
        for name in sorted(set("".join(self.rows)) - set("ox")):
            squares = [(r, c) for r, c in self.squares if self.rows[r][c] == name]
            (row, column), across = squares[0], squares[0][0] == squares[-1][0]
            cars.append(car := Car(name, across, row if across else column, len(squares), column if across else row))
            if car.length < 2 or car.squares(car.start) != squares:
                raise InputError(f"the car {name} must be two or more squares in a straight line, with no gap")
        return tuple(cars)

    @property
    def red(self) -> Car:
        return self.cars[0]

    def range_of(self, car: Car) -> tuple[int, int]:
        """The first and the last place between the walls of a car's lane."""
        lane = "".join(self.rows[r][c] for r, c in map(car.square, range(SIZE)))
        return lane.rfind("x", 0, car.start) + 1, f"{lane}x".index("x", car.start) - car.length


# Collections give a board on each line, some with its fewest moves before it and its number of positions after it.
ONE_LINE = re.compile(r"\s*(?:\d+\s+)?([A-Zox.]{36})(?:\s+\d+)?\s*")


def read_line(sheet: kit.Sheet) -> RushHour:
    return RushHour.from_lines([TextLine(1, [ONE_LINE.sub(r"\1", sheet.text)])])


PUZZLE = RushHour.declare(
    name="rushhour",
    aliases=("rush-hour", "unblock"),
    family="plans",
    summary="slide the cars until the red one can leave, in the fewest moves",
    example=".GGEB./...EB./AA..B./C.DDD./C..F../CHHFII",
    samples=("....../x.B.../AAB.../x..x../....../CC.DDD",),
    forms=(Form("line", lambda sheet: ONE_LINE.fullmatch(sheet.text), read_line, takes="line"),),
    model=build,
    check=check,
    refute=refute,
    fact=fact,
    plans=PLANS,
    auto=lambda board, task, context: [Attempt("bfs")],  # a board has few positions, but a plan may take 50 moves
)
