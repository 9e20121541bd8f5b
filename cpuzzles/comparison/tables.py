"""A study's summary in words and cells, the same for the terminal, Markdown and the report."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cpuzzles.base.errors import plural
from cpuzzles.base.text import printable
from cpuzzles.comparison.study import Study
from cpuzzles.comparison.summary import EngineSummary, Summary
from cpuzzles.comparison.tally import OUTCOMES, Tally, answer_of, nodes_of
from cpuzzles.comparison.verdict import noise_warnings, verdict

WORDS = ("Engine", "Answer", "Not solved")  # the other columns are figures
ALWAYS = ("Engine", "Solved", "Median", "PAR2", "Nodes", "Ratio")
NONE = "-"
BUSY = 0.7  # CPU time as a share of wall time


@dataclass(frozen=True)
class Table:
    """All of its text is printable."""

    name: str
    caption: str
    verdict: str
    columns: Sequence[str]
    rows: Sequence[Mapping[str, str]]
    winner: str | None
    virtual_best: Mapping[str, str] | None
    troubles: Sequence[str]  # each engine's first failure and first refusal
    caveats: Sequence[str]

    @property
    def notes(self) -> list[str]:
        return [self.verdict, *self.troubles, *self.caveats]

    @property
    def all_rows(self) -> list[Mapping[str, str]]:
        return [*self.rows, *filter(None, [self.virtual_best])]


def table_of(study: Study, name: str, summary: Summary) -> Table:
    facts, tally = study.manifest["sets"][name], study.tallies[name]
    is_single = len(summary.instances) + summary.left_out == 1
    rows = [_cells(row) | (_alone(row, tally.last[row.engine]) if is_single else {}) for row in summary.rows]
    columns = [column for column in rows[0] if column in ALWAYS or any(row[column] not in ("", NONE) for row in rows)]
    best = None
    if summary.virtual_best and not is_single:
        best = _cells(summary.virtual_best) | dict.fromkeys(
            ("Mean cost", "Spread", "Nodes", "Build", "Set-up", "Not solved"), ""
        )
    task = facts["task"] + (f" up to {facts['limit']:,}" if facts["limit"] else "")
    parts = [facts["puzzle"]] * (facts["puzzle"] != name) + [task, plural(len(summary.instances), "instance")]
    first = summary.rows[0]
    winner = rows[0]["Engine"] if first.is_ranked and first.ratio is not None and len(rows) > 1 else None
    troubles = [
        printable(f"{engine} {'failed on' if outcome == 'failed' else 'refused'} {why}")
        for (engine, outcome), why in tally.first_trouble.items()
    ]
    caveats = [*map(printable, noise_warnings(summary, tally)), *_caveats(summary, tally, facts)]
    outcome = printable(verdict(summary, tally, _instances_in_words(study, name, summary), facts.get("not_run", {})))
    return Table(printable(name), printable(", ".join(parts)), outcome, columns, rows, winner, best, troubles, caveats)


def _instances_in_words(study: Study, name: str, summary: Summary) -> str:
    """Such as `3 queens instances of size 8 to 12`."""
    members = [study.members[name][number] for number in summary.instances]
    words = plural(len(members), f"{study.manifest['sets'][name]['puzzle']} instance")
    if not (sizes := sorted({member.size for member in members if member.size})):
        return words
    span = f"{sizes[0]:,}" + f" to {sizes[-1]:,}" * (len(sizes) > 1)
    return f"{words} of {span} cells" if members[0].size_name == "cells" else f"{words} of size {span}"


def conditions_of(study: Study) -> str:
    manifest = study.manifest
    seeds, memory = manifest["seeds"], manifest["memory_limit"]
    parts = [f"time limit {manifest['time_limit']:g} s", *([f"memory limit {memory:g} MB"] if memory else [])]
    parts.append(f"seed {seeds[0]}" if len(seeds) == 1 else plural(len(seeds), "seed"))
    repeats = {runs for tally in study.tallies.values() for runs in tally.runs_per_instance()}
    if max(repeats, default=1) > 1:
        parts.append(f"medians of {'up to ' * (len(repeats) > 1)}{max(repeats):,} runs")
    return ", ".join(parts)


def duration(seconds: float | None) -> str:
    """A time in its natural unit, to three figures."""
    if seconds is None:
        return NONE
    number, unit = in_natural_unit(seconds)
    return f"{_three_figures(number)} {unit}"


def in_natural_unit(seconds: float) -> tuple[float, str]:
    """The limits are those at which three figures round up to the next unit."""
    scale, unit = (1, "s") if seconds >= 0.9995 else (1e3, "ms") if seconds >= 0.0009995 else (1e6, "µs")
    return seconds * scale, unit


def as_markdown(table: Table) -> str:
    lines = [f"## {escaped(table.name)}", "", escaped(table.caption), "", f"| {' | '.join(table.columns)} |"]
    lines.append(f"|{'|'.join('---' if column in WORDS else '---:' for column in table.columns)}|")
    lines += [f"| {' | '.join(escaped(row[column]) for column in table.columns)} |" for row in table.all_rows]
    return "\n".join(lines) + "".join(f"\n\n{escaped(note)}" for note in table.notes) + "\n"


def as_text(table: Table) -> str:
    grid = [dict(zip(table.columns, table.columns, strict=True)), *table.all_rows]
    widths = {column: max(len(row[column]) for row in grid) for column in table.columns}
    lines = ["  ".join(f"{row[c]:{'<' if c in WORDS else '>'}{widths[c]}}" for c in widths).rstrip() for row in grid]
    return "\n".join([f"{table.name}: {table.caption}", *lines, *table.notes])


def escaped(text: str) -> str:
    """Text that no Markdown reader takes for markup."""
    return re.sub(r"[\\`*_\[\]<>|&~$#]|^[-+](?=.)|:(?=//)", r"\\\g<0>", text)


def summary_rows(summaries: Mapping[str, Summary]) -> list[dict[str, Any]]:
    """The figures unrounded: a row for each engine on each set."""
    return [{"set": name, **row.to_dict()} for name, summary in summaries.items() for row in summary.rows]


def _cells(row: EngineSummary) -> dict[str, str]:
    unsolved = [(row.outcomes.get(outcome, 0), outcome) for outcome in OUTCOMES[1:]] + [(row.disputed, "disputed")]
    is_single = sum(row.outcomes.values()) == 1
    ratio = NONE if row.ratio is None else _three_figures(row.ratio)
    cells = {
        "Engine": printable(row.engine),
        "Solved": f"{row.outcomes.get('solved', 0):,}/{row.instances:,}" if row.instances else NONE,
        "Answer": "",
        "Mean cost": NONE if row.mean_cost is None or is_single else f"{row.mean_cost:,.2f}",
        "Median": duration(row.median_seconds),
        "Spread": NONE if row.spread is None else f"±{row.spread:.0%}" if row.spread < 100 else "wide",
        "CPU": duration(row.cpu_seconds),
        "Build": duration(row.build_seconds or None),
        "PAR2": duration(row.par2),
        "Nodes": NONE if row.nodes is None else f"{row.nodes:,.0f}",
        "Ratio": ratio if row.is_ranked or ratio == NONE else f"({ratio})",
        "Set-up": duration(row.setup_seconds or None),
        "Not solved": ", ".join(what if is_single else f"{n:,} {what}" for n, what in unsolved if n),
    }
    if row.median_seconds is None and row.unproved_nodes is not None:
        cells |= {"Median": f"({duration(row.unproved_seconds)})", "Nodes": f"({row.unproved_nodes:,.0f})"}
    if optimal := row.unproved_but_optimal:
        remark = "unproved but optimal" if is_single else f"unproved ({optimal:,} optimal)"
        cells["Not solved"] = cells["Not solved"].replace("unproved", remark)
    return cells


def _alone(row: EngineSummary, record: Mapping[str, Any]) -> dict[str, str]:
    """With a single instance there is room for the answer, and in brackets, for what an unsolved run spent."""
    cells = {"Answer": answer_of(record)}
    if row.median_seconds is None and record.get("seconds"):
        nodes = nodes_of(record)
        cells |= {"Median": f"({duration(record['seconds'])})", "Nodes": f"({nodes:,})" if nodes else NONE}
    return cells


def _caveats(summary: Summary, tally: Tally, facts: Mapping[str, Any]) -> Iterator[str]:
    if any(each["engine"] == "gecode" and "propagation" not in each["options"] for each in facts["engines"].values()):
        yield "Gecode was run by a release that gave it weaker constraints: it may be far quicker now."
    if unreadable := facts.get("unreadable"):
        yield f"Left out, because the latest input could not be read there: {plural(unreadable, 'instance')}."
    if tally.wall_seconds > 1 and tally.cpu_seconds < BUSY * tally.wall_seconds:
        share = tally.cpu_seconds / tally.wall_seconds
        yield f"The engines had a processor for only {share:.0%} of their time: the machine may have been busy."
    if summary.left_out:
        yield f"Left out, because not every engine has been run on them: {plural(summary.left_out, 'instance')}."
    if summary.is_uneven:
        yield "Some engines have had more seeds or repeats than others: run them all in one command to level that."
    if not summary.is_level:
        yield "No instance has been run by every engine, so each row covers other instances, and none is ranked."
    if len(summary.instances) > 1 and any(row.median_seconds is None and row.unproved_seconds for row in summary.rows):
        yield "A median in brackets counts solutions that were not proved best. PAR2 takes those as not solved."
    if any(not row.is_ranked and row.ratio is not None for row in summary.rows):
        yield "A ratio in brackets covers only the instances that the engine accepted."


def _three_figures(number: float) -> str:
    rounded = float(f"{number:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 or not rounded else f"{rounded:#.3g}"
