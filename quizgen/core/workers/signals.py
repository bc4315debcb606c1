"""Being asked to stop: by Ctrl-C, by `kill`, or by a terminal that closes."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

_ENDINGS = [one for one in signal.Signals if one.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


class _Ending(BaseException):
    """Not a SystemExit yet, which would be blamed on the author whose code was running."""


@contextmanager
def ending_cleanly() -> Iterator[None]:
    """For a program: a request to end unwinds it as Ctrl-C does, so that it tidies up."""

    def end(number: int, frame: object) -> None:
        raise _Ending(128 + number)

    # Under nohup a hang-up is ignored, and must stay so.
    unclaimed = [one for one in _ENDINGS if signal.getsignal(one) is signal.SIG_DFL]
    try:
        with _handling(unclaimed, end):
            yield
    except _Ending as ending:
        raise SystemExit(*ending.args) from None


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Requests to stop wait until this short step is over."""
    heard: list[int] = []
    try:
        with _handling([signal.SIGINT, *_ENDINGS], lambda number, _: heard.append(number)):
            yield
    finally:
        for number in heard:
            signal.raise_signal(number)


@contextmanager
def _handling(numbers: Iterable[int], handler: Callable[[int, object], None]) -> Iterator[None]:
    with ExitStack() as stack:
        # No other thread hears signals, and a handler set outside Python could not be put back.
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) is not None:
                stack.callback(signal.signal, number, signal.signal(number, handler))
        yield
