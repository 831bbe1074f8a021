"""Cuts delimited text into columns, and finds the header and any title above it."""

import csv
import re

import polars as pl

from pipeline.errors import InputError
from pipeline.game.letters import is_word, normalize
from pipeline.reading import limits
from pipeline.reading.categories import by_column
from pipeline.reading.cells import Table
from pipeline.reading.headers import heads_a_sheet, is_header, names_a_column, names_weights
from pipeline.reading.read_options import ReadOptions
from pipeline.reading.weights import NUMBER

DELIMITERS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    ",": "commas",
    ":": "colons",
    " ": "spaces",
}
TOP_ROWS = 30  # How far down a header may stand.
_CELLS = pl.col("cells")
_FAILED_NUMBER = re.compile(r"^(nan|inf|n/?a|null|none|[-?]|#.+[!?]|#n/a)$")
_Rows = list[tuple[int, list[str]]]


def split_rows(lines: pl.DataFrame, delimiter: str) -> pl.DataFrame:
    """The rows that are not blank: `line`, and `cells` as a list of trimmed text."""
    text = lines["text"]
    if delimiter == " ":
        text = text.str.strip_chars().str.replace_all(r"\s+", " ")
    breaks = text.str.count_matches(delimiter, literal=True)
    running_on = int(breaks.filter(breaks > limits.MAX_COLUMNS).sum())
    limits.check_limit(running_on, limits.MAX_ENTRIES, "entries")
    rows = lines.select("line", cells=text.str.split(delimiter))
    if delimiter != " " and text.str.contains('"', literal=True).any():
        try:
            rows = _quoted_rows(text, delimiter)
        except InputError:
            if delimiter != "\t":  # Tab-separated files often take a quote as plain text.
                raise
    rows = rows.with_columns(_CELLS.list.eval(pl.element().str.strip_chars()))
    return rows.filter(_CELLS.list.join("") != "")


def _quoted_rows(text: pl.Series, delimiter: str) -> pl.DataFrame:
    lines = [line.strip(" ") + "\n" for line in text]
    starts = [1]  # The line on which each row begins.
    rows = []
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while starts[-1] <= len(lines):
        try:
            row = next(reader)
        except csv.Error:  # If the line's marks pair up, they are a quotation inside a cell.
            line = lines[starts[-1] - 1]
            if reader.line_num != starts[-1] or line.count('"') % 2:
                raise InputError(
                    f'line {starts[-1]} has a quotation mark (") that is not closed at the end of '
                    "its cell. Close or remove it."
                ) from None
            row = line.split(delimiter)
        rows.append("\0".join(row))
        starts.append(reader.line_num + 1)
    return pl.DataFrame({"line": starts[:-1], "cells": pl.Series(rows).str.split("\0")})


def delimited_table(rows: pl.DataFrame, delimiter: str, options: ReadOptions) -> Table:
    """The rows as columns, less the header and the lines above it."""
    layout = f"columns separated by {DELIMITERS[delimiter]}"
    if rows.is_empty():
        return Table(layout, rows["line"], [])
    if options.category_column == "header":
        return by_column(rows)
    # Of two widths that are as common, the narrower: surplus cells are then seen as such.
    width = int(rows["cells"].list.len().mode().sort()[0])
    if rows["cells"].list.len().max() != 1:
        width = max(width, 2)
    limits.check_limit(width, limits.MAX_COLUMNS, "columns")
    top = rows.head(TOP_ROWS).with_columns(_CELLS.list.head(limits.MAX_COLUMNS)).rows()
    header_row, start = _find_start(top, width, options)
    header = None if header_row is None else top[header_row][1]
    titles = [(line, delimiter.join(cells).strip(delimiter)) for line, cells in top[:start]]
    if header is not None:
        width = len(header)
        titles.pop()
        layout += ", with a header"
    body = rows.slice(start)
    if delimiter == " " and has_numbers(body["cells"]):
        body = _join_phrases(body, width)
    _refuse_surplus(body, width, options)
    columns = [body["cells"].list.get(i, null_on_oob=True).fill_null("") for i in range(width)]
    return Table(
        layout,
        body["line"],
        columns,
        header,
        titles,
        decimal_mark="." if delimiter == "," else None,
    )


