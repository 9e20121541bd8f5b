"""Linear expressions as plain data, tied to no model."""

from collections.abc import Mapping, Sequence
from operator import itemgetter, mul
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
        variables, coefficients, total = self
        if len(variables) == 1:  # the usual case
            return total + coefficients[0] * values[variables[0]]
        return sum(map(mul, coefficients, itemgetter(*variables)(values)), total) if variables else total
