"""Reading any puzzle's instances and answers from a source."""

from collections.abc import Iterator
from typing import Any

from cpuzzles.files.source import Source
from cpuzzles.kit import InputError, Instance, Puzzle, Solution
from cpuzzles.kit.options import settle


def read_instances(puzzle: Puzzle, source: Source, **options: Any) -> Iterator[Instance | InputError]:
    options = settle(puzzle.options, options, puzzle.name)
    if puzzle.read:
        yield from puzzle.read(source, **options)
    elif puzzle.parse:
        yield puzzle.parse(source.text(), **options)


def read_answer(instance: Instance, source: Source) -> Solution | Instance:
    if instance.puzzle.read_answer:
        return instance.puzzle.read_answer(instance, source)
    return tuple(tuple(map(int, line.split())) for line in next(source.blocks()))
