"""Sample bounds, and the logarithms that they need."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Context
from functools import cache, lru_cache

from sympy import factorint

from quizgen import Exact, Rational, require

from .statistics import dot, numerators, plain

_DIGITS = Context(prec=60)
_LONGEST = 10**12


@cache
def ln(value: int) -> Exact:
    """To 60 figures, as a Rational, which is far quicker to work with than sympy's logarithm."""
    return Rational(*_DIGITS.ln(value).as_integer_ratio())


@lru_cache(maxsize=1024)
def decay(exponent: Exact) -> Exact:
    """e to the minus this, to 60 figures."""
    return Rational(*_DIGITS.exp(_DIGITS.divide(-exponent.p, exponent.q)).as_integer_ratio())


@cache
def prime_powers(value: Exact) -> Mapping[int, int]:
    """The power of each prime in a positive fraction, so that its logarithm is a sum of theirs."""
    ratio = Rational(value)
    require(max(ratio.p, ratio.q) < _LONGEST, "a value has too many digits to factorise")
    below = {prime: -power for prime, power in factorint(ratio.q).items()}
    return dict(sorted((factorint(ratio.p) | below).items()))


def primes_of(values: Iterable[Exact]) -> list[int]:
    """The primes that the values' logarithms need, with the usual ones to hide which they are."""
    return sorted({2, 3, 5, 7}.union(*map(prime_powers, values)))


def ln_from(value: Exact, logs: Mapping[int, Exact] | None = None) -> Exact:
    """The value's logarithm, from those given for its primes or else from their true ones."""
    powers = prime_powers(value)
    tops, bottom = numerators([logs[p] if logs else ln(p) for p in powers])
    return Rational(dot(list(powers.values()), tops), bottom)


@lru_cache(maxsize=1024)
def strip_bound(epsilon: Exact, delta: Exact, strips: int = 4) -> Exact:
    return strips / epsilon * ln_from(strips / delta)


def round_up(value: Exact) -> int:
    return -(-int(value.p) // int(value.q))


def area(*boxes: Sequence[Exact]) -> Exact:
    """The area common to the boxes, each given as left, right, bottom and top."""
    lefts, rights, bottoms, tops = zip(*(map(plain, box) for box in boxes), strict=True)
    width, height = max(min(rights) - max(lefts), 0), max(min(tops) - max(bottoms), 0)
    return Rational(*(width * height).as_integer_ratio())


def disagreement(first: Sequence[Exact], second: Sequence[Exact], zone: Sequence[Exact]) -> Exact:
    """The area of the zone that lies in just one of two boxes."""
    return area(first, zone) + area(second, zone) - 2 * area(first, second, zone)
