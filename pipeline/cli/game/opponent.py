"""The defendant that a person plays against. It takes an offensive word only if it must."""

from random import Random

import numpy as np

from pipeline.game.arrays import Floats, Indices
from pipeline.game.board import Board
from pipeline.game.lexicon import Lexicon
from pipeline.game.openings import OPENING
from pipeline.game.tree import tree_misses
from pipeline.masking import Mask
from pipeline.players.base import Cheat, Defendant, Honest
from pipeline.players.cheats import Demon

_DEMON_PATIENCE = 10**7  # About half a second for a move.
_DRAWS = 50  # Of a defendant with its own dice, to learn its weights.


class Opponent:
    """`word` is the number of the secret, or of the word that a cheat would own up to."""

    def __init__(self, defendant: Defendant, lexicon: Lexicon, mask: Mask, random: Random) -> None:
        self.lexicon, self.random = lexicon, random
        self.cheat = defendant if isinstance(defendant, Cheat) else None
        # A word that its opening board gives away would be no game.
        self.clean = np.array(
            [
                mask.is_clean(w) and w != o
                for w, o in zip(lexicon.words, lexicon.openings, strict=True)
            ]
        )
        self.weights = self._weights(defendant)
        weights = self.weights * self.clean if self.weights[self.clean].any() else self.weights
        self.word = random.choices(range(len(lexicon)), weights.tolist())[0]
        if isinstance(defendant, Demon):
            defendant.patience = _DEMON_PATIENCE
        if self.cheat and self.cheat.own:
            self.cheat.own.seed(random.getrandbits(63), watched=False)
        if OPENING in lexicon.alphabet:
            self.dodge(lexicon.start(), lexicon.everything(), OPENING)

    def dodge(self, board: Board, words: Indices, letter: str) -> None:
        """If it cheats, change the word to one of `words` that suits its answer to `letter`."""
        if cheat := self.cheat:
            decent = self._decent(words)
            if (
                len(decent) < len(words)
                and isinstance(cheat, Demon)
                and not cheat.hangs(board, decent)
            ):
                decent = words if cheat.hangs(board, words) else decent
            self.change_to(cheat.keep(board, decent, letter))

    def change_to(self, words: Indices) -> None:
        self.word = self.random.choice(self._decent(words).tolist())

    def _decent(self, words: Indices) -> Indices:
        return words[self.clean[words]] if self.clean[words].any() else words

    def _weights(self, defendant: Defendant) -> Floats:
        """Not knowing the person's strategy, `exploiter` picks a worst word for `frequency`."""
        if isinstance(defendant, Honest):
            draws = (
                [*map(defendant.draw, self.random.sample(range(2**62), _DRAWS))]
                if defendant.draw
                else [defendant.weights]
            )
            return np.mean(draws, axis=0)
        if self.cheat:
            return np.ones(len(self.lexicon))
        made = (tree_misses(self.lexicon) + 1.0) * (self.clean if self.clean.any() else 1)
        return (made == made.max()).astype(float)
