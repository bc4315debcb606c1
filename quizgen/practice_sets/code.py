"""The code and the command that make the same practice again.

Students see it, and the seed that was typed may also be an exam's. So a seed is never shown:
it is hashed to a code, and a code, known by its check digits, stands for itself.
"""

import shlex
from collections.abc import Sequence
from pathlib import Path

from quizgen.core.seeds import derive, fresh_seed
from quizgen.core.tier import Tier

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


def command_for(
    sources: Sequence[str],
    tiers: Sequence[Tier],
    banks: Sequence[Path],
    count: int | None,
    code: int,
) -> list[str]:
    """The command that makes the same sheet, in pieces that a line may break between."""
    return [
        "quizgen practice",
        *map(shlex.quote, sources),
        *(f"--tier {tier.label}" for tier in tiers),
        *(f"--bank {shlex.quote(as_shown(bank, 'BANK'))}" for bank in banks),
        *([f"-n {count}"] if count else []),
        "--to pdf",
        f"--seed {code}",
    ]


def as_shown(typed: str | Path, placeholder: str) -> str:
    """Students see the sheet, so it names only what lies directly in the current folder."""
    path = Path(typed).resolve()
    return path.name if path.parent == Path.cwd().resolve() else placeholder
