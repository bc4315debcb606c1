"""Serving a live gallery to its author's browser, and to nobody else."""

import json
import secrets
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl

from quizgen.commands.preview.state import Board

_LOOPBACK = "127.0.0.1"
_LONGEST_WAIT = 20.0
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Server(ThreadingTCPServer):
    """Listens on a free port. Every user of the machine can reach it, so its path is a secret."""

    daemon_threads = True

    def __init__(self, board: Board) -> None:
        super().__init__((_LOOPBACK, 0), _Handler)
        port = self.server_address[1]
        self.board, self.secret = board, secrets.token_urlsafe(24)
        self.hosts = (f"{_LOOPBACK}:{port}", f"localhost:{port}")
        self.url = f"http://{self.hosts[0]}/{self.secret}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # A tab that was closed is no news.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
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
        board, since = self.server.board, query.get("since", "")[:18]
        match self.command, name:
            case "GET", "":
                self._reply(HTTPStatus.OK, board.page(), "text/html")
            case "GET", "changes" if since.isdecimal():
                changes = board.changes(int(since), _LONGEST_WAIT)
                self._reply(HTTPStatus.OK, json.dumps(changes), "application/json")
            case "POST", "more":
                board.want_more(query.get("key", ""))
                self._reply(HTTPStatus.OK, "")
            case "POST", "view":
                board.in_view = query.get("key", "")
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
