"""The letter model as a player: boards and word lists in, letters and misses out."""

import numpy as np

from pipeline.game.arrays import Bytes, Indices
from pipeline.game.board import Board
from pipeline.game.letters import is_letter
from pipeline.game.lexicon import Lexicon, WordList
from pipeline.game.rules import BLANK
from pipeline.players.ngram.automaton import EDGE, FIRST_LETTER, UNSEEN, train
from pipeline.players.ngram.beam import HIDDEN, beam_for, best_option
from pipeline.players.ngram.decision_tree import tree_misses


class LetterModel:
    """Guesses by how the list's words are spelt, so the secret need not be one of them."""

    def __init__(self, words: WordList) -> None:
        self._automaton = train(words.words, words.alphabet)
        self._symbol = {letter: FIRST_LETTER + i for i, letter in enumerate(words.alphabet)}
        self._symbol[BLANK] = HIDDEN

    def hit_chances(self, board: Board) -> dict[str, float]:
        """For each unguessed letter, the chance that it stands behind a blank."""
        if board.finished or not board.unguessed:
            return dict.fromkeys(board.unguessed, 0.0)
        return self._weigh(board)[1]

    def guess(self, board: Board) -> str:
        """The letter likeliest to hit. Ties go to the first in code-point order."""
        return self._weigh(board)[0]

    def misses(self, secrets: Lexicon) -> Bytes:
        """The misses that `guess` makes on each secret, played to the end of the word."""
        return tree_misses(self._automaton, secrets, self._symbols(secrets.alphabet))

    def _symbols(self, letters: str, *end: int) -> Indices:
        symbols = (self._symbol.get(c, UNSEEN if is_letter(c) else EDGE) for c in letters)
        return np.array([*symbols, *end], np.int32)

    def _weigh(self, board: Board) -> tuple[str, dict[str, float]]:
        letters = board.unguessed
        if not letters:
            raise ValueError(f"no letter is left to guess on {board}")
        beam = beam_for(self._automaton, len(board.pattern), len(letters))
        shown, options = self._symbols(board.pattern, EDGE), self._symbols(letters)
        best = best_option(self._automaton, beam, shown, options)
        return letters[best], dict(zip(letters, beam.chances.tolist(), strict=True))
