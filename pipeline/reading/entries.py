"""Turns entries into words or phrases, or says why not."""

import polars as pl

from pipeline.game.letters import as_played, is_letter, normalize, without_accents
from pipeline.game.rules import MAX_LENGTH


def judge(
    lines: pl.Series, entries: pl.Series, phrases: bool, fold_accents: bool, language: str | None
) -> pl.DataFrame:
    """line, entry, its usual `spelling`, word, and any `reason` to set the entry aside."""
    plain = entries.str.contains("^[A-Za-z]+$") & ~(
        entries.str.contains("I") & (normalize("I", language) != "i")
    )
    spelt = [" ".join(normalize(entry, language).split()) for entry in entries.filter(~plain)]
    spelt = [without_accents(text, language) for text in spelt] if fold_accents else spelt
    played = [as_played(text).strip() for text in spelt]

    def merged(others: list[str] | list[bool], usual: pl.Series) -> pl.Series:
        return usual.clone().scatter((~plain).arg_true(), pl.Series(others, dtype=usual.dtype))

    lower, entry, word = entries.str.to_lowercase(), pl.col("entry"), pl.col("word")
    is_word = merged([bool(text) and all(map(is_letter, text)) for text in played], plain)
    is_phrase = word.str.contains(r"\p{L}") & ~entry.str.contains(
        r"_|[\p{Cc}&&\S]|^(#+|//) |^<.*>$"
    )
    reason = (
        pl.when(word.str.len_chars() > MAX_LENGTH)
        .then(pl.lit(f"longer than {MAX_LENGTH} letters"))
        .when(pl.lit(is_word) | (is_phrase & phrases))
        .then(None)
        .when(entry == "")
        .then(pl.lit("no word in the row"))
        .when(phrases)
        .then(pl.lit("no word or phrase"))
        .when(entry.str.contains(r"\s"))
        .then(pl.lit("contains a space"))
        .when(entry.str.contains(r"\d"))
        .then(pl.lit("contains a digit"))
        .otherwise(pl.lit("contains punctuation or a symbol"))
    )
    columns = {
        "line": lines,
        "entry": entries,
        "spelling": merged(spelt, lower),
        "word": merged(played, lower),
    }
    return pl.DataFrame(columns).with_columns(reason=reason)
