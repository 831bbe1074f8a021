"""Turns entries into words, or says why not."""

import polars as pl

from pipeline.game.letters import is_word, normalize, without_accents
from pipeline.game.rules import MAX_LENGTH


def judge(lines: pl.Series, entries: pl.Series, fold_accents: bool) -> pl.DataFrame:
    """line, entry, word, and the `reason` to set the entry aside: null for a good word."""
    plain = entries.str.contains("^[A-Za-z]+$")
    others = [_word(entry, fold_accents) for entry in entries.filter(~plain)]
    words = entries.str.to_lowercase().scatter(
        (~plain).arg_true(), pl.Series(others, dtype=pl.String)
    )
    entry, word = pl.col("entry"), pl.col("word")
    reason = (
        pl.when(word.str.len_chars() > MAX_LENGTH)
        .then(pl.lit(f"longer than {MAX_LENGTH} letters"))
        .when(word.is_not_null())
        .then(None)
        .when(entry == "")
        .then(pl.lit("no word in the row"))
        .when(entry.str.contains(r"\s"))
        .then(pl.lit("contains a space"))
        .when(entry.str.contains(r"\d"))
        .then(pl.lit("contains a digit"))
        .otherwise(pl.lit("contains punctuation or a symbol"))
    )
    return pl.DataFrame({"line": lines, "entry": entries, "word": words}).with_columns(
        reason=reason
    )


def _word(entry: str, fold_accents: bool) -> str | None:
    if fold_accents:
        entry = without_accents(entry)
    return normalize(entry) if is_word(entry) else None
