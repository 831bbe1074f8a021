"""Decides the layout of a text file, once for the whole file."""

import re
from dataclasses import replace
from statistics import median_high, mode

import polars as pl

from pipeline.errors import InputError
from pipeline.reading import limits
from pipeline.reading.cells import Table
from pipeline.reading.delimited import (
    DELIMITERS,
    TOP_ROWS,
    delimited_table,
    has_numbers,
    split_rows,
)
from pipeline.reading.headers import is_header, names_a_column, names_words
from pipeline.reading.read_options import ReadOptions
from pipeline.reading.weights import NUMBER

_SAMPLE_ROWS = 1000
_TEXT = pl.col("text")
_MARKDOWN_HEADING = r"^#+ +(.+?)\s*$"
_BRACKETED_HEADING = r"^\[([^\[\]]+)\]\s*$"
# A comma between digits may belong to the number.
_HOLDS_DELIMITER = {",": r"[^0-9],|,[^0-9]|,$", ":": r"^[^\s:]+ ?:", " ": r"\s"}
_BULLET = r"^\s*[-*+•]\s+"


def text_table(text: str, suffixes: list[str], options: ReadOptions) -> Table:
    """Cut `text` into a table by the layout that fits most of its lines."""
    limits.check_limit(text.count("\n"), limits.MAX_ENTRIES, "lines")
    limits.check_limit(max(map(text.count, DELIMITERS)), limits.MAX_CELLS, "cells")
    every = numbered_lines(text)
    # A line such as [Fruits], or # Fruits in Markdown, names the category of those below it.
    heading = _TEXT.str.extract(_MARKDOWN_HEADING if ".md" in suffixes else _BRACKETED_HEADING)
    every = every.with_columns(
        heading=heading.forward_fill(),
        text=pl.when(heading.is_null()).then(_TEXT).otherwise(pl.lit("")),
    )
    bullets = every["text"].str.contains(_BULLET).sum()
    filled = (every["text"].str.strip_chars() != "").sum()
    if 2 * bullets > filled:
        every = every.with_columns(_TEXT.str.replace(_BULLET, ""))
    table = _table(every.drop("heading"), suffixes, options)
    headings = every["heading"].gather(table.lines - 1)
    return replace(table, headings=headings) if headings.count() else table


def numbered_lines(text: str) -> pl.DataFrame:
    every = pl.Series("text", [text]).str.split("\n").explode().to_frame()
    return every.with_columns(line=pl.int_range(1, pl.len() + 1))


def _table(every: pl.DataFrame, suffixes: list[str], options: ReadOptions) -> Table:
    lines = every.with_columns(_TEXT.str.strip_chars()).filter(_TEXT != "")
    split_all = options.word_column == "all"
    delimiter = _delimiter(lines["text"]) or (" " if split_all else None)
    if delimiter is None:
        return one_a_line(lines, suffixes, options)
    rows = split_rows(every, delimiter)
    if split_all:
        return _run_of_words(rows, delimiter)
    sample = rows["cells"].gather_every(len(rows) // _SAMPLE_ROWS + 1).list.head(_SAMPLE_ROWS)
    if delimiter == " " and not (has_numbers(sample) or is_header(sample[0].to_list())):
        return _spaced(lines, rows, suffixes, options)
    if len(rows) == 1 and options.word_column is None and sum(map(names_a_column, sample[0])) > 1:
        raise InputError("it has only a header. Add rows, or give --word-column all.")
    are_columns = options.word_column or options.category_column == "header"
    if not are_columns and _is_run(sample.to_list()):
        return _run_of_words(rows, delimiter)
    return delimited_table(rows, delimiter, options)


def _spaced(
    lines: pl.DataFrame, rows: pl.DataFrame, suffixes: list[str], options: ReadOptions
) -> Table:
    """Lines of several words: phrases, words with their hints, or words that run on."""
    cells = rows["cells"]
    if options.word_column == "1":
        columns = [cells.list.first(), cells.list.slice(1).list.join(" ")]
        return Table("a word and its hint on each line", rows["line"], columns, ["word", "hint"])
    if options.word_column and options.word_column.isdecimal():
        return delimited_table(rows, " ", options)
    if len(rows) == 1 and not (options.phrases or options.word_column):
        return _run_of_words(rows, " ")
    is_sheet = ".csv" in suffixes or ".tsv" in suffixes
    is_settled = options.phrases or options.word_column or is_sheet
    long_lines = (cells.list.len() > 2).sum()
    if not is_settled and long_lines >= max(0.9 * (len(rows) - 1), 2):
        raise InputError(
            "its lines hold several words each. Give --phrases if each line is a phrase, "
            "--word-column 1 if it is a word and its hint, or --word-column all if all are words."
        )
    return one_a_line(lines, suffixes, options)


def _delimiter(lines: pl.Series) -> str | None:
    """The first delimiter that most lines hold, or that a header holds.

    One that sets off the name of the words in the first line is tried before any in the cells.
    """

    def parts_the_header(delimiter: str) -> bool:
        cells = "".join(lines.head(1))[:1000].split(delimiter)
        return delimiter in "\t;|," and len(cells) > 1 and any(map(names_words, cells))

    for delimiter in sorted(DELIMITERS, key=parts_the_header, reverse=True):
        pattern = _HOLDS_DELIMITER.get(delimiter, f"[{delimiter}]")
        top = (line[:1000].split(delimiter) for line in lines.head(TOP_ROWS))
        headed = delimiter != " " and any(map(is_header, top))
        if headed or 2 * lines.str.contains(pattern).sum() > len(lines):
            return delimiter
    return None


def _is_run(rows: list[list[str]]) -> bool:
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
    full = [width for width in widths if width > 1]
    headed = any(names_a_column(cell) for row in rows[:TOP_ROWS] for cell in row)
    return not headed and full.count(mode(full)) < 0.9 * len(full)


def _run_of_words(rows: pl.DataFrame, delimiter: str) -> Table:
    entries = rows.explode("cells").filter(pl.col("cells") != "")
    return Table(f"words separated by {DELIMITERS[delimiter]}", entries["line"], [entries["cells"]])


def one_a_line(lines: pl.DataFrame, suffixes: list[str], options: ReadOptions) -> Table:
    """One column. Its first line is a header only in a CSV file, or if the options name it."""
    entries = lines["text"].str.replace(r'^"\s*([^"]*?)\s*"$', "$1")
    first = entries[0] if len(entries) else ""
    spreadsheet = ".csv" in suffixes or ".tsv" in suffixes
    named = options.word_column is not None and first.lower() == options.word_column.lower()
    if named or (spreadsheet and names_words(first)):
        layout = f"one word a line, under the header {first!r}"
        return Table(layout, lines["line"][1:], [entries[1:]], [first])
    return Table("one word a line", lines["line"], [entries])
