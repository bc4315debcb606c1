"""Sharing pure work out among the cores."""

import gc
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, TypeVar

from quizgen import limits

In = TypeVar("In")
Out = TypeVar("Out")

_inherited: list[Any] = []


def _start(function: object, inputs: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker at once, and quietly.
    # Searching what was inherited for cycles would copy every page of it.
    gc.freeze()
    gc.disable()
    _inherited[:] = function, inputs


def _run(index: int) -> Any:
    function, inputs = _inherited
    try:
        return function(inputs[index])
    finally:
        gc.collect(0)  # Now, when most of the task's objects have gone anyway.


def in_parallel(
    function: Callable[[In], Out], inputs: Sequence[In], is_worthwhile: bool = True
) -> Iterator[Out]:
    """The function of each input, in order. Only the results need to be picklable."""
    workers = min(limits.cores(), len(inputs))
    # Forked workers inherit the loaded banks. Elsewhere they would import the caller's script.
    if workers < 2 or not is_worthwhile or sys.platform != "linux":
        yield from map(function, inputs)
        return
    pool = ProcessPoolExecutor(workers, get_context("fork"), _start, (function, inputs))
    try:
        yield from pool.map(_run, range(len(inputs)))
    finally:
        pool.shutdown(cancel_futures=True)
