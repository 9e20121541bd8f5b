"""What release 0.2 wrote, never to be made again: the library's texts, links and answers, variants, and a study."""

import json
import shutil
from pathlib import Path

import pytest

import cpuzzles

FOLDER = Path(__file__).with_name("release-0.2")


def records_in(name):
    return [json.loads(line) for line in (FOLDER / name).read_text(encoding="utf-8").splitlines()]


def puzzle_of(record):
    return record["puzzle"]


EXAMPLES = {puzzle_of(record): record for record in records_in("instances.jsonl")}


@pytest.mark.parametrize("record", [*EXAMPLES.values(), *records_in("further_rules.jsonl")], ids=puzzle_of)
def test_text_and_links_open_as_the_same_instance(record):
    texts = [record[form] for form in ("text", "puzzlink", "tatham") if form in record]
    assert {cpuzzles.parse(record["puzzle"], text).id for text in texts} == {record["instance_id"]}


@pytest.mark.parametrize("record", records_in("answers.jsonl"), ids=puzzle_of)
def test_written_answers_are_still_correct(record):
    board = cpuzzles.parse(record["puzzle"], EXAMPLES[record["puzzle"]]["text"])
    answers = [record[form] for form in ("text", "puzzlekit", "json") if form in record]
    assert {cpuzzles.check(board, answer).status for answer in answers} == {"correct"}


@pytest.mark.parametrize("suffix", ["txt", "jsonl", "csv"])
@pytest.mark.parametrize("puzzle", ["kenken", "masyu", "sudoku", "tents"])
def test_generated_puzzles_open_as_the_same_instances(puzzle, suffix):
    opened = cpuzzles.read(puzzle, FOLDER / "generated" / f"{puzzle}.{suffix}")
    assert [each.id for each in opened] == [record["instance_id"] for record in records_in(f"generated/{puzzle}.jsonl")]


def test_a_study_opens_with_its_runs(cli, tmp_path, no_report):
    outcome = cli("compare", "--report", shutil.copytree(FOLDER / "study", tmp_path / "study"))
    assert outcome.code == 0
    assert "cpsat wins on 1 masyu instance" in outcome.out
