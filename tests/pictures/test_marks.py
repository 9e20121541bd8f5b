"""Marks, in each back end."""

import io
import xml.etree.ElementTree as ET
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from picture_samples import SAMPLES, board, clue
from PIL import Image
from rich.console import Console
from terminals import on_terminal

from cpuzzles.kit import Area, Block, Cell, Circle, InputError, Label, Line, Sign, Symbol, between, corner
from cpuzzles.pictures import geometry, png, svg
from cpuzzles.pictures.layout import MARK_FILLS, answer_edges
from cpuzzles.pictures.marks import ChainLink
from cpuzzles.pictures.scene import UNIT
from cpuzzles.pictures.terminal import rendering
from cpuzzles.pictures.vocabulary import rgb


def colours_at(picture, *places):
    """The PNG's colour at each place of a board that has no margins."""
    scene = geometry.board(picture)
    image = Image.open(io.BytesIO(png.of_scene(scene)))
    scale = image.width / scene.width
    pixels = [[(geometry.RIM + (number + 0.5) * UNIT) * scale for number in place[::-1]] for place in places]
    return ["#{:02x}{:02x}{:02x}".format(*image.getpixel(tuple(pixel))) for pixel in pixels]


@pytest.mark.parametrize("name", SAMPLES)
def test_each_mark_changes_the_image_and_both_kinds_of_terminal(name):
    def drawings(picture):
        return svg.render(picture), str(picture), on_terminal(picture, force_terminal=True, color_system="truecolor")

    picture = SAMPLES[name]
    whole = drawings(picture)
    assert ET.fromstring(whole[0]).tag.endswith("svg")
    assert on_terminal(picture, encoding="ascii").isascii()
    for index, mark in enumerate(picture.marks):
        without = drawings(replace(picture, marks=picture.marks[:index] + picture.marks[index + 1 :]))
        assert all(a != b for a, b in zip(whole, without, strict=True)), mark


def test_places():
    assert between((2, 3), (2, 4)) == (2, 3.5)
    assert between((2, 3), (2, 4), (3, 3), (3, 4)) == corner(3, 4) == (2.5, 3.5)


def test_a_loop_passes_under_its_pearls():
    assert str(SAMPLES["pearls"]).splitlines()[1:4] == ["│ ●━━━━━━━┓ │", "│ ┃       ┃ │", "│ ┃   ·   ○ │"]
    expected = [rgb(name) for name in ("black", "blue", "white", "white")]
    assert colours_at(SAMPLES["pearls"], (0, 0), (0, 1), (1, 2), (1, 1)) == expected


def test_a_pair_listed_twice_is_a_double_bridge():
    picture = board(1, 3, paths=[((0, 0), (0, 2)), ((0, 2), (0, 0))])
    assert "═══════" in str(picture)
    assert colours_at(picture, (-0.09, 1), (0, 1), (0.09, 1)) == [rgb("blue"), rgb("white"), rgb("blue")]


@pytest.mark.parametrize(
    ("first", "text", "second", "shown", "tip"),
    [
        ((0, 0), "<", (0, 1), "<", (0, -1)),
        ((0, 1), "<", (0, 0), ">", (0, 1)),
        ((0, 0), "<", (1, 0), "∧", (-1, 0)),
        ((0, 0), ">", (1, 0), "\u2228", (1, 0)),
    ],
)
def test_an_inequality_points_at_the_smaller_square(first, text, second, shown, tip):
    picture = board(2, 2, grid="boxes", marks=[Sign(first, text, second)])
    assert shown in str(picture)
    r, c = between(first, second)
    ahead, behind = ((r + reach * tip[0], c + reach * tip[1]) for reach in (0.065, -0.065))
    assert colours_at(picture, ahead, behind) == [rgb("black"), rgb("white")]


def test_the_three_ways_to_give_an_answers_borders_agree():
    sides = {((0, 1), (1, 1)), ((1, 1), (1, 2))}
    assert answer_edges(board(2, 2, edges=[((1, 1), (0, 1)), ((1, 1), (1, 2))])) == sides
    assert answer_edges(board(2, 2, borders=[((0, 1), (0, 0)), ((0, 1), (1, 1))])) == sides
    assert answer_edges(board(2, 2, answer_regions=["ab", "aa"])) == sides


def test_clues_stand_on_all_four_sides_in_reading_order():
    picture = board(1, 1, top=[[1, 2]], left=[[3, 4]], right=[[5, 6]], bottom=[[7, 8]])
    assert [word for word in str(picture).split() if word.isdigit()] == list("12345678")
    texts = ET.fromstring(svg.render(picture)).iter("{http://www.w3.org/2000/svg}text")
    x, y = zip(*((float(t.get("x")), float(t.get("y"))) for t in sorted(texts, key=lambda t: t.text)), strict=True)
    assert y[0] < y[1] < 0 < UNIT < y[6] < y[7]
    assert x[2] < x[3] < 0 < UNIT < x[4] < x[5]


