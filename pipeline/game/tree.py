"""Play a scoring rule on every word at once, by walking its decision tree."""

import numpy as np

from pipeline.game.arrays import Bools, Bytes, Floats, Indices, Ints
from pipeline.game.encoding import Encoding
from pipeline.game.lexicon import Lexicon
from pipeline.game.partition import Branch, Scratch, push_classes, scratch_for
from pipeline.game.scoring import FREQUENCY, score_letters, top_letter
from pipeline.jit import inline, kernel


@inline
def _drawn_letter(scratch: Scratch, letters: int, state: int) -> int:
    """One of the letters just scored, in proportion to its score."""
    total = 0.0
    for letter in scratch.letters[:letters]:
        total += scratch.score[letter]
    mark = total * (state & (2**53 - 1)) / 2**53
    for letter in scratch.letters[:letters]:
        mark -= scratch.score[letter]
        if mark < 0:
            break
    return letter


@inline
def _any_wanted(wanted: Bools, words: Indices) -> bool:
    for word in words:  # noqa: SIM110 (numba has no generator expressions)
        if wanted[word]:
            return True
    return False


@kernel
def walk(
    encoding: Encoding, scratch: Scratch, prior: Floats, rule: int, seeds: Ints, wanted: Bools
) -> Bytes:
    """[game, wanted word]: the misses made on the way to the word.

    With no seeds there is one tree, and the best letter is guessed. Otherwise each seed grows a
    tree of letters drawn in proportion to their scores. A draw depends on the seed and the moves
    so far, so a game is the same whichever other words are wanted.
    """
    count = len(wanted)
    column = np.empty(count, np.int32)
    columns = 0
    for word in range(count):
        column[word] = columns
        columns += wanted[word]
    misses = np.empty((max(len(seeds), 1), columns), np.uint8)
    words = np.empty(count, np.int32)
    for game in range(len(misses)):
        for word in range(count):
            words[word] = word
        stack = [Branch(0, count, 0, 0, seeds[game] if len(seeds) else 0)]
        while stack:
            at = stack.pop()
            if not _any_wanted(wanted, words[at.start : at.stop]):
                continue
            if at.stop - at.start == 1:
                misses[game, column[words[at.start]]] = at.misses
                continue
            letters = score_letters(encoding, scratch, words[at.start : at.stop], prior, rule)
            drawn = len(seeds) > 0
            letter = (
                _drawn_letter(scratch, letters, at.path) if drawn else top_letter(scratch, letters)
            )
            push_classes(encoding, scratch, words, at, letter, stack)
    return misses


def tree_misses(lexicon: Lexicon, rule: int = FREQUENCY, prior: Floats | None = None) -> Bytes:
    """The misses that always guessing the best-scoring letter makes on each word."""
    encoding, count = lexicon.encoding, len(lexicon)
    weights = np.ones(count) if prior is None else prior
    no_seeds, everything = np.empty(0, np.int64), np.ones(count, np.bool_)
    return walk(encoding, scratch_for(encoding), weights, rule, no_seeds, everything)[0]
