"""Users' own players: plain Python functions, held to the rules at every call."""

import math
from contextlib import suppress
from typing import Any

import numpy as np

from pipeline.errors import InputError
from pipeline.game.arrays import Floats, Indices
from pipeline.game.board import Board
from pipeline.game.openings import OPENING
from pipeline.players.base import Cheat, Defendant, Guess, Honest, PlayerError, Setting, Strategy
from pipeline.players.loading import OwnFunction
from pipeline.players.spec import Spec


def _fault(own: OwnFunction, board: Board, what: str) -> PlayerError:
    return PlayerError(f"{own.spec} on {board} {what}.")


def _weights(own: OwnFunction, board: Board, answer: Any, kind: str) -> dict[str, float]:
    """One choice, or a mapping of choices to weights, as the weights that are positive."""
    if isinstance(answer, str):
        return {str(answer): 1.0}
    with suppress(AttributeError, TypeError, ValueError):
        weights = {choice: float(weight) for choice, weight in answer.items()}
        if 0 < sum(weights.values()) < math.inf and min(weights.values()) >= 0:
            return {choice: weight for choice, weight in weights.items() if weight}
    raise _fault(
        own, board, f"returned {answer!r:.60}, not a {kind} or a dict of {kind}s to weights"
    )


class CustomStrategy(Strategy):
    own: OwnFunction

    def __init__(self, setting: Setting, spec: Spec) -> None:
        super().__init__(setting)
        self.own = OwnFunction(spec, (2,))
        self.uses_lives = self.own.uses_lives

    def choose(self, board: Board, candidates: Indices) -> Guess:
        answer = self.own(
            board, self.setting.lives, lambda: (board, self.lexicon.named(candidates))
        )
        guess = _weights(self.own, board, answer, "letter")
        for letter in guess:
            if not isinstance(letter, str) or len(letter) != 1 or letter not in board.alphabet:
                raise _fault(self.own, board, f"guessed {letter!r}, which is no letter of the list")
            if letter in board.pattern + board.missed + board.given:
                raise _fault(self.own, board, f"guessed {letter!r} again")
        total = sum(guess.values())
        return {letter: weight / total for letter, weight in guess.items()}


def own_guess(job: tuple[Setting, Spec, Board]) -> Guess:
    """One seeded guess, as a job for a worker."""
    setting, spec, board = job
    strategy = CustomStrategy(setting, spec)
    strategy.own.seed(0, watched=False)
    return strategy.guess(board, setting.lexicon.candidates(board))


class CustomCheat(Cheat):
    own: OwnFunction

    def __init__(self, setting: Setting, own: OwnFunction) -> None:
        self.lexicon, self.lives, self.own = setting.secret_lexicon, setting.lives, own

    def keep(self, board: Board, words: Indices, letter: str) -> Indices:
        if letter == OPENING:  # The function is asked only about letters.
            return max(self.lexicon.partition(words, letter).values(), key=len)
        answer = self.own(board, self.lives, lambda: (board, self.lexicon.named(words), letter))
        shown = (
            board.after(letter, answer).pattern if answer in self.lexicon.named(words) else answer
        )
        for part in self.lexicon.partition(words, letter).values():
            if board.after(letter, self.lexicon.words[part[0]]).pattern == shown:
                return part
        what = f"contradicted itself: no word that fits answers {letter!r} with {answer!r:.60}"
        raise _fault(self.own, board, what)


def custom_defendant(setting: Setting, spec: Spec) -> Defendant:
    own, lexicon = OwnFunction(spec, (1, 3)), setting.secret_lexicon
    if own.arity == 3:
        return CustomCheat(setting, own)
    board, number = lexicon.start(), {word: index for index, word in enumerate(lexicon.words)}

    def ask(seed: int, watched: bool) -> Floats:
        own.seed(seed, watched)
        weights, answer = np.zeros(len(lexicon)), own(board, setting.lives, lambda: (list(number),))
        for word, weight in _weights(own, board, answer, "word").items():
            if word not in number:
                raise _fault(own, board, f"picked {word!r}, which is not among the words")
            weights[number[word]] = weight
        return weights

    def draw(seed: int) -> Floats:
        weights = ask(seed, watched=False)
        return weights / weights.sum()

    return Honest(ask(0, watched=True), draw if own.rolled else None)


def own_weights(job: tuple[Setting, Spec, object]) -> Floats:
    """An honest defendant's weights, as a job for a worker."""
    defendant = custom_defendant(*job[:2])
    if not isinstance(defendant, Honest) or defendant.draw:
        raise InputError(
            f"{job[1]} rolls dice, so its chances are not known. Return a dict of words to weights."
        )
    return defendant.weights
