"""A gallery that is being watched and served."""

import os
import tempfile
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread, Timer
from typing import Self

from quizgen.commands.preview.gallery import Gallery
from quizgen.commands.preview.server import Server
from quizgen.commands.preview.state import Board
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.worker import TICK

_SECONDS_TO_START_A_BROWSER = 30


class LivePreview:
    """Runs in the background until it is closed, as a `with` block does."""

    def __init__(self, gallery: Gallery, board: Board) -> None:
        try:
            self._server = Server(board)
        except OSError as error:
            raise QuizgenError(f"Cannot listen on 127.0.0.1: {error.strerror}.") from error
        self.url = self._server.url
        """Whoever has it can read the answers."""
        self._gallery = gallery
        self._signpost: Path | None = None
        self._drawing = Thread(target=gallery.watch, daemon=True)
        self._drawing.start()
        Thread(target=self._server.serve_forever, args=(TICK,), daemon=True).start()

    def open(self) -> None:
        """Show it in the browser, by way of a private file: others can read a command line."""
        self._remove_signpost()
        # A browser in a sandbox, as on Ubuntu, can read neither /tmp nor hidden files.
        with suppress(OSError, RuntimeError):
            handle, name = tempfile.mkstemp(".html", "quizgen-preview-", Path.home())
            self._signpost = Path(name)
            with os.fdopen(handle, "w", encoding="utf-8", newline="\n") as file:
                file.write(f'<meta http-equiv="refresh" content="0;url={self.url}">')
            tidying = Timer(_SECONDS_TO_START_A_BROWSER, self._remove_signpost)
            opening = Thread(target=webbrowser.open, args=(self._signpost.as_uri(),))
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
        self._server.board.release()
        self._remove_signpost()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _remove_signpost(self) -> None:
        if self._signpost:
            with suppress(OSError):
                self._signpost.unlink()
