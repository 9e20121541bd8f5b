"""The routes of the game page. They are private to it."""

import secrets
from collections import OrderedDict
from dataclasses import asdict
from itertools import count
from threading import Lock
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from cpuzzles.generation.sets import item_seed
from cpuzzles.kit import InputError, Option, Stopped
from cpuzzles.puzzles.minesweeper.generator_options import PRESETS, Plan
from cpuzzles.web.advice import heat_map, hint
from cpuzzles.web.timed_game import LONGEST_SIDE, TimedGame

MOST_GAMES = 64  # one for each open tab; the least recently used is forgotten
LOCAL_NAMES = ("127.0.0.1", "localhost")
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def create_app(first_plan: Plan, seed: int | None = None) -> Flask:
    """With a seed, the same clicks give the same series of boards."""
    TimedGame(first_plan, seed)  # a board that the page can't take is refused before anything is served
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 4096
    app.before_request(_refuse_strangers)
    games: OrderedDict[str, TimedGame] = OrderedDict()
    numbers, lock = count(1), Lock()

    def find(key: str) -> TimedGame:
        if key not in games:
            abort(404, "this game is no longer here: start a new one")
        games.move_to_end(key)
        return games[key]

    def shown(timed: TimedGame) -> dict[str, Any]:
        return {**timed.view(), "heat": heat_map(timed.game) if _body().get("heat") else None}

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/settings")
    def settings() -> dict[str, Any]:
        return {**asdict(first_plan), "presets": list(PRESETS.items()), "longest_side": LONGEST_SIDE}

    @app.post("/games")
    def new_game() -> dict[str, Any]:
        plan = Plan(_number("height"), _number("width"), _number("mines"), _body().get("no_guess") is True)
        with lock:
            key = secrets.token_hex(12)
            games[key] = timed = TimedGame(plan, None if seed is None else item_seed(seed, next(numbers)))
            if len(games) > MOST_GAMES:
                games.popitem(last=False)
            return {"key": key, **shown(timed)}

    @app.post("/games/<key>/view")
    def view(key: str) -> dict[str, Any]:
        with lock:
            return shown(find(key))

    @app.post("/games/<key>/hint")
    def give_hint(key: str) -> dict[str, Any]:
        with lock:
            return hint(find(key).game)

    @app.post("/games/<key>/<action>")
    def move(key: str, action: str) -> dict[str, Any]:
        with lock:
            timed = find(key)
            timed.move(action, (_number("row"), _number("column")))
            return shown(timed)

    @app.errorhandler(InputError)
    @app.errorhandler(Stopped)
    def bad_request(error: InputError | Stopped) -> tuple[dict[str, str], int]:
        return {"error": error.reason if isinstance(error, Stopped) else str(error)}, 400

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[dict[str, str | None], int]:
        return {"error": error.description}, error.code or 500

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    return app


def _refuse_strangers() -> None:
    """Any site that the player has open can send requests here, even under a name of its own that points here."""
    if request.host.partition(":")[0] not in LOCAL_NAMES:
        abort(403, "the game answers only at 127.0.0.1")
    if request.headers.get("Origin", f"http://{request.host}") != f"http://{request.host}":
        abort(403, "the game answers only its own page")


def _body() -> dict[str, Any]:
    try:
        body = request.get_json()
    except RecursionError:
        body = None
    if not isinstance(body, dict):
        raise InputError("the request must be a JSON object")
    return body


def _number(name: str) -> int:
    number: int = Option(name, "", kind=int, low=0, high=10**6).convert(_body().get(name))
    return number
