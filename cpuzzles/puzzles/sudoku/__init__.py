"""Sudoku, with any box shape, and its variants."""

from cpuzzles.kit import Lazy, Option, Puzzle
from cpuzzles.puzzles.sudoku import checker, engines, explaining, generator_options, reading_options
from cpuzzles.puzzles.sudoku.backtrack import candidates
from cpuzzles.puzzles.sudoku.grid import Cage, Sudoku

__all__ = ["PUZZLE", "Cage", "Sudoku", "candidates"]

PUZZLE = Puzzle(
    name="sudoku",
    family="core",
    summary="fill the grid so that no row, column or box repeats a digit",
    instance=Sudoku,
    example="..69..7.3/52...8.../.8....4../..13...../.5.....3./.....48../..7....6./...1...98/4.8..91..",
    options=reading_options.OPTIONS,
    forms=reading_options.FORMS,
    claims=reading_options.claims,
    read_answer=Lazy(f"{__name__}.forms:read_answer"),
    write=Lazy(f"{__name__}.forms:write"),
    write_result=Lazy(f"{__name__}.display:write_result"),
    writers={
        "line": Lazy(f"{__name__}.display:as_line"),
        "digits": Lazy(f"{__name__}.display:as_digits"),
        "puzzlekit": Lazy(f"{__name__}.links:with_header"),
    },
    table=Lazy(f"{__name__}.display:table"),
    annotate=Lazy(f"{__name__}.display:annotate"),
    draw=Lazy(f"{__name__}.picture:draw"),
    model="cpuzzles.models.sudoku:build",
    model_options=(
        Option("encoding", "how the model is stated", default="alldifferent", choices=("alldifferent", "boolean")),
    ),
    check=checker.check,
    refute=checker.clash,
    extend=checker.extend,
    wrong_entries=Lazy(f"{__name__}.remarks:wrong_entries"),
    remarks=Lazy(f"{__name__}.remarks:remarks"),
    engines=engines.ENGINES,
    auto=engines.auto,
    bulk=Lazy(f"{__name__}.forms:read_bulk"),
    fact=explaining.fact,
    hints=Lazy(f"{__name__}.hints:hints"),
    samples=explaining.SAMPLES,
    generator=generator_options.GENERATOR,
    grade=Lazy(f"{__name__}.grading:grade"),
    quick_grade=Lazy(f"{__name__}.grading:quick_grade"),
)
