"""What must hold for every puzzle in models/. A new file there is tested here without being named."""

import ast
import pickle
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

import cpuzzles
from cpuzzles.catalogue import LIBRARY, find_puzzle
from cpuzzles.kit import Board, Graph, Grid, InputError, Regions
from cpuzzles.kit.presentation import picture_of

BOARDS = [name for name in LIBRARY if not find_puzzle(name).plans]
CODECS = [(name, form) for name in BOARDS for form in ("puzzlink", "tatham") if form in find_puzzle(name).forms]
LONGEST_FILE = 160  # lines, not counting imports


@cache
def example(name):
    return cpuzzles.parse(name, find_puzzle(name).example)


@cache
def solved(name):
    return cpuzzles.solve(example(name))


@cache
def model_of(name):
    return find_puzzle(name).model(example(name))


def samples(name):
    return [cpuzzles.parse(name, text) for text in find_puzzle(name).samples]


def near_misses(name):
    """Answers that differ from the example's only solution in one value."""
    model = model_of(name)
    values = model.flat(solved(name).solution)
    for index, value in enumerate(values):
        for other in value - 1, value + 1:
            changed = (*values[:index], other, *values[index + 1 :])
            if 0 <= other <= max(values) and model.layout.fits(changed):
                yield model.shaped(changed)


@pytest.mark.parametrize("name", BOARDS)
def test_the_example_has_one_solution(name):
    result = cpuzzles.count(example(name), limit=2)
    assert (result.count, result.complete, solved(name).status) == (1, True, "solved")


@pytest.mark.parametrize("name", BOARDS)
def test_the_checker_needs_none_of_the_models_geometry(name, monkeypatch):
    board, solution, wrong = example(name), solved(name).solution, list(near_misses(name))

    def spoiled(*arguments, **options):
        raise AssertionError("a checker has geometry of its own: see cpuzzles.kit.checks")

    for owner, attribute in (Board, "lines"), (Regions, "members"):
        monkeypatch.setattr(owner, attribute, property(spoiled))
    for owner, attributes in (Board, "neighbours"), (Grid, "regions groups runs sight"), (Graph, "__init__"):
        for attribute in attributes.split():
            monkeypatch.setattr(owner, attribute, spoiled)
    for attribute in "neighbours", "pieces", "shapes":
        monkeypatch.setattr(import_module(f"cpuzzles.models.{name}"), attribute, spoiled, raising=False)
    assert board.puzzle.check(board, solution) is None
    assert [answer for answer in wrong if not board.puzzle.check(board, answer)] == []


@pytest.mark.parametrize("name", LIBRARY)
def test_an_instance_reads_back(name, cli):
    for board in example(name), *samples(name):
        assert cpuzzles.parse(name, str(board)) == board == pickle.loads(pickle.dumps(board))
    assert cli("show", name, "-o", "board.csv").code == 0
    assert list(cpuzzles.read(name, "board.csv")) == [example(name)]


@pytest.mark.parametrize("name", BOARDS)
def test_check_reads_what_solve_writes(name, cli):
    Path("board.txt").write_text(cli("show", name).out, encoding="utf-8")
    for form in "text", "puzzlekit", "json":
        Path("answer.txt").write_text(cli("solve", name, "--to", form).out, encoding="utf-8")
        assert cli("check", name, "board.txt", "answer.txt").out.startswith("correct"), form


@pytest.mark.parametrize(("name", "form"), CODECS)
def test_a_link_reads_back_however_it_is_spoiled(name, form, caplog):
    """Changed, cut and lengthened links give an InputError, or a puzzle that is written and read as itself."""
    rng, write, texts = Random(0), find_puzzle(name).writers[form], []
    for board in example(name), *samples(name):
        with suppress(InputError):
            texts.append(write(board, None))
    assert texts, "neither the example nor a sample can be written in this form"
    for attempt in range(40):
        text = texts[attempt % len(texts)]
        place = rng.randrange(text.rindex("/" if form == "puzzlink" else ":") + 1, len(text) + 1)
        spoiled = text[:place] + rng.choice(["", *text[-12:], *"019agz.-"]) + text[place + rng.choice([0, 1, 1, 99]) :]
        try:
            board = cpuzzles.parse(name, text if attempt < len(texts) else spoiled, form=form)
        except InputError:
            assert attempt >= len(texts)
        else:
            assert cpuzzles.parse(name, write(board, None), form=form) == board, spoiled


