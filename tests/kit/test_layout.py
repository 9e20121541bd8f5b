"""Answers of edges and regions: their solutions, their places, and what a puzzle gets for them with no code."""

import pickle
from pathlib import Path

import pytest

import cpuzzles
from cpuzzles.kit import Graph, InputError, Model
from cpuzzles.kit.presentation import picture_of

PUZZLE = """
from cpuzzles.kit import Graph, Grid, Model, checks

class Board(Grid):
    tokens = "[-o]"

def build(board):
    model = Model(board)
    {body}
    return model

PUZZLE = Board.declare(name="mine", example="2 3/o - -/- - -", model=build, check=lambda board, answer: {check})
"""
RING = "with model.rule('all'): model.add_bool_and(model.add_loop(model.answer_edges({})).values())"
KINDS = {
    "edges": (RING.format("board.graph"), "checks.one_loop(answer)", "r1c1 to r1c2", "┓"),
    "corners": (RING.format("Graph.of_corners(2, 3)"), "checks.one_loop(answer)", "r1c1 to r1c2", "┓"),
    "names": (RING.format("Graph(['ab', 'bc', 'ca'])"), "checks.one_loop(answer)", "a to b", "o"),
    "regions": (
        "model.add_tiling(model.answer_regions(board.graph), [line.squares for line in board.lines[2:]])",
        "checks.labels_fit(answer, 2, 3)",
        "1 2 3",
        "┃",
    ),
    "both": (
        RING.format("board.graph") + "\n    model.answer_grid(2, 3, low=7, high=7)",
        "checks.one_loop(answer[0]) or board.misfit(answer[1], [7])",
        "r1c1 to r1c2",
        "7",
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_prints_reads_draws_and_explains_its_answer_with_no_code(kind, cli):
    body, check, first_line, drawn = KINDS[kind]
    Path("mine.py").write_text(PUZZLE.format(body=body, check=check), encoding="utf-8")
    Path("board.txt").write_text("2 3\no - -\n- - -\n", encoding="utf-8")
    assert cli("solve", "mine.py").out.splitlines()[0].split() == first_line.split()
    for name in "answer.txt", "answer.json", "answer.csv":
        assert cli("solve", "mine.py", "-o", name).code == 0
        assert cli("check", "mine.py", "board.txt", name).out.startswith("correct"), name
    (board,) = cpuzzles.read("mine.py", "board.txt")
    assert drawn in str(picture_of(board, cpuzzles.solve(board)))
    assert cli("explain", "mine.py").code == 0


def test_a_written_loop_with_an_edge_missing_is_wrong(cli):
    body, check, *_ = KINDS["edges"]
    Path("mine.py").write_text(PUZZLE.format(body=body, check=check), encoding="utf-8")
    lines = cli("solve", "mine.py").out.splitlines()
    Path("answer.txt").write_text("\n".join(lines[1:]), encoding="utf-8")
    assert "the loop ends at r1c1" in cli("check", "mine.py", "2 3/o - -/- - -", "answer.txt").out
    Path("answer.txt").write_text("r1c1 to r9c9", encoding="utf-8")
    assert "'r9c9'" in cli("check", "mine.py", "2 3/o - -/- - -", "answer.txt").err


def test_an_edge_is_listed_as_often_as_it_is_used():
    model = Model()
    bridges = model.answer_edges(Graph([((0, 0), (0, 2)), ((2, 2), (0, 2))]), high=2)
    model.given(bridges[(0, 2), (0, 0)], 2)
    model.add(sum(bridges.at((0, 2))) == 3)
    model.add_connected(bridges)
    solution = cpuzzles.solve(model).solution
    assert solution == (((0, 0), (0, 2)), ((0, 0), (0, 2)), ((0, 2), (2, 2))) == pickle.loads(pickle.dumps(solution))
    assert model.flat(solution) == (2, 1)
    assert model.givens[0].name == "the edge from r1c1 to r1c3 is used twice"


def test_places_have_names_and_positions():
    def places(answer, graph):
        model = Model()
        getattr(model, answer)(graph)
        return [(place.name, place.squares, place.ends) for place in model.layout.places]

    assert places("answer_edges", Graph.of_squares(1, 1).with_edges([((0, -1), (0, 0))])) == [
        ("the edge from r1c1 to the outside", ((0, 0),), ((0.5, -0.5), (0.5, 0.5)))
    ]
    assert places("answer_regions", Graph.of_squares(1, 2)) == [
        ("the side between r1c1 and r1c2", ((0, 0), (0, 1)), ((0, 1), (1, 1)))
    ]
    sides = [name for name, _, _ in places("answer_edges", Graph.of_corners(1, 1))]
    assert sides == [f"the {side} side of r1c1" for side in ("top", "left", "right", "bottom")]
    diagonals = [name for name, _, _ in places("answer_edges", Graph.of_diagonals(1, 1))]
    assert diagonals == ["the falling diagonal of r1c1", "the rising diagonal of r1c1"]


def test_regions_are_numbered_in_reading_order_and_a_hole_is_0():
    model = Model()
    model.answer_regions(Graph.of_squares(2, 2).without([(0, 0)]))
    assert model.shaped((1, 0)) == ((0, 1), (2, 2))
    assert model.flat(((0, 9), (4, 4))) == (1, 0)


def test_borders_that_nothing_holds_together_are_refused_and_never_counted():
    model = Model()
    model.answer_regions(Graph.of_squares(2, 2))
    assert not model.layout.fits((1, 0, 0, 0))
    with pytest.raises(InputError, match="add_partition"):
        cpuzzles.count(model)


def test_a_given_of_a_one_hot_grid_fixes_its_boolean():
    model = Model()
    cells = model.answer_grid(1, 2, low=0, high=3, one_hot=True)
    model.given(cells[0, 1], 0)
    assert [(given.name, given.variable) for given in model.givens] == [
        ("r1c2 is 0", model.equals(cells[0, 1], 0).index)
    ]
    assert cpuzzles.count(model).count == 4
    model.given(cells[0, 0], 4)
    assert cpuzzles.count(model).count == 0


@pytest.mark.parametrize("edges", [[(1, 1)], [(1, "a")], [(1, 2, 3)]])
def test_a_bad_graph_is_refused(edges):
    with pytest.raises(InputError, match="edge"):
        Graph(edges)


@pytest.mark.parametrize("graph", [Graph([]), Graph.of_squares(0, 0), Graph.of_squares(3, 0)])
def test_a_graph_without_nodes_has_one_partition(graph):
    model = Model()
    model.add_partition(model.answer_regions(graph))
    assert [result.solution for result in cpuzzles.solutions(model)] == [()]
