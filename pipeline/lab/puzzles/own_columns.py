"""A designer's own columns, given back in front of the results as they went in."""

import json

import polars as pl

from pipeline.lab.puzzles.sheet import Sheet

_NUMBER = r"^-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]?\d+)?$"  # A spreadsheet keeps 15 digits.
_DATE_AND_TIME = r"^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d(\.\d+)?)?$"


def with_own_columns(sheet: Sheet, rows: pl.DataFrame, names: list[str]) -> pl.DataFrame:
    """`rows` has each row's `cells`, and the results' columns, which have these `names`."""
    typed = [
        json.loads(cells) if cells else {"entry": entry}
        for cells, entry in rows.select("cells", "entry").rows()
    ]
    own = pl.DataFrame(typed, infer_schema_length=None)
    categories = set(rows["category"].drop_nulls())
    if categories and not any(categories <= set(column) for column in own):
        name = "category" if "category" not in map(str.lower, own.columns) else "its_category"
        own = own.with_columns(rows["category"].alias(name))
    entries = rows["entry"]
    columns = [c if c.equals(entries) else _retyped(c, sheet.has_types) for c in own]
    taken = {name.lower() for name in names}  # SQL and spreadsheets ignore the case of a name.
    others = {column.name.lower() for column in own}
    for place, column in enumerate(columns):
        name = column.name
        while name.lower() in taken or (name != column.name and name.lower() in others):
            name = f"own_{name}"
        taken.add(name.lower())
        columns[place] = column.alias(name)
    return pl.DataFrame(columns).hstack(rows.select(names))


def _retyped(column: pl.Series, has_types: bool) -> pl.Series:
    """As numbers or dates, if that loses nothing. A text file's column must read the same after."""
    cells = column.cast(pl.String).replace("", None)
    if cells.count() == 0:
        return column
    readings = [cells.str.to_date("%Y-%m-%d", strict=False)]
    if cells.str.contains(_NUMBER).all():
        readings += [cells.cast(pl.Int64, strict=False), cells.cast(pl.Float64)]
    for reading in readings:
        if reading.cast(pl.String).equals(cells):
            return reading
    if has_types and cells.str.contains(_NUMBER).all():
        return cells.cast(pl.Float64)
    if has_types and cells.str.contains(_DATE_AND_TIME).all():
        moments = cells.str.replace(r"^(.{10})$", "$1 00:00:00")
        moments = moments.str.to_datetime("%Y-%m-%d %H:%M:%S%.f", strict=False)
        return moments if moments.count() == cells.count() else column
    if has_types and set(cells.drop_nulls()) <= {"true", "false"}:
        return cells == "true"
    return column
