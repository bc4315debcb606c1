"""Sharing work among the cores: the caller takes inputs in turn with its workers."""

import gc
import itertools
import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Self, TypeVar

from quizgen.core import limits
from quizgen.core.workers.service import pickled
from quizgen.core.workers.signals import uninterrupted
from quizgen.core.workers.worker import TICK, Worker, WorkerEndedError

In = TypeVar("In")
Out = TypeVar("Out")

# Each takes about 100 MB, and the work may prove too little for more.
_MOST_STARTED_EARLY = 7

_current: ContextVar["WorkerPool | None"] = ContextVar("pool", default=None)
_job_numbers = itertools.count()
_kept: dict[int, Callable[[Any], Any]] = {}
"""In a worker: each job's function, which is sent only once."""


class WorkerPool:
    """Within `with`, every `in_parallel` of this thread uses the same workers, so that they start
    and import only once. `settings` are added to their environment."""

    def __init__(self, **settings: str) -> None:
        self._settings, self._workers = settings, dict[int, Worker]()
        self._lock, self._is_closed = threading.Lock(), False
        self.in_use = [threading.Lock() for _ in range(limits.cores())]
        """By worker. One may still be importing for a job that has ended when the next starts."""

    def worker(self, number: int) -> Worker:
        """It starts now, unless it is running."""
        with self._lock, uninterrupted():
            if self._is_closed:
                raise WorkerEndedError
            if number not in self._workers or self._workers[number].has_ended:
                self._workers[number] = Worker(self._settings)
            return self._workers[number]

    def close(self) -> None:
        with self._lock, uninterrupted():
            self._is_closed = True
            for worker in self._workers.values():
                worker.close()

    def __enter__(self) -> Self:
        self._token = _current.set(self)
        return self

    def __exit__(self, *error: object) -> None:
        _current.reset(self._token)
        self.close()


@contextmanager
def sharing_workers() -> Iterator[None]:
    """Make a pool for this block or function, unless it is inside one."""
    with nullcontext() if _current.get() else WorkerPool():
        yield


def start_workers(*modules: str) -> None:
    """Before a large job: the pool's workers, if there is a pool, start and import these."""
    if pool := _current.get():
        for number in range(min(limits.cores() - 1, _MOST_STARTED_EARLY)):
            pool.worker(number).preload(*modules)


def in_parallel(
    function: Callable[[In], Out],
    inputs: Sequence[In],
    is_worthwhile: bool = True,
    recover: Callable[[In, WorkerEndedError], Out] | None = None,
) -> Iterator[Out]:
    """The function of each input, in order. All three must be picklable, so use `partial`.

    A worker takes no input until it has made its imports, so nothing waits for it to start.
    With `recover`, only workers run the function, and it gives the result where one ends.
    """
    # The watchdog can stop less in another thread, and a server's other threads need Python too.
    caller_works = not recover and threading.current_thread() is threading.main_thread()
    count = min(limits.cores(), len(inputs)) - caller_works
    if count < 1 or not is_worthwhile:
        yield from map(function, inputs)
        return
    job, shared = _Job(function, inputs, recover), _current.get()
    with nullcontext(shared) if shared else closing(WorkerPool()) as pool:
        try:
            for number in range(count):
                pool.worker(number)  # Here, where a failure to start can be raised.
                threading.Thread(target=job.feed, args=(pool, number), daemon=True).start()
            yield from job.results(caller_works)
        finally:
            job.waiting.clear()


class _Job:
    def __init__(
        self,
        function: Callable[[Any], Any],
        inputs: Sequence[Any],
        recover: Callable[[Any, WorkerEndedError], Any] | None,
    ) -> None:
        self._function, self._inputs, self._recover = function, inputs, recover
        self._pickled = pickled(function)  # Now, before the caller fills any cache in it.
        self._number = next(_job_numbers)
        self.waiting = deque(range(len(inputs)))
        self._done: SimpleQueue[tuple[int | None, Any, Exception | None]] = SimpleQueue()

    def feed(self, pool: WorkerPool, number: int) -> None:
        """Give inputs to one worker until none is left, or until there is an error."""
        calls: deque[tuple[int, int]] = deque()
        try:
            with pool.in_use[number]:
                while self.waiting:
                    self._feed_until_it_ends(pool.worker(number), calls)
        except Exception as error:
            self._fail(calls[0][0] if calls else None, error)

    def _feed_until_it_ends(self, worker: Worker, calls: deque[tuple[int, int]]) -> None:
        """`calls` has each input's index and its call's number, until it is answered."""
        worker.call(partial(_keep, self._number, self._pickled))
        while not worker.has_ended:
            # A second call saves a wait between the two. Near the end it would leave others idle.
            depth = 1 if self._recover or len(self.waiting) < 2 * limits.cores() else 2
            while len(calls) < depth and (index := self._take()) is not None:
                call = worker.send(partial(_apply, self._number, self._inputs[index]))
                calls.append((index, call))
            if not calls:
                return
            index, call = calls[0]
            try:
                result = worker.wait_for(call)
            except WorkerEndedError as error:
                if not self._recover:
                    raise
                result = self._recover(self._inputs[index], error)
            calls.popleft()
            self._done.put((index, result, None))
        if calls:
            raise WorkerEndedError

    def results(self, caller_works: bool) -> Iterator[Any]:
        done: dict[int | None, tuple[Any, Exception | None]] = {}
        for wanted in range(len(self._inputs)):
            while wanted not in done and None not in done:
                if caller_works and self._done.empty() and (own := self._take()) is not None:
                    try:
                        done[own] = self._function(self._inputs[own]), None
                    except Exception as error:
                        self._fail(own, error)
                else:
                    with suppress(Empty):
                        index, result, failure = self._done.get(timeout=TICK)
                        done[index] = result, failure
            result, failure = done.pop(wanted if wanted in done else None)
            if failure:
                raise failure
            yield result

    def _take(self) -> int | None:
        with suppress(IndexError):
            return self.waiting.popleft()
        return None

    def _fail(self, index: int | None, error: Exception) -> None:
        """Earlier inputs still finish, so the error raised is the first on any number of cores."""
        self.waiting.clear()
        self._done.put((index, None, error))


def _keep(job: int, function: bytes) -> None:
    _kept[job] = pickle.loads(function)
    gc.freeze()  # What has been imported need never be searched for cycles.


def _apply(job: int, given: Any) -> Any:
    return _kept[job](given)
