"""How a strategy does on every word, by the fastest way that its kind allows."""

from collections.abc import Sequence
from math import comb
from random import Random
from typing import NamedTuple

import numpy as np

from pipeline.game.arrays import Bools, Bytes, Floats, Ints
from pipeline.game.encoding import MISS
from pipeline.game.tree import tree_misses, walk
from pipeline.players.base import Strategy, letter_model
from pipeline.players.strategies import FixedOrder, Ngram, PolicyPlayer, RandomLetters, Scoring
from pipeline.solvers.graph import evaluate
from pipeline.tournament.referee import NotExactError, Referee
from pipeline.tournament.sampling import Dice

WIDEST = 20_000  # Boards at one depth, besides ten for each word, beyond which games are sampled.
_SLOW_GAMES, _FEWEST_ROUNDS = 20_000, 5  # When games are played one by one.


class WordResults(NamedTuple):
    win_rate: dict[int, Floats]  # [lives][word]
    mean_misses: Floats  # [word]
    games: Bytes | None = None  # [round, word]: the misses of each game, if they were sampled.


def play_words(strategy: Strategy, lives: Sequence[int], dice: Dice) -> WordResults:
    """One tree, or one sample, serves for all of `lives`."""
    if isinstance(strategy, RandomLetters):
        return _random(strategy, lives)
    if not strategy.sampled:
        try:
            return _exact(strategy, lives)
        except NotExactError:
            pass
    count, rounds = len(strategy.setting.secret_lexicon), dice.samples
    if not _has_fast_sampler(strategy):
        rounds = min(rounds, max(_SLOW_GAMES // count, _FEWEST_ROUNDS))
    games = sample_games(strategy, dice.seeds("words", rounds), np.ones(count, np.bool_))
    return WordResults({n: (games < n).mean(axis=0) for n in lives}, games.mean(axis=0), games)


def _knows_the_words(strategy: Strategy) -> bool:
    return strategy.lexicon is strategy.setting.secret_lexicon


def _exact(strategy: Strategy, lives: Sequence[int]) -> WordResults:
    secrets = strategy.setting.secret_lexicon
    misses: Bytes | Ints | Floats
    match strategy:
        case FixedOrder():
            turn = np.array([strategy.order.index(letter) + 1 for letter in secrets.alphabet])
            misses = turn[secrets.spelling].max(axis=1) - _distinct_letters(strategy)
        case Ngram() if secrets.alphabet == strategy.setting.alphabet:
            misses = letter_model(strategy.setting.known).misses(secrets)
        case Scoring() if _knows_the_words(strategy):
            misses = tree_misses(secrets, strategy.rule, strategy.prior)
        case PolicyPlayer() if _knows_the_words(strategy):
            win_rate, misses, _ = evaluate(secrets, strategy.policy, strategy.lives)
            if strategy.uses_lives:
                return WordResults({strategy.lives: win_rate}, misses)
        case _:
            return _by_boards(strategy, lives)
    return WordResults({n: (misses < n).astype(float) for n in lives}, misses.astype(float))


def _random(strategy: Strategy, lives: Sequence[int]) -> WordResults:
    """It wins if a word's r letters are all among the first r + lives - 1 guesses."""
    letters, right = len(strategy.setting.alphabet), _distinct_letters(strategy)
    wins = {
        n: np.array(
            [comb(min(r + n - 1, letters), r) / comb(letters, r) for r in range(right.max() + 1)]
        )[right]
        for n in lives
    }
    return WordResults(wins, (letters - right) * right / (right + 1))


def _by_boards(strategy: Strategy, lives: Sequence[int]) -> WordResults:
    count = len(strategy.setting.secret_lexicon)
    endings = np.array(Referee(strategy).exact_endings(WIDEST + 10 * count))
    word, misses, chance = endings[:, 0].astype(int), endings[:, 1], endings[:, 2]
    total = np.bincount(word, chance)  # 1, but for rounding.
    wins = {n: np.bincount(word, chance * (misses < n)) / total for n in lives}
    return WordResults(wins, np.bincount(word, chance * misses) / total)


def _distinct_letters(strategy: Strategy) -> Ints:
    return (strategy.setting.secret_lexicon.encoding.held != MISS).sum(axis=1)


def _has_fast_sampler(strategy: Strategy) -> bool:
    return isinstance(strategy, Scoring) and strategy.sampled and _knows_the_words(strategy)


def sample_games(strategy: Strategy, seeds: Ints, wanted: Bools) -> Bytes:
    """[seed, wanted word]: the misses in one game."""
    secrets = strategy.setting.secret_lexicon
    if isinstance(strategy, Scoring) and _has_fast_sampler(strategy):
        return walk(
            secrets.encoding, strategy.scratch, strategy.prior, strategy.rule, seeds, wanted
        )
    referee, words = Referee(strategy), secrets.named(np.flatnonzero(wanted))
    if strategy.rolls:
        return np.array([referee.drawn_misses(seed, wanted) for seed in seeds.tolist()], np.uint8)
    by_word = [[referee.misses(Random(f"{seed} {w}"), w) for seed in seeds.tolist()] for w in words]
    return np.array(by_word, np.uint8).T
