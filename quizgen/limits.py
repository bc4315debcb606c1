"""Bounds on input and on work, each set well above real use."""

import os

COPIES = 10_000
VARIANTS = 10_000
EXPORTED_VARIANTS = 200_000
QUESTIONS = 300
POINTS = 1_000
EXAM_BYTES = 1_000_000

SET_VALUES = 2_000
SET_DEPTH = 6
SET_CHARACTERS = 500
SET_DIGITS = 15

DRAW_TRIES = 5_000
DRAW_SECONDS = 15.0
CHECK_DRAWS = 1_000_000

TEX_SECONDS = 30.0


def cores() -> int:
    """How many processors this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
