"""A scoring rule in SQL as a strategy. DuckDB scores all the boards of a depth at once."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pipeline.game.arrays import Floats, Indices, Ints
from pipeline.game.board import Board
from pipeline.game.scoring import TIE, without_zeros
from pipeline.game.word_weights import PRIORS
from pipeline.players.base import Guess, Preference, Setting
from pipeline.players.solved import PolicyPlayer
from pipeline.players.spec import Spec
from pipeline.players.sql_rules.layers import Layer, classes_of, layer_after
from pipeline.solvers.policy import (
    ANY_LIVES,
    Policy,
    frequency_policy,
    joined,
    moves_at,
    position_at,
    pure_policy,
)

if TYPE_CHECKING:
    from pipeline.players.sql_rules.expression import Expression

_NOISE = 1e-14  # Of a score that is so large that floats cannot tell TIE apart.


def expression_of(spec: Spec) -> "Expression":
    """InputError if the file holds no rule."""
    from pipeline.players.sql_rules.expression import checked  # DuckDB is slow to import.

    assert spec.own
    return checked(spec.own)


class _Scored(NamedTuple):
    """Each letter that splits each board of a layer, by board and then by letter."""

    board: Ints
    letter: Ints
    score: Floats  # NaN stands for NULL.

    def best(self) -> Ints:
        """[board]: its letter. Ties go to the first in the alphabet, and NULL comes last."""
        starts = np.flatnonzero(np.diff(self.board, prepend=-1))
        top = np.fmax.reduceat(self.score, starts)[self.board]
        is_top = np.isclose(self.score, top, rtol=_NOISE, atol=TIE, equal_nan=True)
        return np.minimum.reduceat(np.where(is_top, self.letter, self.letter.max()), starts)


class SqlRule(PolicyPlayer):
    name = "a rule"
    parameter = "prior"
    cost = 5

    def __init__(self, setting: Setting, spec: Spec) -> None:
        super().__init__(setting, None)
        self._expression = expression_of(spec)
        self._prior = without_zeros(PRIORS[spec.prior](self.lexicon))
        self.uses_lives = self._expression.uses_lives
        self.lives = setting.lives if self.uses_lives else ANY_LIVES

    @cached_property
    def policy(self) -> Policy:
        """Its guess at every position that its own games reach."""
        openings = [words for words in self.lexicon.by_opening() if len(words) > 1]
        if not openings:
            return frequency_policy()
        layer = Layer.of(openings, self.lives)
        moves = []
        while len(layer.words):
            letters = self._scored(layer).best()
            boards = zip(np.split(layer.words, layer.starts[1:]), layer.lives.tolist(), strict=True)
            positions = [position_at(self.lexicon, words, lives) for words, lives in boards]
            moves.append((np.array(positions), letters))
            layer = layer_after(self.lexicon.encoding, layer, letters)
        return pure_policy(*joined(*moves))

    def choose(self, board: Board, candidates: Indices) -> Guess:
        moves = moves_at(self.lexicon, self.policy, candidates, board.lives_left(self.lives))
        return moves or self.preference(board, candidates).guess

    def preference(self, board: Board, candidates: Indices) -> Preference:
        """On any board, whether or not its own games reach it."""
        if len(candidates) < 2:
            return self.otherwise.preference(board, candidates)
        scored = self._scored(Layer.of([candidates], board.lives_left(self.lives)))
        alphabet = self.lexicon.alphabet
        rows = zip(scored.letter.tolist(), scored.score.tolist(), strict=True)
        scores = {alphabet[letter]: score for letter, score in rows if not np.isnan(score)}
        return Preference({alphabet[scored.best().item()]: 1.0}, scores)

    def _scored(self, layer: Layer) -> _Scored:
        classes = classes_of(self.lexicon.encoding, layer, self._prior)
        alphabet = np.array(list(map(ord, self.lexicon.alphabet)))
        columns = classes | {
            "move": classes["board"] * len(alphabet) + classes["letter"],
            "letter": alphabet[classes["letter"]],
            "lives": layer.lives[classes["board"]],
        }
        board, letter = np.divmod(np.unique(columns["move"]), len(alphabet))
        return _Scored(board, letter, self._expression.scores(columns))
