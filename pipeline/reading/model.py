"""What the reader is asked, what it answers, and what its stages hand to each other."""

from dataclasses import dataclass, field

import polars as pl


@dataclass(frozen=True)
class ReadOptions:
    """A column is a header name or a number from 1; also "all" for words, "none" for weights."""

    encoding: str | None = None  # UTF-8, unless the file names its own.
    word_column: str | None = None
    weight_column: str | None = None
    fold_accents: bool = False
    language: str | None = None
    category_column: str | None = None
    phrases: bool | None = None  # Unless told, kept where one entry in ten holds a space.
    sheet: str | None = None  # Of a workbook: a name, or "all". Unless told, the first.


@dataclass(frozen=True)
class Reading:
    """A list as it was understood."""

    words: pl.DataFrame  # word, weight: unique and sorted by word
    entries: pl.DataFrame  # line, entry, word, spelling, category, hint, cells, reason: every row
    language: str | None
    rejected: pl.DataFrame  # line, entry, reason
    duplicates: int  # entries merged into an earlier one
    layout: str  # in plain words, for the summary
    weight_column: str | None  # None when the list has no weights of its own


@dataclass(frozen=True)
class Table:
    """A file of any layout, cut into columns of text."""

    layout: str
    lines: pl.Series  # where each row stands in the file
    columns: list[pl.Series]
    header: list[str] | None = None
    titles: list[tuple[int, str]] = field(default_factory=list)  # lines above the table
    non_words: list[tuple[int, str]] = field(default_factory=list)  # entries that it marks as such
    headings: pl.Series | None = None  # the heading that each row stands under
    decimal_mark: str | None = None  # where the layout settles it
    unit: str = "line"  # what `lines` counts

    def label(self, column: int) -> str:
        """How messages and the summary name a column."""
        return (self.header and self.header[column]) or f"column {column + 1}"
