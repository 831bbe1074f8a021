"""The columns `stale`: reading what rows were stored with, and marking them."""

from collections.abc import Callable, Sequence
from typing import Any

import polars as pl

from pipeline.store.database import Database, registered


def mark_rows(
    database: Database, table: str, columns: Sequence[str], is_stale: Callable[..., bool]
) -> None:
    """Set a table's `stale` to what `is_stale` says of each row's values in `columns`."""
    rows = database.frame(f"SELECT DISTINCT {', '.join(columns)}, stale FROM {table}")
    wrong = [is_stale(*values) != marked for *values, marked in rows.rows()]
    corrected = rows.filter(pl.Series(wrong, dtype=pl.Boolean)).with_columns(~pl.col("stale"))
    update_rows(database, table, corrected, columns, {"stale": "stale"})


def update_rows(
    database: Database, table: str, rows: pl.DataFrame, key: Sequence[str], changes: dict[str, Any]
) -> None:
    """In the rows that match on `key`, set each column of `changes` to that column of `rows`.

    A row that another command has stored again meanwhile no longer matches, and is left alone.
    """
    if rows.is_empty():
        return
    matches = " AND ".join(f"t.{column} IS NOT DISTINCT FROM incoming.{column}" for column in key)
    settings = ", ".join(f"{column} = incoming.{source}" for column, source in changes.items())
    with database.writing() as connection, registered(connection, rows):
        connection.execute(f"UPDATE {table} t SET {settings} FROM incoming WHERE {matches}")
