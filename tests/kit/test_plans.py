"""Planning puzzles as users write them: with `Plans`, and with a `drive` of their own."""

from pathlib import Path

import pytest
from edited_files import EXAMPLES, edited, example

import cpuzzles

PANCAKES = EXAMPLES / "pancakes.py"

# Count up to a target in steps of 2 or 5. It is written without `Plans`, and its horizon has a default.
DRIVEN = """
from dataclasses import dataclass, replace
from cpuzzles.kit import Bound, Done, Found, Instance, Model, Option, Puzzle

@dataclass(frozen=True)
class Target(Instance):
    total: int

def build(target, horizon=1):
    model = Model()
    model.answer = [model.new_int_var(2, 5) for _ in range(horizon)]
    for step in model.answer:
        model.add_one_of(step, (2, 5))
    with model.rule("the steps reach the target"):
        model.add(sum(model.answer) == target.total)
    return model

def drive(target, task, search):
    for horizon in range(1, target.total + 1):
        found = [each for each in search(search.build(target, horizon=horizon), task) if isinstance(each, Found)]
        yield from (Found(each.solution, horizon, True) for each in found)
        if found:
            break
    yield Done()

def check(target, steps):
    return None if set(steps) <= {2, 5} and sum(steps) == target.total else "it misses"

PUZZLE = Puzzle(
    name="steps", instance=Target, parse=lambda text: Target(int(text)), example="15", model=build, check=check,
    drive=drive, model_arguments=lambda target, steps: {"horizon": len(steps)},
)
"""
NO_DEFAULT = "horizon=1)", "*, horizon)"
BUILDS_BY_ITSELF = "search.build(target, horizon=horizon)", "build(target, horizon=horizon)"


@pytest.mark.parametrize("changes", [(), NO_DEFAULT, BUILDS_BY_ITSELF])
def test_explain_follows_a_puzzles_own_drive(tmp_path, changes):
    path = edited(tmp_path, DRIVEN, *changes)
    solved = cpuzzles.explain(cpuzzles.parse(path, "15"))
    assert (solved.status, solved.solution, solved.unique) == ("solved", (5, 5, 5), True)
    assert solved.steps[0].because == ("the steps reach the target",)
    unsolvable = cpuzzles.explain(cpuzzles.parse(path, "3"))
    assert (unsolvable.status, unsolvable.conflict) == ("unsolvable", None)
    assert cpuzzles.explain(cpuzzles.parse(path, "15"), time_limit=0).status == "unknown"


def test_explain_takes_a_solution_as_the_drive_gives_it(tmp_path):
    padded = "new_int_var(2, 5)", "new_int_var(0, 5)", "step, (2, 5)", "step, (0, 2, 5)", "range(1, target.total + 1)"
    path = edited(tmp_path, DRIVEN, *padded, "[4]", "each.solution, horizon", "list(filter(None, each.solution)), 3")
    explanation = cpuzzles.explain(cpuzzles.parse(path, "15"))
    assert (explanation.status, explanation.solution) == ("solved", (5, 5, 5))


def test_explain_keeps_to_a_horizon_that_is_asked_for(tmp_path):
    option = "drive=drive", "drive=drive, model_options=(Option('horizon', '', kind=int, default=1),)"
    target = cpuzzles.parse(edited(tmp_path, DRIVEN, *option), "15")
    assert (cpuzzles.explain(target).status, cpuzzles.explain(target, horizon=2).status) == ("solved", "unsolvable")


def test_model_arguments_may_be_one_dictionary(tmp_path):
    verification = cpuzzles.verify(edited(tmp_path, DRIVEN, *NO_DEFAULT), seed=1)
    assert verification
    assert [(each.model, each.valid) for each in verification.reports[0].models] == [("horizon=3", 1)]


def test_without_model_arguments_verify_takes_the_models_that_the_drive_builds(tmp_path):
    path = edited(tmp_path, DRIVEN, *NO_DEFAULT, 'model_arguments=lambda target, steps: {"horizon": len(steps)},', "")
    models = cpuzzles.verify(path, seed=1).reports[0].models
    assert [(each.model, each.valid) for each in models] == [("horizon=1", 0), ("horizon=2", 0), ("horizon=3", 1)]


def test_verify_says_what_it_needs_of_a_drive_that_builds_by_itself(tmp_path):
    no_arguments = 'model_arguments=lambda target, steps: {"horizon": len(steps)},', ""
    with pytest.raises(cpuzzles.InputError, match=r"which horizon .* `model_arguments`"):
        cpuzzles.verify(edited(tmp_path, DRIVEN, *NO_DEFAULT, *BUILDS_BY_ITSELF, *no_arguments))


def test_a_default_horizon_does_not_hide_the_option(cli, tmp_path):
    path = edited(tmp_path, example("pancakes"), "*, horizon)", "*, horizon=1)")
    assert (
        cli("export", path, "3 1 2", "--horizon", 2).out == cli("export", PANCAKES, "3 1 2", "--horizon", 2).out != ""
    )
    assert "no horizon given: using 3," in cli("export", path, "3 1 4 2").err


