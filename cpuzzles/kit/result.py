"""The outcome of one task on one instance."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NoReturn

from cpuzzles.base.errors import Cause
from cpuzzles.base.grids import Square
from cpuzzles.base.lazy import Lazy
from cpuzzles.base.text import decimal
from cpuzzles.kit.events import Forced, Probabilities, Solution
from cpuzzles.kit.instance import Instance

Status = Literal["solved", "unsolvable", "unknown", "invalid", "error"]

LARGEST_SAFE_INTEGER = 2**53  # beyond it, JavaScript and pandas round

_as_svg = Lazy("cpuzzles.kit.notebook:result_svg")


class FrozenDict(dict[str, Any]):
    """A dictionary that can't be changed, but unlike a mapping proxy can be pickled."""

    def _refuse(self, *args: Any, **options: Any) -> NoReturn:
        raise TypeError("this mapping can't be changed: copy it with dict() first")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


@dataclass(frozen=True, kw_only=True)
class Result:
    """What a search established. Fields that don't apply are None, and are left out of `to_dict()`."""

    puzzle: str
    instance: int = 1  # its place in the input, from 1
    engine: str
    status: Status
    reason: str | None = None
    stopped: Cause | None = None
    solution: Solution | None = None
    count: int | None = None
    complete: bool | None = None
    objective: float | None = None
    optimal: bool | None = None
    lower_bound: float | None = None
    upper_bound: float | None = None
    safe: tuple[Square, ...] | None = None
    mines: tuple[Square, ...] | None = None
    probabilities: Probabilities | None = field(default=None, repr=False)
    seed: int | None = None
    seconds: float = 0.0
    stats: Mapping[str, float] = field(default_factory=FrozenDict, hash=False)
    subject: Instance | None = field(default=None, repr=False)  # the instance itself

    @property
    def forced(self) -> Forced | None:
        """The cells proved to be the same in every solution, or None if the search didn't look for such cells."""
        return None if self.safe is None else Forced(self.safe, self.mines or (), self.probabilities)

    def to_dict(self) -> dict[str, Any]:
        """The JSON record."""
        record: dict[str, Any] = {"puzzle": self.puzzle, "instance": self.instance}
        if self.subject is not None:
            record |= {"label": self.subject.label, "instance_id": self.subject.id}
        record |= {name: getattr(self, name) for name in _RECORD_FIELDS}
        record["stats"] = dict(self.stats)
        if self.count is not None and self.count > LARGEST_SAFE_INTEGER:
            record["count"] = decimal(self.count)
        return {key: as_lists(value) for key, value in record.items() if value is not None}

    def _repr_svg_(self) -> str | None:
        svg: str | None = _as_svg(self)
        return svg


_RECORD_FIELDS = [f.name for f in fields(Result) if f.name != "subject"]


def as_lists(value: Any) -> Any:
    """Nested tuples as the nested lists that JSON would give back."""
    if not isinstance(value, tuple):
        return value
    return [as_lists(item) for item in value] if value and isinstance(value[0], tuple) else list(value)
