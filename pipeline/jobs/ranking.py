"""Playing one strategy on the entries of one length, for their misses."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from pipeline.game.arrays import Bytes
from pipeline.jobs.packing import PackedList, unpack
from pipeline.players.base import Setting, Strategy
from pipeline.players.person import Person
from pipeline.players.registry import STRATEGIES
from pipeline.players.spec import Spec
from pipeline.players.strategies import Scoring
from pipeline.solvers.solution import Solution
from pipeline.tournament.sampling import Dice
from pipeline.tournament.words import play_words, sample_games

_SLOW_SHARE = 5  # Played board by board, a word gets this many times fewer games.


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
    setting = Setting(unpack(job.known), unpack(job.secrets), job.dice.length, job.lives)
    player = STRATEGIES.make(job.strategy, setting, job.solution)
    lives = list(range(1, max(len(setting.alphabet), job.lives) + 1))
    frames = [
        pl.DataFrame(
            {"word": words, "category": pl.Series([category] * len(words), dtype=pl.String)}
        ).with_columns(**_spread(games), wins=np.array([(games < n).mean(axis=0) for n in lives]).T)
        for words, category, games in _games(job, player)
    ]
    if frames:
        return pl.concat(frames)
    results = play_words(player, [job.lives] if player.uses_lives else lives, job.dice)
    # A player that looks at its lives is played with just the number asked for.
    unknown = np.full(len(results.mean_misses), np.nan)
    measures = (
        _spread(results.games)
        if results.games is not None
        else {"difficulty": results.mean_misses, "margin": pl.lit(0.0), "method": pl.lit("exact")}
    )
    found = pl.DataFrame({"word": setting.secret_lexicon.words}).with_columns(
        **measures, wins=np.array([results.win_rate.get(n, unknown) for n in lives]).T
    )
    rows = pl.DataFrame(job.rows, {"word": pl.String, "category": pl.String}, orient="row")
    return rows.join(found, on="word")


def _spread(games: Bytes) -> dict[str, Any]:
    margin = 1.96 * games.std(axis=0, ddof=1) / np.sqrt(len(games))
    return {
        "difficulty": games.mean(axis=0),
        "margin": margin.round(4),
        "method": pl.lit("sampled"),
    }


def _games(job: RankJob, player: Strategy) -> Iterator[tuple[list[str], str | None, Bytes]]:
    """Words, their category and their misses by [game, word], for the built-in samplers alone."""
    setting, seeds = player.setting, job.dice.seeds("words", job.dice.samples)
    secrets, known = setting.secret_lexicon, setting.lexicon
    for category in dict.fromkeys(category for _, category in job.rows):
        words = {word for word, its in job.rows if its == category}
        wanted, listed = (
            np.array([word in words for word in lexicon.words], np.bool_)
            for lexicon in (secrets, known)
        )
        if isinstance(player, Person):
            yield sorted(words), category, player.games(seeds, wanted)
        elif isinstance(player, Scoring) and player.sampled:
            if listed.any():
                at_home = STRATEGIES.make(job.strategy, replace(setting, secrets=setting.known))
                yield (
                    known.named(np.flatnonzero(listed)),
                    category,
                    sample_games(at_home, seeds, listed),
                )
            if others := words - set(known.words):
                few = seeds[: max(len(seeds) // _SLOW_SHARE, 2)]
                wanted = np.isin(secrets.words, list(others))
                yield sorted(others), category, sample_games(player, few, wanted)
