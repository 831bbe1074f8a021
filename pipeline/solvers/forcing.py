"""Proving that a cheat can force so many misses, and with few words."""

import numpy as np

from pipeline.game.arrays import Indices
from pipeline.game.lexicon import Lexicon
from pipeline.game.partition import scratch_for
from pipeline.game.scoring import FREQUENCY
from pipeline.game.tree import walk
from pipeline.solvers.search.searcher import Prover

_THINNING_WORK, _TEST_WORK = 5e7, 3e6


def _hardest_first(lexicon: Lexicon, words: Indices) -> Indices:
    """By misses when letters are drawn at random. A proof needs the easy words least."""
    words = np.sort(words)
    encoding, everyone = lexicon.subset(words).encoding, np.ones(len(words), np.bool_)
    seeds = np.arange(min(4 + 200_000 // len(words), 32))
    games = walk(encoding, scratch_for(encoding), np.ones(len(words)), FREQUENCY, seeds, everyone)
    return words[np.argsort(-games.mean(axis=0), kind="stable")]


def find_proof(prover: Prover, misses: int) -> Indices | None:
    """Words that force `misses`, sought among ever more of the hardest if that is not quick."""
    lexicon = prover.lexicon
    with prover.budget.at_most(_TEST_WORK):
        if (loss := prover.least_loss(lexicon.everything(), misses, 1)) is not None:
            return lexicon.everything() if loss else None
    words, size = _hardest_first(lexicon, lexicon.everything()), 32
    while not prover.forces(words[:size], misses):
        if size >= len(words) or prover.budget.spent:
            return None
        size = size * 3 // 2 if size * 4 < len(words) else len(words)
    return words[:size]


def thin_proof(prover: Prover, words: Indices, misses: int) -> Indices:
    """Fewer words than these that also force `misses`. A test that is slow counts as a no."""
    lexicon, budget = prover.lexicon, prover.budget

    def suffices(subset: Indices) -> bool:
        with budget.at_most(_TEST_WORK):
            return not budget.spent and prover.forces(subset, misses)

    def smaller_class(words: Indices) -> Indices | None:
        parts = [
            part
            for letter in lexicon.alphabet
            for places, part in lexicon.partition(words, letter).items()
            if places and misses < len(part) < len(words)
        ]
        return next(filter(suffices, sorted(parts, key=len)), None)

    with budget.at_most(_THINNING_WORK):
        within = lexicon.everything()
        while (part := smaller_class(within)) is not None:
            within, words = part, min(words, part, key=len)
        words, step = _hardest_first(lexicon, words), len(words) // 2
        while step and not budget.spent:
            for start in reversed(range(0, len(words), step)):
                if suffices(rest := np.delete(words, slice(start, start + step))):
                    words = rest
            step //= 2
    return words
