"""Serving the game on this machine alone."""

from socketserver import ThreadingMixIn
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

from cpuzzles.kit import InputError
from cpuzzles.puzzles.minesweeper.generator_options import Plan
from cpuzzles.web.app import create_app

HOST = "127.0.0.1"


class Server(ThreadingMixIn, WSGIServer):
    """Browsers open spare connections and leave them idle, so each needs a thread of its own."""

    daemon_threads = True

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}/"


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def open_server(plan: Plan, *, port: int = 0, seed: int | None = None) -> Server:
    """A server that is already listening. Port 0 is any free one."""
    app = create_app(plan, seed)
    try:
        return make_server(HOST, port, app, Server, _QuietHandler)
    except OSError as error:
        raise InputError(
            f"port {port} can't be used ({error.strerror}): leave out --port to take any free one"
        ) from None
