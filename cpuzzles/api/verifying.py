"""Verifying a model or a heuristic."""

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any

from cpuzzles.base.errors import interrupted
from cpuzzles.catalogue import find_puzzle
from cpuzzles.kit import InputError, Instance, Lazy, Puzzle
from cpuzzles.solving.runner import Limits, instance_of
from cpuzzles.verification.heuristic_outcome import HeuristicVerification
from cpuzzles.verification.outcome import Verification
from cpuzzles.verification.samples import samples_of, verify_each

if TYPE_CHECKING:
    from cpuzzles.kit import Model
    from cpuzzles.verification.heuristics import Heuristic

_verify_heuristics = Lazy("cpuzzles.verification.heuristics:verify_heuristics")


def verify(
    subject: "Instance | Model | Puzzle | str | PathLike[str]",
    *,
    time_limit: float | None = None,
    seed: int | None = None,
    heuristic: "Heuristic | Iterable[Heuristic] | None" = None,
    workers: int = 1,
    **options: Any,
) -> Verification | HeuristicVerification:
    """Hold each encoding against the checker: on an instance, or on a puzzle's own samples. Or hold one model.

    With `heuristic`, check one function, or several, on a small board that `options` such as `size` describe.
    """
    if heuristic is not None:
        given = None if isinstance(subject, Puzzle | str | PathLike) else instance_of(subject)
        puzzle = given.puzzle if given else find_puzzle(subject)  # type: ignore[arg-type]
        each = [heuristic] if isinstance(heuristic, str) or callable(heuristic) else heuristic
        reports = _verify_heuristics(puzzle, given, each, Limits(time_limit, workers), options)
        return HeuristicVerification(tuple(reports))
    if options:
        raise InputError(f"'{next(iter(options))}' goes with `heuristic`: to verify a model, pass it an instance")
    subjects: list[Instance | Model] = []
    if isinstance(subject, Puzzle | str | PathLike):
        subjects += samples_of(find_puzzle(subject))
    elif instance_of(subject) is None:
        raise InputError("the model belongs to no instance, so there is no checker to hold it against")
    else:
        subjects.append(subject)
    verification = Verification(tuple(verify_each(subjects, Limits(time_limit, seed=seed))))
    if verification.reports[-1].stopped == "interrupt":
        raise interrupted(verification)
    return verification
