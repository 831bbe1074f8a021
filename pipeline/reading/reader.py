"""The stages of reading in order: bytes, table, columns, words."""

import math
from pathlib import Path

import polars as pl

from pipeline.errors import InputError
from pipeline.game.rules import MAX_LETTERS
from pipeline.reading import columns, limits
from pipeline.reading.entries import judge
from pipeline.reading.layouts import text_table
from pipeline.reading.model import Reading, ReadOptions, Table
from pipeline.reading.source import STDIN, decode, read_bytes
from pipeline.reading.structured import is_json, json_table, parquet_table
from pipeline.reading.weights import read_weights

_REJECTED = pl.Schema({"line": pl.Int64, "entry": pl.String, "reason": pl.String})
_KEPT = pl.col("reason").is_null()


def read_list(source: Path, options: ReadOptions = ReadOptions()) -> Reading:  # noqa: B008
    """Read the word list in `source`, or in standard input for `-`. Raises only InputError."""
    try:
        return _read_table(_load(source, options), options)
    except InputError as error:
        name = "standard input" if source == STDIN else repr(str(source))
        raise InputError(f"Cannot read {name}: {error}") from None


def _load(source: Path, options: ReadOptions) -> Table:
    data = read_bytes(source)
    if data.startswith(b"PAR1") and b"\0" in data:
        return parquet_table(data)
    text = decode(data, options.encoding)
    del data
    if not text or text.isspace():
        raise InputError("it is empty. Give a list with at least one word.")
    suffixes = [suffix.lower() for suffix in source.suffixes]
    return json_table(text) if is_json(text, suffixes) else text_table(text, suffixes, options)


def _read_table(table: Table, options: ReadOptions) -> Reading:
    if table.lines.is_empty():
        raise InputError("it has no entries. Give a list with at least one word.")
    limits.check_limit(len(table.lines), limits.MAX_ENTRIES, "entries")
    word_at = columns.word_column(table, options.word_column)
    entries = judge(table.lines, table.columns[word_at], options.fold_accents)
    _require_words(entries, table)
    weight_at = columns.weight_column(table, word_at, options.weight_column)
    if weight_at is None:
        weighed = entries.filter(_KEPT).with_columns(weight=pl.lit(1.0))
    else:
        weighed = entries.with_columns(weight=table.columns[weight_at]).filter(_KEPT)
        weighed = weighed.with_columns(
            weight=read_weights(weighed["weight"], weighed["line"], table)
        )
    aside = [(line, text, "title above the table") for line, text in table.titles]
    if weight_at is not None and _ends_in_total(weighed, len(entries)):
        aside.append((weighed["line"][-1], weighed["entry"][-1], "total of the table"))
        weighed = weighed.head(-1)
    words = _merge(weighed)
    rejected = [pl.DataFrame(aside, _REJECTED, orient="row"), entries.filter(~_KEPT).drop("word")]
    where = f", words in {table.label(word_at)}" if len(table.columns) > 1 else ""
    return Reading(
        words=words,
        rejected=pl.concat(rejected).sort("line", maintain_order=True),
        duplicates=len(weighed) - len(words),
        layout=table.layout + where,
        weight_column=None if weight_at is None else table.label(weight_at),
    )


def _require_words(entries: pl.DataFrame, table: Table) -> None:
    if entries["reason"].null_count() == 0:
        line, entry, _, reason = entries.row(0)
        raise InputError(
            f"no usable words; {table.unit} {line} is {entry[:40]!r} ({reason}). A word is letters "
            "only. Choose a column with --word-column, or split lines with --word-column all."
        )


def _ends_in_total(weighed: pl.DataFrame, entries: int) -> bool:
    """Whether the last row is a spreadsheet's sum of the rows above, set aside or not."""
    if len(weighed) < 3 or weighed["word"][-1] not in ("total", "sum", "summe", "gesamt"):
        return False
    last, rest = float(weighed["weight"][-1]), float(weighed["weight"].head(-1).sum())
    return math.isclose(last, rest, rel_tol=1e-3) or (last > rest and entries > len(weighed))


def _merge(weighed: pl.DataFrame) -> pl.DataFrame:
    """One row a word, checked against what the game needs."""
    words = weighed.group_by("word").agg(pl.col("weight").sum()).sort("word")
    total = words["weight"].sum()
    if total == 0 or not math.isfinite(total):
        problem = "are all zero" if total == 0 else "are too large to add up"
        raise InputError(f"the weights {problem}. Correct them, or give --weight-column none.")
    letters = len(set(words["word"].str.join().item()))
    if letters > MAX_LETTERS:
        raise InputError(
            f"it has {letters} distinct letters and the limit is {MAX_LETTERS}. "
            "Remove words in other scripts, or give --fold-accents."
        )
    return words
