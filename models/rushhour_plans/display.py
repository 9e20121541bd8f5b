"""A move in words, and a state as a picture."""

from string import ascii_uppercase
from typing import TYPE_CHECKING

from cpuzzles.kit import Block, Cell, Fact, Label, Mark, Picture, Square
from cpuzzles.models.rushhour_plans.states import Move, Places

if TYPE_CHECKING:
    from cpuzzles.models.rushhour import RushHour

RED, PALE_BLUE = "#ee6a62", "#c5d9f2"


def words(board: "RushHour", places: Places, move: Move) -> str:
    number, distance = move
    car = next(car for car in board.cars if car.number == number)
    ways = ("left", "right") if car.across else ("up", "down")
    return f"{car.name} slides {ways[distance > 0]} {abs(distance)}"


def fact(board: "RushHour", place: tuple[int, int], value: int) -> Fact:
    """One value of the model's answer, for explanations: a move's car, or its distance."""
    step, is_distance = place
    if is_distance:
        return Fact(f"move {step + 1} goes {abs(value)} {'right or down' if value > 0 else 'left or up'}")
    return Fact(f"move {step + 1} slides {ascii_uppercase[value - 1]}")


def draw(board: "RushHour", places: Places, move: Move | None) -> Picture:
    def cell(square: Square) -> Cell:
        return Cell(fill="wall" if board.rows[square[0]][square[1]] == "x" else None)

    marks: list[Mark] = [Label((board.red.lane, board.width), "", arrow=(0, 1), ink="red")]
    for car, at in zip(board.cars, places, strict=True):
        fill = RED if car == board.red else "lit" if move and move[0] == car.number else PALE_BLUE
        marks.append(Block(car.squares(at), car.name, fill=fill))
    return Picture(board.height, board.width, cell, marks=marks)