@pytest.mark.parametrize("name", [name for name, form in CODECS if form == "puzzlink"])
def test_a_link_names_its_puzzle(name, cli):
    link = cli("show", name, "--to", "puzzlink").out.strip()
    assert cli("show", link, "--json").record["puzzle"] == name


@pytest.mark.parametrize("name", BOARDS)
def test_the_picture_shows_the_answer(name):
    before, after = picture_of(example(name)), picture_of(example(name), solved(name))
    assert str(before) != str(after)
    assert before._repr_svg_() != after._repr_svg_()


@pytest.mark.parametrize("name", BOARDS)
def test_rules_have_names_of_their_own(name):
    names = [rule.name for rule in model_of(name).rules]
    assert len(set(names)) == len(names) > 0


@pytest.mark.slow
@pytest.mark.parametrize("name", BOARDS)
def test_every_engine_counts_the_samples_alike(name):
    engines = ["cpsat", "python-constraint", *["gecode"] * bool(shutil.which("fzn-gecode"))]
    assert samples(name), "a puzzle needs small samples"
    for board in samples(name):
        results = [cpuzzles.count(board, engine=engine, time_limit=60) for engine in engines]
        assert {(result.count, result.complete) for result in results} == {(results[0].count, True)}, str(board)
        assert results[0].count > 0, "`verify` needs a solution of each sample"


@pytest.mark.slow
@pytest.mark.parametrize("name", BOARDS)
def test_it_is_verified_and_explained(name, cli):
    assert cli("verify", name).code == 0
    assert cli("explain", name, "--steps", 1, "--json").record["steps"]


@pytest.mark.parametrize("name", BOARDS)
def test_a_model_is_one_short_file_over_the_kit(name):
    module = import_module(f"cpuzzles.models.{name}")
    source = Path(module.__file__).read_text(encoding="utf-8")
    imports = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
    ours = [f"{node.module}.{alias.name}" for node in imports for alias in node.names if "cpuzzles" in node.module]
    if name == "nonogram":  # it alone reads other programs' files, which is a job for a package of its own
        ours = [each for each in ours if not each.startswith("cpuzzles.models.nonogram_forms.")]
    assert set(ours) <= {"cpuzzles.kit", *(f"cpuzzles.kit.{public}" for public in cpuzzles.kit.__all__)}
    assert len(source.splitlines()) - sum(node.end_lineno - node.lineno + 1 for node in imports) <= LONGEST_FILE
    assert all([module.__doc__, module.PUZZLE.summary, module.PUZZLE.family])


@pytest.mark.parametrize("name", LIBRARY)
def test_a_file_opens_with_its_model(name):
    source = Path(import_module(f"cpuzzles.models.{name}").__file__).read_text(encoding="utf-8")
    first = next(node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef | ast.ClassDef))
    assert first.name == "build"


def test_finding_and_listing_load_no_more_than_they_need():
    script = """
import sys
from cpuzzles.catalogue import all_puzzles, find_puzzle
from cpuzzles.catalogue.links import puzzle_of_link
find_puzzle("sudoku")
print([name for name in sys.modules if any(part in name for part in ("queens", "taquin", "models."))])
puzzle_of_link("https://puzz.link/p?slither/1/1/4")
print([name for name in sys.modules if "models." in name])
print(len(all_puzzles()) >= 9, "ortools" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == ["[]", "['cpuzzles.models.slitherlink']", "True False"]
