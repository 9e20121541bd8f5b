"""Comparing engines."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from cpuzzles.base.errors import interrupted
from cpuzzles.kit import Generated, InputError, Instance

if TYPE_CHECKING:
    from cpuzzles.comparison.conclusion import Comparison
    from cpuzzles.comparison.configurations import Specs


def compare(
    instances: Instance | Iterable[Instance | Generated] | str | PathLike[str],
    *,
    engines: "Specs | None" = None,
    task: Literal["solve", "count"] | None = None,
    limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: float | None = None,
    repeat: int | None = None,
    seed: int | None = None,
    seeds: Iterable[int] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    output: str | PathLike[str] | None = None,
) -> "Comparison":
    """Run each engine on each instance, or run the suite at a path, and hold the answers against each other.

    An engine is a name, an `Engine`, a function that builds a model, or a dict of options with one of those as its
    "engine"; a dict of engines labels them. By default every available engine solves each instance once, within 10 s.
    `memory_limit` is in megabytes. With `output`, that folder keeps the runs and the report, and a second call resumes.
    """
    from cpuzzles.comparison.conclusion import conclude
    from cpuzzles.comparison.plan import Entry
    from cpuzzles.comparison.request import plan_for
    from cpuzzles.comparison.running import carry_out

    given: dict[str, Any] = {"engines": engines, "task": task, "limit": limit, "repeat": repeat, "seed": seed}
    given |= {"time_limit": time_limit, "memory_limit": memory_limit, "workers": workers, "scheduler": scheduler}
    if isinstance(seeds, str) or not isinstance(seeds, Iterable | None):
        raise InputError(f"seeds is a list of numbers, not {type(seeds).__name__}: for one, use `seed`")
    if isinstance(instances, str | PathLike):
        if not str(instances).lower().endswith(".toml"):
            raise InputError("compare takes instances, from cpuzzles.parse or cpuzzles.read, or a suite's .toml file")
        plan = plan_for(Path(instances), given | {"seeds": seeds})
    else:
        items = instances if isinstance(instances, Iterable) else [instances]
        plan = plan_for([Entry(_instance(item), n) for n, item in enumerate(items, 1)], given | {"seeds": seeds})
    records: list[dict[str, Any]] = []
    study, was_interrupted = carry_out(plan, None if output is None else Path(output), records.append)
    comparison = conclude(study, records, draw=not was_interrupted)
    if was_interrupted:
        raise interrupted(comparison)
    return comparison


def _instance(item: Any) -> Instance:
    if isinstance(item, Generated):
        return item.subject
    if hasattr(item, "has_answer"):
        raise InputError("a model can't be sent to a worker: pass its instance, and the function that builds it")
    if not isinstance(item, Instance):
        raise InputError(f"expected an instance from cpuzzles.parse or cpuzzles.read, not {type(item).__name__}")
    return item
