"""Decides the layout of a text file, once for the whole file."""

import re
from statistics import median_high, mode

import polars as pl

from pipeline.reading import limits
from pipeline.reading.delimited import (
    DELIMITERS,
    TOP_ROWS,
    delimited_table,
    has_numbers,
    split_rows,
)
from pipeline.reading.model import ReadOptions, Table
from pipeline.reading.names import is_header, names_words
from pipeline.reading.weights import NUMBER

_SAMPLE_ROWS = 1000
_TEXT = pl.col("text")


def text_table(text: str, suffixes: list[str], options: ReadOptions) -> Table:
    """Cut `text` into a table by the layout that fits most of its lines."""
    limits.check_limit(text.count("\n"), limits.MAX_ENTRIES, "lines")
    limits.check_limit(max(map(text.count, DELIMITERS)), limits.MAX_CELLS, "cells")
    every = pl.Series("text", [text]).str.split("\n").explode().to_frame()
    every = every.with_columns(line=pl.int_range(1, pl.len() + 1))
    lines = every.with_columns(_TEXT.str.strip_chars()).filter(_TEXT != "")
    if _is_hunspell(lines["text"], suffixes):
        return _hunspell(lines)
    split_all = options.word_column == "all"
    delimiter = _delimiter(lines["text"]) or (" " if split_all else None)
    if delimiter is None:
        return _one_a_line(lines, suffixes, options)
    rows = split_rows(every, delimiter)
    if split_all:
        return _run_of_words(rows, delimiter)
    if options.word_column is None:
        sample = rows["cells"].gather_every(len(rows) // _SAMPLE_ROWS + 1).list.head(_SAMPLE_ROWS)
        if _is_run(sample.to_list(), delimiter):
            return _run_of_words(rows, delimiter)
        if delimiter == " " and not (has_numbers(sample) or is_header(sample[0].to_list())):
            return _one_a_line(lines, suffixes, options)
    return delimited_table(rows, delimiter, options)


def _is_hunspell(lines: pl.Series, suffixes: list[str]) -> bool:
    """A count on the first line, and either the suffix or stems with flags."""
    counted = lines.head(1).str.contains(r"^[0-9]+(\s+#.*)?$").any()
    return counted and (".dic" in suffixes or lines.str.contains(r"^[^\s/]+/\S").any())


def _hunspell(lines: pl.DataFrame) -> Table:
    entries = lines.slice(1)
    # Flags follow a slash; morphology follows a tab or has the form " po:noun".
    stems = entries["text"].str.replace(r"([^\\])(/|\t| +[a-z]{2}:).*", "$1").str.strip_chars()
    layout = "Hunspell dictionary: stems only, affixes are not applied"
    return Table(layout, entries["line"], [stems])


def _delimiter(lines: pl.Series) -> str | None:
    """The first delimiter that most lines hold, or that a header holds."""
    for delimiter in DELIMITERS:
        # A comma between digits may belong to the number.
        pattern = {",": r"[^0-9],|,[^0-9]|,$", " ": r"\s"}.get(delimiter, f"[{delimiter}]")
        top = (line[:1000].split(delimiter) for line in lines.head(TOP_ROWS))
        headed = delimiter != " " and any(map(is_header, top))
        if headed or 2 * lines.str.contains(pattern).sum() > len(lines):
            return delimiter
    return None


def _is_run(rows: list[list[str]], delimiter: str) -> bool:
    """Whether the rows are words that run on, rather than columns or phrases."""
    cells = [cell for row in rows for cell in row if cell]
    if not cells or 4 * pl.Series(cells).str.contains(NUMBER).sum() >= len(cells):
        return False
    if len(rows) == 1:
        return len(cells) > 3 or not is_header(cells)
    widths = [len(row) for row in rows]
    # Categories, definitions and phrases repeat themselves; a list of words hardly does.
    words = {cell for cell in cells if re.fullmatch(r"\S+", cell)}
    if median_high(widths) < 3 or len(words) < 0.8 * len(cells):
        return False
    if delimiter == " ":
        return min(widths[:-1]) > 1 and not is_header(rows[0])
    full = [width for width in widths if width > 1]
    headed = any(names_words(cell) for row in rows[:TOP_ROWS] for cell in row)
    return not headed and full.count(mode(full)) < 0.9 * len(full)


def _run_of_words(rows: pl.DataFrame, delimiter: str) -> Table:
    entries = rows.explode("cells").filter(pl.col("cells") != "")
    return Table(f"words separated by {DELIMITERS[delimiter]}", entries["line"], [entries["cells"]])


def _one_a_line(lines: pl.DataFrame, suffixes: list[str], options: ReadOptions) -> Table:
    """One column. Its first line is a header only in a CSV file, or if the options name it."""
    entries = lines["text"].str.replace(r'^"\s*([^"]*?)\s*"$', "$1")
    first = entries[0] if len(entries) else ""
    spreadsheet = ".csv" in suffixes or ".tsv" in suffixes
    named = options.word_column is not None and first.lower() == options.word_column.lower()
    if named or (spreadsheet and names_words(first)):
        layout = f"one word a line, under the header {first!r}"
        return Table(layout, lines["line"][1:], [entries[1:]], [first])
    return Table("one word a line", lines["line"], [entries])
