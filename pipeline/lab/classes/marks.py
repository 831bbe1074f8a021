"""From a player's matchups to its mark, and from marks to ranks."""

from collections.abc import Mapping
from typing import NamedTuple

import polars as pl

_PLACES = 12  # Marks that agree to so many places are equal.
_METHODS = pl.Enum(["exact", "bounded", "sampled"])


class Mark(NamedTuple):
    win_rate: float
    mean_misses: float
    method: str
    doubt: float  # Half the widest 95% interval of a sampled win rate among its matchups.

    def __str__(self) -> str:
        return f"wins {self.win_rate:.2%} with {self.mean_misses:.2f} misses"


def mark_of(matchups: pl.DataFrame, words: Mapping[int, int]) -> Mark:
    """Each length counts by its number of `words`, and each opponent equally."""
    size = pl.col("length").replace_strict(words, return_dtype=pl.Float64)
    means = (pl.col("win_rate", "mean_misses") * size).sum() / size.sum()
    width = (pl.col("ci_high") - pl.col("ci_low")).filter(pl.col("method") == "sampled")
    doubt = (width.max() / 2).fill_null(0.0)
    weakest = pl.col("method").cast(_METHODS).max()
    return Mark(*matchups.select(means.round(_PLACES), weakest, doubt).row(0))


def ranked(rows: pl.DataFrame, by: str, writes_cheat: bool) -> pl.DataFrame:
    """A guesser wants wins and few misses, and a cheat the opposite. The other breaks ties."""
    sign = -1 if writes_cheat else 1
    measures = {"wins": pl.col("win_rate") * -sign, "misses": pl.col("mean_misses") * sign}
    order = pl.struct(measures.pop(by), *measures.values()).rank("min")
    rows = rows.with_columns(rank=pl.when(status="ok").then(order.over("status")))
    return rows.sort("rank", "student", nulls_last=True)
