"""Filling orders on every core."""

import multiprocessing
import signal
import sys
from collections.abc import Iterator, Sequence

from quizgen import limits
from quizgen.exporting.orders import Order
from quizgen.exporting.pools import Filled, Request, fill

_FEWEST_TO_SHARE = 200

_work: list[tuple[Order, Request]] = []


def _start(work: list[tuple[Order, Request]]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _work[:] = work


def _fill(index: int) -> Filled:
    return fill(*_work[index])


def fill_all(orders: Sequence[Order], request: Request) -> Iterator[Filled]:
    """Each order filled, in turn. The results do not depend on the number of cores."""
    work = [(order, request) for order in orders]
    workers = min(limits.cores(), len(orders))
    # Forked workers inherit the loaded banks. Elsewhere they would import the caller's script.
    if workers < 2 or len(orders) * request.variants < _FEWEST_TO_SHARE or sys.platform != "linux":
        yield from (fill(*one) for one in work)
        return
    with multiprocessing.get_context("fork").Pool(workers, _start, (work,)) as pool:
        yield from pool.imap(_fill, range(len(work)))
