"""The tutorial's own file, and what the other pages must cover. test_examples.py runs the pages' commands."""

import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import cpuzzles
from cpuzzles import kit
from cpuzzles.catalogue import LIBRARY

DOCS = Path(__file__).parents[2] / "docs"
SOURCE = (DOCS / "examples" / "unruly.py").read_text(encoding="utf-8")
EMPTY = "4 4/----/----/----/----"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"), re.M | re.S)


@pytest.fixture
def unruly(cli):
    shutil.copy(DOCS / "examples" / "unruly.py", "unruly.py")
    return lambda command, *arguments: cli(command, "unruly.py", *arguments)


def test_the_page_shows_that_very_file_in_under_forty_lines():
    assert blocks("tutorial.md", "python") == [SOURCE]
    assert len(SOURCE.splitlines()) < 40


def test_the_page_on_a_connected_puzzle_shows_its_whole_file():
    assert "\n\n".join(blocks("kit/connected.md", "python")) == (DOCS / "examples" / "cave.py").read_text("utf-8")


def test_solve_and_count(unruly):
    rows = ["".join(map(str, row)) for row in unruly("solve", "--json").record["solution"]]
    assert rows == ["011010", "100101", "010110", "101001", "110010", "001101"]
    assert unruly("count", "--json").record["count"] == 1
    assert unruly("count", EMPTY, "--json").record["count"] == 90  # OEIS A058527


def test_an_answer_in_letters_is_told_to_use_numbers(unruly):
    outcome = unruly("check", "--/--", "x -/- x")
    assert (outcome.code, "'x'" in outcome.err, "as `solve` prints it" in outcome.err) == (2, True, True)


def test_explain(unruly):
    conflict = unruly("explain", "111---/------/------/------/------/------", "--json").record["conflict"]
    assert {"r1c1 is 1", "r1c2 is 1", "r1c3 is 1"} < set(conflict)
    solution = unruly("solve", "--json").record["solution"]
    steps = unruly("explain", "--steps", 3, "--json").record["steps"]
    assert [step["value"] for step in steps] == [solution[row][column] for row, column in (s["cell"] for s in steps)]
    assert len(steps) == 3


def test_compare(unruly):
    outcome = unruly("compare", EMPTY, "--engines", "cpsat,python-constraint", "--task", "count", "--json")
    assert (outcome.code, [record["count"] for record in outcome.records]) == (0, [90, 90])


def test_the_library_pages_instances_can_be_solved():
    names = re.findall(r"^### (\w+)$", (DOCS / "library.md").read_text(encoding="utf-8"), re.M)
    assert sorted(names) == sorted(LIBRARY)
    for name, text in zip(names, blocks("library.md", "text"), strict=True):
        assert cpuzzles.solve(cpuzzles.parse(name, text)).status == "solved", name


def test_the_library_page_has_each_puzzles_current_rules():
    page = (DOCS / "library.md").read_text(encoding="utf-8")
    assert [name for name in LIBRARY if import_module(f"cpuzzles.models.{name}").__doc__.strip() not in page] == []


def test_the_reference_names_all_that_is_public():
    pages = "".join(page.read_text(encoding="utf-8") for page in [DOCS / "kit.md", *(DOCS / "kit").glob("*.md")])
    assert [name for name in kit.__all__ if not re.search(rf"`[^`\n]*\b{name}\b[^`\n]*`", pages)] == []


@pytest.mark.slow
def test_the_research_page_runs_as_one_script_without_a_main_guard(tmp_path):
    script = tmp_path / "research.py"
    script.write_text("\n".join(blocks("research.md", "python")), encoding="utf-8")
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.count("stats.conflicts") == 1
