"""The states of a board, and the moves between them. A set of squares is held as the bits of a number."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from cpuzzles.kit import Square

if TYPE_CHECKING:
    from cpuzzles.models.rushhour import RushHour

Places = tuple[int, ...]  # a state: for each car, A first, how far along its lane its left or top end is
Move = tuple[int, int]  # a car's number, and a distance


def start(board: "RushHour") -> Places:
    return tuple(car.start for car in board.cars)


def moves(board: "RushHour", places: Places) -> Iterator[tuple[Move, Places]]:
    lanes = _covers(board)
    taken = sum(covers[at] for covers, at in zip(lanes, places, strict=True))
    for index, (car, covers, at) in enumerate(zip(board.cars, lanes, places, strict=True)):
        for step in (-1, 1):
            to = at + step
            while to in covers and not covers[to] & (taken - covers[at]):
                yield (car.number, to - at), (*places[:index], to, *places[index + 1 :])
                to += step


def is_goal(board: "RushHour", places: Places) -> bool:
    return places[0] + board.red.length == board.width


def goals(board: "RushHour", placed: Places = (), taken: int = 0) -> Iterator[Places]:
    """Every way to park the rest of the cars, with A at the right edge."""
    if len(placed) == len(board.cars):
        yield placed
        return
    for at, squares in _covers(board)[len(placed)].items():
        if not squares & taken and (placed or is_goal(board, (at,))):
            yield from goals(board, (*placed, at), taken | squares)


def lower_bound(board: "RushHour", places: Places) -> int:
    """A must move, and so must each car in its way."""
    way_out = _bits(board, map(board.red.square, range(places[0] + board.red.length, board.width)))
    in_the_way = sum(bool(covers[at] & way_out) for covers, at in zip(_covers(board), places, strict=True))
    return 1 + in_the_way if way_out else 0


@lru_cache(maxsize=8)
def _covers(board: "RushHour") -> list[dict[int, int]]:
    """For each car and each of its places, the squares that it then covers."""
    ranges = map(board.range_of, board.cars)
    return [
        {at: _bits(board, car.squares(at)) for at in range(first, last + 1)}
        for car, (first, last) in zip(board.cars, ranges, strict=True)
    ]


def _bits(board: "RushHour", squares: Iterable[Square]) -> int:
    return sum(1 << (r * board.width + c) for r, c in squares)
