"""Categories that a file shows by its shape: tabs, JSON keys, columns, or blocks of rows."""

from dataclasses import replace

import polars as pl

from pipeline.errors import InputError
from pipeline.reading.cells import Table


def stacked(tables: list[tuple[str, Table]], advice: str) -> Table:
    """Tables of one shape as one, with each one's name as the heading of its rows."""
    if len({_shape(table) for _, table in tables}) != 1:
        raise InputError(f"its {len(tables)} parts do not have the same columns. {advice}")
    side_by_side = zip(*(table.columns for _, table in tables), strict=True)
    headings = [name for name, table in tables for _ in table.lines]
    return replace(
        tables[0][1],
        lines=pl.concat([table.lines for _, table in tables]),
        columns=[pl.concat(parts) for parts in side_by_side],
        headings=pl.Series(headings, dtype=pl.String),
    )


def _shape(table: Table) -> tuple[str, int, bool]:
    return str(table.header).lower(), len(table.columns), table.headings is None


def by_column(rows: pl.DataFrame) -> Table:
    """Each column is a category, under its name in the first row."""
    tables = []
    for place, name in enumerate(rows["cells"][0]):
        cells = rows[1:].with_columns(pl.col("cells").list.get(place, null_on_oob=True))
        cells = cells.filter(pl.col("cells") != "")
        tables.append((name, Table("a column for each category", cells["line"], [cells["cells"]])))
    return stacked(tables, "")


def with_blank_categories(table: Table, column: int, fill_down: bool | None) -> Table:
    """A blank cell is the category above it, or none. Where it could be either, the user says."""
    cells = table.columns[column].replace("", None)
    if fill_down is None and _may_be_blocks(cells):
        line = table.lines[cells.is_null().arg_true()[0]]
        raise InputError(
            f"{table.unit} {line} and others have no category. Give --no-fill-down if they have "
            "none, or --fill-down if each category holds for the rows below it."
        )
    if not fill_down:
        return table
    columns = list(table.columns)
    columns[column] = cells.forward_fill().fill_null("")
    return replace(table, columns=columns, layout=f"{table.layout}, with categories filled down")


def _may_be_blocks(cells: pl.Series) -> bool:
    """Merged cells are saved with their text in the first row alone, and then none repeats."""
    named = cells.drop_nulls()
    return bool(cells[0]) and 1 < len(named) <= 2 / 3 * len(cells) and named.is_unique().all()
