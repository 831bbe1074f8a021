"""Categories that a file shows by its shape: tabs, JSON keys, columns, or merged cells."""

from dataclasses import replace

import polars as pl

from pipeline.errors import InputError
from pipeline.reading.model import Table


def stacked(tables: list[tuple[str, Table]], advice: str) -> Table:
    """Tables of one shape as one, with each one's name as the heading of its rows."""
    shapes = {(str(t.header).lower(), len(t.columns), t.headings is None) for _, t in tables}
    if len(shapes) != 1:
        raise InputError(f"its {len(tables)} parts do not have the same columns. {advice}")
    return replace(
        tables[0][1],
        lines=pl.concat([table.lines for _, table in tables]),
        columns=[pl.concat(parts) for parts in zip(*(t.columns for _, t in tables), strict=True)],
        headings=pl.Series([name for name, table in tables for _ in table.lines], dtype=pl.String),
    )


def by_column(rows: pl.DataFrame) -> Table:
    """Each column is a category, under its name in the first row."""
    tables = []
    for place, name in enumerate(rows["cells"][0]):
        cells = rows[1:].with_columns(pl.col("cells").list.get(place, null_on_oob=True))
        cells = cells.filter(pl.col("cells") != "")
        tables.append((name, Table("a column for each category", cells["line"], [cells["cells"]])))
    return stacked(tables, "")


def filled_down(table: Table, at: int) -> Table:
    """Merged cells are saved with their text in the first row alone, and then none repeats."""
    cells = table.columns[at].replace("", None)
    named = cells.drop_nulls()
    if not (cells[0] and 1 < len(named) <= 2 / 3 * len(cells) and named.is_unique().all()):
        return table
    columns = [cells.forward_fill() if i == at else c for i, c in enumerate(table.columns)]
    return replace(table, columns=columns, layout=f"{table.layout}, with categories filled down")
