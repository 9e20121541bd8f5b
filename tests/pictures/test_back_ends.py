"""What each back end makes of a description."""

import io
import xml.etree.ElementTree as ET
from dataclasses import replace
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor
from rich.cells import cell_len
from terminals import on_terminal

from cpuzzles.kit import InputError
from cpuzzles.pictures import geometry, html, png, svg
from cpuzzles.pictures.picture import Cell, Picture, TooLarge
from cpuzzles.pictures.scene import UNIT, Lines, Placed, Scene
from cpuzzles.pictures.sheets import Figure, Section
from cpuzzles.pictures.terminal import rendering
from cpuzzles.pictures.vocabulary import COLOURS, Shape

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = "<script>x</script> & [red]\x1b[31m\x00\ud800\u202e"


def as_png(picture):
    return png.of_scene(geometry.whole(picture))


def texts(document):
    return [element.text for element in ET.fromstring(document).iter(f"{SVG}text")]


def lines_in(items):
    for item in items:
        if isinstance(item, Placed):
            yield from lines_in(item.items)
        elif isinstance(item, Lines):
            yield item


def numbers(height, width, **options):
    return Picture(height, width, lambda square: Cell(square[0] * width + square[1]), **options)


def test_a_huge_board_is_refused_before_any_square_is_described():
    with pytest.raises(TooLarge, match="1,000,000x1,000,000"):
        Picture(10**6, 10**6, lambda square: pytest.fail("a square was described"))


@pytest.mark.parametrize("options", [{"fill": 'red" onload="x'}, {"ink": "#12"}, {"shape": "quean"}, {"mark": "x"}])
def test_unknown_colours_shapes_and_marks_are_refused(options):
    with pytest.raises(InputError, match="unknown"):
        Cell(**options)


def test_marking_makes_a_copy_in_which_the_strongest_mark_wins():
    plain = numbers(1, 4, caption="plain")
    marked = plain.marked(reason=[(0, 0), (0, 1), (0, 2)], focus=[(0, 1), (0, 2)], fault=[(0, 2)], caption="why")
    assert [cell.mark for cell in marked.rows[0]] == ["reason", "focus", "fault", None]
    assert not any(cell.mark for cell in plain.rows[0])
    assert "(0)[1]!2! 3" in on_terminal(marked)
    assert on_terminal(marked).endswith("why\n")


def test_regions_are_walled_on_the_terminal():
    assert on_terminal(numbers(2, 2, regions=["ab", "aa"])).splitlines() == [
        "┏━━━┳━━━┓",
        "┃ 0 ┃ 1 ┃",
        "┃   ┗━━━┫",
        "┃ 2   3 ┃",
        "┗━━━━━━━┛",
    ]


def test_a_cage_shows_its_label_and_breaks_the_wall_that_it_crosses():
    caged = numbers(1, 3, regions=["abc"], cages=[([(0, 0), (0, 1)], 17)])
    assert on_terminal(caged).splitlines()[:2] == ["┏17━┳━━━┳━━━┓", "┃ 0 ╏ 1 ┃ 2 ┃"]
    assert "17" in texts(svg.render(caged))


def test_a_loop_runs_between_dots():
    loop = [((0, 0), (0, 1)), ((1, 1), (0, 1)), ((1, 1), (1, 0)), ((1, 0), (0, 0))]
    shown = on_terminal(numbers(1, 2, grid="dots", edges=loop))
    assert shown.splitlines() == ["┏━━━┓   ·", "┃ 0 ┃ 1  ", "┗━━━┛   ·"]


def test_margins_hold_clues_in_order_with_the_last_nearest_the_board():
    picture = Picture(1, 2, lambda square: Cell(), top=[(1, 2), (3,)], left=[(4, 5)])
    assert [line.split() for line in on_terminal(picture).splitlines()[:2]] == [["1"], ["2", "3"]]
    assert on_terminal(picture).splitlines()[3].startswith("4 5 │")
    at = {e.text: (float(e.get("x")), float(e.get("y"))) for e in ET.fromstring(svg.render(picture)).iter(f"{SVG}text")}
    assert at["1"][1] < at["2"][1] == at["3"][1] < 0
    assert at["4"][0] < at["5"][0] < 0


