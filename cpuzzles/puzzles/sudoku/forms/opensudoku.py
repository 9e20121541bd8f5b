"""OpenSudoku's XML: a `<game data="...">` for each puzzle."""

from collections.abc import Iterator
from xml.parsers import expat

from cpuzzles.files.scanning import Lines
from cpuzzles.kit import InputError


def games(lines: Lines) -> Iterator[tuple[int, str]]:
    """The line and the data of each game, as the file streams by."""
    found: list[tuple[int, str]] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag == "game":
            found.append((lines.number, _cells(attributes.get("data", ""))))

    def refuse_entity(*_: object) -> None:
        raise expat.ExpatError("it declares entities")

    parser = expat.ParserCreate("utf-8")  # the text is decoded already, whatever the file declares
    parser.StartElementHandler, parser.EntityDeclHandler = start, refuse_entity
    try:
        while (line := lines.next_text()) is not None:
            parser.Parse(line.strip().encode() + b"\n", False)
            yield from found
            found.clear()
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        yield from found
        raise InputError(f"the XML can't be read: {str(error).partition(':')[0]}") from None


def _cells(data: str) -> str:
    """A saved game has `value|notes|editable|` for each cell, and only the fixed ones are the puzzle."""
    if not data.startswith("version: 1"):
        return data.strip()
    fields = data.removeprefix("version: 1").strip().split("|")
    return "".join(
        value if editable == "0" else "0" for value, editable in zip(fields[::3], fields[2::3], strict=False)
    )