def _find_start(top: _Rows, width: int, options: ReadOptions) -> tuple[int | None, int]:
    """Which of the top rows is the header, if any, and which is the first of the data."""
    rows = [[normalize(cell) for cell in cells if cell] for _, cells in top]
    numbered = [any(map(_is_number, row)) for row in rows]
    wide = [i for i, row in enumerate(rows) if len(row) > 1] or [0]
    data = next((i for i in wide if numbered[i] and len(top[i][1]) <= width), None)
    asked = {normalize(name) for name in (options.word_column, options.weight_column) if name}
    asked = {name for name in asked if not name.isdecimal()} - {"none"}
    certain = [i for i in wide if asked and asked <= set(rows[i])]
    certain += [i for i in wide if heads_a_sheet(rows[i])]
    if certain:
        return certain[0], certain[0] + 1
    named = [i for i in wide if is_header(rows[i]) and not numbered[i]]
    named = [i for i in named if i == wide[0] or _stands_over_weights(top[i:])]
    header: int | None
    if named:
        header = max((i for i in named if data is None or i < data), default=named[0])
    elif data is None or 2 * sum(numbered[data:]) < len(rows) - (wide[0] + 1):
        data = wide[0]
        header = _header_by_its_names(top, wide, options)
    else:
        above = data - 1
        fits = above in wide and len(rows[above]) > 1 and len(top[above][1]) == width
        header = above if fits and not numbered[above] else None
        if fits and any(map(_FAILED_NUMBER.search, rows[above])):
            return None, _first_entry(top, above)
    if header is None:
        return None, _first_entry(top, data or 0)
    return header, header + 1


def _stands_over_weights(rows: _Rows) -> bool:
    """Whether the first row names weights in a column that holds numbers, as no clue does."""
    (_, names), *below = rows
    columns = [i for i, name in enumerate(names) if names_weights(name)]
    cells = [row[i] for _, row in below for i in columns if i < len(row) and row[i]]
    return bool(cells) and 2 * sum(map(_is_number, cells)) >= len(cells)


def _header_by_its_names(top: _Rows, wide: list[int], options: ReadOptions) -> int | None:
    """With no numbers below it, only its names give a header away. One title may stand above."""
    first = wide[0]
    if any(map(names_a_column, top[first][1])):
        return first
    if len(wide) == 1:
        return None
    title_line, title = top[first]
    line, cells = top[wide[1]]
    names = list(filter(names_a_column, cells))
    is_set_apart = line > title_line + 1 or sum(map(bool, title)) != sum(map(bool, cells))
    if len(names) > 1 or (names and is_set_apart):
        return wide[1]
    if names and not options.word_column:
        raise InputError(
            f"line {line} could be a header or an entry. Give --word-column {names[0]} if it is "
            f"a header, or --word-column {cells.index(names[0]) + 1} if it is an entry."
        )
    return None


def _first_entry(top: _Rows, start: int) -> int:
    """Go up from `start` over what may be entries with a cell too few or too many, not titles."""
    while start and top[start - 1][0] + 1 == top[start][0]:
        first, *rest = filter(None, top[start - 1][1])
        if not (is_word(first) and all(map(_is_number, rest))):
            break
        start -= 1
    return start


def has_numbers(rows: pl.Series) -> bool:
    """Whether at least half of the rows hold a number."""
    return 2 * rows.list.eval(pl.element().str.contains(NUMBER)).list.any().sum() >= len(rows)


def _is_number(cell: str) -> bool:
    return bool(pl.Series([cell]).str.contains(NUMBER).item())


def _join_phrases(rows: pl.DataFrame, width: int) -> pl.DataFrame:
    """Keep `ice cream 12` as two cells where other rows have two."""
    long = _CELLS.list.len() > width
    cell = pl.element()
    # Mark off the numbers, so that the text between them stays together.
    marked = _CELLS.list.eval(
        pl.when(cell.str.contains(NUMBER)).then("\0" + cell + "\0").otherwise(cell)
    )
    joined = marked.list.join(" ").str.replace_all("[ \0]*\0[ \0]*", "\0").str.strip_chars("\0")
    phrases = rows.filter(long).with_columns(joined.str.split("\0"))
    return pl.concat([rows.filter(~long), phrases]).sort("line")


def _refuse_surplus(rows: pl.DataFrame, width: int, options: ReadOptions) -> None:
    """A row with too many cells would be read out of step. Comments do not matter."""
    if options.word_column == "1" and options.weight_column == "none":
        return
    surplus = _CELLS.list.slice(width).list.join("") != ""
    long = rows.filter(surplus & ~_CELLS.list.first().str.starts_with("#"))
    if not long.is_empty():
        line, cells = long.row(0)
        raise InputError(
            f"line {line} has {len(cells)} cells where the table has {width}. Correct it, or give "
            "--word-column 1 --weight-column none for first cells only, or --word-column all."
        )
