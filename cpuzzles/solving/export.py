"""A puzzle's model as a file for other solvers."""

import inspect
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cpuzzles.base.notices import remark
from cpuzzles.base.options import settle
from cpuzzles.engines.export import dialect_named, format_named, model_file
from cpuzzles.files.writing import output_file
from cpuzzles.kit import Budget, InputError, Instance, Lazy, Model, Option, Puzzle, Stopped, Task
from cpuzzles.solving.choice import Choice, choose
from cpuzzles.solving.model_search import ModelSearch, build_model
from cpuzzles.solving.runner import instance_of

KINDS = {kind.__name__: kind for kind in (int, float, bool, str)}


def exported(
    subject: Instance | Model, to: str | None, path: Path | None, dialect: str | None, options: Mapping[str, Any]
) -> str | bytes:
    """The file's content, which is also written if there is a path."""
    form = format_named(to, path)
    dialect = dialect_named(dialect, form)
    content = model_file(model_of(subject, options), form, dialect)
    if path is not None:
        with output_file(path) as file:
            file.write(content.encode() if isinstance(content, str) else content)
    return content


def needed_options(puzzle: Puzzle) -> list[Option]:
    """What the model function requires besides the instance. A puzzle's `drive` supplies these when it solves."""
    function: Any = puzzle.model.target if isinstance(puzzle.model, Lazy) else puzzle.model
    declared = {option.name for option in puzzle.model_options}
    return [
        Option(each.name, f"the model's {each.name}; by default, the first that a search tries", kind=_kind(each))
        for each in list(inspect.signature(function).parameters.values())[1:]
        if (each.default is each.empty or (puzzle.plans and each.name == "horizon"))
        and each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD)
        and each.name not in declared
    ]


def _kind(parameter: inspect.Parameter) -> type:
    return KINDS.get(getattr(parameter.annotation, "__name__", str(parameter.annotation)), int)


def model_of(subject: Instance | Model, options: Mapping[str, Any], budget: Budget | None = None) -> Model:
    """The one model that these options pick."""
    instance_of(subject)
    if not isinstance(subject, Instance):
        if options:
            raise InputError("the model is already built: pass its options to its `build` function instead")
        return subject
    puzzle = subject.puzzle
    needed = needed_options(puzzle)
    settled = settle([*puzzle.model_options, *needed], options, f"{puzzle.name} model")
    named = {name.replace("-", "_") for name, value in options.items() if value is not None}
    given = {name: settled[name] for name in named}
    if absent := [option.name for option in needed if option.name not in given]:
        first = _first_arguments(subject)
        for name in absent:
            if name not in first:
                raise InputError(f"the {puzzle.name} model needs a value for {name}")
            given[name] = first[name]
            remark(f"no {name} given: using {first[name]}, the first that a search tries, which may have no solution")
    return build_model(subject, Choice("export", model_options=given), budget)


def _first_arguments(instance: Instance) -> Mapping[str, Any]:
    """Those of the first model that solving would build."""
    puzzle = instance.puzzle
    if puzzle.plans:
        horizon = next(iter(puzzle.plans.horizons_for(instance)), None)
        return {} if horizon is None else {"horizon": horizon}
    if not puzzle.drive:
        return {}
    # Only running a puzzle's own `drive` can tell. Given no time, it stops as soon as it asks for a model.
    search = ModelSearch(choose(puzzle, "cpsat"), Budget(time_limit=0))
    with suppress(Stopped):
        list(puzzle.drive(instance, Task(), search))
    return search.builds[0] if search.builds else {}
