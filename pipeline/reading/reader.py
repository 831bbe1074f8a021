"""The stages of reading in order: bytes, table, columns, words."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import polars as pl

from pipeline.errors import InputError
from pipeline.game.letters import DOTLESS
from pipeline.game.rules import MAX_LETTERS
from pipeline.reading import columns, limits
from pipeline.reading.categories import filled_down
from pipeline.reading.entries import judge
from pipeline.reading.hunspell import affix_rules, hunspell_table, is_hunspell, named_encoding
from pipeline.reading.layouts import text_table
from pipeline.reading.model import Reading, ReadOptions, Table
from pipeline.reading.sheets import is_workbook, sheet_table
from pipeline.reading.source import STDIN, decode, read_bytes
from pipeline.reading.structured import (
    is_json,
    json_table,
    parquet_table,
    python_table,
    unbracketed,
)
from pipeline.reading.weights import read_weights

_REJECTED = pl.Schema({"line": pl.Int64, "entry": pl.String, "reason": pl.String})
_KEPT = pl.col("reason").is_null()


def read_list(
    source: Path,
    options: ReadOptions = ReadOptions(),
    secrets: bool = False,
    guess_language: Callable[[list[str]], str] | None = None,
) -> Reading:
    """Read the list in `source`, or in standard input for `-`. `secrets` keep their phrases."""
    try:
        return _read_table(
            columns.before_ranking(_load(source, options)), options, secrets, guess_language
        )
    except InputError as error:
        name = "standard input" if source == STDIN else repr(str(source))
        raise InputError(f"Cannot read {name}: {error}") from None


def _load(source: Path, options: ReadOptions) -> Table:
    data, rules = read_bytes(source), affix_rules(source)
    if data.startswith(b"PAR1") and b"\0" in data:
        return parquet_table(data)
    if is_workbook(data):
        return sheet_table(data, options)
    text = decode(data, encoding := options.encoding or named_encoding(rules) or "utf-8")
    del data
    if not text or text.isspace():
        raise InputError("it is empty. Give a list with at least one word.")
    suffixes = [suffix.lower() for suffix in source.suffixes]
    if ".py" in suffixes:
        return python_table(text)
    if is_hunspell(text, suffixes):
        return hunspell_table(text, rules.decode(encoding, "replace"))
    return json_table(text) if is_json(text, suffixes) else text_table(text, suffixes, options)


def _read_table(
    table: Table,
    options: ReadOptions,
    secrets: bool,
    guess_language: Callable[[list[str]], str] | None,
) -> Reading:
    if table.lines.is_empty():
        raise InputError("it has no entries. Give a list with at least one word.")
    limits.check_limit(len(table.lines), limits.MAX_ENTRIES, "entries")
    word_at = columns.word_column(table, options.word_column)
    typed, language, phrases = table.columns[word_at], options.language, options.phrases
    if phrases is None:
        phrases = secrets or 10 * typed.str.contains(r"^[^#].*\s").sum() >= len(typed)
    judged = partial(judge, table.lines, typed, phrases)
    if language is None and guess_language:
        entries = judged(False, None)  # Its accents tell the language.
        language = guess_language(entries.filter(_KEPT)["spelling"].to_list())
        if options.fold_accents or language in DOTLESS:
            entries = judged(options.fold_accents, language)
    else:
        entries = judged(options.fold_accents, language)
    _require_words(entries, table)
    weight_at = columns.weight_column(table, word_at, options.weight_column)
    category_at = columns.category_column(table, word_at, options.category_column)
    table = table if category_at is None else filled_down(table, category_at)
    entries = entries.with_columns(**_other_columns(table, category_at, weight_at, options))
    alike = pl.col("category").str.normalize("NFKC").str.to_lowercase().str.strip_chars_end(".")
    entries = entries.with_columns(pl.col("category").first().over(alike))
    if weight_at is None:
        weighed = entries.filter(_KEPT).with_columns(weight=pl.lit(1.0))
    else:
        is_note = _KEPT & (table.columns[weight_at] == "") & pl.col("word").str.contains(" ")
        entries = entries.with_columns(
            reason=pl.when(is_note).then(pl.lit("a note with no weight")).otherwise("reason")
        )
        weighed = entries.with_columns(weight=table.columns[weight_at]).filter(_KEPT)
        weighed = weighed.with_columns(
            weight=read_weights(weighed["weight"], weighed["line"], table)
        )
        if _ends_in_total(weighed, len(entries)):
            is_total, weighed = pl.col("line") == weighed["line"][-1], weighed.head(-1)
            entries = entries.with_columns(
                reason=pl.when(is_total).then(pl.lit("total of the table")).otherwise("reason")
            )
    aside = [(line, text, "title above the table") for line, text in table.titles]
    aside += [(line, text, "marked as no word") for line, text in table.non_words]
    words = _merge(weighed)
    rejected = [
        pl.DataFrame(aside, _REJECTED, orient="row"),
        entries.filter(~_KEPT).select(*_REJECTED),
    ]
    where = f", words in {table.label(word_at)}" if len(table.columns) > 1 else ""
    return Reading(
        words=words,
        entries=entries,
        language=language,
        rejected=pl.concat(rejected).sort("line", maintain_order=True),
        duplicates=len(weighed) - len(words),
        layout=table.layout + where,
        weight_column=None if weight_at is None else table.label(weight_at),
    )


def _other_columns(
    table: Table, category_at: int | None, weight_at: int | None, options: ReadOptions
) -> dict[str, pl.Expr]:
    """Each row's category and hint, and all its `cells` as JSON if there is more to keep."""

    def text(cells: pl.Series | None) -> pl.Expr:
        return pl.lit(None, pl.String) if cells is None else pl.lit(cells).replace("", None)

    cells = list(map(unbracketed, table.columns)) if table.unit == "entry" else table.columns
    hint_at = columns.hint_column(table)
    headings = None if (options.category_column or "").lower() == "none" else table.headings
    named: dict[str, pl.Series] = {}
    for i, column in enumerate(cells):
        name = table.label(i)
        named[f"{name} {i + 1}" if name in named else name] = column
    has_more = table.header or len(table.columns) > 1 + (weight_at is not None)
    return {
        "category": text(headings if category_at is None else cells[category_at]),
        "hint": text(None if hint_at is None else cells[hint_at]),
        "cells": text(pl.DataFrame(named).to_struct().struct.json_encode() if has_more else None),
    }


def _require_words(entries: pl.DataFrame, table: Table) -> None:
    if entries["reason"].null_count() == 0:
        line, entry, reason = entries.select(*_REJECTED).row(0)
        raise InputError(
            f"no usable words; {table.unit} {line} is {entry[:40]!r} ({reason}). "
            "Choose a column with --word-column, or keep entries with marks with --phrases."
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
