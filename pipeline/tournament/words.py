"""How a strategy does on every word, by the fastest way that its kind allows."""

from collections.abc import Sequence
from math import comb
from random import Random
from typing import NamedTuple

import numpy as np

from pipeline.game.arrays import Bools, Bytes, Floats, Ints
from pipeline.game.encoding import MISS
from pipeline.game.lexicon import Lexicon
from pipeline.game.tree import tree_misses, walk
from pipeline.players.base import Strategy
from pipeline.players.person import Person
from pipeline.players.strategies import FixedOrder, Ngram, PolicyPlayer, RandomLetters, Scoring
from pipeline.players.unlisted import letter_model
from pipeline.solvers.graph import evaluate
from pipeline.tournament.referee import NotExactError, Referee
from pipeline.tournament.sampling import Dice

WIDEST = 20_000  # Boards at one depth, besides ten for each word, beyond which games are sampled.
_PERSON_WORDS = 500  # `person` plays as many games as so many words would get.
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
    if isinstance(strategy, Person):
        rounds = min(rounds, max(rounds * _PERSON_WORDS // count, _FEWEST_ROUNDS))
    elif not _has_fast_sampler(strategy):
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
            order = [
                letter for letter in strategy.order if letter not in strategy.setting.start().given
            ]
            held, hidden = _held_and_hidden(secrets, order)
            still_to_come = np.logical_or.accumulate(hidden[::-1])[::-1]
            misses = (still_to_come & ~held).sum(axis=0)
        case Ngram() if secrets.source.alphabet == strategy.setting.alphabet:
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
    board = strategy.setting.start()
    held, hidden = _held_and_hidden(
        strategy.setting.secret_lexicon, sorted(set(board.alphabet) - set(board.given))
    )
    right, wrong = hidden.sum(axis=0), (~held).sum(axis=0)
    kinds, kind = np.unique([right, wrong], axis=1, return_inverse=True)
    wins = {
        n: np.array([comb(r + min(n - 1, w), r) / comb(r + w, r) for r, w in kinds.T.tolist()])[
            kind
        ]
        for n in lives
    }
    return WordResults(wins, wrong * right / (right + 1))


def _by_boards(strategy: Strategy, lives: Sequence[int]) -> WordResults:
    count = len(strategy.setting.secret_lexicon)
    endings = np.array(Referee(strategy).exact_endings(WIDEST + 10 * count))
    word, misses, chance = endings[:, 0].astype(int), endings[:, 1], endings[:, 2]
    total = np.bincount(word, chance)  # 1, but for rounding.
    wins = {n: np.bincount(word, chance * (misses < n)) / total for n in lives}
    return WordResults(wins, np.bincount(word, chance * misses) / total)


def _held_and_hidden(secrets: Lexicon, letters: Sequence[str]) -> tuple[Bools, Bools]:
    """[letter, word]: whether the word holds it, and whether its opening board hides it."""
    held = np.zeros((len(letters), len(secrets)), np.bool_)
    for row, letter in enumerate(letters):
        held[row] = secrets.cells(letter, secrets.everything()) != MISS
    hidden = held.copy()
    for words in secrets.by_opening():
        hidden[np.ix_(np.isin(letters, list(secrets.openings[words[0]])), words)] = False
    return held, hidden


def _has_fast_sampler(strategy: Strategy) -> bool:
    return isinstance(strategy, Scoring) and strategy.sampled and _knows_the_words(strategy)


def sample_games(strategy: Strategy, seeds: Ints, wanted: Bools) -> Bytes:
    """[seed, wanted word]: the misses in one game."""
    secrets = strategy.setting.secret_lexicon
    if isinstance(strategy, Person):
        return strategy.games(seeds, wanted)
    if isinstance(strategy, Scoring) and _has_fast_sampler(strategy):
        return walk(
            secrets.encoding, strategy.scratch, strategy.prior, strategy.rule, seeds, wanted
        )
    referee, words = Referee(strategy), secrets.named(np.flatnonzero(wanted))
    if strategy.rolls:
        return np.array([referee.drawn_misses(seed, wanted) for seed in seeds.tolist()], np.uint8)
    by_word = [[referee.misses(Random(f"{seed} {w}"), w) for seed in seeds.tolist()] for w in words]
    return np.array(by_word, np.uint8).T
