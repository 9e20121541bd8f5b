"""Run an engine as `solve` does, with an observer on its budget."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cpuzzles.kit import InputError, Instance, Lazy, Option, Result, Stopped, Task, plural
from cpuzzles.kit.plan_output import summary
from cpuzzles.kit.presentation import verdict
from cpuzzles.solving.choice import AUTO, Choice, choose, engines_of, refusal, split_spec
from cpuzzles.solving.runner import Limits, Run, puzzle_of
from cpuzzles.tracing.trees import ChoiceTree, Record, StateTree, Tree

if TYPE_CHECKING:
    from cpuzzles.kit import Model

LIMIT = Option("limit", "", kind=int, default=20_000, low=1, high=1_000_000)
PREFERRED = ("backtrack", "astar", "python-constraint")  # the default engine is the first that the puzzle has
COUNTED_BY = {"nodes": ("try", "expand"), "expanded": ("expand",), "generated": ("generate",)}

_model_nodes = Lazy("cpuzzles.tracing.model_nodes:ModelNodes")


@dataclass(frozen=True)
class Recording:
    """One engine's search. The last of the tree's events is `end`."""

    kind: str  # the engine's `traced_as`
    tree: Tree
    result: Result
    is_cut: bool

    @property
    def is_over_moves(self) -> bool:
        """Whether it has open and closed sets, rather than choices to undo."""
        return isinstance(self.tree, StateTree)


def traceable_choice(subject: "Instance | Model", engine: str, options: Mapping[str, Any]) -> Choice:
    """The engine with its options. One that reports no events is refused."""
    puzzle, name = puzzle_of(subject), split_spec(engine)[0]
    engines = engines_of(puzzle)
    able = [each.name for each in engines.values() if each.traced_as and not refusal(each, subject, Task())]
    if name == AUTO:
        engine = next(each for each in PREFERRED if each in able) + engine.strip().removeprefix(AUTO)
    elif name in engines and not engines[name].traced_as:
        raise InputError(f"{name} can't be traced, since it doesn't report its steps. These can: {', '.join(able)}")
    return choose(puzzle, engine, options)


def record(subject: "Instance | Model", choice: Choice, task: Task, limits: Limits, limit: int) -> Recording:
    """Run the search until it ends, or has reported `limit` events."""
    assert choice.engine
    assert choice.engine.traced_as
    run = Run(subject, task, choice, limits)
    tree, is_cut = _tree_for(run, choice), False

    def observe(event: str, details: Mapping[str, Any]) -> None:
        nonlocal is_cut
        if is_cut := len(tree.events) >= limit and event != "start":
            raise Stopped("gave-up", f"cut at the limit of {plural(limit, 'event')}")
        tree.add_event(event, details)

    run.budget.observer = observe
    result = run.result()
    tree.finish(result)
    tree.events.append(_end(tree, result, is_cut, limit))
    return Recording(choice.engine.traced_as, tree, result, is_cut)


def _tree_for(run: Run, choice: Choice) -> Tree:
    assert choice.engine
    if choice.engine.nodes:
        return ChoiceTree(choice.engine.nodes(run.subject))
    if choice.engine.takes_model:
        nodes = _model_nodes(run.instance, lambda: run.search and run.search.last_model)
        return ChoiceTree(nodes.describe, before_each_event=nodes.note_propagation)
    assert run.instance
    return StateTree(run.instance)


def _end(tree: Tree, result: Result, is_cut: bool, limit: int) -> Record:
    """The usual record of a result, without its times, which watching has spoilt."""
    record = {key: value for key, value in result.to_dict().items() if key != "seconds"}
    stats = record["stats"] = {key: value for key, value in result.stats.items() if not key.endswith("seconds")}
    if result.stopped:  # the engine has already counted the node at which it was stopped
        for key in COUNTED_BY.keys() & stats.keys():
            stats[key] = sum(each["event"] in COUNTED_BY[key] for each in tree.events)
    if is_cut:
        record["stopped"], outcome = "limit", f"cut at the limit of {plural(limit, 'event')}, before the search ended"
    else:
        outcome = _outcome(result)
    work = f"{stats['expanded']:,} expanded" if "expanded" in stats else plural(int(stats.get("nodes", 0)), "node")
    restarts = f", {plural(int(stats['restarts']), 'restart')}" if "restarts" in stats else ""
    return {"event": "end", **record, "text": f"{outcome} ({work}{restarts})"}


def _outcome(result: Result) -> str:
    if result.status != "solved":
        return verdict(result)
    if result.count is not None:
        return plural(result.count, "solution")
    if result.subject and result.subject.puzzle.plans:
        return f"a plan of {summary(result)}" if result.solution else summary(result)
    if result.objective is not None:
        return f"solved, with objective {result.objective:g}, {'proved' if result.optimal else 'not proved'} best"
    return "solved"
