"""Seeds, and the streams that derive from them by name."""

import hashlib
import secrets
from itertools import count
from operator import mul

# No 0, 1, I, L or O to misread. Its length is prime, so the check catches swaps too.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def fresh_seed() -> int:
    """A seed too long to find by trying them all."""
    return secrets.randbits(96)


def derive(*names: object) -> int:
    """A number that depends on these names alone, the same on every machine."""
    joined = "\0".join(map(str, names)).encode("utf-8", "surrogatepass")  # As in odd file names.
    return int.from_bytes(hashlib.blake2b(joined, digest_size=16).digest())


def short_seed() -> int:
    """A seed that is easy to type again, where nothing is secret."""
    return secrets.randbelow(1_000_000)


def code_for(*names: object, groups: int) -> str:
    """A code for these names, in groups of three characters. The last is a check character."""
    base, number = len(_ALPHABET), derive(*names)
    digits = []
    for _ in range(3 * groups - 1):
        number, digit = divmod(number, base)
        digits.append(digit)
    digits.append(_check_digit(digits))
    text = "".join([_ALPHABET[digit] for digit in digits])
    return "-".join([text[start : start + 3] for start in range(0, len(text), 3)])


def passes_check(code: str) -> bool:
    """Whether a code, in capitals and without hyphens, ends in its check character."""
    digits = [_ALPHABET.find(character) for character in code]
    return bool(digits) and -1 not in digits and _check_digit(digits[:-1]) == digits[-1]


def _check_digit(digits: list[int]) -> int:
    return sum(map(mul, digits, count(1))) % len(_ALPHABET)
