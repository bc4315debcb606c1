"""The random source that a problem draws its parameters from."""

from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from hashlib import shake_128
from typing import Any, Self, TypeVar

import numpy as np
from numpy.random import PCG64, Generator
from numpy.random.bit_generator import ISeedSequence
from sympy import Rational

from quizgen.core.errors import AuthorError, UnsuitableError
from quizgen.core.exact import Exact, as_fraction, as_rational
from quizgen.problems.authoring.scenario import Scenario

T = TypeVar("T")

PEOPLE = (
    *("Aiko", "Amara", "Arjun", "Bashir", "Carmen", "Chidi", "Dalia", "Dmitri", "Elif", "Emeka"),
    *("Farah", "Goran", "Hana", "Imani", "Ingrid", "Joaquin", "Kavya", "Kwame", "Leila", "Lucas"),
    *("Mateo", "Meera", "Nadia", "Nikhil", "Olga", "Omar", "Priya", "Rafael", "Sana", "Sipho"),
    *("Tariq", "Thandi", "Uma", "Viktor", "Wanjiru", "Xavier", "Yusuf", "Zofia"),
)


def require(condition: object, why: str) -> None:
    """Refuse parameters that have no answer. `why` is shown to whoever set them."""
    if not condition:
        raise UnsuitableError(why)


class _Seed(ISeedSequence):
    """Expands a seed. Every stored draw depends on it, so it must not change."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> Any:
        data = shake_128(b"%d" % self._seed).digest(n_words * np.dtype(dtype).itemsize)
        return np.frombuffer(data, dtype)


class Draw:
    """One question's own stream of random choices. Ranges include both ends."""

    def __init__(self, seed: int) -> None:
        self.rng = Generator(PCG64(_Seed(seed)))  # type: ignore[arg-type]
        self._private: Sequence[Scenario] = ()
        self._hidden: Collection[type] = ()

    def with_private(self, private: Sequence[Scenario], hidden: Collection[type]) -> Self:
        """The same stream, picking these scenarios too, and no others of the `hidden` classes."""
        other = copy(self)
        other._private, other._hidden = private, hidden
        return other

    def require(self, condition: object, why: str = "a draw.require failed") -> None:
        """Reject this draw, and start another, unless the condition holds."""
        require(condition, why)

    def integer(self, low: int, high: int, step: int = 1) -> int:
        """One of low, low + step, … up to high. An empty range rejects the draw."""
        if low % 1 or step % 1:
            raise AuthorError(
                "draw.integer takes whole numbers. Use draw.decimal(low, high, step)."
            )
        require(low <= high, "a range of numbers is empty")
        return int(low + step * int(self.rng.random() * ((high - low) // step + 1)))

    def integers(self, count: int, low: int, high: int, step: int = 1) -> list[int]:
        return [self.integer(low, high, step) for _ in range(count)]

    def decimal(self, low: Exact, high: Exact, step: Exact) -> Rational:
        """An exact decimal: `decimal(0.5, 0.9, 0.05)` may give 13/20."""
        start, end, size = map(as_fraction, (low, high, step))
        value = start + size * self.integer(0, (end - start) // size)
        return as_rational(value.numerator, value.denominator)

    def chance(self, probability: float = 0.5) -> bool:
        return bool(self.rng.random() < probability)

    def choice(self, options: Iterable[T], where: Callable[[T], bool] | None = None) -> T:
        """One option. Narrow scenarios with `where`, which private ones must then pass too."""
        listed = self._offered(options, 1, where)
        require(listed, "there is nothing to choose from")
        return listed[self.integer(0, len(listed) - 1)]

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        """`count` different options, in random order."""
        listed = self._offered(options, count, None)
        require(count <= len(listed), "there are too few options to sample")
        return self._some(listed, count)

    def shuffled(self, options: Iterable[T]) -> list[T]:
        listed = _listed(options)
        return self._some(listed, len(listed))

    def people(self, count: int) -> list[str]:
        """Different first names."""
        return self.sample(PEOPLE, count)

    def _some(self, listed: Sequence[T], count: int) -> list[T]:
        return [listed[index] for index in self.rng.permutation(len(listed))[:count].tolist()]

    def _offered(
        self, options: Iterable[T], needed: int, where: Callable[[T], bool] | None
    ) -> Sequence[T]:
        listed: Sequence[Any] = _listed(options)
        kind = type(listed[0]) if self._private and listed else None
        private = [scenario for scenario in self._private if type(scenario) is kind]
        # A list that holds a private scenario was drawn already, so it is not the public list.
        if private and not any(scenario in listed for scenario in private):
            listed = private if kind in self._hidden else [*listed, *private]
        if where:
            listed = list(filter(where, listed))
        if private and len(listed) < needed:
            name = type(private[0]).__name__
            lack = f"none of the private {name} scenarios fits" if where else ""
            lack = lack or f"it takes {needed} {name} scenarios and has {len(listed)} private"
            raise UnsuitableError(f"{lack}: add more, or pass keep_public=True")
        return listed


def _listed(options: Iterable[T]) -> Sequence[T]:
    # A set's order changes from one run of Python to the next.
    if isinstance(options, (set, frozenset)):
        return sorted(options, key=repr)
    return options if isinstance(options, (list, tuple, range)) else list(options)
