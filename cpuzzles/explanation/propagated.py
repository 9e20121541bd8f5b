"""What `propagate` returns, and the job that makes it. Nothing here loads OR-Tools until a model is needed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from cpuzzles.base.errors import Cause, unknown_name
from cpuzzles.base.grids import in_rows
from cpuzzles.base.lazy import preload
from cpuzzles.base.notices import remark
from cpuzzles.base.text import listed
from cpuzzles.explanation.outcome import AnswerCell
from cpuzzles.explanation.plans import deciding_model, has_several_models
from cpuzzles.kit import Budget, InputError, Instance, Lazy, Picture, Result, Solution, Stopped, plural
from cpuzzles.kit.layout import GridPart, Layout, ListPart
from cpuzzles.kit.result import Status, as_lists
from cpuzzles.solving.runner import Limits, instance_of, puzzle_of

if TYPE_CHECKING:
    from cpuzzles.kit import Model

LEVELS = {
    "forward": "forward checking",
    "bounds": "bounds consistency",
    "domain": "domain consistency",
    "shaving": "shaving",
    "exact": "an exact search",
}

_model_of = Lazy("cpuzzles.solving.export:model_of")
_needed_options = Lazy("cpuzzles.solving.export:needed_options")
_domains_at = Lazy("cpuzzles.explanation.consistency:domains_at")
_some_solution = Lazy("cpuzzles.explanation.consistency:some_solution")
_partial_answer = Lazy("cpuzzles.explanation.partial_answer:PartialAnswer")
_svg = Lazy("cpuzzles.pictures.svg:render")


@dataclass(frozen=True, kw_only=True)
class Propagated:
    """What a level of consistency leaves. Its `status` is `solved` if the work was finished without a dead end."""

    puzzle: str
    instance: int = 1
    level: str
    status: Status
    reason: str | None = None
    stopped: Cause | None = None
    seconds: float = 0.0
    subject: Instance | None = field(default=None, repr=False)
    cells: tuple[AnswerCell, ...] = field(default=(), repr=False)  # each with the values left as its candidates
    layout: Layout | None = field(default=None, repr=False, compare=False)  # None if it was stopped
    find_solution: Callable[[], Solution | None] | None = field(default=None, repr=False, compare=False)

    @property
    def domains(self) -> Any:
        """Each cell's values, in rows or one list. Edges and borders come as (node, node, values)."""
        if self.layout is None:
            return None
        parts: list[Any] = []
        for part, cells in zip(self.layout.parts, self.layout.split(self.cells), strict=True):
            if isinstance(part, GridPart):
                parts.append(in_rows([cell.candidates for cell in cells], part.width))
            elif isinstance(part, ListPart):
                parts.append(tuple(cell.candidates for cell in cells))
            else:
                parts.append(tuple((*cell.place.key, cell.candidates) for cell in cells))
        return parts[0] if len(parts) == 1 else tuple(parts)

    @property
    def settled(self) -> bool:
        """Whether each cell has one value left."""
        return self.status == "solved" and all(len(cell.candidates) == 1 for cell in self.cells)

    @property
    def summary(self) -> str:
        name = LEVELS[self.level].capitalize()
        if self.status != "solved":
            return f"{name} shows that there is no solution." if self.stopped is None else f"Gave up: {self.reason}."
        left = [len(cell.candidates) for cell in self.cells if len(cell.candidates) > 1]
        if not left:
            return f"{name} settles every cell."
        return f"{name} leaves {plural(len(left), 'cell')} of {len(self.cells):,} open, with {sum(left):,} values."

    def picture(self) -> Picture | None:
        """The board with the settled cells filled in, and the candidates of the others. None if it can't be drawn."""
        cells = self.cells if self.status == "solved" else ()
        answer = _partial_answer.target.of(
            self.subject, cells, (cells and self.find_solution and self.find_solution()) or None
        )
        if answer is None:
            return None
        known = {cell.place.key: cell.candidates[0] for cell in cells if cell.is_open and len(cell.candidates) == 1}
        left = {cell.place.key: cell.candidates for cell in cells if len(cell.candidates) > 1}
        is_yes_or_no = all(max(cell.candidates) <= 1 and cell.place.kind != "item" for cell in cells)
        picture: Picture = answer.picture(known, {} if is_yes_or_no else left)
        return replace(picture, caption=self.summary, key=answer.key(known))

    def to_dict(self) -> dict[str, Any]:
        """The JSON record."""
        usual = Result(puzzle=self.puzzle, instance=self.instance, engine="", status=self.status, subject=self.subject)
        record = {key: value for key, value in usual.to_dict().items() if key not in ("engine", "stats")}
        found = {"level": self.level, "domains": as_lists(self.domains), "settled": self.settled}
        further = found | {"reason": self.reason, "stopped": self.stopped, "seconds": self.seconds}
        return record | {key: value for key, value in further.items() if value is not None}

    def __str__(self) -> str:
        if self.status != "solved" or self.layout is None:
            return self.summary
        if (width := self.layout.width) is None:
            lines = [self._in_words(cell) for cell in self.cells]
        else:
            words = [",".join(map(str, cell.candidates)) for cell in self.cells]
            room = [max(map(len, words[column::width])) for column in range(width)]
            lines = ["  ".join(map(str.ljust, row, room)).rstrip() for row in in_rows(words, width)]
        return "\n".join([*lines, self.summary])

    def _in_words(self, cell: AnswerCell) -> str:
        """An item of a list has no name but its index, so the puzzle's own words for its values say more."""
        if not (cell.place.kind == "item" and self.subject and (fact := self.subject.puzzle.fact)):
            return f"{cell.place.name}: {','.join(map(str, cell.candidates))}"
        return _any_of([fact(self.subject, cell.place.key[0], value).text for value in cell.candidates])

    def _repr_svg_(self) -> str | None:
        picture = self.picture()
        return str(_svg(picture)) if picture else None


