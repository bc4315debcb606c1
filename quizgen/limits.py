"""Bounds on input and on work, each set well above real use. docs/limits.md states them all."""

import os

_MB = 1_000_000

# An exam and its class
COPIES = 10_000
VERSIONS = 26
QUESTIONS = 300
BUILT_QUESTIONS = 200_000
POINTS = 1_000
MINUTES = 100_000
LINE_CHARACTERS = 300
INSTRUCTION_CHARACTERS = 20_000
NESTING = 50
UNCLOSED_BRACKETS = 16

# Exports, practice and checks
VARIANTS = 10_000
EXPORTED_VARIANTS = 200_000
PRACTICE_VARIANTS = 1_000
PRACTICE_VARIANTS_IN_ALL = 20_000
CHECK_DRAWS = 1_000_000

# A user's own numbers
SET_VALUES = 2_000
SET_DEPTH = 6
SET_CHARACTERS = 500
SET_DIGITS = 15
SET_FIGURES = 30
SET_DENOMINATOR_DIGITS = 40

# Questions in Markdown
MARKDOWN_QUESTIONS = 2_000
MARKDOWN_TEXT = 20_000
MARKDOWN_OPTIONS = 26

# Files
EXAM_BYTES = 1 * _MB
TABLE_BYTES = 20 * _MB
UNPACKED_BYTES = 100 * _MB
IMAGE_BYTES = 20 * _MB
IMAGE_PIXELS = 50_000_000
LAYOUT_BYTES = 1 * _MB
BANK_FILE_BYTES = 2 * _MB
MARKDOWN_BYTES = 1 * _MB
MANIFEST_BYTES = 2_000 * _MB

# Class lists and responses
SHEETS = 50
CELLS = 5_000_000
ROWS = 50_000
COLUMNS = 16_384
TITLE_ROWS = 50
ID_CHARACTERS = 100
NAME_CHARACTERS = 200
REPLY_CHARACTERS = 4_000
NUMBER_CHARACTERS = 80
EXPRESSION_CHARACTERS = 300  # Of a typed expression.
EXPRESSION_DEPTH = 30  # Of its brackets, powers and signs, one inside another.

# Work
DRAW_TRIES = 5_000
DRAW_SECONDS = 15.0
TEX_SECONDS = 30.0


def cores() -> int:
    """How many processors this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
