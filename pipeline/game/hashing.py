"""The hash that names a position: a set of candidates and the lives left.

It is stored in `policies.position` and in checkpoints, so every constant here is part of the
database format. To change one needs a new format and a migration.
"""

import numpy as np

from pipeline.game.arrays import Indices, Ints
from pipeline.jit import inline

_LIVES_STEP = 0x2545F4914F6CDD1D


def scramble(numbers: Ints) -> Ints:
    """SplitMix64. A word's key is its index scrambled, and a set's key is their wrapping sum."""
    mixed = (numbers.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return (mixed ^ (mixed >> np.uint64(31))).view(np.int64)


@inline
def with_lives(key: int, lives: int) -> int:
    return key + lives * _LIVES_STEP


@inline
def position_of(keys: Ints, words: Indices, lives: int) -> int:
    key = 0
    for word in words:
        key += keys[word]
    return with_lives(key, lives)