def test_export_uses_the_first_horizon_of_a_search(cli, tmp_path):
    assert "no horizon given: using 1," in cli("export", edited(tmp_path, DRIVEN, *NO_DEFAULT), "15").err
    assert "no horizon given: using 3," in cli("export", PANCAKES, "3 1 4 2").err


def test_explain_argues_for_a_plan_in_words():
    stack = cpuzzles.parse(PANCAKES, "3 1 2")
    assert str(cpuzzles.explain(stack)).splitlines()[-3:] == [
        "This plan has 2 moves, so it is shortest:",
        "  1. flip the top 3",
        "  2. flip the top 2",
    ]
    assert [step.text for step in cpuzzles.explain(stack, steps=2).steps] in (
        ["move 1 is flip the top 3", "move 2 is flip the top 2"],
        ["move 2 is flip the top 2", "move 1 is flip the top 3"],
    )


def test_a_move_whose_words_depend_on_the_state_keeps_its_number_in_a_step(tmp_path):
    path = edited(tmp_path, example("pancakes"), "flip the top {count}", "flip down to {sizes[count - 1]}")
    steps = cpuzzles.explain(cpuzzles.parse(path, "3 1 2"), steps=2).steps
    assert {step.text for step in steps} == {"move 1 is 3", "move 2 is 2"}


def test_propagate_lists_the_moves_left_in_words(tmp_path):
    path = edited(tmp_path, example("pancakes"), "flip the top {count}", "turn {count} over")
    words = str(cpuzzles.propagate(cpuzzles.parse(path, "3 1 2"), horizon=4, level="exact"))
    assert words.startswith("move 1 is turn 2 over or 3 over\n")


def test_two_shortest_plans_are_shown_in_words():
    stack = cpuzzles.parse(PANCAKES, "3 1 4 2")
    explanation = cpuzzles.explain(stack, steps=1)
    for plan in explanation.witnesses:
        assert "".join(f"  {n}. flip the top {count}\n" for n, count in enumerate(plan, 1)) in str(explanation)


def test_a_plan_prints_in_words_that_read_back(cli):
    assert cli("solve", PANCAKES, "3 1 2", "-o", "plan.txt").code == 0
    assert Path("plan.txt").read_text() == "# 2 moves, proved shortest\n1. flip the top 3\n2. flip the top 2\n"
    assert cli("check", PANCAKES, "3 1 2", "plan.txt", "--json").record["optimal"] is True
    assert cli("solve", PANCAKES, "3 1 2", "-o", "plan.csv").code == 0
    assert cli("check", PANCAKES, "3 1 2", "plan.csv").code == 0
    stack = cpuzzles.parse(PANCAKES, "3 1 2")
    assert [cpuzzles.check(stack, text).status for text in ("3 2", "Flip the top 3")] == ["correct", "wrong"]
    with pytest.raises(cpuzzles.InputError, match=r"move 2: .* \(flip the top 2; flip the top 3\)"):
        cpuzzles.check(stack, "flip the top 3\nflip the top 9")


def test_a_plan_draws_as_a_film_strip():
    stack = cpuzzles.parse(PANCAKES, "3 1 2")
    frames = stack.puzzle.draw(stack, cpuzzles.solve(stack)).frames
    assert [[row[0].text for row in frame.rows] for frame in frames] == [[3, 1, 2], [2, 1, 3], [1, 2, 3]]
    assert frames[1].caption == "move 1:\nflip the top 3"


def test_failed_horizons_alone_prove_nothing(tmp_path):
    never = "    return model", "    model.add(False)\n    return model"
    result = cpuzzles.solve(cpuzzles.parse(edited(tmp_path, example("pancakes"), *never), "2 1"), time_limit=0.1)
    assert (result.status, result.stopped) == ("unknown", "time")
    limited = edited(tmp_path, example("pancakes"), *never, "moves=moves", "moves=moves, horizons=lambda s: range(4)")
    assert cpuzzles.solve(cpuzzles.parse(limited, "2 1")).status == "unsolvable"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("stack: stack.sizes", "stack: list(stack.sizes)", "such as a tuple"),
        ("yield count,", "yield count / 0,", "line 39 (in `plans.moves`): ZeroDivisionError"),
        ("lower_bound=gaps", "lower_bound=3", "must be a function"),
    ],
)
def test_a_mistake_in_the_moves_is_one_sentence(cli, tmp_path, old, new, words):
    outcome = cli("solve", edited(tmp_path, example("pancakes"), old, new), "2 1", "--engine", "bfs")
    assert (outcome.code, words in outcome.err) == (2, True), outcome.err


@pytest.mark.parametrize(("page", "name"), [("plans", "pancakes"), ("optimising", "golomb")])
def test_a_page_shows_its_very_example(page, name):
    assert f"```python\n{example(name)}```" in (EXAMPLES.parent / "kit" / f"{page}.md").read_text(encoding="utf-8")
