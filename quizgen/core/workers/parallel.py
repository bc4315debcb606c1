"""Sharing pure work out among the cores, in workers that never outlive the command."""

import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

from quizgen.core import limits
from quizgen.core.errors import QuizgenError
from quizgen.core.workers.signals import uninterrupted

In = TypeVar("In")
Out = TypeVar("Out")

_PR_SET_PDEATHSIG = 1


def in_parallel(
    function: Callable[[In], Out], inputs: Sequence[In], is_worthwhile: bool = True
) -> Iterator[Out]:
    """The function of each input, in order. Only the results need to be picklable."""
    workers = min(limits.cores(), len(inputs))
    # Forked workers inherit the loaded banks. Elsewhere they would import the caller's script.
    if workers < 2 or not is_worthwhile or sys.platform != "linux":
        yield from map(function, inputs)
        return
    with ExitStack() as stack:
        pipes = [_hire(lambda index: function(inputs[index]), stack) for _ in range(workers)]
        yield from _results(pipes, len(inputs))


def _hire(task: Callable[[int], object], stack: ExitStack) -> Any:
    """A pipe to a new worker. The standard pools can hang when one dies in mid-reply."""
    from multiprocessing import get_context

    context: Any = get_context("fork")
    ours, theirs = context.Pipe()
    worker = context.Process(target=_serve, args=(task, theirs, os.getpid()), daemon=True)
    with uninterrupted(), theirs:
        worker.start()
        for ending in (ours.close, worker.join, worker.kill):
            stack.callback(ending)
    return ours


def _results(pipes: list[Any], count: int) -> Iterator[Any]:
    from multiprocessing.connection import wait

    waiting, busy, ready = iter(range(count)), {}, {}

    def employ(pipe: Any) -> None:
        if (index := next(waiting, None)) is not None:
            busy[pipe] = index
            with suppress(OSError):  # If the worker has died, reading says so.
                pipe.send(index)

    for pipe in pipes:
        employ(pipe)
    for index in range(count):
        while index not in ready:
            for pipe in wait(list(busy)):
                ready[busy.pop(pipe)] = _reply(pipe)
                employ(pipe)
        result, error = ready.pop(index)
        if error:
            raise error
        yield result


def _reply(pipe: Any) -> tuple[Any, Exception | None]:
    try:
        reply: tuple[Any, Exception | None] = pipe.recv()
    except (EOFError, OSError):
        raise QuizgenError(
            "A worker process ended before its work was done. The machine may be short of memory, "
            "or a problem's code may have ended Python: `quizgen check` would name it."
        ) from None
    return reply


def _serve(task: Callable[[int], object], pipe: Any, parent: int) -> None:
    import ctypes

    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, 9)  # Be killed if the parent is.
    if os.getppid() != parent:
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C too, and ends us.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    # Searching what was inherited for cycles would copy every page of it.
    gc.freeze()
    gc.disable()
    while True:
        index = pipe.recv()
        try:
            pipe.send((task(index), None))
        except Exception as error:
            if not isinstance(error, QuizgenError):
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
            pipe.send((None, error))
        gc.collect(0)  # Now, when most of the task's objects have gone anyway.
