"""One strategy against one defendant."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from pipeline.game.arrays import Floats, Ints
from pipeline.players.base import Cheat, Defendant, Honest, Strategy
from pipeline.players.strategies import PolicyPlayer
from pipeline.tournament.referee import NotExactError, Referee
from pipeline.tournament.sampling import Dice, interval
from pipeline.tournament.words import WIDEST, WordResults, sample_games

_SHORTLIST = 24
_SLOW_SAMPLES = 30  # For a strategy that must be asked afresh at every board of every game.


class Score(NamedTuple):
    win_rate: float
    mean_misses: float
    method: str
    ci_low: float
    ci_high: float
    worst_word: str | None = None


def play_matchup(
    strategy: Strategy, defendant: Defendant, lives: int, words: WordResults, dice: Dice
) -> Score:
    if isinstance(defendant, Honest) and defendant.draw:
        return _against_draws(defendant.draw, lives, words, dice)
    if isinstance(defendant, Honest):
        return _against_mix(defendant.weights, lives, words)
    if isinstance(defendant, Cheat):
        return _against_cheat(strategy, defendant, lives, dice)
    return _against_exploiter(strategy, lives, words, dice)


def _exact(win_rate: float, misses: float) -> Score:
    return Score(float(win_rate), float(misses), "exact", float(win_rate), float(win_rate))


def _sampled(wins: Floats, misses: float) -> Score:
    return Score(min(float(wins.mean()), 1.0), float(misses), "sampled", *interval(wins))


def _against_mix(weights: Floats, lives: int, words: WordResults) -> Score:
    weights = weights / weights.max()
    misses = np.average(words.mean_misses, weights=weights)
    if words.games is None:
        return _exact(np.average(words.win_rate[lives], weights=weights), misses)
    wins = [np.average(round_ < lives, weights=weights) for round_ in words.games]
    return _sampled(np.array(wins), misses)


def _against_draws(
    draw: Callable[[int], Floats], lives: int, words: WordResults, dice: Dice
) -> Score:
    """Each draw meets one round of the strategy's games, if those were sampled."""
    seeds = dice.seeds("defendant", dice.samples if words.games is None else len(words.games))
    rounds = []
    for number, weights in enumerate(map(draw, seeds.tolist())):
        wins = words.win_rate[lives] if words.games is None else words.games[number] < lives
        rounds.append((weights @ wins, weights @ words.mean_misses))
    wins, misses = np.array(rounds).T
    return _sampled(wins, misses.mean())


def _worst_first(win_rate: Floats, misses: Floats) -> Ints:
    return np.lexsort((-misses.round(12), win_rate.round(12)))


def _against_exploiter(strategy: Strategy, lives: int, words: WordResults, dice: Dice) -> Score:
    """When sampled, the word is chosen on some games and scored on others, to avoid bias."""
    order = _worst_first(words.win_rate[lives], words.mean_misses)
    if words.games is None:
        word = order[0]
        score = _exact(words.win_rate[lives][word], words.mean_misses[word])
    else:
        everyone, shortlist = np.arange(len(order)), np.sort(order[:_SHORTLIST])
        samples = min(dice.samples, _SLOW_SAMPLES) if strategy.rolls else dice.samples
        seeds = dice.seeds("choose", samples)
        games = sample_games(strategy, seeds, np.isin(everyone, shortlist))
        word = shortlist[_worst_first((games < lives).mean(axis=0), games.mean(axis=0))[0]]
        fresh = sample_games(strategy, dice.seeds("score", 3 * samples), everyone == word)
        score = _sampled((fresh[:, 0] < lives).astype(float), fresh.mean())
    return score._replace(worst_word=strategy.setting.secret_lexicon.words[word])


def _against_cheat(strategy: Strategy, cheat: Cheat, lives: int, dice: Dice) -> Score:
    referee = Referee(strategy, cheat)
    if not (strategy.sampled or strategy.rolls):
        try:
            endings = referee.exact_endings(
                np.inf if isinstance(strategy, PolicyPlayer) else WIDEST
            )
            _, misses, chance = np.array(endings).T
            wins = np.average(misses < lives, weights=chance)
            score = _exact(wins, np.average(misses, weights=chance))
            return score if cheat.proven else score._replace(method="bounded", ci_low=0.0)
        except NotExactError:
            pass
    seeds = dice.seeds("cheat", dice.samples // 2).tolist()
    games = np.array([referee.misses(Random(seed)) for seed in seeds])
    score = _sampled((games < lives).astype(float), games.mean())
    return score if cheat.proven else score._replace(ci_low=0.0)
