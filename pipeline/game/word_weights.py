"""The honest defendants' weights, which strategies and solvers also take as priors."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from pipeline.game.arrays import Floats
from pipeline.game.lexicon import Lexicon
from pipeline.game.tree import tree_misses

_frequency_misses = lru_cache(maxsize=4)(tree_misses)  # Every strategy meets `hard` in turn.


def _common(lexicon: Lexicon) -> Floats:
    """By usage, or evenly if no word of this length has any."""
    return lexicon.usage if lexicon.usage.any() else np.ones(len(lexicon))


PRIORS: dict[str, Callable[[Lexicon], Floats]] = {
    "uniform": lambda lexicon: np.ones(len(lexicon)),
    "common": _common,
    "hard": lambda lexicon: np.exp2(_frequency_misses(lexicon).astype(np.float64)),
}
