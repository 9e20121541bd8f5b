"""The record by which a puzzle declares itself. Nothing above the puzzles' own folders knows any of them by name."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from inspect import get_annotations
from typing import TYPE_CHECKING, Any, Protocol, cast

from cpuzzles.base.errors import InputError
from cpuzzles.base.lazy import Lazy
from cpuzzles.base.options import Option
from cpuzzles.files.forms import Form, FormNames
from cpuzzles.kit.budget import Budget
from cpuzzles.kit.clues import ClueGenerator
from cpuzzles.kit.engine import Engine
from cpuzzles.kit.events import Event, Solution, Task
from cpuzzles.kit.fact import Fact as Fact
from cpuzzles.kit.generator import Generator
from cpuzzles.kit.instance import Instance
from cpuzzles.kit.plans import Plans
from cpuzzles.kit.result import Result

if TYPE_CHECKING:
    from cpuzzles.kit.hints import Step
    from cpuzzles.kit.model import Model


class Search(Protocol):
    """A model engine with its options and budget bound, as `Puzzle.drive` receives it."""

    budget: Budget

    @property
    def is_own_model(self) -> bool:
        """Whether `build` is the user's function. It may add rules, which would spoil a puzzle's shortcuts."""

    def build(self, instance: Instance, **options: Any) -> "Model":
        """The puzzle's model, in the encoding that the user chose."""

    def __call__(self, model: "Model", task: Task) -> Iterator[Event]:
        """Run the engine. It ends with `Done`, or raises `Stopped`."""


@dataclass(frozen=True)
class AutoContext:
    """What `Puzzle.auto` may weigh besides the instance and the task."""

    available: Collection[str]  # the engines that accept this instance and task
    batch: int = 1  # how many instances are known to be in the input: start-up is shared among them
    timed: bool = False  # there is a time limit, so a quick answer in hand is worth having


Occasion = AutoContext  # the name by which files that began as copies of the first release's import it


@dataclass(frozen=True)
class Attempt:
    """One engine for `auto` to try, and the nodes it may spend. The next is tried unless this one settles the task."""

    engine: str
    effort: int | None = None


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """Everything that the framework knows about one puzzle. Any function may be a `Lazy` name for it."""

    name: str
    summary: str = ""
    aliases: tuple[str, ...] = ()
    family: str = ""  # its heading in `cpuzzles list`, such as "shading"
    instance: type[Instance]
    example: str | None = None  # solved when no input is given

    # Text in. A puzzle lists its `forms`, or has `parse(text, **options)` for one instance, or both. With
    # `read(source, **options)` it takes the whole input, and yields each instance or the InputError that stands for it.
    parse: Callable[..., Instance] | None = None
    read: Callable[..., Iterable[Instance | InputError]] | None = None
    options: tuple[Option, ...] = ()
    # A plain name is left to `read`, as `source.form`. Once declared, this holds the names: the values of --from.
    forms: tuple[Form | str, ...] = ()
    claims: Callable[[str], object] | None = None  # whether a link is for this puzzle, so that it need not be named
    # (instance, source) -> a solution, or if it is part-filled, an instance. By default, rows of numbers are read.
    read_answer: Callable[..., Solution | Instance] | None = None

    # Text and pictures out.
    write: Callable[[Any], str] | None = None  # an instance as text that reads back the same
    write_result: Callable[[Any, Result], str] | None = None  # by default, the solution's rows
    writers: Mapping[str, Callable[[Any, Result | None], str]] = field(default_factory=dict)  # further values of --to
    table: Callable[[Any, Result | None], Iterable[Iterable[Any]]] | None = None  # spreadsheet cells
    annotate: Callable[[Any], str] | None = None  # what `show` prints under the board
    draw: Callable[..., Any] | None = None  # (instance, result or None) -> Picture

    # The rules, twice: as a model, and as a checker that names the rule which a solution breaks.
    model: "Callable[..., Model] | str"
    model_options: tuple[Option, ...] = ()
    check: Callable[[Any, Any], str | None]
    refute: Callable[[Any], str | None] | None = None  # a reason, found without search, why there is no solution
    symmetries: Callable[[Any], Iterable[Solution]] | None = None  # a solution's images, for `distinct`
    cost: Callable[[Any, Any], float] | None = None  # a solution's objective, so that `check` can say if it is best
    # A part-filled answer as an instance with more givens, or the rule that it breaks; None if it is a full answer.
    extend: Callable[[Any, Any], Instance | str | None] | None = None
    wrong_entries: Callable[[Any, Any], str] | None = None  # (what `extend` gave, the only solution) -> its mistakes

    # Solving.
    plans: Plans | None = None  # the moves of a planning puzzle. The fields in _FOR_PLANS then have defaults
    engines: tuple[Engine, ...] = ()
    drive: Callable[[Any, Task, Search], Iterable[Event]] | None = None  # takes an instance, or a user's Model
    auto: Callable[[Any, Task, AutoContext], Iterable[Attempt]] | None = None
    # (instance, the result of `solve`, is_alone=, is_for_a_person=) -> what the user should know besides
    remarks: Callable[..., Iterable[str]] | None = None
    bulk: Callable[..., Iterable[Any]] | None = None  # private: reads and solves long inputs in blocks

    # Explaining. A value reads "r3c5 is 1", unless `meanings` has other words for it, such as {1: "holds a lamp"}.
    meanings: Mapping[int, str] = field(default_factory=dict)
    fact: Callable[[Any, Any, int], Fact] | None = None  # (instance, square or index in the answer, value)
    argue: Callable[[Any, Result], Iterable[str]] | None = None  # the case for a result, in place of named rules
    # (instance, whether it has just one solution, budget) -> the puzzle's own steps. Where they end, the model's go on.
    hints: Callable[[Any, bool, Budget], Iterable["Step"]] | None = None

    # Verifying.
    samples: tuple[Instance | str, ...] = ()  # small instances, or their text; by default, the example
    # (instance, a solution or None) -> keyword arguments for `model`: a dictionary, or several to try in turn.
    model_arguments: Callable[[Any, Any], Mapping[str, Any] | Iterable[Mapping[str, Any]]] | None = None

    # Setting.
    generator: Generator | ClueGenerator | None = None
    grade: Callable[[Any, Budget], Any] | None = None  # its answer has `to_dict()`, and a line of text as its `str`
    quick_grade: Callable[[Any, Budget], Any] | None = None  # the same, where only its `difficulty` is wanted

    def __post_init__(self) -> None:
        if isinstance(self.model, str):
            object.__setattr__(self, "model", Lazy(self.model))
        for names, kind, wanted in _KINDS:
            for name in names.split():
                if not isinstance(value := getattr(self, name), kind):
                    raise InputError(f"the puzzle's `{name}` must be {wanted}, not {type(value).__name__}")
        if not isinstance(self.forms, FormNames):
            object.__setattr__(self, "forms", FormNames(self.forms))
        forms = [form for form in self.listed_forms if isinstance(form, Form)]
        if self.parse is None and self.read is None and not forms:
            raise InputError(f"the puzzle '{self.name}' needs a `parse` function")
        _check_class(self.instance)
        if self.parse is None and self.read is None:
            object.__setattr__(self, "read", partial(_read_listed, self.instance))
        for name, default in _FOR_PLANS.items() if self.plans else ():
            if getattr(self, name) is None:
                object.__setattr__(self, name, Lazy(default))
        written = {form.name: partial(_in_form, form) for form in forms if form.write}
        object.__setattr__(self, "writers", written | dict(self.writers))
        self.instance.puzzle = self

    @property
    def has_own_drive(self) -> bool:
        """Whether its `drive` is a user's, so that only running it can tell which models it builds."""
        return bool(self.drive) and not (isinstance(self.drive, Lazy) and self.drive.path.startswith("cpuzzles."))

    @property
    def listed_forms(self) -> tuple[Form | str, ...]:
        """Its `forms` as they were declared."""
        return cast("FormNames", self.forms).listed


