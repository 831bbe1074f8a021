"""A list of any layout, cut into columns of text."""

from dataclasses import dataclass, field

import polars as pl


@dataclass(frozen=True)
class Table:
    layout: str  # In plain words, for the summary.
    lines: pl.Series  # Where each row stands in the file.
    columns: list[pl.Series]
    header: list[str] | None = None
    titles: list[tuple[int, str]] = field(default_factory=list)  # Lines above the table.
    non_words: list[tuple[int, str]] = field(default_factory=list)  # Entries marked as such.
    headings: pl.Series | None = None  # The heading that each row stands under.
    decimal_mark: str | None = None  # Where the layout settles it.
    unit: str = "line"  # What `lines` counts.

    def label(self, column: int) -> str:
        """How messages and the summary name a column."""
        name = self.header[column] if self.header else ""
        return name or f"column {column + 1}"
