"""Seeding the random numbers that a user's player draws, and noticing that it drew any."""

import pickle
import random
import sys
from collections.abc import Iterable
from typing import Any

_RANDOM: Any = random
_SEED = random.Random.seed


def _seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
    _SEED(generator, random.getrandbits(64) if a is None else a, version)


def _reseed(a: Any = None, version: int = 2) -> None:
    _seed(_RANDOM._inst, a, version)


def remove_entropy() -> None:
    """From now on, new generators draw their seeds from `random`: numpy's and `secrets` too."""
    _RANDOM.Random.seed = _seed
    _RANDOM.seed = _reseed
    _RANDOM._urandom = random.randbytes


def is_generator(value: object) -> bool:
    kinds: tuple[type, ...] = (random.Random,)
    if numpy := sys.modules.get("numpy.random"):
        kinds += (numpy.RandomState, numpy.Generator)
    return issubclass(type(value), kinds) and not issubclass(type(value), random.SystemRandom)


class OwnDice:
    """The global generators, and those among a player's own `values`."""

    def __init__(self, values: Iterable[object]) -> None:
        self._generators: list[Any] = [_RANDOM._inst]
        if numpy := sys.modules.get("numpy.random"):
            self._generators.append(numpy.mtrand._rand)
        self._generators += [v for v in values if is_generator(v) and v not in self._generators]
        self._seeded = self._state()

    def seed(self, seed: int) -> None:
        seeds = random.Random(seed)
        for generator in self._generators:
            if hasattr(generator, "seed"):
                generator.seed(seeds.getrandbits(32))
            else:
                bits = generator.bit_generator
                bits.state = type(bits)(seeds.getrandbits(64)).state
        self._seeded = self._state()

    @property
    def rolled(self) -> bool:
        """Since they were last seeded."""
        return self._state() != self._seeded

    def _state(self) -> list[object]:
        return list(map(_state_of, self._generators))


def _state_of(generator: Any) -> object:
    if isinstance(generator, random.Random):
        return generator.getstate()
    bits = getattr(generator, "bit_generator", None) or generator._bit_generator
    return pickle.dumps(bits.state)
