"""A process that surveys problems, so that one which hangs can be stopped.

It reads a request on each line. It replies with each seed as it starts on it, then the result.
"""

import faulthandler
import gc
import json
import os
import sys

from quizgen.bank.library import Library
from quizgen.checking.survey import survey


def serve() -> None:
    gc.set_threshold(100_000)
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w", 1, encoding="utf-8", newline="\n")
    # What a problem prints must not mix with the replies.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    for line in sys.stdin:
        request = json.loads(line)

        def starting(seed: int, seconds: float = request["seconds"]) -> None:
            print(seed, file=replies)
            faulthandler.dump_traceback_later(seconds, exit=True)

        problem = Library(request["banks"]).problem(request["problem"])
        faults, digests = survey(problem, request["draws"], starting)
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps([list(map(vars, faults)), digests]), file=replies)


if __name__ == "__main__":
    serve()
