"""Where results go, and in what form."""

import sys
from pathlib import Path
from typing import Self

from cpuzzles.cli import screen
from cpuzzles.files.source import Source
from cpuzzles.kit import Generated, InputError, Instance, Lazy, Puzzle, Result
from cpuzzles.kit.result import decimal
from cpuzzles.pictures.describing import picture_of, verdict

render = Lazy("cpuzzles.pictures.terminal:render")


class Output:
    """Use it as a context manager: a file is put in place when the block ends."""

    def __init__(
        self,
        puzzle: Puzzle,
        *,
        to: str | None = None,
        path: Path | None = None,
        as_json: bool = False,
        into: str | None = None,
        source: Source | None = None,
    ) -> None:
        self.puzzle, self.format = puzzle, "json" if as_json else to or "text"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        pass

    def result(self, result: Result) -> None:
        """One instance's outcome, or one solution of a listing. The reason of an `invalid` or `error` is on stderr."""
        if self.format == "json":
            screen.echo_json(result.to_dict())
        elif result.subject is None or result.status in ("invalid", "error"):
            screen.echo(f"# {verdict(result)}")
        elif result.count is not None:
            screen.echo(f"{'' if result.complete else 'at least '}{decimal(result.count)}")
        elif self.format in self.puzzle.writers:
            screen.echo(self.puzzle.writers[self.format](result.subject, result))
        elif not self._draw(result.subject, result) and self.puzzle.write_result:
            screen.echo(self.puzzle.write_result(result.subject, result))

    def written(self, text: str) -> None:
        """Many results at once, already in `self.format`, each ending in a newline."""
        screen.echo(text[:-1])

    def instance(self, instance: Instance, number: int) -> None:
        """An unsolved board, for `show`."""
        if not self._draw(instance, None):
            screen.echo(str(instance))

    def generated(self, item: Generated) -> None:
        if self.format == "json":
            screen.echo_json(item.to_dict())
        else:
            screen.echo(item.text + "\n")

    def _draw(self, instance: Instance, result: Result | None) -> bool:
        if not sys.stdout.isatty():
            return False
        try:
            screen.display(render(picture_of(instance, result)))
        except InputError:
            return False
        return True
