"""Playing one strategy on the secrets of one length, for each word's chance with any lives."""

import numpy as np
import polars as pl

from pipeline.game.packing import PackedList, unpack
from pipeline.players.base import Setting
from pipeline.players.registry import STRATEGIES
from pipeline.players.spec import Spec
from pipeline.solvers.solution import Solution
from pipeline.tournament.every_word import play_words
from pipeline.tournament.sampling import Dice

_STRAY_LETTERS = 26  # A user's strategy may also try letters that no word holds.


def word_outcomes(
    known: PackedList,
    secrets: PackedList,
    strategy: Spec,
    dice: Dice,
    lives: int,
    solution: Solution | None,
) -> pl.DataFrame:
    """A row for each word. Its `wins` are its chances with 1, 2, 3 … lives."""
    setting = Setting(unpack(known), unpack(secrets), dice.length, lives)
    enough = len(setting.alphabet) + (_STRAY_LETTERS if strategy.own else 0)
    counts = range(1, max(enough, lives) + 1)
    with STRATEGIES.make(strategy, setting, solution) as player:
        # A player that looks at its lives is played with just the number asked for.
        outcomes = play_words(player, [lives] if player.uses_lives else counts, dice)
    unknown = np.full(len(outcomes.mean_misses), np.nan)
    margin = np.zeros(len(unknown))
    if outcomes.games is not None:
        margin = 1.96 * outcomes.games.std(axis=0, ddof=1) / np.sqrt(len(outcomes.games))
    columns = {
        "word": setting.secret_lexicon.words,
        "wins": np.array([outcomes.win_rate.get(count, unknown) for count in counts]).T,
        "mean_misses": outcomes.mean_misses,
        "margin": margin,
        "method": outcomes.method,
        "handed_over": player.handed_over,
    }
    return pl.DataFrame(columns)
