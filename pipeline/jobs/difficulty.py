"""Playing one strategy on the entries of one length, for their misses."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from pipeline.game.lexicon import WordList
from pipeline.game.packing import PackedList, unpack
from pipeline.players.base import Setting
from pipeline.players.registry import STRATEGIES
from pipeline.players.spec import Spec
from pipeline.solvers.solution import Solution
from pipeline.tournament.every_word import play_words
from pipeline.tournament.sampling import Dice


class RankJob(NamedTuple):
    known: PackedList
    secrets: PackedList
    strategy: Spec
    dice: Dice
    lives: int
    solution: Solution | None
    rows: list[tuple[str, str | None]]  # Each word with its category.


def rank_words(job: RankJob) -> pl.DataFrame:
    """For each row, its mean misses and the chance of a win with 1, 2, 3 … lives."""
    whole = Setting(unpack(job.known), unpack(job.secrets), job.dice.length, job.lives)
    secrets = whole.secrets
    usage = dict(zip(secrets.words, secrets.usage.tolist(), strict=True))
    frames = []
    for category in dict.fromkeys(category for _, category in job.rows):
        words = [word for word, its in job.rows if its == category]
        setting = whole
        if secrets.categories:
            members = {category: secrets.categories[category]} if category else {}
            listed = {word: usage[word] for word in members.get(category or "", words)}
            setting = replace(whole, secrets=WordList.of(listed, secrets.reveal, members))
        frame = _play(job, setting).filter(pl.col("word").is_in(words))
        frames.append(frame.with_columns(category=pl.lit(category, pl.String)))
    return pl.concat(frames)


def _play(job: RankJob, setting: Setting) -> pl.DataFrame:
    lives = list(
        range(1, max(len(unpack(job.secrets).alphabet), len(setting.alphabet), job.lives) + 1)
    )
    with STRATEGIES.make(job.strategy, setting, job.solution) as player:
        # A player that looks at its lives is played with just the number asked for.
        outcomes = play_words(player, [job.lives] if player.uses_lives else lives, job.dice)
    unknown = np.full(len(outcomes.mean_misses), np.nan)
    margin = np.zeros(len(unknown))
    if outcomes.games is not None:
        margin = 1.96 * outcomes.games.std(axis=0, ddof=1) / np.sqrt(len(outcomes.games))
    lives = list(range(1, 251))
    wins = [
        outcomes.win_rate.get(n, unknown if player.uses_lives else np.ones(len(unknown)))
        for n in lives
    ]
    return pl.DataFrame({"word": setting.secret_lexicon.words}).with_columns(
        difficulty=outcomes.mean_misses,
        margin=margin.round(4),
        method=pl.lit(outcomes.method),
        wins=np.array(wins).T,
    )
