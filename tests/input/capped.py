"""Runs the commands given as JSON on standard input, under a cap on memory and CPU time."""

import json
import os
import resource
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each of its threads reserves memory.
resource.setrlimit(resource.RLIMIT_DATA, (500_000_000, 500_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

from click.testing import CliRunner  # noqa: E402

from quizgen.cli import main  # noqa: E402

for name, arguments in json.load(sys.stdin).items():
    done = CliRunner().invoke(main, arguments)
    crash = None if isinstance(done.exception, SystemExit | None) else repr(done.exception)
    print(json.dumps([name, done.exit_code, crash or done.stderr]), flush=True)
