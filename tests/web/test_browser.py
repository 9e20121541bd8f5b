"""Whole games in headless Chromium."""

import shutil
from threading import Thread

import pytest

from cpuzzles.generation.sets import item_seed
from cpuzzles.kit import Budget, neighbours, squares
from cpuzzles.puzzles.minesweeper.dealing import deal
from cpuzzles.puzzles.minesweeper.generator_options import Plan
from cpuzzles.web.server import open_server

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")

PLAN, SEED = Plan(6, 7, 7), 4
LAYOUT = deal(PLAN, (0, 0), item_seed(SEED, 1), Budget())
MINES = [(r, c) for r, c in squares(6, 7) if LAYOUT[r][c]]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    with open_server(PLAN, seed=SEED) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        page, problems = browser.new_page(has_touch=True), []
        page.on("request", lambda request: request.url.startswith(server.url) or problems.append(request.url))
        page.on("pageerror", lambda error: problems.append(error))
        page.goto(server.url)
        page.wait_for_selector("[data-state=ready]")
        yield page
        page.close()
        server.shutdown()
    assert not problems


def cell(page, square):
    page.wait_for_selector("#board[aria-busy=false]")
    return page.locator(f"[title=r{square[0] + 1}c{square[1] + 1}]")


def shows(page, square):
    return cell(page, square).get_attribute("data-shows")


def test_a_game_is_won_with_the_mouse_by_flags_and_chords(page):
    cell(page, (0, 0)).click()
    for mine in MINES:
        cell(page, mine).click(button="right")
    assert (shows(page, MINES[-1]), page.inner_text("#left")) == ("flag", "0")
    for square in squares(6, 7):
        if square not in MINES and shows(page, square) == "hidden":
            opened = [other for other in neighbours(square, 6, 7, corners=True) if shows(page, other).isdigit()]
            cell(page, opened[0] if opened else square).click()
            assert shows(page, square).isdigit()
    assert "You won" in page.inner_text("#message")


def test_a_game_is_lost_by_keyboard_and_a_new_one_begins(page):
    row, column = MINES[0]
    for key in ["Enter", *["ArrowDown"] * row, *["ArrowRight"] * column, "f", "f", "Space"]:
        page.keyboard.press(key)
    assert [shows(page, mine) for mine in MINES] == ["exploded"] + ["mine"] * 6
    page.keyboard.press("n")
    assert shows(page, (0, 0)) == "hidden"


def test_touch_hint_and_heat_map(page):
    cell(page, (0, 0)).tap()
    page.tap("#hint")
    page.wait_for_selector(".advised")
    assert "because" in page.inner_text("#message")
    page.tap("#heat")
    assert cell(page, MINES[0]).inner_text().strip("<>").isdigit()
    page.tap("#flagging")
    cell(page, MINES[0]).tap()
    assert shows(page, MINES[0]) == "flag"
    page.tap("#flagging")
    cell(page, MINES[1]).dispatch_event("pointerdown", {"pointerType": "touch"})
    page.wait_for_selector("[data-shows=flag] >> nth=1")
    assert shows(page, MINES[1]) == "flag"


def test_the_size_is_changed_on_the_page(page):
    page.select_option("[name=level]", "expert")
    assert (shows(page, (15, 29)), page.inner_text("#left")) == ("hidden", "99")
    page.fill("[name=mines]", "480")
    page.click("#new")
    cell(page, (0, 0))
    assert "at most 479 mines" in page.inner_text("#message")


def test_a_reload_or_back_keeps_the_game(page):
    page.select_option("[name=level]", "intermediate")
    cell(page, (0, 0)).click()
    cell(page, (0, 0))
    page.locator("[data-shows=hidden]").last.click(button="right")
    cell(page, (0, 0))
    page.wait_for_function("() => document.getElementById('timer').value >= 1")
    before = page.eval_on_selector_all("[role=gridcell]", "cells => cells.map(cell => cell.dataset.shows)")
    for leave_and_return in (page.reload, lambda: (page.goto(page.url + "settings"), page.go_back())):
        leave_and_return()
        page.wait_for_selector("[data-state=playing]")
        assert page.eval_on_selector_all("[role=gridcell]", "cells => cells.map(cell => cell.dataset.shows)") == before
        assert (page.input_value("[name=level]"), page.inner_text("#left")) == ("intermediate", "39")
        assert int(page.inner_text("#timer")) >= 1


def test_a_game_in_progress_is_given_up_only_on_request(page):
    cell(page, (0, 0)).click()
    cell(page, (0, 0))
    page.keyboard.press("n")  # Playwright declines a dialog that nobody listens for
    page.click("[name=no_guess]")
    assert (shows(page, (0, 0)), page.is_checked("[name=no_guess]")) == ("0", False)
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("[name=no_guess]")
    assert shows(page, (0, 0)) == "hidden"
    assert "without a guess" in page.inner_text("#message")


@pytest.mark.parametrize("flagging", [False, True])
@pytest.mark.parametrize("second_finger_ms", [0, 600])
def test_two_fingers_change_nothing(page, flagging, second_finger_ms):
    cell(page, (0, 0)).tap()
    if flagging:
        page.tap("#flagging")
    boxes = [cell(page, mine).bounding_box() for mine in (MINES[0], MINES[-1])]
    fingers = [{"x": box["x"] + 9, "y": box["y"] + 9, "id": number} for number, box in enumerate(boxes)]
    screen = page.context.new_cdp_session(page)
    for points, pause in (fingers[:1], second_finger_ms), (fingers, 600), ([], 100):
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart" if points else "touchEnd", "touchPoints": points})
        page.wait_for_timeout(pause)
    assert (shows(page, MINES[0]), shows(page, MINES[-1])) == ("hidden", "hidden")


def test_a_hint_on_a_large_board_is_in_view(page):
    page.set_viewport_size({"width": 375, "height": 667})
    page.select_option("[name=level]", "expert")
    cell(page, (15, 29)).tap()
    cell(page, (0, 0)).scroll_into_view_if_needed()
    page.tap("#hint")
    for part in ".advised", "#message":
        box = page.locator(part).bounding_box()
        assert 0 <= box["x"] <= 375 - box["width"]
        assert 0 <= box["y"] <= 667 - box["height"]
