"""What follows from the rules: explanations, and the values that propagation leaves."""

from typing import TYPE_CHECKING, Any

from cpuzzles.base.errors import interrupted
from cpuzzles.explanation import propagated
from cpuzzles.explanation.job import ExplainJob
from cpuzzles.explanation.outcome import Explanation
from cpuzzles.kit import Instance
from cpuzzles.solving.runner import Limits

if TYPE_CHECKING:
    from cpuzzles.kit import Model


def explain(
    subject: "Instance | Model", *, steps: int | None = None, time_limit: float | None = None, **options: Any
) -> Explanation:
    """A minimal conflict, two solutions and what all share, or the easiest steps to the only solution.

    Without `steps`, a unique solution gets one step, and several solutions get none. `options` are the model's.
    """
    explanation = ExplainJob(steps, Limits(time_limit), options).explain(subject)
    if explanation.stopped == "interrupt":
        raise interrupted(explanation)
    return explanation


def propagate(
    subject: "Instance | Model", *, level: str = "domain", time_limit: float | None = None, **options: Any
) -> propagated.Propagated:
    """The values left in each cell at a level: forward, bounds, domain, shaving or exact. `options` are the model's."""
    return propagated.propagate(subject, level, options, Limits(time_limit).budget())
