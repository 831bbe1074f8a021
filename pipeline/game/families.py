"""Families: words that are the same once one letter's places are blanked, like `_ounding`."""

import numpy as np

from pipeline.game.arrays import Bools, Bytes, Indices
from pipeline.game.encoding import MISS, Encoding


def families(spelling: Bytes, encoding: Encoding) -> Indices:
    """A number for each word, which it shares only with members of its largest family."""
    count, length = spelling.shape
    words, slots = np.nonzero(encoding.held != MISS)
    spelling = spelling[words]
    blanked = spelling == encoding.letter[encoding.held[words, slots], None]
    opening = (encoding.cell[0, words, None] * encoding.opens).view(np.uint8)
    templates = np.hstack([np.where(blanked, np.uint8(255), spelling), opening])
    templates = templates.view(f"V{length + opening.shape[1]}").ravel()
    _, template, members = np.unique(templates, return_inverse=True, return_counts=True)
    choices = np.zeros(encoding.held.shape, np.int64)
    choices[words, slots] = members[template] * len(members) + template
    return np.unique(choices.max(axis=1), return_inverse=True)[1].astype(np.int32).reshape(count)


def largest_family(family: Indices) -> Bools:
    return family == np.bincount(family).argmax()
