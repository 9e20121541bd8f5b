"""Rows that belong together."""

from collections import Counter
from dataclasses import dataclass, field

from cpuzzles.files.rows import Row, words_of


@dataclass
class Block:
    """Usually one grid, with whatever was said about it."""

    rows: list[Row] = field(default_factory=list)
    title: Row | None = None
    settings: list[tuple[str, str]] = field(default_factory=list)  # from lines such as `mines: 10`
    size: tuple[int, ...] = ()  # the numbers of a size line
    size_text: str = ""
    ruled: set[int] = field(default_factory=set)  # the numbers of the lines that have a drawn line above them
    follows: bool = False  # nothing but blank lines parts it from the block before
    is_close: bool = False  # and those are no deliberate gap: a line of spaces, or an empty row of a table

    # In a table: the first column's number, and whether the sheet goes on, empty, beyond the last row and column.
    left: int = 1
    open_below: bool = False
    open_right: bool = False

    @property
    def is_table(self) -> bool:
        return 2 * sum(row.delimited for row in self.rows) > len(self.rows)

    @property
    def label(self) -> str | None:
        return " ".join(self.title.filled).strip("#:*= ")[:200] or None if self.title else None

    def setting(self, name: str) -> str | None:
        return dict(self.settings).get(name)


def usual_width(rows: list[list[str]]) -> int:
    """The number of cells that most rows have."""
    return Counter(map(len, rows)).most_common(1)[0][0] if rows else 0


def tokens_of(row: Row) -> list[str]:
    return words_of(" ".join(row.cells)) if row.delimited else row.cells


def by_position(rows: list[Row]) -> list[list[str]] | None:
    """The cells of a grid whose blanks are spaces, going by where on its line each token stands."""
    lines = [row.text.replace("|", " ").replace("!", " ") for row in rows]
    if any(
        "\t" in line or len(line) > 1000 or line.split() != tokens_of(row)
        for line, row in zip(lines, rows, strict=True)
    ):
        return None
    inked = [any(line[x : x + 1].strip() for line in lines) for x in range(max(map(len, lines)))]
    edges = [x for x, (before, here) in enumerate(zip([False, *inked], [*inked, False], strict=True)) if before != here]
    cells = [[line[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)] for line in lines]
    return None if any(" " in cell for row in cells for cell in row) else cells


def restore_zeros(cells: list[list[str]], width: int) -> list[list[str]]:
    """Rows of digits as they were before a spreadsheet took each for a number."""
    return [["0"] * (width - len(row)) + row if "".join(row).isdigit() else row for row in cells]