def propagate(subject: "Instance | Model", level: str, options: Mapping[str, Any], budget: Budget) -> Propagated:
    """`options` are the model's. Running out of time is an outcome, with no domains."""
    if level not in LEVELS:
        raise unknown_name("level", level, LEVELS)
    puzzle = puzzle_of(subject)
    outcome = partial(Propagated, puzzle=puzzle.name if puzzle else "model", level=level, subject=instance_of(subject))
    with budget.setup():
        preload(_domains_at)
        preload(puzzle and puzzle.model)
    for option in _needed_options(subject.puzzle) if isinstance(subject, Instance) else ():
        if options.get(option.name) is None:
            raise InputError(f"this puzzle has a model for each {option.name}: say which, with --{option.name}")
    try:
        model = _model_to_propagate(subject, options, budget)
        domains = _domains_at(model, level, budget)
    except Stopped as stop:
        return outcome(status="unknown", reason=stop.reason, stopped=stop.cause, seconds=budget.seconds)
    given = {each.variable for each in model.givens}
    cells = tuple(
        AnswerCell(
            place, bool(cell.variables) and given.isdisjoint(cell.variables), tuple(domains[index] if domains else ())
        )
        for index, (place, cell) in enumerate(zip(model.layout.places, model.cells, strict=True))
    )
    return outcome(
        status="unsolvable" if domains is None else "solved",
        cells=cells,
        layout=model.layout,
        find_solution=partial(_some_solution, model),
        seconds=budget.seconds,
    )


def _any_of(sentences: list[str]) -> str:
    """`a queen stands on r1c1 or r1c3`: the words that they all start with are said once."""
    columns = zip(*(sentence.split(" ")[:-1] for sentence in sentences), strict=False)
    opening = "".join(f"{words[0]} " for words in takewhile(lambda words: len(set(words)) == 1, columns))
    return opening + listed([sentence.removeprefix(opening) for sentence in sentences], "or")


def _model_to_propagate(subject: "Instance | Model", options: Mapping[str, Any], budget: Budget) -> "Model":
    """Where a model's horizon has a default, a dead end in that one model would say nothing about the puzzle."""
    given = {name: value for name, value in options.items() if value is not None}
    if (
        isinstance(subject, Instance)
        and has_several_models(subject.puzzle, given)
        and not _needed_options(subject.puzzle)
    ):
        remark("the puzzle may have several models: this is about the one that decides it when it is solved")
        return deciding_model(subject, given, Limits(budget.remaining))
    model: Model = _model_of(subject, options, budget)
    return model
