"""What a picture looks like on a terminal."""

import io

from rich.console import Console

from cpuzzles.pictures.terminal import rendering


def on_terminal(picture, width=100, encoding="utf-8", **options):
    file = io.TextIOWrapper(io.BytesIO(), encoding=encoding, newline="\n")
    Console(file=file, width=width, legacy_windows=False, **options).print(rendering.render(picture))
    return file.buffer.getvalue().decode(encoding)
