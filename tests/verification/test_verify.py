import pickle
from functools import partial

import pytest
from edited_files import edited

import cpuzzles
from cpuzzles.catalogue import CORE, LIBRARY, find_puzzle
from cpuzzles.models import queens, taquin

LATIN = """
from cpuzzles.kit import Grid, Model, Option

class Latin(Grid):
    pass

def build(grid, style="plain"):
    model, size = Model(), grid.height
    cells = model.answer_grid(size, size, low=1, high=size)
    for name, line in grid.lines:
        with model.rule(f"{name} repeats no digit"):
            model.add_all_different(cells.at(line))
    for square, digit in grid.numbers.items():
        model.given(cells[square], digit)
    return model

def check(grid, rows):
    for name, line in grid.lines:
        if sorted(rows[r][c] for r, c in line) != list(range(1, grid.height + 1)):
            return f"{name} lacks a digit"
    if any(rows[r][c] != digit for (r, c), digit in grid.numbers.items()):
        return "a given has changed"

STYLE = Option("style", "", default="plain", choices=("plain", "fancy"))
PUZZLE = Latin.declare(name="latin", example="---/---/---", model=build, check=check)
"""
END = "    return model\n"
DIAGONAL = """
    with model.rule("the diagonal repeats no digit"):
        model.add_all_different(cells[i, i] for i in range(size))
"""
# Too large for brute force, with one solution, whose diagonal repeats a digit.
SIX = "1-3456/2-456-/345-12/4-6123/5612-4/-12345"


@pytest.fixture
def latin(tmp_path):
    return partial(edited, tmp_path, LATIN)


def only_fault(path, text=None):
    verification = cpuzzles.verify(cpuzzles.parse(path, text) if text else path, seed=1)
    assert not verification
    (fault,) = verification.faults
    return fault


def test_a_right_model_passes_and_the_coverage_is_exact(latin):
    verification = cpuzzles.verify(latin(), seed=1)
    (coverage,) = verification.reports[0].models
    assert verification
    assert (coverage.solutions, coverage.all_solutions, coverage.valid) == (12, True, 12)
    assert coverage.brute_force == "with values from 1 to 3"
    assert pickle.loads(pickle.dumps(verification)) == verification


@pytest.mark.parametrize("text", [None, "----/----/----/----", SIX])
def test_a_rule_too_many_is_named(latin, text):
    fault = only_fault(latin(END, DIAGONAL + END), text)
    assert (fault.kind, fault.rules) == ("too-tight", ("the diagonal repeats no digit",))
    assert len({row[i] for i, row in enumerate(fault.solution)}) < len(fault.solution)


def test_a_whole_family_of_rules_too_many_is_found_when_it_leaves_no_solution(latin):
    falling = """
    for r in range(size):
        with model.rule(f"row {r + 1} falls at its end"):
            model.add(cells[r, size - 2] > cells[r, size - 1])
"""
    assert only_fault(latin(END, falling + END), SIX).rules[0].endswith("falls at its end")


def test_an_unnamed_constraint_too_many_is_found(latin):
    assert "has no name" in only_fault(latin(END, "    model.add(cells[0, 1] != 2)\n" + END), SIX).reason


@pytest.mark.parametrize("text", ["--/--", "-----/-----/-----/-----/-----"])
@pytest.mark.parametrize("domain", ["low=1, high=size - 1", "low=2, high=size"])
def test_a_domain_that_is_too_narrow_is_found(latin, text, domain):
    path = latin("low=1, high=size", domain)
    assert "domain" in only_fault(path, text).reason


@pytest.mark.parametrize("text", ["1--/---/---", SIX])
def test_a_given_that_the_instance_lacks_is_named(latin, text):
    assert only_fault(latin(END, "    model.given(cells[0, 1], 3)\n" + END), text).rules == ("r1c2 is 3",)


def test_a_rule_too_few_gets_the_checkers_sentence(latin):
    fault = only_fault(latin("grid.lines:\n        with", "grid.lines[:size]:\n        with"))
    assert fault.kind == "too-loose"
    assert "the checker says: column" in fault.reason


def test_a_fault_far_from_the_first_solutions_is_met_by_sampling(latin):
    path = latin(
        "    if any(rows", '    if rows[0][0] == 4 and rows[6][6] > 2:\n        return "a rare rule"\n    if any(rows'
    )
    assert "a rare rule" in only_fault(path, "/".join(["-" * 7] * 7)).reason


