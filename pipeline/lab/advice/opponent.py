"""The defendant that a person plays against. It takes an offensive word only if it must."""

from random import Random

import numpy as np

from pipeline.game.arrays import Floats, Indices
from pipeline.game.board import Board
from pipeline.game.openings import OPENING
from pipeline.game.tree import tree_misses
from pipeline.masking import Mask
from pipeline.players.base import Cheat, Defendant, Honest

_DRAWS = 50  # Of a defendant with its own dice, to learn its weights.


class Opponent:
    """`word` is the number of the secret, or of the word that a cheat would own up to."""

    def __init__(self, defendant: Defendant, mask: Mask, random: Random) -> None:
        self.lexicon = lexicon = defendant.lexicon
        self.cheat = defendant if isinstance(defendant, Cheat) else None
        self._random = random
        # A word that its opening board gives away would be no game.
        is_hidden = np.array(lexicon.words) != np.array(lexicon.openings)
        self._is_fit = is_hidden & np.array(list(map(mask.is_clean, lexicon.words)))
        self.weights = self._weights(defendant)
        chances = self.weights * self._is_fit if self.weights[self._is_fit].any() else self.weights
        [self.word] = random.choices(range(len(lexicon)), chances.tolist())
        if self.cheat:
            self.cheat.hurry()
        if self.cheat and self.cheat.own:
            self.cheat.own.seed(random.getrandbits(62))
        if OPENING in lexicon.alphabet:
            self.dodge(lexicon.start(), lexicon.everything(), OPENING)

    def dodge(self, board: Board, words: Indices, letter: str) -> None:
        """If it cheats, change the word to one of `words` that suits its answer to `letter`."""
        cheat = self.cheat
        if cheat is None:
            return
        kept = self._fit(words)
        if len(kept) < len(words) and not cheat.hangs(board, kept) and cheat.hangs(board, words):
            kept = words
        self.change_to(cheat.keep(board, kept, letter) if len(kept) > 1 else kept)

    def change_to(self, words: Indices) -> None:
        self.word = self._random.choice(self._fit(words).tolist())

    def _fit(self, words: Indices) -> Indices:
        return words[self._is_fit[words]] if self._is_fit[words].any() else words

    def _weights(self, defendant: Defendant) -> Floats:
        """Not knowing the person's strategy, `exploiter` picks a worst word for `frequency`."""
        if isinstance(defendant, Honest):
            seeds = self._random.sample(range(2**62), _DRAWS if defendant.rolls else 1)
            draws = list(map(defendant.draw, seeds))
            return np.mean([weights / weights.sum() for weights in draws], axis=0)
        if self.cheat:
            return np.ones(len(self.lexicon))
        fit = self._fit(self.lexicon.everything())
        misses = tree_misses(self.lexicon)[fit]
        return np.isin(self.lexicon.everything(), fit[misses == misses.max()]).astype(float)
