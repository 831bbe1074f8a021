"""Users' own SQL, and the saved queries."""

from collections.abc import Mapping

import duckdb
import polars as pl
from duckdb import StatementType

from pipeline.assets import asset
from pipeline.errors import InputError
from pipeline.store.database import Connection, Database

# MULTI is how DuckDB parses a PIVOT. The connection itself refuses to change the database.
_READING = {StatementType.SELECT, StatementType.EXPLAIN, StatementType.MULTI, StatementType.SET}


def saved_queries() -> dict[str, str]:
    """The text of each saved query. Its first line is a comment that describes it."""
    files = sorted(asset("queries", "examples").glob("*.sql"))
    return {file.stem: file.read_text("utf-8") for file in files}


def run_query(database: Database, text: str, parameters: Mapping[str, object]) -> pl.DataFrame:
    """The result of the last statement. A parameter is both `$name` and `getvariable('name')`."""
    with database.reading() as connection:
        try:
            return _run(connection, text, parameters)
        except duckdb.Error as error:
            raise InputError(str(error)) from error


def _run(connection: Connection, text: str, parameters: Mapping[str, object]) -> pl.DataFrame:
    for name, value in parameters.items():
        if not name.isidentifier():
            raise InputError(f"{name!r} cannot name a parameter. Use letters, digits and _.")
        connection.execute(f'SET VARIABLE "{name}" = ?', [value])
    result = None
    for statement in connection.extract_statements(text):
        if statement.type not in _READING:
            raise InputError(
                f"`hangman sql` is read-only, so it will not run {statement.type.name}. Use "
                "--output to write a file, or the DuckDB shell to change the database."
            )
        if missing := sorted(statement.named_parameters - parameters.keys()):
            raise InputError(f"The query needs a value: add --param {missing[0]}=VALUE.")
        values = {name: parameters[name] for name in statement.named_parameters}
        result = connection.sql(statement.query, params=values)
    if result is None:
        raise InputError("There is no query to run. Give a SELECT, or see `hangman list`.")
    return _to_frame(result)


def _to_frame(result: duckdb.DuckDBPyRelation) -> pl.DataFrame:
    """A frame with sums as plain integers, and as text what polars has no type for."""
    names: list[str] = []
    columns = []
    for place, (name, kind) in enumerate(zip(result.columns, result.types, strict=True), 1):
        as_text = kind.id in {"interval", "union", "bit", "bignum", "time with time zone", "blob"}
        columns.append(f"#{place}{'::VARCHAR' if as_text else ''} AS c{place}")
        names.append(f"{name}_{place}" if name in names else name)
    frame = pl.DataFrame(result.select(", ".join(columns)))
    frame.columns = names
    return frame.with_columns(
        column.cast(pl.Int64)
        for column in frame
        if column.dtype == pl.Decimal(38, 0) and not (column.abs() >= 2**63).any()
    )
