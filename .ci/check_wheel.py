"""Run mypy and import-linter on the source as the wheel lays it out, where models/ is cpuzzles/models/."""

import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
LINT_IMPORTS = [str(Path(sysconfig.get_path("scripts"), "lint-imports")), "--no-cache"]


def main() -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
        with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
            wheel.extractall(folder)
        shutil.copy(ROOT / "pyproject.toml", folder)
        environment = {**os.environ, "PYTHONPATH": str(folder)}
        mypy = [sys.executable, "-m", "mypy", "--cache-dir", str(ROOT / ".mypy_cache"), "cpuzzles"]
        failed = [subprocess.run(tool, cwd=folder, env=environment).returncode for tool in (mypy, LINT_IMPORTS)]

        # A linter that couldn't see the models would pass anything.
        with (folder / "cpuzzles/models/sudoku.py").open("a", encoding="utf-8") as model:
            model.write("\nimport cpuzzles.engines\n")
        planted = subprocess.run(LINT_IMPORTS, cwd=folder, env=environment, capture_output=True, text=True)
        if planted.returncode == 0 or "cpuzzles.models.sudoku -> cpuzzles.engines" not in planted.stdout:
            sys.exit("import-linter missed an upward import planted in models/")
        print("import-linter caught the upward import planted in models/")
    sys.exit(any(failed))


if __name__ == "__main__":
    main()