def test_candidates_keep_their_spots_and_show_their_state_without_colour():
    picture = board(1, 1, {(0, 0): Cell(candidates=[1, 5], struck=[6], highlighted=[7])}, alphabet=range(1, 10))
    assert str(picture).splitlines()[1:4] == ["│ 1     │", "│   5×6 │", "│*7     │"]


def test_too_many_candidates_are_cut_short_in_plain_view():
    picture = board(1, 1, {(0, 0): Cell(candidates=range(1, 100))})
    assert "24  …" in str(picture)
    assert "…" in svg.render(picture)


def test_a_side_can_be_highlighted_and_a_place_far_off_the_board_is_passed_over():
    picture = board(1, 2, paths=[((0, 0), (0, 1))]).marked(focus=[(0, 0.5), (7, 7)])
    assert "[━]" in str(picture)
    assert colours_at(replace(picture, numbered=False), (0.17, 0.6)) == [MARK_FILLS["focus"]]
    assert len(picture.marks) == 1
    assert "[3]" in str(board(1, 1, top=[[3]]).marked(focus=[(-1, 0)]))


def test_a_highlighted_island_keeps_its_circle():
    assert "[(3)]" in str(board(1, 1, {(0, 0): clue(3, shape="circle")}).marked(focus=[(0, 0)]))


@pytest.mark.parametrize(
    ("marks", "words"),
    [
        ([Line([(0, 0), (1, 2)])], "line: r1c1 r2c3"),
        ([Line([(0, 0), (0, 1)]), Line([(0, 0), (0, 1)], ink="red")], "line: r1c1 r1c2"),
        ([Sign((0, 0), "X", (0, 1)), Circle((0, 0.5), fill="black")], "black circle: r1c1|r1c2"),
        ([Area([(0, 0), (1, 1)])], "area: r1c1 r2c2"),
        ([Label((1, 1), 9)], "label: 9 at r2c2"),
        ([ChainLink((0, 0, 1), (0, 2, 1), strong=False)], "links: 1 in r1c1 to 1 in r1c3 (weak)"),
    ],
)
def test_what_a_terminal_cannot_draw_it_says(marks, words):
    assert str(board(2, 3, {(1, 1): clue(5)}, marks=marks)).splitlines()[-1] == words


def test_overlapping_cages_and_areas_all_show():
    picture = board(2, 2, cages=[([(0, 0), (0, 1)], 11), ([(0, 0), (1, 0)], 12)])
    assert str(picture).splitlines()[-1] == "overlapping cages: 11 at r1c1 r1c2; 12 at r1c1 r2c1"
    assert all(f">{total}<" in svg.render(picture) for total in (11, 12))
    tinted = board(1, 1, marks=[Area([(0, 0)], fill="red"), Area([(0, 0)], fill="green")])
    assert colours_at(tinted, (0, -0.445), (0, 0)) == [rgb("red"), rgb("green")]


def test_a_named_mark_is_in_the_key_once():
    lines = [Line([(r, 0), (r, 1)], name="renban <line>") for r in range(2)]
    assert svg.render(board(2, 2, marks=lines)).count("renban &lt;line&gt;") == 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: Line([(0, 0)], ink='x" onload="'),
        lambda: Line([]),
        lambda: Symbol((0, 0), "dimond"),
        lambda: Block([]),
        lambda: Cell(arrow=(0, 2)),
        lambda: Cell(highlighted={1: "mauve"}),
    ],
)
def test_a_bad_mark_is_refused_when_it_is_made(make):
    with pytest.raises(InputError):
        make()


places = st.tuples(st.integers(-2, 6), st.integers(-2, 6)).map(lambda halves: (halves[0] / 2, halves[1] / 2))
marks = st.one_of(
    st.builds(Line, st.lists(places, min_size=1, max_size=3), count=st.integers(1, 4), arrow=st.booleans(),
              style=st.sampled_from(["solid", "dashed", "track"])),
    st.builds(Circle, places, st.sampled_from(["", 12, "1 2 3"]), to=st.none() | places),
    st.builds(Label, places, st.sampled_from(["", "X", "15"])),
    st.builds(Symbol, places, st.sampled_from(["cross", "square", "minimum"])),
)  # fmt: skip


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(marks, max_size=4), st.lists(places, max_size=2))
def test_no_mark_covers_a_squares_text_on_a_terminal(some_marks, focus):
    cells = {(r, c): clue("ABCDEFGHI"[3 * r + c]) for r in range(3) for c in range(3)}
    picture = board(3, 3, cells, marks=some_marks).marked(focus=focus)
    assert [char for char in str(picture) if char in "ABCDEFGHI"] == list("ABCDEFGHI")
    assert ET.fromstring(svg.render(picture)).tag.endswith("svg")


def test_a_black_mark_is_black_only_where_the_background_is_known():
    picture = board(1, 2, {(0, 0): Cell(fill="wall")}, marks=[Label((0, 1), "X"), Label((0, 2), "Y")])
    console = Console(force_terminal=True, color_system="truecolor")
    styles = {segment.text.strip(): segment.style for segment in console.render(rendering.render(picture))}
    assert (styles["X"].color.name, styles["X"].bgcolor.name) == (rgb("black"), rgb("white"))
    assert styles["Y"].color is styles["Y"].bgcolor is None
