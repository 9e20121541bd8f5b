"""Intervals and reservoirs against brute force. Any variable may stand in any argument."""

from itertools import combinations, product
from random import Random

import pytest

import cpuzzles
from cpuzzles.kit import Model

HIGHS = 3, 3, 3, 1, 1, 1


class RandomParts:
    """Each part comes with a function that gives its value from the variables' values."""

    def __init__(self, seed):
        self.random, self.model = Random(seed), Model()
        self.model.answer = self.variables = [self.model.new_int_var(0, high) for high in HIGHS]
        self.required = []

    def number(self):
        index, factor, offset = self.random.randrange(6), self.random.choice([1, 1, 2]), self.random.randrange(3)
        return factor * self.variables[index] + offset, lambda values: factor * values[index] + offset

    def literal(self):
        index, wanted = self.random.randrange(3, 6), self.random.randrange(2)
        return self.variables[index] if wanted else ~self.variables[index], lambda values: values[index] == wanted

    def interval(self, presence):
        """Its value is its start and end, or None if it is absent."""
        (start, start_of), (present, is_present) = self.number(), presence or (True, lambda values: True)
        (size, size_of), (end, end_of) = self.number(), self.number()
        if self.random.randrange(2):
            length = self.random.randint(1, 2)
            size, size_of, end, end_of = length, lambda _: length, start + length, lambda v: start_of(v) + length
        self.required.append(lambda v: not is_present(v) or start_of(v) + size_of(v) == end_of(v))
        if presence:
            interval = self.model.new_optional_interval_var(start, size, end, present, "")
        else:
            interval = self.model.new_interval_var(start, size, end, "")
        return interval, lambda v: (start_of(v), end_of(v)) if is_present(v) else None

    def assert_solutions(self, holds):
        every = product(*(range(high + 1) for high in HIGHS))
        expected = [values for values in every if all(test(values) for test in (*self.required, holds))]
        assert sorted(result.solution for result in cpuzzles.solutions(self.model, engine="cpsat")) == expected


@pytest.mark.parametrize("first_seed", range(0, 150, 50))
def test_boxes_do_not_overlap(first_seed):
    for seed in range(first_seed, first_seed + 50):
        check_boxes(RandomParts(seed))


def check_boxes(parts):
    boxes = []
    for _ in range(2):
        shared = parts.literal()
        boxes.append([parts.interval(parts.random.choice([None, shared, shared, parts.literal()])) for _ in "xy"])
    parts.model.add_no_overlap_2d([x for (x, _), _ in boxes], [y for _, (y, _) in boxes])

    def are_apart(values):
        present = [box for sides in boxes if None not in (box := [span(values) for _, span in sides])]
        return all(
            any(a[1] <= b[0] or b[1] <= a[0] for a, b in zip(*pair, strict=True)) for pair in combinations(present, 2)
        )

    parts.assert_solutions(are_apart)


@pytest.mark.parametrize("seed", range(20))
def test_a_reservoir_keeps_its_level(seed):
    parts = RandomParts(seed)
    changes = [parts.number(), *((step, lambda _, step=step: step) for step in parts.random.sample([-2, -1, 1, 2], 2))]
    times, actives = [parts.number() for _ in changes], [parts.literal() for _ in changes]
    parts.model.add_reservoir_constraint_with_active(*([x for x, _ in row] for row in (times, changes, actives)), 0, 2)

    def level(values, now):
        events = zip(times, changes, actives, strict=True)
        return sum(change(values) for (_, at), (_, change), (_, on) in events if on(values) and at(values) <= now)

    parts.assert_solutions(lambda values: all(0 <= level(values, now) <= 2 for now in range(9)))


def test_a_reservoir_on_which_cp_sat_aborts():
    parts = RandomParts(0)
    a, b, c, p, q, r = parts.variables
    parts.model.add_reservoir_constraint_with_active([b + 1, c, 2 * a + 1], [1, 2, -1], [~q, ~p, r], 0, 2)
    assert cpuzzles.count(parts.model, engine="cpsat").count == 316
