"""The compiled partition of a set of words, and the scores that are read from it."""

from math import log2
from typing import NamedTuple

import numpy as np

from pipeline.game.arrays import Floats, Indices
from pipeline.game.encoding import MISS, Code
from pipeline.jit import hot_kernel, inline

FREQUENCY, ENTROPY, ENTROPY_HIT, SMALLEST_CLASS = RULES = range(4)
TIE = 1e-12  # Scores are probabilities or bits. Closer than this is float noise, and so a tie.


class Scratch(NamedTuple):
    """Working space for one thread. `size`, `weight` and `holders` are zero between calls."""

    size: Indices  # [cell]
    weight: Floats  # [cell]
    cells: Indices  # The cells met in this call.
    holders: Indices  # [letter]
    hit: Floats  # [letter]
    score: Floats  # [letter]
    letters: Indices  # The letters that split the words.
    spare: Indices  # [word]
    ends: Indices  # Where each class ends, after `split`.


def scratch_for(code: Code) -> Scratch:
    letters, words = code.cell.shape
    cells = len(code.letter) + 1
    return Scratch(
        size=np.zeros(cells, np.int32),
        weight=np.zeros(cells),
        cells=np.zeros(cells, np.int32),
        holders=np.zeros(letters, np.int32),
        hit=np.zeros(letters),
        score=np.zeros(letters),
        letters=np.zeros(letters, np.int32),
        spare=np.zeros(words, np.int32),
        ends=np.zeros(cells, np.int32),
    )


def without_zeros(weights: Floats) -> Floats:
    """A prior for scoring, in which a word of no weight is very unlikely but still played for."""
    return np.where(weights > 0, weights, weights[weights > 0].min(initial=np.inf) * 1e-6)


@inline
def split(code: Code, scratch: Scratch, words: Indices, letter: int) -> int:
    """Group `words` in place by class, each in its old order. Returns the number of classes."""
    cell_of = code.cell[letter]
    classes = 0
    for i, word in enumerate(words):
        cell = cell_of[word]
        scratch.spare[i] = word
        scratch.cells[classes] = cell
        classes += scratch.size[cell] == 0
        scratch.size[cell] += 1
    end = 0
    for i in range(classes):
        cell = scratch.cells[i]
        size, scratch.size[cell] = scratch.size[cell], end
        end += size
        scratch.ends[i] = end
    for word in scratch.spare[: len(words)]:
        cell = cell_of[word]
        words[scratch.size[cell]] = word
        scratch.size[cell] += 1
    for cell in scratch.cells[:classes]:
        scratch.size[cell] = 0
    return classes


@inline
def _with_class(rule: int, score: float, share: float) -> float:
    """A letter's running score, once one more of its classes is counted."""
    if rule == SMALLEST_CLASS:
        return min(score, -share)
    if rule == FREQUENCY or share <= 0:
        return score
    return score - share * log2(share)


@hot_kernel
def score_letters(code: Code, scratch: Scratch, words: Indices, prior: Floats, rule: int) -> int:
    """Score every letter that splits `words`, in one pass over them. Higher is better.

    Returns how many there are; they are left in `scratch.letters`, their scores in
    `scratch.score`. Every word needs a positive weight in `prior`.
    """
    cells, total = 0, 0.0
    for word in words:
        weight = prior[word]
        total += weight
        for cell in code.held[word]:
            scratch.cells[cells] = cell
            cells += scratch.size[cell] == 0
            scratch.size[cell] += 1
            scratch.weight[cell] += weight
    letters = 0
    for cell in scratch.cells[:cells]:
        if cell != MISS and scratch.size[cell] < len(words):
            letter, share = code.letter[cell], scratch.weight[cell] / total
            if scratch.holders[letter] == 0:
                scratch.letters[letters] = letter
                scratch.hit[letter] = scratch.score[letter] = 0.0
                letters += 1
            scratch.holders[letter] += scratch.size[cell]
            scratch.hit[letter] += share
            scratch.score[letter] = _with_class(rule, scratch.score[letter], share)
        scratch.size[cell], scratch.weight[cell] = 0, 0.0
    for letter in scratch.letters[:letters]:
        hit, score = scratch.hit[letter], scratch.score[letter]
        if scratch.holders[letter] < len(words):
            score = _with_class(rule, score, 1 - hit)
        if rule == FREQUENCY:
            score = hit
        elif rule == ENTROPY_HIT:
            score *= hit
        scratch.score[letter], scratch.holders[letter] = score, 0
    return letters


@inline
def top_letter(scratch: Scratch, letters: int) -> int:
    """The best of the letters just scored. Ties go to the first in the alphabet."""
    top = -np.inf
    for letter in scratch.letters[:letters]:
        top = max(top, scratch.score[letter])
    first = len(scratch.score)
    for letter in scratch.letters[:letters]:
        if scratch.score[letter] >= top - TIE:
            first = min(first, letter)
    return first
