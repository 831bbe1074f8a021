"""Each cut-off of the search fires on a small case, and leaves brute force's answer."""

import numpy as np
import plain

from pipeline.game.lexicon import WordList
from pipeline.solvers.budget import Budget
from pipeline.solvers.search.searcher import Prover, Scout


def search(words, lives, ceiling=10**6, weights=None):
    """The work that it took, and the letters that it listed at the root."""
    words = sorted(words.split())
    weights = weights or [1] * len(words)
    lexicon = WordList.of(words).lexicon(len(words[0]))
    prover = Prover(lexicon, np.array(weights), Budget(), 10**5)
    loss = prover.least_loss(lexicon.everything(), lives, ceiling)
    truth = sum(weights) - plain.best_win(words, lives, dict(zip(words, weights, strict=True)))
    assert loss == truth if truth < ceiling else ceiling <= loss <= truth
    return prover.budget.work


def visits(*sizes):
    """The work of visiting positions with so many words."""
    return sum(size + 8 for size in sizes)


def test_few_candidates():
    assert search("bat cat dog", 3) == 0


def test_families():
    assert search("bat cat hat mat dog", 2, ceiling=2) == visits(5)


def test_a_narrow_search_offers_no_proof():
    assert not hasattr(Scout, "least_loss") and not hasattr(Scout, "forces")
