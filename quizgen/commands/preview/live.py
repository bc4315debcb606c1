"""A live gallery, which is served to its author's browser and to nobody else."""

import json
import os
import secrets
import sys
import tempfile
import webbrowser
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from threading import Thread, Timer
from typing import Any, Self
from urllib.parse import parse_qsl

from quizgen.commands.preview.gallery import Gallery
from quizgen.commands.preview.state import GalleryState
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.worker import TICK

_SECONDS_TO_START_A_BROWSER = 30
_LOOPBACK = "127.0.0.1"
_LONGEST_WAIT = 20.0
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class LivePreview:
    """Runs in the background until it is closed, as a `with` block does."""

    def __init__(self, gallery: Gallery, state: GalleryState) -> None:
        try:
            self._server = _Server(state)
        except OSError as error:
            raise QuizgenError(f"Cannot listen on 127.0.0.1: {error.strerror}.") from error
        self.url = self._server.url
        """Whoever has it can read the answers."""
        self._gallery = gallery
        self._redirect: Path | None = None
        self._drawing = Thread(target=gallery.watch, daemon=True)
        self._drawing.start()
        Thread(target=self._server.serve_forever, args=(TICK,), daemon=True).start()

    def open(self) -> None:
        """Show it in the browser, by way of a private file: others can read a command line."""
        self._remove_redirect()
        # A browser in a sandbox, as on Ubuntu, can read neither /tmp nor hidden files.
        with suppress(OSError, RuntimeError):
            handle, name = tempfile.mkstemp(".html", "quizgen-preview-", Path.home())
            self._redirect = Path(name)
            with os.fdopen(handle, "w", encoding="utf-8", newline="\n") as file:
                file.write(f'<meta http-equiv="refresh" content="0;url={self.url}">')
            tidying = Timer(_SECONDS_TO_START_A_BROWSER, self._remove_redirect)
            opening = Thread(target=webbrowser.open, args=(self._redirect.as_uri(),))
            for thread in (tidying, opening):
                thread.daemon = True
                thread.start()

    def wait(self) -> None:
        """Until it is closed, or until Ctrl-C, which on Windows cannot break an endless wait."""
        while self._drawing.is_alive():
            self._drawing.join(0.2)

    def close(self) -> None:
        self._gallery.closing.set()
        self._drawing.join()
        self._gallery.close()
        self._server.shutdown()
        self._server.server_close()
        self._server.state.release()
        self._remove_redirect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _remove_redirect(self) -> None:
        if self._redirect:
            with suppress(OSError):
                self._redirect.unlink()


class _Server(ThreadingTCPServer):
    """Listens on a free port. Every user of the machine can reach it, so its path is a secret."""

    daemon_threads = True

    def __init__(self, state: GalleryState) -> None:
        super().__init__((_LOOPBACK, 0), _Handler)
        port = self.server_address[1]
        self.state, self.secret = state, secrets.token_urlsafe(24)
        self.hosts = (f"{_LOOPBACK}:{port}", f"localhost:{port}")
        self.url = f"http://{self.hosts[0]}/{self.secret}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # A tab that was closed is no news.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = _LONGEST_WAIT

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        secret, slash, name = path.removeprefix("/").partition("/")
        # A foreign name means a web page that has pointed its own domain at this machine.
        if self.headers.get("Host", "").lower() not in self.server.hosts:
            self._reply(HTTPStatus.FORBIDDEN, "This gallery answers only at 127.0.0.1.")
        elif not slash or not secrets.compare_digest(secret.encode(), self.server.secret.encode()):
            self._reply(HTTPStatus.FORBIDDEN, "Use the whole address that quizgen printed.")
        else:
            self._answer(name, dict(parse_qsl(query)))

    def do_POST(self) -> None:
        self.do_GET()

    def _answer(self, name: str, query: dict[str, str]) -> None:
        state, since = self.server.state, query.get("since", "")[:18]
        match self.command, name:
            case "GET", "":
                self._reply(HTTPStatus.OK, state.page(), "text/html")
            case "GET", "changes" if since.isdecimal():
                changes = state.changes(int(since), _LONGEST_WAIT)
                self._reply(HTTPStatus.OK, json.dumps(changes), "application/json")
            case "POST", "more":
                state.want_more(query.get("key", ""))
                self._reply(HTTPStatus.OK, "")
            case "POST", "view":
                state.in_view = query.get("key", "")
                self._reply(HTTPStatus.OK, "")
            case _:
                self._reply(HTTPStatus.NOT_FOUND, "There is only the gallery here.")

    def _reply(self, status: HTTPStatus, text: str, kind: str = "text/plain") -> None:
        body = text.encode(errors="replace")
        self.send_response(status)
        about = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (_HEADERS | about).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is left to what the author's code prints."""
