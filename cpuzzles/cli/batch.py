"""What `solve` and `count` share: run a job on each instance of the input, report, and choose the exit status."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from cpuzzles.base.errors import plural
from cpuzzles.base.notices import progress
from cpuzzles.cli import screen
from cpuzzles.cli.exits import BY_STATUS, Exit, gravest
from cpuzzles.cli.inputs import ending_in_error
from cpuzzles.cli.output.destination import Output
from cpuzzles.cli.output.formats import PICTURES
from cpuzzles.files.source import Source
from cpuzzles.kit import Puzzle, Result, Task
from cpuzzles.kit.blocks import SolvedBlock
from cpuzzles.kit.reading import read_blocks
from cpuzzles.solving.batch import Job, run_batch
from cpuzzles.solving.remarks import remark_on
from cpuzzles.solving.runner import check_task


def answer_each(puzzle: Puzzle, job: Job, source: Source, options: dict[str, Any], output: Output) -> Exit:
    check_task(puzzle, job.task)
    items = output.expecting(ending_in_error(read_blocks(puzzle, source, **options)))
    results = run_batch(job, items, may_wait=source.size_hint is None)
    return _report(results, job.task, output)


def _report(results: Iterable[Result | SolvedBlock], task: Task, output: Output) -> Exit:
    """Send each result to the output, and what a person should know besides to standard error."""
    statuses: Counter[str] = Counter()
    last, interrupted = None, False
    activity = "counting" if task.kind == "count" else "solving"
    progress(activity, 0)
    try:
        for result in results:
            if isinstance(result, SolvedBlock):
                _put_block(result, output)
                statuses["solved"] += len(result)
                progress(activity, statuses.total())
                continue
            is_summary = task.kind != "all" or result.solution is None
            if result.status in ("invalid", "error"):
                screen.say_error(result.instance, result.reason)
            if not (task.kind == "all" and is_summary and result.status == "solved"):
                output.result(result)
            if is_summary:
                if last and task.kind == "solve":
                    remark_on(last)
                last = result
                statuses[result.status] += 1
                interrupted |= result.stopped == "interrupt"
                progress(activity, result.instance)
        if last and task.kind == "solve":  # only now is it known whether this was the only instance
            remark_on(last, is_alone=statuses.total() == 1, is_for_a_person=output.format in ("text", *PICTURES))
    except KeyboardInterrupt:  # between two searches: what was written so far is kept
        interrupted = True
        output.interrupted()
    if output.format != "json":
        _sum_up(statuses, last, task)
    if task.kind == "count":
        statuses.pop("unsolvable", None)
    return Exit.INTERRUPTED if interrupted else gravest(BY_STATUS[status] for status in statuses)


def _put_block(block: SolvedBlock, output: Output) -> None:
    text = block.written_as(output.format)
    if text is not None:
        output.written(text)
        return
    for result in block.results():
        output.result(result)


def _sum_up(statuses: Counter[str], last: Result | None, task: Task) -> None:
    if statuses.total() > 1:
        tally = ", ".join(f"{number:,} {status}" for status, number in statuses.items())
        screen.say(f"{plural(statuses.total(), 'instance')}: {tally}")
    elif last and last.status not in ("invalid", "error"):
        if task.kind == "count" and last.stopped == "time" and last.reason:  # it may name a quicker engine
            screen.say(last.reason)
        facts = [f"{last.seconds:.3f} s"]
        facts += [f"{name} {last.stats[name]:,}" for name in ("nodes", "branches", "conflicts") if last.stats.get(name)]
        if factor := last.stats.get("effective_branching_factor"):
            facts.append(f"effective branching factor {factor:.2f}")
        if task.kind == "all" and last.count:
            facts.insert(0, f"{'' if last.complete else 'the first '}{plural(last.count, 'solution')}")
        if last.seed is not None:
            facts.append(f"seed {last.seed}")
        if last.engine != "auto":
            screen.say(f"{last.engine}: {', '.join(facts)}")
