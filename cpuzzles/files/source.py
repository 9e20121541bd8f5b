"""Where input comes from: a file, a stream or text."""

import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from cpuzzles.kit.errors import InputError


class Source:
    def __init__(self, stream: BinaryIO, name: str, form: str | None, path: Path | None = None) -> None:
        self.name, self.form, self.path = name, form, path
        self._data = stream.read()
        self.size_hint: int | None = len(self._data)

    @classmethod
    def from_path(
        cls,
        path: str | os.PathLike[str],
        *,
        form: str | None = None,
        sheet: str | None = None,
        range: str | None = None,
    ) -> "Source":
        try:
            with open(path, "rb") as file:
                return cls(file, str(path), form, Path(path))
        except OSError as error:
            raise InputError(f"can't read {path}: {error.strerror}") from None

    @classmethod
    def from_stream(
        cls,
        stream: BinaryIO,
        name: str = "standard input",
        *,
        form: str | None = None,
        sheet: str | None = None,
        range: str | None = None,
    ) -> "Source":
        return cls(stream, name, form)

    @classmethod
    def from_text(cls, text: str, *, form: str | None = None) -> "Source":
        return cls(io.BytesIO(text.replace("/", "\n").encode()), "the text", form)

    def is_empty(self) -> bool:
        return not self._data.strip()

    def text(self) -> str:
        return self._data.decode("utf-8-sig", "replace")

    def blocks(self) -> Iterator[list[str]]:
        block: list[str] = []
        for line in [*self.text().splitlines(), ""]:
            if line.strip() and not (line.startswith("#") and line.strip("#.Q ")):
                block.append(line.strip())
            elif block and not line.strip():
                yield block
                block = []
