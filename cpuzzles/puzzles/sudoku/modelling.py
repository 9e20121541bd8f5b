"""What models/sudoku.py leaves out of its reader's way: sharing a model among grids, and posting the variants."""

from collections.abc import Callable
from functools import cache, lru_cache, wraps
from typing import Any

from cpuzzles.kit import LEAN, Model, Square, square_name
from cpuzzles.kit.model import Given
from cpuzzles.puzzles.sudoku.constraints import Constraint, Different, Relation, Sum
from cpuzzles.puzzles.sudoku.grid import Sudoku

# CP-SAT takes longer to load a sudoku than to solve it. These two analyses serve sums and schedules, and cost a tenth.
SETTINGS = {**LEAN, "use_implied_bounds": False, "auto_detect_greater_than_at_least_one_of": False}


def built_once_for_each_shape(build: Callable[[Sudoku], Model]) -> Callable[[Sudoku], Model]:
    """The rules of the units are the same for a whole batch, and copying a model is far quicker than building it."""

    @lru_cache(maxsize=8)
    def shared(size: int, **shape: Any) -> Model:
        model = build(Sudoku(((0,) * size,) * size, **shape))
        model.settings |= SETTINGS
        return model

    @wraps(build)
    def copy_for(sudoku: Sudoku) -> Model:
        shape = {"box": sudoku.box, "regions": sudoku.regions, "diagonals": sudoku.diagonals}
        return shared(sudoku.size, **shape).copy(sudoku)

    return copy_for


def add_givens(model: Model, sudoku: Sudoku) -> None:
    """As `model.given(model.answer[square], digit)` for each given, but without reading the domains, which are full."""
    cells, size, is_one_hot = model.cells, sudoku.size, bool(model.one_hot)
    for square, digit in sudoku.givens.items():
        variables = cells[square[0] * size + square[1]].variables
        model.narrow(_given(square, digit, sudoku.symbol(digit), variables, size, is_one_hot))


@lru_cache(maxsize=4096)
def _given(square: Square, digit: int, symbol: str, variables: tuple[int, ...], size: int, is_one_hot: bool) -> Given:
    """A cell has one integer, or a Boolean for each digit."""
    name = f"{square_name(square)} is {symbol}"
    if not is_one_hot:
        return Given(name, variables[0], digit, (1, size), (square,))
    return Given(name, variables[digit - 1], 1, (0, 1), (square,))


def add_variants(model: Model, sudoku: Sudoku) -> None:
    """Post the cages, the pencil marks and each variant rule, under names that an explanation can cite."""

    if not (sudoku.cages or sudoku.pencil_marks or sudoku.rules):
        return

    @cache
    def digit_at(square: Square) -> Any:
        return _as_integer(model, model.answer[square], sudoku.size)

    def post(name: str, where: tuple[Square, ...], *constraints: Constraint) -> None:
        digits = [list(map(digit_at, constraint.squares)) for constraint in constraints]  # defined outside the rule
        with model.rule(name, where):
            for constraint, variables in zip(constraints, digits, strict=True):
                _post(model, constraint, variables, sudoku.size)

    for cage in sudoku.cages:
        post(f"{cage.name} repeats no digit", cage.squares, Different(cage.squares))
        if cage.total is not None:
            post(f"{cage.name} adds up to {cage.total}", cage.squares, Sum(cage.squares, cage.total))
    for square, marks in sudoku.pencil_marks:
        name = f"{square_name(square)} is {' or '.join(map(sudoku.symbol, marks))}"
        with model.rule(name, [square]):
            if model.one_hot:
                others = [digit for digit in range(1, sudoku.size + 1) if digit not in marks]
                model.add_bool_and([~model.equals(model.answer[square], digit) for digit in others])
            else:
                model.add_one_of(model.answer[square], marks)
    for rule in sudoku.rules:
        constraints = list(rule.constraints(sudoku))
        if rule.squares:
            post(rule.statement, tuple(dict.fromkeys(s for each in constraints for s in each.squares)), *constraints)
        else:  # a reason should cite the two cells that it needs, not the whole grid
            for each in constraints:
                post(f"{rule.statement} ({', '.join(map(square_name, each.squares))})", each.squares, each)


def _as_integer(model: Model, cell: Any, size: int) -> Any:
    """A cell's variable. If the cell is a set of Booleans, a new variable is tied to each of them."""
    if not model.one_hot:
        return cell
    integer = model.new_int_var(1, size)
    for digit in range(1, size + 1):
        holds = model.equals(cell, digit)
        model.add(integer == digit).only_enforce_if(holds)
        model.add(integer != digit).only_enforce_if(~holds)
    return integer


def _post(model: Model, constraint: Constraint, digits: list[Any], size: int) -> None:
    if isinstance(constraint, Different):
        model.add_all_different(digits)
    elif isinstance(constraint, Sum):
        weighted = [weight * digit for weight, digit in zip(constraint.terms.values(), digits, strict=True)]
        model.add(sum(weighted) == constraint.total)
    elif isinstance(constraint, Relation):
        if not (table := constraint.table(size)):
            model.add(False)
        elif len(digits) == 1:
            model.add_one_of(digits[0], [digit for (digit,) in table])
        else:
            model.add_allowed_assignments(digits, table)
    else:
        automaton = constraint.transitions(size)
        accepting = [state for state, accepts in enumerate(automaton.accepting) if accepts]
        arcs = [(s, digit, to) for s, row in enumerate(automaton.following) for digit, to in enumerate(row) if to >= 0]
        if accepting and arcs:
            model.add_automaton(digits, 0, accepting, arcs)
        else:
            model.add(False)
