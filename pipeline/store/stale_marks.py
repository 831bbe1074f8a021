"""The columns `stale`: reading what rows were stored with, and marking them."""

from collections.abc import Callable, Sequence

import polars as pl

from pipeline.store.database import Database, registered


def mark_rows(
    database: Database, table: str, stamps: pl.DataFrame, is_stale: Callable[..., bool]
) -> None:
    """Set a table's `stale` to what `is_stale` says of the values of each of its `stamps`."""
    wrong = [is_stale(*values) != marked for *values, marked in stamps.rows()]
    corrected = stamps.filter(pl.Series(wrong, dtype=pl.Boolean)).with_columns(~pl.col("stale"))
    update_rows(database, table, corrected, stamps.columns[:-1], "stale")


def update_rows(
    database: Database, table: str, rows: pl.DataFrame, key: Sequence[str], changed: str
) -> None:
    """In the rows that match on `key`, set the column `changed` to that of `rows`.

    A row that another command has stored again meanwhile no longer matches, and is left alone.
    """
    if rows.is_empty():
        return
    matches = " AND ".join(f"t.{column} IS NOT DISTINCT FROM incoming.{column}" for column in key)
    settings = f"{changed} = incoming.{changed}"
    with database.writing() as connection, registered(connection, rows):
        connection.execute(f"UPDATE {table} t SET {settings} FROM incoming WHERE {matches}")
