"""The README's and the docs' examples are run, and must print what the page shows.

The lines under a `$` line of a `console` block are that command's output. A `text` block right after a `python` block
is what that block prints. In both, `...` stands for any text.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n((?:(?!```).*\n)*)```\n(?:\n*```text\n((?:(?!```).*\n)*)```)?", re.MULTILINE)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
END_OF_BLOCK = "\x1e"


def name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, wanted):
    return [(code, shown) for kind, code, shown in BLOCK.findall(page.read_text(encoding="utf-8")) if kind == wanted]


def matches(shown, printed):
    shown, printed = (re.sub(r"(?m) +$", "", text).strip() for text in (shown, printed))
    first, *others = (part.strip() for part in shown.split("..."))
    if not others:
        return printed == first
    position = len(first)
    for part in others[:-1]:
        if (position := printed.find(part, position)) < 0:
            return False
        position += len(part)
    return printed.startswith(first) and printed[position:].endswith(others[-1])


def test_dots_stand_for_any_text_and_nothing_else_does():
    assert matches("a: ... s\n...\nend", "a: 0.3 s\nb\nc\nend\n")
    assert not matches("a: ... s\nend", "a: 0.3 s\nend and more")
    assert not matches("a ... c ... b ...", "a b c")
    assert not matches("92", "920")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bash"), reason="the commands are written for bash")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python") + blocks(page, "console")], ids=name)
def test_a_page_shows_what_its_examples_print(page, tmp_path):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    faults = []

    def run(*command, status=0):
        done = subprocess.run(command, cwd=tmp_path, env=environment, input="", capture_output=True, encoding="utf-8")
        assert done.returncode == status, f"{command[-1][:200]}\n{done.stderr[-1000:]}"
        return done.stdout, re.sub("(?m)^compiling .*\n", "", done.stderr)

    for text, _ in blocks(page, "console"):
        for command, shown in COMMAND.findall(text):
            status = re.search(r"# exits? with (\d)", command)
            results, remarks = run("bash", "-c", command, status=int(status[1]) if status else 0)
            if shown.strip() and not any(
                matches(shown, text) for text in (results, remarks + results, results + remarks)
            ):
                faults.append(f"$ {command}\n{results}{remarks}")
    # A page's Python blocks build on each other, so they are one script.
    if python := blocks(page, "python"):
        results, _ = run(sys.executable, "-c", f"print(end={END_OF_BLOCK!r})\n".join(code for code, _ in python))
        for (code, shown), printed in zip(python, results.split(END_OF_BLOCK), strict=True):
            if shown and not matches(shown, printed):
                faults.append(f"{code[-200:]}\n{printed}")
    assert not faults, "the page shows something else than:\n" + "\n".join(faults)


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], path