def test_each_encoding_is_held_apart(latin, cli):
    fancy = '    if style == "fancy":' + DIAGONAL.replace("\n    ", "\n        ")
    path = latin(END, fancy + END, "check=check", "check=check, model_options=(STYLE,)")
    outcome = cli("verify", path, "--json")
    assert (outcome.code, outcome.record["status"]) == (1, "wrong")
    assert {each["model"]: "fault" in each for each in outcome.record["models"]} == {
        "style=plain": False,
        "style=fancy": True,
    }
    assert 'the rule "the diagonal repeats no digit" rejects it' in cli("verify", path).out


def test_a_checker_may_fail_on_values_that_no_model_gives_but_on_no_others(latin, cli):
    lookup = "def check(grid, rows):\n    [{1: 1, 2: 2}[value] for row in rows for value in row]\n"
    path = latin("def check(grid, rows):\n", lookup)
    assert cli("verify", path, "2 2/- -/- -", "--json").record["models"][0]["crashed"] == 4**4 - 2**4
    outcome = cli("verify", path)
    assert outcome.code == 2
    assert "puzzle.py, line" in outcome.err


def test_an_extended_model_is_held_against_its_instance():
    model = queens.build(cpuzzles.parse("queens", 8))
    with model.rule("the first queen keeps left"):
        model.add(model.answer[0] < 4)
    verification = cpuzzles.verify(model, seed=1)
    assert verification.faults[0].rules == ("the first queen keeps left",)
    assert verification._repr_svg_().startswith("<svg")


def test_a_plan_is_lost_where_moves_may_not_be_undone():
    board = cpuzzles.parse("taquin", "1 2/0 3")
    assert cpuzzles.verify(taquin.build(board, horizon=3))
    # Several plans are lost, and the seed decides which is shown.
    verification = cpuzzles.verify(taquin.build(board, horizon=3, undo=False), seed=1)
    assert verification.faults[0].rules == ("no move undoes the one before",)


def test_no_time_is_no_pass(cli):
    outcome = cli("verify", "queens", 6, "--time-limit", 0, "--json")
    assert (outcome.code, outcome.record["status"]) == (3, "unknown")


@pytest.mark.slow
@pytest.mark.parametrize("name", CORE + LIBRARY)
def test_every_model_passes(name):
    verification = cpuzzles.verify(find_puzzle(name), seed=1)
    assert verification, str(verification)
    assert any(coverage.valid for report in verification.reports for coverage in report.models)


MAXIMISED = END, "    model.maximize(cells[0, 0] + 2 * cells[0, 1])\n" + END


def test_the_objective_is_held_against_the_cost(latin):
    path = latin(*MAXIMISED, "check=check", "check=check, cost=lambda grid, rows: rows[0][0] + 2 * rows[0][1]")
    verification = cpuzzles.verify(path, seed=1)
    assert (bool(verification), verification.reports[0].models[0].costed) == (True, 12)
    fault = only_fault(latin(*MAXIMISED, "check=check", "check=check, cost=lambda grid, rows: rows[0][0]"))
    first, second, _ = fault.solution[0]
    assert fault.kind == "wrong-objective"
    assert fault.reason == f"its objective is {first + 2 * second}, and `cost` says {first}"


def test_an_objective_without_a_cost_is_said_to_be_unchecked(latin):
    assert "its objective was not checked" in str(cpuzzles.verify(latin(*MAXIMISED), seed=1))


def test_a_false_refutation_is_a_fault(latin):
    fault = only_fault(latin("check=check", "check=check, refute=lambda grid: 'the size is odd'"))
    assert (fault.kind, fault.reason) == ("too-tight", "`refute` says that there is no solution: the size is odd")


def test_an_answer_that_is_tried_twice_counts_once(latin):
    path = latin("def check(grid, rows):", "SEEN = set()\ndef check(grid, rows):\n    SEEN.add(rows)")
    judged = find_puzzle(path).check.__wrapped__.__globals__["SEEN"]
    (coverage,) = cpuzzles.verify(path, seed=1).reports[0].models
    assert coverage.tried == len(judged)


@pytest.mark.parametrize("seed", range(3))
def test_a_lax_checker_hides_no_rule_too_many(latin, seed):
    lax = "sorted(rows[r][c] for r, c in line) != list(range(1, grid.height + 1))"
    path = latin(END, DIAGONAL + END, lax, "len({rows[r][c] for r, c in line}) != grid.height")
    (fault,) = cpuzzles.verify(cpuzzles.parse(path, "--/--"), seed=seed).faults
    assert fault.rules == ("the diagonal repeats no digit",)
