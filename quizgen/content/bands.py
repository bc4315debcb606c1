"""Cutting a long table into pieces."""

import math


def in_bands(count: int, has_labels: bool, most: int) -> list[list[int]]:
    """Indices of rows or columns in even groups of at most `most`, each led by the labels'."""
    body = range(has_labels, count)
    size = math.ceil(len(body) / math.ceil(len(body) / max(most, 1))) if body else 1
    starts = range(0, len(body) or 1, size)
    return [[0] * has_labels + list(body[start : start + size]) for start in starts]
