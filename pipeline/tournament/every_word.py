"""How a strategy does on every word, by the fastest way that gives real games' results."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from random import Random

import numpy as np

from pipeline.game.outcomes import Outcomes
from pipeline.players.base import Strategy
from pipeline.players.own.contained import OutOfTimeError
from pipeline.tournament.real_games import exact_endings, games_in_time, sampled_games
from pipeline.tournament.referee import NotExactError, Referee
from pipeline.tournament.sampling import Dice

_WIDEST = 20_000  # Boards at one depth, besides ten for each word, beyond which games are sampled.


def widest(strategy: Strategy) -> float:
    """A built-in strategy that is not sampled has few enough ways to play."""
    return _WIDEST + 10 * len(strategy.setting.secret_lexicon) if strategy.own else inf


def play_words(strategy: Strategy, lives: Sequence[int], dice: Dice) -> Outcomes:
    """One tree, or one sample, serves for all of `lives`."""
    if not strategy.own:
        return _play_all(strategy, lives, dice)
    with suppress(OutOfTimeError), strategy.own.allowance():
        return _play_all(strategy, lives, dice)
    return _play_some(strategy, lives, dice)


def _play_all(strategy: Strategy, lives: Sequence[int], dice: Dice) -> Outcomes:
    if fast := strategy.outcomes(lives):
        return fast
    referee = Referee(strategy)
    if not strategy.sampled:
        with suppress(NotExactError):
            return Outcomes.of_endings(exact_endings(referee, widest(strategy)), lives)
    seeds = dice.seeds("words", strategy.rounds(dice.samples))
    every_word = np.ones(len(referee.secret), np.bool_)
    return Outcomes.of_games(sampled_games(referee, seeds, every_word), lives)


def _play_some(strategy: Strategy, lives: Sequence[int], dice: Dice) -> Outcomes:
    """Real games on words in a seeded order, for as long as a second allowance lasts."""
    referee = Referee(strategy)
    count = len(referee.secret)
    order = Random(f"{dice.seed} {dice.length}").sample(range(count), count)
    asked = ((f"{dice.seed} {word}", referee.secret.words[word]) for word in order)
    misses = games_in_time(referee, asked)
    if len(misses) < count:
        # A power of two, so that a slightly slower machine mostly gives the same sample.
        del misses[1 << (len(misses).bit_length() - 1) :]
    words, games = zip(*sorted(zip(order, misses, strict=False)), strict=True)
    return Outcomes.of_games(np.array([games], np.uint8), lives, np.array(words, np.int32))
