"""Correcting predicted misses by the games that real players played.

Each entry has a *shift*, which is added to its log odds of taking more than so many misses. The
shifts are spread normally around one overall level. Bayes' rule gives both from the games, so an
entry moves as far as its games warrant, and an entry with none moves with the level.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from pipeline.errors import InputError
from pipeline.game.arrays import Floats, Ints

SPREAD = 0.7  # The standard deviation of shifts. tests/benchmarks/people.py tries others.
_LEVEL_SPREAD = 1.0  # How far off the overall level may be, before any game is seen.
_SURPRISE = 0.005  # The share of games that may end with any number of misses at all.
_DOUBT = 10  # Games that are taken to have ended as predicted, with each number of misses.
_SHIFTS = np.linspace(-10, 10, 101)


class Corrected(NamedTuple):
    chances: Floats  # [entry, misses]
    games: Ints  # [entry]: how many were played on it.
    level: float  # Above 0 if players found the sheet harder than predicted.
    unmatched: list[str]  # The entries of games that were left out, as the sheet lacks them.


def correct(
    entries: Sequence[str],
    chances: Floats,
    games: pl.DataFrame,
    lives: int,
    spread: float = SPREAD,
) -> Corrected:
    """`games` has a row for each game: `entry`, and whole `misses` or boolean `won` or both.

    A game that ends at a hanging shows only that the entry takes `lives` misses or more. If any
    game has more misses than that, the players went on to the end, and every count is complete.
    Rows of the sheet with the same entry share its games.
    """
    ranges = _ranges(games, lives, most=chances.shape[1] - 1)
    sheet = pl.DataFrame({"entry": entries}, {"entry": pl.String}).with_row_index("row")
    sheet = sheet.with_columns(copies=pl.len().over("entry"))
    unmatched = ranges.join(sheet, on="entry", how="anti")["entry"].unique().sort().to_list()
    seen = ranges.join(sheet, on="entry").sort("row", "fewest", "most")
    row, fewest, most, count = (seen[name].to_numpy() for name in ("row", "fewest", "most", "len"))
    played = np.bincount(row, count, len(entries)).astype(np.int64)
    if seen.is_empty():
        return Corrected(chances, played, 0.0, unmatched)

    smoothed = (1 - _SURPRISE) * chances + _SURPRISE / chances.shape[1]
    below = np.pad(smoothed.cumsum(axis=1), ((0, 0), (1, 0)))  # [entry, n]: of under n misses.
    below /= below[:, -1:]
    upper = _shifted(below[row, most + 1, None], _SHIFTS)
    lower = _shifted(below[row, fewest, None], _SHIFTS)
    evidence = np.zeros((len(entries), len(_SHIFTS)))
    np.add.at(evidence, row, count[:, None] * np.log(upper - lower))
    likelihood = _from_logs(evidence)  # [entry, shift]

    prior = _from_logs(-0.5 * ((_SHIFTS - _SHIFTS[:, None]) / spread) ** 2)  # [level, shift]
    by_level = np.log(likelihood @ prior.T)  # [entry, level]
    once = 1 / sheet["copies"].to_numpy()  # A game counts once, however many rows share it.
    levels = _from_logs(once @ by_level - 0.5 * (_SHIFTS / _LEVEL_SPREAD) ** 2)
    posterior = likelihood * ((levels / np.exp(by_level)) @ prior)  # [entry, shift]

    corrected = np.zeros_like(below)
    for shift, weight in zip(_SHIFTS, posterior.T, strict=True):
        corrected += weight[:, None] * _shifted(below, shift)
    reshaped = _reshaped(np.diff(corrected), row, fewest, most, count * once[row], lives)
    return Corrected(reshaped, played, float(levels @ _SHIFTS), unmatched)


def at_level(chances: Floats, level: float) -> Floats:
    """The chances of entries that nobody played, once play-tests have set the overall level."""
    below = np.pad(chances.cumsum(axis=1).clip(max=1), ((0, 0), (1, 0)))
    return np.diff(_shifted(below, level))


def _reshaped(
    chances: Floats, row: Ints, fewest: Ints, most: Ints, count: Floats, lives: int
) -> Floats:
    """Make each number of misses about as common as it was in all the games together.

    Shifts cannot do that where players differ, as when some give up and the rest do well.
    """
    misses = np.arange(chances.shape[1])
    possible = chances[row] * (fewest[:, None] <= misses) * (misses <= most[:, None])
    seen = count @ (possible / possible.sum(axis=1, keepdims=True).clip(1e-300))
    expected = count @ chances[row]
    tail = misses >= min(lives, misses[-1])  # The hangings count together.
    seen[tail] = seen[tail].sum()
    expected[tail] = expected[tail].sum()
    factor = (seen + _DOUBT) / (expected + _DOUBT)
    return chances * factor / (chances @ factor)[:, None]


def _shifted(below: Floats, shift: Floats | float) -> Floats:
    return below / (below + (1 - below) * np.exp(shift))


def _from_logs(logs: Floats) -> Floats:
    """Chances that add up to 1 along the last axis. None is quite 0."""
    weights = np.exp((logs - logs.max(axis=-1, keepdims=True)).clip(-600))
    return weights / weights.sum(axis=-1, keepdims=True)


def were_played_out(games: pl.DataFrame, lives: int) -> bool:
    """Whether the misses were counted to the end of each entry, and not just to a hanging."""
    return "misses" in games.columns and bool((games["misses"] > lives).any())


def _ranges(games: pl.DataFrame, lives: int, most: int) -> pl.DataFrame:
    """How many games on each entry would have taken from `fewest` to `most` misses to finish."""
    for name, kind in (("misses", pl.Int64), ("won", pl.Boolean)):
        if name not in games.columns:
            games = games.with_columns(pl.lit(None, kind).alias(name))
    misses = pl.col("misses")
    won = pl.col("won")
    faults = {
        "has neither `misses` nor `won`. Give one of them": misses.is_null() & won.is_null(),
        "has misses below 0. Give the number of wrong letters": misses < 0,
        f"was won with {lives} misses or more. Give its lives as --tested-lives": (
            won & (misses >= lives)
        ),
    }
    for fault, is_faulty in faults.items():
        if (faulty := games.filter(is_faulty)).height:
            raise InputError(f"A game on {faulty['entry'][0]!r} {fault}.")
    gave_up = ~won.fill_null(True) & (misses < lives).fill_null(True)
    stopped = gave_up | ((misses == lives) & (not were_played_out(games, lives)))
    fewest = pl.when(gave_up).then(lives).otherwise(misses.fill_null(0))
    at_most = pl.coalesce(pl.when(~stopped).then(misses), pl.when(won).then(lives - 1), most)
    ranges = games.select(
        "entry", fewest=fewest.clip(upper_bound=most), most=at_most.clip(upper_bound=most)
    )
    return ranges.group_by("entry", "fewest", "most").len()
