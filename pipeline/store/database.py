"""Opening a workspace's database: briefly, in one transaction, and only in a known format."""

import re
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import duckdb
from filelock import FileLock

from pipeline.assets import asset, files_digest
from pipeline.errors import HangmanError, InputError

if TYPE_CHECKING:
    import polars as pl

Connection = duckdb.DuckDBPyConnection
QueryError = duckdb.Error

FORMAT_VERSION = 1
PATIENCE = 10.0  # Seconds to wait for another program to let go of the file.
_SETTINGS: dict[str, Any] = {"autoinstall_known_extensions": False}
_DEFINITIONS = [
    "macros/candidates",
    "macros/partitions_at",
    "macros/scores_at",
    "views/exploitability",
]


class BusyError(HangmanError):
    """Another program holds the database."""


def sql_text(name: str) -> str:
    return asset("queries", f"{name}.sql").read_text("utf-8")


def schema_files() -> list[Path]:
    """One file for each of the product's tables, named after it."""
    return sorted(asset("queries", "schema").glob("*.sql"))


def _definitions_digest() -> str:
    return files_digest(asset("queries", f"{name}.sql") for name in _DEFINITIONS)


def _define(connection: Connection) -> None:
    for name in _DEFINITIONS:
        connection.execute(sql_text(name))
    connection.execute("UPDATE format_version SET definitions = ?", [_definitions_digest()])


class Database:
    """`hangman.duckdb` in a workspace. No connection outlives a `with` block."""

    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace
        self.path = workspace / "hangman.duckdb"
        self._thread = threading.local()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Reads inside the block share its connection, since opening one is slow."""
        if outer := getattr(self._thread, "connection", None):
            yield outer
            return
        with self._open(read_only=True, patience=PATIENCE) as connection:
            self._thread.connection = connection
            try:
                yield connection
            finally:
                self._thread.connection = None

    @contextmanager
    def writing(self, patience: float | None = None) -> Iterator[Connection]:
        """One transaction: all that the block stores is kept, or none of it."""
        with self._open(False, PATIENCE if patience is None else patience) as connection:
            try:
                connection.begin()
                yield connection
                connection.commit()
            except (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException) as e:
                raise self._write_failed(e) from e

    def frame(self, query: str, **parameters: object) -> "pl.DataFrame":
        """The result of one of the product's own queries, with `$name` parameters."""
        import polars as pl

        with self.reading() as connection:
            return pl.DataFrame(connection.sql(query, params=parameters))

    def rows(self, query: str, **parameters: object) -> list[tuple[Any, ...]]:
        with self.reading() as connection:
            return connection.execute(query, parameters).fetchall()

    def refresh_definitions(self) -> None:
        """Store the macros and views again if their SQL has changed."""
        if self.rows("SELECT definitions FROM format_version") != [(_definitions_digest(),)]:
            with self.writing() as connection:
                _define(connection)

    @contextmanager
    def _open(self, read_only: bool, patience: float) -> Iterator[Connection]:
        if not self.path.exists():
            self._create()
        with self._connect(read_only, patience) as connection:
            self._check_format(connection)
            try:
                yield connection
            except (duckdb.CatalogException, duckdb.BinderException) as error:
                raise HangmanError(
                    f"A table or query of the product was changed: {_first_line(error)} "
                    f"Undo that, or use another --workspace than '{self.workspace}'."
                ) from error

    def _create(self) -> None:
        """Build the empty database aside, so that a kill never leaves half of one."""
        try:
            self.workspace.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Cannot use '{self.workspace}' as the workspace: {error.strerror}. "
                "Give --workspace a folder that you can write to."
            ) from error
        with (
            FileLock(self.workspace / ".hangman.lock"),
            TemporaryDirectory(prefix=".new-", dir=self.workspace) as folder,
        ):
            if self.path.exists():
                return
            draft = Path(folder).absolute() / self.path.name
            try:
                with duckdb.connect(draft, config=_SETTINGS) as connection:
                    connection.begin()
                    for file in schema_files():
                        connection.execute(file.read_text("utf-8"))
                    connection.execute(f"INSERT INTO format_version VALUES ({FORMAT_VERSION}, '')")
                    _define(connection)
                    connection.commit()
                    connection.checkpoint()
            except duckdb.Error as error:
                raise self._write_failed(error) from error
            draft.rename(self.path)

    def _connect(self, read_only: bool, patience: float) -> Connection:
        deadline = time.monotonic() + patience
        while True:
            try:
                connection = duckdb.connect(self.path.absolute(), read_only, _SETTINGS)
                return connection.execute("SET enable_progress_bar = false")
            except duckdb.Error as error:
                holder = _holder(error)
                if holder is None:
                    raise HangmanError(
                        f"Cannot open '{self.path}': {_first_line(error)} "
                        "Restore the file, or choose another --workspace."
                    ) from error
                if time.monotonic() >= deadline:
                    raise BusyError(
                        f"'{self.path}' is held by {holder}. Close it there and try again."
                    ) from error
                time.sleep(0.05)

    def _check_format(self, connection: Connection) -> None:
        try:
            [(version,)] = connection.execute("SELECT version FROM format_version").fetchall()
        except duckdb.CatalogException as error:
            raise InputError(
                f"'{self.path}' was not made by hangman. Move it, or choose another --workspace."
            ) from error
        if version > FORMAT_VERSION:
            raise InputError(
                f"'{self.path}' has the newer format {version}, and this hangman reads up to "
                f"{FORMAT_VERSION}. Upgrade hangman, or choose another --workspace."
            )

    def _write_failed(self, error: Exception) -> HangmanError:
        return HangmanError(
            f"Cannot write to '{self.path}': {_first_line(error)} "
            "What was stored before is intact. Free some disk space and try again."
        )


def _first_line(error: Exception) -> str:
    return str(error).splitlines()[0].rstrip(".") + "."


def _holder(error: duckdb.Error) -> str | None:
    """Who has the file, if that is why it would not open."""
    if found := re.search(r"(?:held|already open) in\s+(.*?\(PID \d+\))", str(error), re.DOTALL):
        return found[1]
    if "lock" in str(error).lower().split():
        return "another program"
    if isinstance(error, duckdb.ConnectionException | duckdb.ResourceInUseException):
        return "another connection in this program"
    return None


class _ArrowStream:
    """A frame as a bare Arrow stream, which DuckDB reads without needing pyarrow."""

    def __init__(self, frame: "pl.DataFrame") -> None:
        self.__arrow_c_stream__ = frame.__arrow_c_stream__


def insert(connection: Connection, table: str, frame: "pl.DataFrame") -> None:
    """Append rows by column name. A column that is all None is left to be NULL."""
    import polars as pl

    if frame.height:
        connection.register("incoming", _ArrowStream(frame.select(pl.exclude(pl.Null))))
        connection.execute(f"INSERT INTO {table} BY NAME FROM incoming")
        connection.unregister("incoming")


def matching(columns: Iterable[str]) -> str:
    """SQL that tests each column against the parameter of its name. None matches NULL."""
    return " AND ".join(f'"{column}" IS NOT DISTINCT FROM ${column}' for column in columns)


def delete(connection: Connection, table: str, match: Mapping[str, object]) -> None:
    connection.execute(f"DELETE FROM {table} WHERE {matching(match)}", dict(match))
