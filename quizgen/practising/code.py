"""The code that makes the same practice again.

Students see it, and the seed that was typed may also be an exam's. So a seed is never shown:
it is hashed to a code, and a code, known by its check digits, stands for itself.
"""

from quizgen.seeds import derive, fresh_seed

_BODIES = range(100_000, 1_000_000)
_CHECKS = 10_000


def _with_check(body: int) -> int:
    return body * _CHECKS + derive("practice check", body) % _CHECKS


def looks_like_code(seed: int) -> bool:
    return seed // _CHECKS in _BODIES


def code_of(seed: int | None) -> int:
    if seed is None:
        seed = fresh_seed()
    if looks_like_code(seed) and seed == _with_check(seed // _CHECKS):
        return seed
    return _with_check(_BODIES[derive("practice code", seed) % len(_BODIES)])
