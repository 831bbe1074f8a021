"""Play a scoring rule on every word at once, by walking its decision tree."""

import numpy as np

from pipeline.game.arrays import Bools, Bytes, Floats, Indices, Ints
from pipeline.game.encoding import MISS, Code
from pipeline.game.lexicon import Lexicon
from pipeline.game.partition import (
    FREQUENCY,
    Scratch,
    score_letters,
    scratch_for,
    split,
    top_letter,
)
from pipeline.jit import inline, kernel


@inline
def _next_state(state: int, step: int) -> int:
    """Mix `step` into a game's random state (the MurmurHash3 finaliser)."""
    mixed = np.uint64(state + step + 1)
    mixed = (mixed ^ (mixed >> np.uint64(33))) * np.uint64(0xFF51AFD7ED558CCD)
    mixed = (mixed ^ (mixed >> np.uint64(33))) * np.uint64(0xC4CEB9FE1A85EC53)
    return np.int64(mixed ^ (mixed >> np.uint64(33)))  # type: ignore[return-value]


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
    code: Code, scratch: Scratch, prior: Floats, rule: int, seeds: Ints, wanted: Bools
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
            if wanted[word]:
                misses[game, column[word]] = 0
        stack = [(0, count, 0, seeds[game] if len(seeds) else 0)]
        while stack and count > 1:
            start, stop, missed, state = stack.pop()
            letters = score_letters(code, scratch, words[start:stop], prior, rule)
            if len(seeds):
                letter = _drawn_letter(scratch, letters, state)
            else:
                letter = top_letter(scratch, letters)
            first = start
            for i in range(split(code, scratch, words[start:stop], letter)):
                last = start + scratch.ends[i]
                cell = code.cell[letter, words[first]]
                if _any_wanted(wanted, words[first:last]):
                    if last - first == 1:
                        misses[game, column[words[first]]] = missed + (cell == MISS)
                    else:
                        after = _next_state(state, cell * 256 + letter)
                        stack.append((first, last, missed + (cell == MISS), after))
                first = last
    return misses


def tree_misses(lexicon: Lexicon, rule: int = FREQUENCY, prior: Floats | None = None) -> Bytes:
    """The misses that always guessing the best-scoring letter makes on each word."""
    code, count = lexicon.code, len(lexicon)
    weights = np.ones(count) if prior is None else prior
    no_seeds, everything = np.empty(0, np.int64), np.ones(count, np.bool_)
    return walk(code, scratch_for(code), weights, rule, no_seeds, everything)[0]
