"""The database's layout: making it, and bringing an older file up to it."""

from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from pipeline.assets import asset, files_digest
from pipeline.files import drafting

FORMAT_VERSION = 2  # Of the tables, and of the parcels and checkpoints that go into them.
_STORAGE = "v1.0.0"  # DuckDB's own file format, chosen so that old clients can open it.
# What format 1's rows need besides defaults. Crossed bounds are kept, in order, for `verify`.
_REPLACED = {
    "solutions": "REPLACE (least(lower, upper) AS lower, greatest(lower, upper) AS upper)",
    "words": ", repeat('_', length) AS opening",
    "partitions": ", repeat('_', length) AS opening",
}
_DEFINITIONS = [
    "macros/as_stored",
    "macros/is_among",
    "macros/candidates",
    "macros/partitions_at",
    "macros/scores_at",
    "views/exploitability",
]


def sql_text(name: str) -> str:
    return asset("queries", f"{name}.sql").read_text("utf-8")


def product_tables() -> list[str]:
    return sorted(file.stem for file in asset("queries", "schema").glob("*.sql"))


def definitions_digest() -> str:
    return files_digest(asset("queries", f"{name}.sql") for name in _DEFINITIONS)


def define(connection: Connection) -> None:
    """Store the macros and views."""
    for name in _DEFINITIONS:
        connection.execute(sql_text(name))
    connection.execute("DELETE FROM format_version")
    connection.execute(
        "INSERT INTO format_version VALUES (?, ?)", [FORMAT_VERSION, definitions_digest()]
    )


def create(path: Path) -> None:
    with (
        drafting(path) as draft,
        duckdb.connect(draft, config={"storage_compatibility_version": _STORAGE}) as connection,
    ):
        connection.begin()
        for table in product_tables():
            connection.execute(sql_text(f"schema/{table}"))
        define(connection)
        connection.commit()
        connection.checkpoint()


def migrate(path: Path) -> None:
    """Replace an older file with a copy in today's format, holding its lock throughout."""
    with duckdb.connect() as connection:
        connection.execute(f"SET enable_progress_bar = false; ATTACH {_quoted(path)} AS old")
        connection.execute("CHECKPOINT old")  # Or its log would be replayed on the new file.
        [(version,)] = connection.sql("SELECT version FROM old.format_version").fetchall()
        if version == FORMAT_VERSION:
            return  # Another command came first.
        try:
            _copy(connection, path, _STORAGE)
        except duckdb.InvalidInputException:  # A user's table has a type that old clients lack.
            connection.execute("ROLLBACK; USE memory; DETACH hangman")
            _copy(connection, path, "latest")


def _quoted(path: Path) -> str:
    return "'" + str(path.absolute()).replace("'", "''") + "'"


def _copy(connection: Connection, path: Path, storage: str) -> None:
    with drafting(path) as draft:
        connection.execute(f"ATTACH {_quoted(draft)} AS hangman (STORAGE_VERSION '{storage}')")
        connection.execute("USE hangman; BEGIN; COPY FROM DATABASE old TO hangman")
        for table in product_tables():
            _rebuild(connection, table)
        define(connection)
        connection.execute("COMMIT; CHECKPOINT hangman; USE memory; DETACH hangman")


def _rebuild(connection: Connection, table: str) -> None:
    """Make a table by today's schema, with the old rows and any columns or indexes added to it."""

    def listed(what: str, catalog: str, database: str) -> list[tuple[str, ...]]:
        where = "(database_name, schema_name, table_name) = (?, 'main', ?)"
        query = f"SELECT {what} FROM duckdb_{catalog}() WHERE {where}"
        return connection.execute(query, [database, table]).fetchall()

    connection.execute(f"DROP TABLE IF EXISTS {table}; {sql_text(f'schema/{table}')}")
    if columns := listed("""replace(column_name, '"', '""'), data_type""", "columns", "old"):
        for name, kind in columns:
            connection.execute(f'ALTER TABLE {table} ADD COLUMN IF NOT EXISTS "{name}" {kind}')
        kept = f"SELECT * {_REPLACED.get(table, '')} FROM old.main.{table}"
        connection.execute(f"INSERT INTO {table} BY NAME {kept}")
    for (statement,) in listed("sql", "indexes", "old"):
        connection.execute(statement)
