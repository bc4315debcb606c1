"""Seeds, and the streams that derive from them by name."""

import hashlib
import secrets


def fresh_seed() -> int:
    """A seed too long to find by trying them all."""
    return secrets.randbits(96)


def derive(*names: object) -> int:
    """A number that depends on these names alone, the same on every machine."""
    digest = hashlib.blake2b("\0".join(map(str, names)).encode(), digest_size=16).digest()
    return int.from_bytes(digest)


def short_seed() -> int:
    """A seed that is easy to type again, where nothing is secret."""
    return secrets.randbelow(1_000_000)
