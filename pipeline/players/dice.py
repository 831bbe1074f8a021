"""Seeding the random numbers that a user's player draws, and noticing that it drew any."""

import pickle
import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

_RANDOM: Any = random
_SEED, _RESEED, _ENTROPY = random.Random.seed, random.seed, _RANDOM._urandom


def _seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
    _SEED(generator, random.getrandbits(64) if a is None else a, version)


def _reseed(a: Any = None, version: int = 2) -> None:
    _seed(_RANDOM._inst, a, version)


@contextmanager
def without_entropy() -> Iterator[None]:
    """New generators, numpy's and `secrets` too, draw their seeds from the module `random`."""
    _RANDOM.Random.seed, _RANDOM.seed, _RANDOM._urandom = _seed, _reseed, random.randbytes
    try:
        yield
    finally:
        _RANDOM.Random.seed, _RANDOM.seed, _RANDOM._urandom = _SEED, _RESEED, _ENTROPY


class OwnDice:
    """The global generators, and those among a player's own `values`."""

    def __init__(self, values: Iterable[object]) -> None:
        kinds = random.Random, np.random.RandomState, np.random.Generator
        own = [v for v in values if isinstance(v, kinds) and not isinstance(v, random.SystemRandom)]
        self._generators: list[Any] = [_RANDOM._inst, np.random, *own]
        self._seeded = self._state()

    def seed(self, seed: int) -> None:
        seeds = random.Random(seed)
        for generator in self._generators:
            if isinstance(generator, np.random.Generator):
                bits = generator.bit_generator
                bits.state = type(bits)(seeds.getrandbits(64)).state
            else:
                generator.seed(seeds.getrandbits(32))
        self._seeded = self._state()

    @property
    def rolled(self) -> bool:
        """Since they were last seeded."""
        return self._state() != self._seeded

    def _state(self) -> bytes:
        return pickle.dumps(
            [np.random.get_state() if g is np.random else g for g in self._generators]
        )
