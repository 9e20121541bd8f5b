from cpuzzles.kit import ClueGenerator, Grid, Model, answers, checks, drafts, shapes, square_name


class Cave(Grid):
    tokens = "-|[1-9][0-9]?"
    answer_form = answers.SHADED


def build(board):
    model = Model(board)
    wall = model.answer_grid(board.height, board.width, only=board.where("-"))
    cave = ~wall
    with model.rule("the cave is connected"):
        model.add_connected(board.graph, cave)
    with model.rule("every wall reaches the edge"):
        outside = (-1, -1)
        rim = [(outside, square) for square in board.squares if len(board.neighbours(square)) < 4]
        model.add_connected(board.graph.with_edges(rim), {outside: 1} | {s: wall[s] for s in board.squares})
    for square, clue in board.numbers.items():
        with model.rule(f"{square_name(square)} sees {clue}", [square]):
            rays = shapes.rays(square, board.height, board.width)
            model.add(1 + sum(model.count_leading(cave.at(ray)) for ray in rays) == clue)
    return model


def check(board, solution):
    if misfit := board.misfit(solution, only=board.where("-")):
        return misfit
    cave, on_board = checks.holding(solution, 0), checks.values(solution)
    for square, clue in board.numbers.items():
        if (seen := 1 + sum(len(checks.run_from(square, way, cave)) for way in "nsew")) != clue:
            return f"{square_name(square)} sees {seen}, not {clue}"
    for wall in checks.areas(checks.holding(solution, 1)):
        if all(side in on_board for square in wall for side in checks.sides(square)):
            return f"the wall at {square_name(min(wall))} doesn't reach the edge"
    return checks.connected(cave, "cave")


def draft(new):
    cave = drafts.loop_inside(new)
    for square in cave:
        new.clues[square] = 1 + sum(len(checks.run_from(square, way, cave)) for way in "nsew")


PUZZLE = Cave.declare(
    name="cave",
    example="5 5/- 3 - 2 -/- 4 - - -/- - - - -/4 - - - 2/- - 6 - -",
    samples=("3 3/- - -/- - -/- - 3",),
    meanings={0: "is in the cave", 1: "is wall"},
    model=build,
    check=check,
    generator=ClueGenerator(draft),
)
