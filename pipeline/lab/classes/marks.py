"""From a player's matchups to its mark, and from marks to ranks."""

from collections.abc import Mapping
from math import hypot
from typing import NamedTuple

import polars as pl

_PLACES = 12  # Marks that agree to so many places are equal.
_METHODS = pl.Enum(["exact", "bounded", "sampled"])


class Mark(NamedTuple):
    win_rate: float
    mean_misses: float
    method: str
    margin: float | None  # If it is sampled: the true win rate is so near, 19 times in 20.
    games: int | None  # Those that were sampled.

    def __str__(self) -> str:
        return f"wins {self.win_rate:.2%} with {self.mean_misses:.2f} misses"


def mark_of(matchups: pl.DataFrame, words: Mapping[int, int]) -> Mark:
    """Each length counts by its number of `words`, and each opponent equally."""
    size = pl.col("length").replace_strict(words, return_dtype=pl.Float64)
    rows = matchups.with_columns(share=size / size.sum())
    means = (pl.col("win_rate", "mean_misses") * pl.col("share")).sum().round(_PLACES)
    weakest = pl.col("method").cast(_METHODS).max()
    win_rate, mean_misses, method = rows.select(means, weakest).row(0)
    sampled = rows.filter(method="sampled")
    if sampled.is_empty():
        return Mark(win_rate, mean_misses, method, None, None)
    # The opponents at one length may share their games, but each length has its own luck.
    rate = pl.col("win_rate")
    reach = pl.max_horizontal(pl.col("ci_high") - rate, rate - pl.col("ci_low"))
    by_length = sampled.group_by("length").agg(margin=(reach * pl.col("share")).sum())
    margin = round(hypot(*by_length["margin"]), _PLACES)
    return Mark(win_rate, mean_misses, method, margin, int(sampled["games"].sum()))


def ranked(rows: pl.DataFrame, by: str, writes_cheat: bool) -> pl.DataFrame:
    """A guesser wants wins and few misses, and a cheat the opposite. The other breaks ties."""
    sign = -1 if writes_cheat else 1
    measures = {"wins": pl.col("win_rate") * -sign, "misses": pl.col("mean_misses") * sign}
    order = pl.struct(measures.pop(by), *measures.values()).rank("min")
    rows = rows.with_columns(rank=pl.when(status="ok").then(order.over("status")))
    return rows.sort("rank", "student", nulls_last=True)
