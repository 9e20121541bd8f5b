"""Every `python` block, and every `$` line of a `console` block, in the README and the docs is run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name(page):
    return page.relative_to(ROOT).as_posix()


def scripts(page):
    """Shell commands as they come. A page's Python blocks build on each other, so they are one script."""
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    for kind, text in blocks:
        if kind == "console":
            yield from (["bash", "-c", command] for command in re.findall(r"^\$ ((?:.*\\\n)*.*)", text, re.MULTILINE))
    if python := "\n".join(text for kind, text in blocks if kind == "python"):
        yield [sys.executable, "-c", python]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bash"), reason="the commands are written for bash")
@pytest.mark.parametrize("page", [page for page in PAGES if any(scripts(page))], ids=name)
def test_what_a_page_shows_runs(page, tmp_path):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for script in scripts(page):
        done = subprocess.run(script, cwd=tmp_path, env=environment, input="", capture_output=True, text=True)
        expected = re.search(r"# exits? with (\d)", script[-1]) if script[0] == "bash" else None
        assert done.returncode == (int(expected[1]) if expected else 0), f"{script[-1][:200]}\n{done.stderr[-1000:]}"


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