def test_a_split_clue_has_down_below_the_diagonal_and_across_above():
    picture = Picture(1, 1, lambda square: Cell(split=(17, 23), fill="wall"))
    at = {e.text: (float(e.get("x")), float(e.get("y"))) for e in ET.fromstring(svg.render(picture)).iter(f"{SVG}text")}
    assert at["17"][0] < at["17"][1]
    assert at["23"][0] > at["23"][1]
    assert "17\\23" in on_terminal(picture)


def test_filled_squares_set_both_colours_so_that_any_terminal_shows_them():
    picture = Picture(1, 1, lambda square: Cell(5, fill="#ffffff", ink="#000000"))
    assert "38;2;0;0;0;48;2;255;255;255m 5 " in on_terminal(picture, force_terminal=True, color_system="truecolor")


def test_squares_beside_a_wall_are_white_so_that_it_shows_on_a_dark_terminal():
    picture = Picture(1, 2, lambda square: Cell(fill="wall" if square[1] else None))
    assert "48;2;255;255;255m · " in on_terminal(picture, force_terminal=True, color_system="truecolor")


def test_a_narrow_terminal_gets_a_tighter_board():
    picture = Picture(1, 30, lambda square: Cell(1))
    assert cell_len(on_terminal(picture, width=100).splitlines()[1]) == 92
    assert on_terminal(picture, width=80).splitlines()[1] == "│" + " 1" * 30 + "│"
    assert rendering.width_of(picture) == 62


@pytest.mark.parametrize("shape", get_args(Shape))
def test_every_shape_is_drawn_without_a_font_and_on_an_ascii_terminal(shape):
    picture = Picture(1, 1, lambda square: Cell(shape=shape, ink="#ff00ff"), regions=["a"])
    assert not texts(svg.render(picture))
    assert (255, 0, 255) in [colour for _, colour in Image.open(io.BytesIO(as_png(picture))).getcolors(2**16)]
    assert on_terminal(picture, encoding="ascii").splitlines()[1].strip("| ")


def test_png_puts_each_fill_on_its_own_square():
    fills = [["wall", "lit", "red"], ["shade", "green", "blue"]]
    image = Image.open(io.BytesIO(as_png(Picture(2, 3, lambda square: Cell(fill=fills[square[0]][square[1]])))))
    for r, row in enumerate(fills):
        for c, fill in enumerate(row):
            middle = image.width * (c + 0.5) / 3, image.height * (r + 0.5) / 2
            assert image.getpixel(middle) == ImageColor.getrgb(COLOURS[fill])


def test_png_refuses_what_would_be_unreadable():
    with pytest.raises(TooLarge, match="SVG or HTML"):
        png.of_scene(Scene(1000 * UNIT, 1000 * UNIT))


def test_users_text_stays_text():
    picture = numbers(
        1, 1, caption=HOSTILE, key=[(Cell(HOSTILE), HOSTILE)], top=[[HOSTILE]], cages=[([(0, 0)], HOSTILE)]
    )
    document = svg.render(picture)
    assert not list(ET.fromstring(document.encode()).iter(f"{SVG}script"))
    assert any("<script>x</script>" in text for text in texts(document))
    page = html.of_sections([Section([Figure(replace(picture, frames=[picture] * 2), HOSTILE)], HOSTILE)], HOSTILE)
    assert page.encode().count(b"<script>") == 1
    shown = on_terminal(picture, width=200)
    assert "[red]" in shown
    assert all(char.isprintable() for char in shown.replace("\n", ""))
    assert as_png(picture).startswith(b"\x89PNG")


def test_a_page_loads_nothing():
    strip = numbers(2, 2, frames=[numbers(2, 2, caption=f"step {n}") for n in range(3)])
    page = html.of_sections([Section([Figure(strip)], "steps")], "steps")
    assert page.count('class="frame"') == 3
    assert not any(word in page for word in ("src=", "href=", "url(", "@import"))


@settings(max_examples=60)
@given(st.sets(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1))
def test_a_cage_of_any_shape_has_a_closed_outline(cage):
    scene = geometry.board(numbers(4, 4, cages=[(cage, None)]))
    (outline,) = (lines for lines in lines_in(scene.items) if lines.dashed)
    ends = [point for segment in outline.segments for point in segment]
    assert ends
    assert all(ends.count(point) == 2 for point in ends)
    assert all((int(y // UNIT), int(x // UNIT)) in cage for x, y in ends)