def _read_listed(kind: type[Instance], source: Any, **options: Any) -> Any:
    return Lazy("cpuzzles.kit.reading:read_listed_forms")(kind.puzzle, source, **options)


def _in_form(form: Form, instance: Instance, result: Result | None) -> str:
    if result is not None or form.write is None:
        raise InputError(f"the form '{form.name}' holds a puzzle, and no solution: use it with `show`")
    return form.write(instance)


_FOR_PLANS = {
    "drive": "cpuzzles.kit.horizons:drive",
    "model_arguments": "cpuzzles.kit.horizons:horizons_to_verify",
    "cost": "cpuzzles.kit.plans:plan_length",
    **{name: f"cpuzzles.kit.plan_output:{name}" for name in ("write_result", "read_answer", "table", "draw", "fact")},
}
_OPTIONAL_FUNCTIONS = (
    "claims parse read read_answer write write_result table annotate draw refute symmetries cost extend drive auto"
    " wrong_entries remarks fact argue hints model_arguments grade quick_grade"
)
_KINDS: tuple[tuple[str, Any, str], ...] = (
    ("name summary family", str, "text"),
    ("example", (str, type(None)), "text"),
    ("plans", (Plans, type(None)), "a cpuzzles.kit.Plans"),
    ("generator", (Generator, ClueGenerator, type(None)), "a cpuzzles.kit.ClueGenerator or Generator"),
    ("model check", Callable, "a function"),
    (_OPTIONAL_FUNCTIONS, (Callable, type(None)), "a function"),
    ("aliases options forms model_options engines samples", (tuple, list), "a tuple (of one item: `(item,)`)"),
    ("writers meanings", Mapping, "a dictionary"),
)


def _check_class(kind: Any) -> None:
    if not (isinstance(kind, type) and issubclass(kind, Instance)):
        raise InputError("the puzzle's `instance` must be a subclass of cpuzzles.kit.Instance")
    for base in kind.__mro__:
        # An id, and so a study's memory of what it has run, is made from the fields alone.
        if issubclass(base, Instance) and "__init__" in vars(base) and "__dataclass_fields__" not in vars(base):
            raise InputError(f"{base.__name__} needs `@dataclass(frozen=True)` and fields, in place of its `__init__`")
    if "__init__" not in vars(kind):  # then it is no dataclass of its own, and new fields would silently not exist
        for name, annotation in get_annotations(kind).items():
            if "ClassVar" not in str(annotation) and not hasattr(kind.__base__, name):
                raise InputError(f"{kind.__name__} has the field `{name}`, so it needs `@dataclass(frozen=True)`")
