"""Exporting a model for other solvers."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from cpuzzles.kit import Instance, Lazy

if TYPE_CHECKING:
    from cpuzzles.kit import Model

_exported = Lazy("cpuzzles.solving.export:exported")


def export(
    subject: "Instance | Model",
    *,
    to: Literal["flatzinc", "dimacs", "opb", "lp", "proto", "proto-text"] | None = None,
    output: str | PathLike[str] | None = None,
    dialect: str | None = None,
    **options: Any,
) -> str | bytes:
    """A model in another solver's format: text, or bytes for `proto`. It is also written to `output`, if given.

    `options` are the model's, such as `encoding` or `horizon`. Without `to`, the extension of `output` decides.
    """
    content: str | bytes = _exported(subject, to, None if output is None else Path(output), dialect, options)
    return content
