"""Proving that a cheat can force so many misses, and with few words."""

import numpy as np

from pipeline.game.arrays import Indices
from pipeline.game.lexicon import Lexicon
from pipeline.game.partition import scratch_for
from pipeline.game.scoring import FREQUENCY
from pipeline.game.tree import walk
from pipeline.solvers.search.searcher import Prover

_THINNING_WORK = 5e7
_TEST_WORK = 3e6  # For asking whether one set of words is a proof.
_FEWEST_WORDS = 32


def _hardest_first(lexicon: Lexicon, words: Indices) -> Indices:
    """By misses when letters are drawn at random. A proof needs the easy words least."""
    words = np.sort(words)
    encoding = lexicon.subset(words).encoding
    even = np.ones(len(words))
    wanted = np.ones(len(words), np.bool_)
    seeds = np.arange(min(4 + 200_000 // len(words), 32))
    misses = walk(encoding, scratch_for(encoding), even, FREQUENCY, seeds, wanted)
    return words[np.argsort(-misses.mean(axis=0), kind="stable")]


def find_proof(prover: Prover, misses: int) -> Indices | None:
    """Words that force `misses`, sought among ever more of the hardest if that is not quick."""
    everything = prover.lexicon.everything()
    with prover.budget.at_most(_TEST_WORK):
        loss = prover.least_loss(everything, misses, 1)
    if loss is not None:
        return everything if loss else None
    words = _hardest_first(prover.lexicon, everything)
    size = _FEWEST_WORDS
    while not prover.forces(words[:size], misses):
        if size >= len(words) or prover.budget.spent:
            return None
        size = size * 3 // 2 if size * 4 < len(words) else len(words)
    return words[:size]


def thin_proof(prover: Prover, words: Indices, misses: int) -> Indices:
    """Fewer words than these that also force `misses`."""
    with prover.budget.at_most(_THINNING_WORK):
        # First go down through hit classes, for as long as one of them is a proof.
        part = _smallest_forcing_class(prover, prover.lexicon.everything(), misses)
        while part is not None:
            words = min(words, part, key=len)
            part = _smallest_forcing_class(prover, part, misses)

        # Then drop ever shorter runs of words, the easiest first.
        words = _hardest_first(prover.lexicon, words)
        step = len(words) // 2
        while step and not prover.budget.spent:
            for start in reversed(range(0, len(words), step)):
                rest = np.delete(words, slice(start, start + step))
                if _forces_quickly(prover, rest, misses):
                    words = rest
            step //= 2
    return words


def _forces_quickly(prover: Prover, words: Indices, misses: int) -> bool:
    """A test that is slow counts as a no."""
    with prover.budget.at_most(_TEST_WORK):
        return not prover.budget.spent and prover.forces(words, misses)


def _smallest_forcing_class(prover: Prover, words: Indices, misses: int) -> Indices | None:
    hit_classes = [
        part
        for letter in prover.lexicon.alphabet
        for places, part in prover.lexicon.partition(words, letter).items()
        if places and misses < len(part) < len(words)
    ]
    for part in sorted(hit_classes, key=len):
        if _forces_quickly(prover, part, misses):
            return part
    return None
