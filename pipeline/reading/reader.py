"""From a table of text to entries: its columns, its words, and their weights."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from pipeline.errors import InputError
from pipeline.game.letters import Spelling
from pipeline.game.rules import MAX_LETTERS
from pipeline.reading import columns, limits
from pipeline.reading.categories import with_blank_categories
from pipeline.reading.cells import Table
from pipeline.reading.entries import judge
from pipeline.reading.read_options import ReadOptions
from pipeline.reading.structured import unbracketed
from pipeline.reading.weights import read_weights

GuessLanguage = Callable[[list[str]], str]

_REJECTED = pl.Schema({"line": pl.Int64, "entry": pl.String, "reason": pl.String})
_KEPT = pl.col("reason").is_null()
_TOTALS = ("total", "sum", "summe", "gesamt")


@dataclass(frozen=True)
class Reading:
    """A list as it was understood."""

    words: pl.DataFrame  # word, weight: unique and sorted by word.
    entries: pl.DataFrame  # line, entry, word, spelling, category, hint, cells, weight, reason.
    spelling: Spelling
    rejected: pl.DataFrame  # line, entry, reason.
    duplicates: int  # Entries merged into an earlier one.
    layout: str  # In plain words, for the summary.
    weight_column: str | None  # None when the list has no weights of its own.
    has_types: bool  # Whether the file tells numbers and dates from text, as a workbook does.


def read_entries(table: Table, options: ReadOptions, guess_language: GuessLanguage) -> Reading:
    if table.lines.is_empty():
        raise InputError("it has no entries. Give a list with at least one word.")
    limits.check_limit(len(table.lines), limits.MAX_ENTRIES, "entries")
    word_at = columns.word_column(table, options.word_column)
    entries, spelling = _judged(table, word_at, options, guess_language)
    _require_words(entries, table)
    weight_at = columns.weight_column(table, word_at, options.weight_column)
    category_at = columns.category_column(table, word_at, options.category_column)
    if category_at is not None:
        table = with_blank_categories(table, category_at, options.fill_down)
    entries = _with_other_columns(entries, table, category_at, weight_at, options)
    entries = _with_weights(entries, table, weight_at)
    kept = entries.filter(_KEPT)
    words = _merge(kept)
    layout = table.layout
    if len(table.columns) > 1:
        layout += f", words in {table.label(word_at)}"
    return Reading(
        words=words,
        entries=entries,
        spelling=spelling,
        rejected=_rejected(table, entries),
        duplicates=len(kept) - len(words),
        layout=layout,
        weight_column=None if weight_at is None else table.label(weight_at),
        has_types=table.unit != "line",
    )


def _judged(
    table: Table, word_at: int, options: ReadOptions, guess_language: GuessLanguage
) -> tuple[pl.DataFrame, Spelling]:
    typed = table.columns[word_at]
    phrases = options.phrases
    if phrases is None:
        phrases = options.secrets or 10 * typed.str.contains(r"^[^#].*\s").sum() >= len(typed)
    if options.language:
        spelling = Spelling(options.language, options.fold_accents)
        return judge(table.lines, typed, phrases, spelling), spelling
    entries = judge(table.lines, typed, phrases, Spelling())  # Its accents tell the language.
    language = guess_language(entries.filter(_KEPT)["spelling"].to_list())
    spelling = Spelling(language, options.fold_accents)
    if spelling.changes_letters:
        entries = judge(table.lines, typed, phrases, spelling)
    return entries, spelling


def _with_other_columns(
    entries: pl.DataFrame,
    table: Table,
    category_at: int | None,
    weight_at: int | None,
    options: ReadOptions,
) -> pl.DataFrame:
    """With each row's category and hint, and all its `cells` as JSON if there is more to keep."""

    def text(cells: pl.Series | None) -> pl.Expr:
        return pl.lit(None, pl.String) if cells is None else pl.lit(cells).replace("", None)

    cells = list(map(unbracketed, table.columns)) if table.unit == "entry" else table.columns
    categories = table.headings if category_at is None else cells[category_at]
    if (options.category_column or "").lower() == "none":
        categories = None
    hint_at = columns.hint_column(table)
    used_columns = 1 if weight_at is None else 2
    has_more = table.header or len(table.columns) > used_columns
    entries = entries.with_columns(
        category=text(categories),
        hint=text(None if hint_at is None else cells[hint_at]),
        cells=text(_as_json(table, cells) if has_more else None),
    )
    # Categories that are typed alike are one, under its first spelling.
    alike = pl.col("category").str.normalize("NFKC").str.to_lowercase().str.strip_chars_end(".")
    return entries.with_columns(pl.col("category").first().over(alike))


def _as_json(table: Table, cells: list[pl.Series]) -> pl.Series:
    named: dict[str, pl.Series] = {}
    for place, column in enumerate(cells):
        name = table.label(place)
        named[f"{name} {place + 1}" if name in named else name] = column
    return pl.DataFrame(named).to_struct().struct.json_encode()


def _with_weights(entries: pl.DataFrame, table: Table, weight_at: int | None) -> pl.DataFrame:
    """Each kept entry's weight. A note or a total below a table of weights is set aside."""
    if weight_at is None:
        return entries.with_columns(weight=pl.when(_KEPT).then(1.0))
    written = table.columns[weight_at]
    is_note = _KEPT & (written == "") & pl.col("word").str.contains(" ")
    entries = _set_aside(entries, is_note, "a note with no weight")
    kept = entries["reason"].is_null().arg_true()
    weights = pl.repeat(None, len(entries), dtype=pl.Float64, eager=True)
    weights.scatter(kept, read_weights(written.gather(kept), table.lines.gather(kept), table))
    entries = entries.with_columns(weight=weights)
    if _ends_in_total(entries.filter(_KEPT), len(entries)):
        entries = _set_aside(entries, pl.int_range(pl.len()) == kept[-1], "total of the table")
    return entries


def _set_aside(entries: pl.DataFrame, which: pl.Expr, reason: str) -> pl.DataFrame:
    return entries.with_columns(reason=pl.when(which).then(pl.lit(reason)).otherwise("reason"))


def _rejected(table: Table, entries: pl.DataFrame) -> pl.DataFrame:
    outside = [(line, text, "title above the table") for line, text in table.titles]
    outside += [(line, text, "marked as no word") for line, text in table.non_words]
    parts = [
        pl.DataFrame(outside, _REJECTED, orient="row"),
        entries.filter(~_KEPT).select(*_REJECTED),
    ]
    return pl.concat(parts).sort("line", maintain_order=True)


def _require_words(entries: pl.DataFrame, table: Table) -> None:
    if entries["reason"].null_count() == 0:
        line, entry, reason = entries.select(*_REJECTED).row(0)
        raise InputError(
            f"no usable words; {table.unit} {line} is {entry[:40]!r} ({reason}). "
            "Choose a column with --word-column, or keep entries with marks with --phrases."
        )


def _ends_in_total(kept: pl.DataFrame, rows: int) -> bool:
    """Whether the last row is a spreadsheet's sum of the rows above, set aside or not."""
    if len(kept) < 3 or kept["word"][-1] not in _TOTALS:
        return False
    last = float(kept["weight"][-1])
    rest = float(kept["weight"].head(-1).sum())
    return math.isclose(last, rest, rel_tol=1e-3) or (last > rest and rows > len(kept))


def _merge(kept: pl.DataFrame) -> pl.DataFrame:
    """One row a word, checked against what the game needs."""
    words = kept.group_by("word").agg(pl.col("weight").sum()).sort("word")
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
