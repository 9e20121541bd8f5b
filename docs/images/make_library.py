"""Rewrites the gallery in docs/library.md, and its pictures: `python docs/images/make_library.py`."""

import re
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import cpuzzles
from cpuzzles.catalogue import LIBRARY, find_puzzle
from cpuzzles.kit import Grid, InputError
from cpuzzles.kit.presentation import picture_of
from cpuzzles.pictures import geometry, svg
from cpuzzles.pictures.scene import padded, tiled

FOLDER = Path(__file__).with_name("library")
PAGE = FOLDER.parents[1] / "library.md"
FAMILIES = ("numbers", "shading", "lines", "regions", "objects", "plans")
START, END = "<!-- docs/images/make_library.py writes from here -->", "<!-- to here -->"


def listed(words):
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def text_form(kind):
    """What the lines of a grid's text are."""
    header = [*kind.parts("number"), *(f"{name}..." for name in kind.parts("numbers"))]
    header = ["ROWS COLUMNS", *map(str.upper, header), *(f"[{part.word}]" for part in kind.parts("flag").values())]
    lines = [f"`{' '.join(header)}`"]
    if sides := kind.parts("outside"):
        lines.append(f"a line of clues each for the {listed(sides)}")
    if kind.tokens != "-":
        lines.append(f"the {'corners' if kind.corners else 'squares'}")
    elif not any(part.is_alone for part in kind.parts("regions").values()):
        lines.append("a grid of `-` that may be left out")
    lines += [f"a grid of labels for the {name}" for name in kind.parts("regions")]
    lines += ["any signs"] * len(kind.parts("signs"))
    legend = re.sub(r"([*<|])", r"\\\1", kind.legend)
    token = f" Each {'corner' if kind.corners else 'square'} is {legend}." if legend and kind.tokens != "-" else ""
    return f"The text is {', then '.join(lines)}.{token}"


def other_forms(board):
    for form, label in ("puzzlink", "As a link"), ("tatham", "As a game ID"):
        if codec := getattr(board, "link" if form == "puzzlink" else "game_id", None):
            with suppress(InputError):
                game = f" of {codec.names[0].title()}" * (form == "tatham")
                yield f"- {label}{game}: `{board.puzzle.writers[form](board, None)}`"


def save_picture(board):
    solved = picture_of(board, cpuzzles.solve(board))
    pictures = [picture_of(board), solved.frames[-1] if solved.frames else solved]
    scene = padded(tiled([geometry.whole(picture) for picture in pictures], 2, 24), 8)
    document = svg.of_scene(scene, f"{board.puzzle.name}, unsolved and solved")
    (FOLDER / f"{board.puzzle.name}.svg").write_text(document, encoding="utf-8", newline="\n")


def section(puzzle):
    board = cpuzzles.parse(puzzle, puzzle.example)
    save_picture(board)
    paragraphs = [
        f"### {puzzle.name}",
        import_module(f"cpuzzles.models.{puzzle.name}").__doc__.strip(),
        f'<img src="images/library/{puzzle.name}.svg" alt="{puzzle.name}, unsolved and solved" height="220">',
        f"It is also called {listed([f'`{alias}`' for alias in puzzle.aliases])}." if puzzle.aliases else "",
        text_form(type(board)) if isinstance(board, Grid) else "",
        f"```text\n{board}\n```",
        "\n".join(other_forms(board)),
    ]
    return "\n\n".join(filter(None, paragraphs))


def main():
    FOLDER.mkdir(exist_ok=True)
    puzzles = list(map(find_puzzle, LIBRARY))
    families = {family: [puzzle for puzzle in puzzles if puzzle.family == family] for family in FAMILIES}
    contents = ["| Family | Puzzles |", "|---|---|"]
    parts = []
    for family, members in families.items():
        contents.append(f"| {family.title()} | {', '.join(f'[{each.name}](#{each.name})' for each in members)} |")
        parts += [f"## {family.title()}", *map(section, members)]
    before, _, rest = PAGE.read_text(encoding="utf-8").partition(START)
    gallery = "\n\n".join([START, "\n".join(contents), *parts, END])
    PAGE.write_text(before + gallery + rest.partition(END)[2], encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
