"""The database's layout: making it, and bringing an older file up to it."""

from contextlib import suppress
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection as Connection

from pipeline.assets import asset, files_digest
from pipeline.files import drafting

FORMAT_VERSION = 3  # Of the tables, and of the parcels and checkpoints that go into them.
_STORAGE = "v1.0.0"  # DuckDB's own file format, chosen so that old clients can open it.
# What format 1's rows need besides defaults. Crossed bounds are kept, in order, for `verify`.
_FROM_FORMAT_1 = {
    "solutions": "REPLACE (least(lower, upper) AS lower, greatest(lower, upper) AS upper)",
    "words": ", repeat('_', length) AS opening",
    "partitions": ", repeat('_', length) AS opening",
}
# If a user has added a column of one of these names, theirs is kept as `own_NAME`.
_ADDED_IN_FORMAT_3 = {
    "wordlists": ["reading", "fold_accents"],
    "entries": ["weight"],
    "matchups": ["finished_by"],
    "player_files": ["adapter", "graded_in"],
    "grades": ["student", "checksum", "stale"],
}
_DEFINITIONS = [
    "macros/as_stored",
    "macros/is_among",
    "macros/candidates",
    "macros/weights_at",
    "macros/partitions_at",
    "macros/scores_at",
    "views/exploitability",
]


class _AlreadyMigratedError(Exception):
    """Another command came first."""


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
    """Replace an older file with a copy in today's format."""
    with suppress(_AlreadyMigratedError):
        rewrite(path, only_if_older=True)


def rewrite(path: Path, only_if_older: bool = False) -> None:
    with drafting(path) as draft, duckdb.connect() as connection:
        connection.execute(f"SET enable_progress_bar = false; ATTACH {_quoted(path)} AS old")
        connection.execute("CHECKPOINT old")  # Or its log would be replayed on the new file.
        [(version,)] = connection.sql("SELECT version FROM old.format_version").fetchall()
        if only_if_older and version == FORMAT_VERSION:
            raise _AlreadyMigratedError
        try:
            _copy(connection, draft, version, _STORAGE)
        except duckdb.InvalidInputException:  # A user's table has a type that old clients lack.
            connection.execute("ROLLBACK; USE memory; DETACH hangman")
            draft.unlink()
            _copy(connection, draft, version, "latest")
        # The old file is closed before the copy takes its place, as Windows requires.


def _quoted(path: Path) -> str:
    return "'" + str(path.absolute()).replace("'", "''") + "'"


def _copy(connection: Connection, draft: Path, version: int, storage: str) -> None:
    connection.execute(f"ATTACH {_quoted(draft)} AS hangman (STORAGE_VERSION '{storage}')")
    connection.execute("USE hangman; BEGIN; COPY FROM DATABASE old TO hangman")
    if version < FORMAT_VERSION:
        for table in product_tables():
            _rebuild(connection, table, version)
    if version < 3:
        connection.execute(sql_text("migrations/format_3"))
    define(connection)
    connection.execute("COMMIT; CHECKPOINT hangman; USE memory; DETACH hangman")


def _rebuild(connection: Connection, table: str, version: int) -> None:
    """Make a table by today's schema, with the old rows and any columns or indexes added to it."""

    def listed(what: str, catalog: str) -> list[tuple[str, ...]]:
        where = "(database_name, schema_name, table_name) = ('old', 'main', ?)"
        query = f"SELECT {what} FROM duckdb_{catalog}() WHERE {where}"
        return connection.execute(query, [table]).fetchall()

    connection.execute(f"DROP TABLE IF EXISTS {table}; {sql_text(f'schema/{table}')}")
    columns = listed("""replace(column_name, '"', '""'), data_type""", "columns")
    renamed = []
    for name, kind in columns:
        if version < 3 and name.lower() in _ADDED_IN_FORMAT_3.get(table, []):
            renamed.append(f'"{name}" AS "own_{name}"')
            name = f"own_{name}"
        connection.execute(f'ALTER TABLE {table} ADD COLUMN IF NOT EXISTS "{name}" {kind}')
    if columns:
        rename = f"RENAME ({', '.join(renamed)})" if renamed else ""
        completed = _FROM_FORMAT_1.get(table, "") if version == 1 else ""
        kept = f"SELECT * {rename} {completed} FROM old.main.{table}"
        connection.execute(f"INSERT INTO {table} BY NAME {kept}")
    for (statement,) in listed("sql", "indexes"):
        connection.execute(statement)
