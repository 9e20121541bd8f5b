"""Linear expressions as plain data, tied to no model."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Linear(NamedTuple):
    """`offset` plus each coefficient times its variable. A variable is its index in the model's proto."""

    variables: tuple[int, ...] = ()
    coefficients: tuple[int, ...] = ()
    offset: int = 0

    @property
    def terms(self) -> list[tuple[int, int]]:
        """(variable, coefficient) pairs."""
        return list(zip(self.variables, self.coefficients, strict=True))

    def value(self, values: Sequence[int] | Mapping[int, int]) -> int:
        total = self.offset
        for variable, coefficient in zip(self.variables, self.coefficients, strict=False):
            total += coefficient * values[variable]
        return total
