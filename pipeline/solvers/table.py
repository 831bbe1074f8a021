"""The transposition table: what the search has proven about positions that it met before.

A position is a set of words and the lives left. It has two independent hashes: `slot` picks a
bucket of one cache line, and all 64 bits of `key` must then match, so a probe is mistaken about
once in 2**62. An entry is the key and one packed *fact*.
"""

import numpy as np

from pipeline.game.arrays import Ints
from pipeline.jit import inline

WAYS = 4
MAX_BUCKETS = 2**24  # 1 GiB, the cap on one search's memory.
_LIVES_STEP = 0x2545F4914F6CDD1D


def new_table(positions: int) -> Ints:
    """An empty table with room for about so many positions, aligned to cache lines."""
    buckets = min(MAX_BUCKETS, 1 << max(positions // WAYS, 1).bit_length())
    memory = np.zeros((buckets + 1) * 2 * WAYS, np.int64)
    start = -memory.ctypes.data % 64 // 8
    return memory[start : start + buckets * 2 * WAYS].reshape(buckets, 2 * WAYS)


@inline
def with_lives(key: int, lives: int) -> int:
    """The hash of a position, from the hash of its set of words."""
    return key + lives * _LIVES_STEP


@inline
def pack(loss: int, exact: bool, letter: int, effort: int) -> int:
    """A fact: the least loss is at least `loss`, or exactly that by guessing `letter`."""
    return loss << 16 | letter << 8 | effort << 1 | exact


@inline
def loss_of(fact: int) -> int:
    return fact >> 16


@inline
def is_exact(fact: int) -> bool:
    return fact & 1 == 1


@inline
def letter_of(fact: int) -> int:
    return fact >> 8 & 255


@inline
def bucket_of(table: Ints, slot: int, lives: int) -> int:
    return with_lives(slot, lives) >> 32 & len(table) - 1


@inline
def recall(table: Ints, key: int, slot: int, lives: int) -> int:
    """The fact known of a position. 0, which says nothing, if there is none."""
    bucket, key, fact = bucket_of(table, slot, lives), with_lives(key, lives), 0
    for way in range(WAYS):
        fact |= table[bucket, WAYS + way] * (table[bucket, way] == key)
    return fact


@inline
def remember(table: Ints, key: int, slot: int, lives: int, fact: int) -> None:
    """Store a fact over the position's old one, else over the one that took the least effort."""
    bucket, key, victim = bucket_of(table, slot, lives), with_lives(key, lives), 0
    for way in range(WAYS):
        if table[bucket, way] == key:
            victim = way
            break
        if table[bucket, WAYS + way] & 254 < table[bucket, WAYS + victim] & 254:
            victim = way
    table[bucket, victim], table[bucket, WAYS + victim] = key, fact
