"""Tents: pitch one tent for each tree, on a square that shares a side with that tree.

No two tents touch, not even at a corner. A clue outside the grid counts the tents of its row or column. A tent may
stand beside other trees too, and two answers are the same if their tents are, however those are paired with the trees.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import chain

from cpuzzles import kit
from cpuzzles.kit import LEAN, Cell, Clues, Grid, Picture, Result, Rows, Square, checks, nonzero, plural, square_name


def build(board: "Tents") -> "kit.Model":
    """`answer[row][column]` is 1 for a tent. Which tree it belongs to is no part of the answer."""
    model = kit.Model(board)
    sites = {tree: [at for at in board.neighbours(tree) if board[at] == "-"] for tree in board.where("x")}
    trees_beside = Counter(chain(*sites.values()))
    tent = model.answer_grid(board.height, board.width, only=sorted(trees_beside))
    shared = defaultdict(list)  # for each square beside several trees, whether it holds the tent of each
    for tree, squares in sites.items():
        options = tent.at(square for square in squares if trees_beside[square] == 1)
        for square in squares:
            if trees_beside[square] > 1:
                options.append(model.new_bool_var())
                shared[square].append(options[-1])
        with model.rule(f"the tree at {square_name(tree)} has one tent", [tree]):
            model.add_exactly_one(options)
    for square, owners in shared.items():
        with model.rule(f"a tent at {square_name(square)} belongs to one tree", [square]):
            model.add_exactly_one([~tent[square], *owners])
    for block in kit.shapes.blocks(board.height + 1, board.width + 1):
        if len(near := [square for square in block if square in trees_beside]) > 1:
            with model.rule(f"no tents touch in the block of four from {square_name(block[0])}", near):
                model.add_at_most_one(tent.at(near))
    for _, line, clue in board.clued_lines():
        with model.rule(f"{line.name} has {plural(clue, 'tent')}", line.squares):
            model.add(sum(tent.at(line.squares)) == clue)
    model.settings |= LEAN
    return model


def check(board: "Tents", solution: Rows) -> str | None:
    if misfit := board.misfit(solution, only=board.where("-")):
        return misfit
    tents, trees = checks.holding(solution, 1), board.where("x")
    if touching := checks.none_adjacent(tents, "tents", corners=True):
        return touching
    for (name, line), clue in zip(checks.lines(solution).items(), board.left + board.top, strict=True):
        if clue not in (None, sum(line)):
            return f"{name} has {plural(sum(line), 'tent')}, not {clue}"
    if tree := checks.unmatched({tree: [at for at in checks.sides(tree) if at in tents] for tree in trees}):
        return f"no tent is left for the tree at {square_name(tree)}"
    if len(tents) != len(trees):
        return f"there are {plural(len(tents), 'tent')} for {plural(len(trees), 'tree')}"
    return None


def refute(board: "Tents") -> str | None:
    """A search takes very long to find out that the clues don't add up."""
    return board.wrong_total("top left", len(board.where("x")), "the trees need")


@dataclass(frozen=True)
class Tents(Grid):
    top: Clues = kit.outside_clues()
    left: Clues = kit.outside_clues()

    tokens = "[-x]"
    legend = "x for a tree, or - for grass"
    synonyms = {"T": "x", "t": "x", "X": "x"}
    link = kit.puzzlink.Link(
        "tents", kit.puzzlink.Outside(kit.puzzlink.NUMBERS, "top left"), kit.puzzlink.Squares(kit.puzzlink.X_MARKS)
    )
    game_id = kit.tatham.GameId(
        "tents",
        kit.tatham.Gaps(kit.tatham.X_MARKS),
        kit.tatham.Literal(","),
        kit.tatham.NumberList("top left", ",", complete=True),
    )
    answer_form = kit.answers.Tokens("- o", clues="x")


def draw(board: Tents, result: Result | None) -> Picture:
    tents = nonzero(result.solution if result else None)

    def cell(square: Square) -> Cell:
        if board[square] == "x":
            return Cell(shape="tree", given=True, ink="green")
        return Cell(shape="tent") if square in tents else Cell()

    return Picture(board.height, board.width, cell, **board.margins)


def draft(new: kit.Draft) -> None:
    tents: set[Square] = set()
    for tent, tree in new.shuffled((square, other) for square in new.squares for other in new.graph.neighbours(square)):
        is_free = tents.isdisjoint([tent, *checks.around(tent)]) and new.fixed.keys().isdisjoint([tent, tree])
        if is_free and new.random(tent) < 0.6:
            tents.add(tent)
            new.fixed[tree] = "x"
    new.clues = kit.drafts.line_counts(new, tents)


EXAMPLE = """\
6 6
2 1 1 2 1 1
1 2 0 2 1 2
- x - - - -
- - - x - x
x - - - - -
- - - - x -
- x - - - -
- - x - - x"""

PUZZLE = Tents.declare(
    name="tents",
    family="objects",
    summary="pitch a tent beside each tree, so that no two tents touch",
    aliases=("tent", "tents-and-trees"),
    example=EXAMPLE,
    samples=("3 3/- - -/- - -/- x -/x - x/- x -", "3 4/1 - - -/- - 1/- x - -/- - - x/x - - -"),
    model=build,
    check=check,
    refute=refute,
    draw=draw,
    meanings={0: "holds no tent", 1: "holds a tent"},
    generator=kit.ClueGenerator(draft, symmetry=None),
)
