"""A search that a generator or a grader makes as one part of its own work."""

from cpuzzles.kit import Budget, Instance, Result, Task
from cpuzzles.solving.choice import AUTO, choose
from cpuzzles.solving.runner import Limits, Run


def solve_within(budget: Budget, instance: Instance, task: Task, engine: str = AUTO) -> Result:
    """It gets the time that the budget has left. Its set-up is not charged, and Ctrl-C ends the outer work too."""
    limits = Limits(None if budget.time_limit is None else budget.remaining, seed=0)
    result = Run(instance, task, choose(instance.puzzle, engine), limits).result()
    budget.count_as_setup(result.stats["setup_seconds"])
    if result.stopped == "interrupt":
        raise KeyboardInterrupt
    return result
