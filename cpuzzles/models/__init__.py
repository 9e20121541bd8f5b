"""What each puzzle means: one declarative model a file. In a checkout the files are in the top-level models/."""

from pathlib import Path

_checkout = Path(__file__).resolve().parents[2]
if (_checkout / "pyproject.toml").is_file() and (_checkout / "models" / "sudoku.py").is_file():
    __path__.append(str(_checkout / "models"))
