"""Families: words that are the same once one letter's places are blanked, like `_ounding`."""

import numpy as np

from pipeline.game.arrays import Bools, Indices
from pipeline.game.encoding import MISS
from pipeline.game.lexicon import Lexicon


def families(lexicon: Lexicon) -> Indices:
    """A number for each word, which it shares only with members of its largest family."""
    code, count = lexicon.code, len(lexicon)
    words, slots = np.nonzero(code.held != MISS)
    spelling = lexicon.spelling[words]
    blanked = spelling == code.letter[code.held[words, slots], None]
    templates = np.where(blanked, np.uint8(255), spelling).view(f"V{lexicon.length}").ravel()
    _, template, members = np.unique(templates, return_inverse=True, return_counts=True)
    choices = np.zeros(code.held.shape, np.int64)
    choices[words, slots] = members[template] * len(members) + template
    return np.unique(choices.max(axis=1), return_inverse=True)[1].astype(np.int32).reshape(count)


def largest_family(family: Indices) -> Bools:
    return family == np.bincount(family).argmax()
