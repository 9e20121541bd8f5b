"""The kinds of thing that commands put out. Each can be a record, text, a line, cells or a picture."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any

from cpuzzles.base.objectives import exactly
from cpuzzles.base.text import decimal, printable
from cpuzzles.kit import Generated, Instance, Result
from cpuzzles.kit.presentation import as_grid, has_findings, on_one_line, picture_of, puzzle_picture, verdict
from cpuzzles.pictures.picture import Picture

Table = list[list[Any]]


class Entry(ABC):
    def __init__(self, number: int, subject: Instance | None) -> None:
        self.number = number
        self.label = printable(subject.label or "") if subject else ""

    @property
    def is_listed(self) -> bool:
        """Whether it is one of several solutions of its instance."""
        return False

    @abstractmethod
    def record(self) -> dict[str, Any]: ...

    @abstractmethod
    def text(self) -> str: ...

    def written_as(self, form: str) -> str:
        """In `line`, or in one of the puzzle's own formats."""
        return self.text()

    def table(self) -> Table:
        return [[self.text()]]

    def picture(self) -> Picture | None:
        return None

    def notes(self) -> list[str]:
        """What a terminal shows under the picture."""
        return []


class Failure(Entry):
    """An instance that couldn't be read, or on which an engine failed."""

    def __init__(self, result: Result) -> None:
        super().__init__(result.instance, result.subject)
        self.result = result

    def record(self) -> dict[str, Any]:
        return self.result.to_dict()

    def text(self) -> str:
        return f"# {verdict(self.result)}"


class Count(Entry):
    HEADING = ("instance", "label", "status", "count", "complete")

    def __init__(self, subject: Instance, result: Result) -> None:
        super().__init__(result.instance, subject)
        self.subject, self.result = subject, result

    def record(self) -> dict[str, Any]:
        return self.result.to_dict()

    def text(self) -> str:
        return f"{'' if self.result.complete else 'at least '}{decimal(self.result.count or 0)}"

    def table(self) -> Table:
        result = self.result
        return [[self.number, self.label or None, result.status, result.count, str(bool(result.complete)).lower()]]

    def picture(self) -> Picture:
        return replace(picture_of(self.subject), caption=f"{self.text()} solution{'s' * (self.result.count != 1)}")


class Answer(Entry):
    def __init__(self, subject: Instance, result: Result) -> None:
        super().__init__(result.instance, subject)
        self.subject, self.result, self.puzzle = subject, result, subject.puzzle

    @property
    def is_listed(self) -> bool:
        return self.result.complete is None or self.result.stopped == "limit"

    def record(self) -> dict[str, Any]:
        return self.result.to_dict()

    def text(self) -> str:
        result = self.result
        if self.puzzle.write_result and has_findings(result):
            return str(self.puzzle.write_result(self.subject, result))
        remarks = ([] if result.status == "solved" else [verdict(result)]) + self._worth()
        rows = as_grid(result.solution)
        width = max((len(str(value)) for row in rows for value in row), default=0) if len(rows) > 1 else 0
        lines = [" ".join(str(value).rjust(width) for value in row) for row in rows]
        return "\n".join(lines + [f"# {remark}" for remark in remarks])

    def written_as(self, form: str) -> str:
        if form in self.puzzle.writers:
            return str(self.puzzle.writers[form](self.subject, self.result))
        if self.result.solution is None:
            return f"# {verdict(self.result)}"
        return "/".join(" ".join(map(str, row)) for row in as_grid(self.result.solution))

    def table(self) -> Table:
        result = self.result
        rows = [] if result.status == "solved" else [[f"# {verdict(result)}"]]
        if result.solution is None and result.forced is None:
            return rows
        cells = self.puzzle.table(self.subject, result) if self.puzzle.table else as_grid(result.solution)
        return rows + [list(row) for row in cells]

    def picture(self) -> Picture:
        return picture_of(self.subject, self.result)

    def notes(self) -> list[str]:
        return [] if self.puzzle.write_result else self._worth()

    def _worth(self) -> list[str]:
        """The objective, and what was proved about it."""
        result = self.result
        facts = {"objective": result.objective}
        if not result.optimal:
            facts |= {"lower bound": result.lower_bound, "upper bound": result.upper_bound}
        words = [f"{name} {exactly(value)}" for name, value in facts.items() if value is not None]
        if result.objective is not None:
            words.insert(1, "proved best" if result.optimal else "not proved best")
        return [", ".join(words)] if words else []


class InstanceEntry(Entry):
    """An unsolved instance."""

    def __init__(self, subject: Instance, number: int) -> None:
        super().__init__(number, subject)
        self.subject, self.puzzle = subject, subject.puzzle

    def record(self) -> dict[str, Any]:
        subject = self.subject
        record = {"puzzle": self.puzzle.name, "instance": self.number, "label": subject.label}
        record |= {"instance_id": subject.id, "text": str(subject), "notes": self.notes()}
        return {key: value for key, value in record.items() if value is not None}

    def text(self) -> str:
        return "\n".join([str(self.subject), *(f"# {note}" for note in self.notes())])

    def written_as(self, form: str) -> str:
        writer = self.puzzle.writers.get(form)
        return str(writer(self.subject, None)) if writer else on_one_line(self.subject)

    def table(self) -> Table:
        if self.puzzle.table:
            return [list(row) for row in self.puzzle.table(self.subject, None)]
        rows = (line.split() for line in str(self.subject).splitlines())
        return [[int(word) if word.isdecimal() and str(int(word)) == word else word for word in row] for row in rows]

    def picture(self) -> Picture:
        return picture_of(self.subject)

    def notes(self) -> list[str]:
        annotation = self.puzzle.annotate(self.subject) if self.puzzle.annotate else ""
        return [printable(line) for line in annotation.splitlines()]


class GeneratedEntry(InstanceEntry):
    """A generated instance."""

    def __init__(self, item: Generated) -> None:
        super().__init__(item.subject, item.instance)
        self.item = item

    def record(self) -> dict[str, Any]:
        return self.item.to_dict()

    def table(self) -> Table:
        """A minefield is wanted in a spreadsheet as its counts."""
        counts = self.item.facts.get("counts")
        return [list(row) for row in counts] if counts else super().table()

    def picture(self) -> Picture:
        return puzzle_picture(self.subject)

    def notes(self) -> list[str]:
        return []
