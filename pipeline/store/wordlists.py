"""Adding, finding and removing word lists, with the tables that SQL derives from them."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields

import polars as pl

from pipeline.assets import asset, files_digest
from pipeline.errors import HangmanError, InputError
from pipeline.jobs.packing import PackedList
from pipeline.store.database import Connection, Database, delete, insert, registered
from pipeline.store.formats import product_tables, sql_text

_DERIVED = ["partitions", "letter_occurrence", "letter_scores"]  # Each may read those before it.


@dataclass(frozen=True)
class ListInfo:
    """A row of `wordlists`."""

    wordlist: str
    words: int
    alphabet: str
    language: str | None
    weight_column: str | None
    layout: str
    duplicates: int
    source: str
    credit: str | None
    file_checksum: str | None
    checksum: str


def stored_lists(database: Database) -> dict[str, ListInfo]:
    columns = ", ".join(column.name for column in fields(ListInfo))
    rows = database.rows(f"SELECT {columns} FROM wordlists ORDER BY wordlist")
    return {row[0]: ListInfo(*row) for row in rows}


def list_fingerprints(database: Database) -> dict[str, str]:
    """For each list, its checksum and a sum over its usage, which the checksum leaves out."""
    query = "SELECT wordlist, checksum || bit_xor(hash(word, usage)) FROM wordlists JOIN words"
    return dict(database.rows(f"{query} USING (wordlist) GROUP BY wordlist, checksum"))


def load_list(database: Database, info: ListInfo) -> PackedList:
    query = "SELECT word, usage FROM words WHERE wordlist = $name"
    with database.reading():
        require_lists(database, [info])
        rows = database.frame(query, name=info.wordlist).sort("word")
        fingerprint = list_fingerprints(database)[info.wordlist]
    text, usage = rows["word"].str.join(" ").item(), rows["usage"].to_numpy(writable=True)
    return PackedList(info.wordlist, info.checksum, fingerprint, text, usage)


def require_lists(database: Database, lists: Iterable[ListInfo]) -> None:
    stored = stored_lists(database)
    for info in lists:
        if (now := stored.get(info.wordlist)) is None or now.checksum != info.checksum:
            raise HangmanError(
                f"The list {info.wordlist!r} was {'replaced' if now else 'removed'} during this "
                "job, so its results were dropped. Run the command again."
            )


def stored_lengths(database: Database, name: str) -> dict[int, int]:
    """How many words the list has of each length."""
    query = "SELECT length, count(*) FROM words WHERE wordlist = $name GROUP BY ALL ORDER BY ALL"
    return dict(database.rows(query, name=name))


def add_list(
    database: Database,
    info: ListInfo,
    words: pl.DataFrame,
    rejected: pl.DataFrame,
    replace: bool,
) -> bool:
    """Store a list and its tables in one transaction. False if it was there already."""
    name = info.wordlist
    with database.writing() as connection:
        query = "SELECT checksum FROM wordlists WHERE wordlist = ?"
        if taken := connection.execute(query, [name]).fetchall():
            if taken[0][0] == info.checksum:
                with registered(connection, words):  # wordfreq, or how it is read, may be newer.
                    connection.execute(
                        """UPDATE words AS w SET usage = i.usage FROM incoming AS i
                        WHERE w.wordlist = ? AND w.word = i.word AND w.usage <> i.usage""",
                        [name],
                    )
                return False
            if not replace:
                raise InputError(
                    f"The name {name!r} is taken by a list with other content. Run `hangman "
                    "ingest` with --name to keep both, or with --replace to drop the old list "
                    "and its results."
                )
            _drop(connection, name)
        insert(connection, "wordlists", pl.DataFrame([asdict(info)]))
        insert(connection, "words", words.with_columns(wordlist=pl.lit(name)))
        insert(connection, "rejected_entries", rejected.with_columns(wordlist=pl.lit(name)))
        _derive(connection, name)
    return True


def remove_list(database: Database, name: str) -> None:
    with database.writing() as connection:
        _drop(connection, name)


def step_fingerprints(database: Database, name: str) -> dict[str, str]:
    query = "SELECT step, fingerprint FROM steps WHERE wordlist = $name"
    return dict(database.rows(query, name=name))


def tables_are_current(database: Database, name: str) -> bool:
    return step_fingerprints(database, name).get("tables") == _tables_digest()


def refresh_tables(database: Database, name: str) -> None:
    """Derive the list's tables again if their SQL has changed."""
    if not tables_are_current(database, name):
        with database.writing() as connection:
            _derive(connection, name)


def _tables_digest() -> str:
    return files_digest(asset("queries", "tables").glob("*.sql"))


def _derive(connection: Connection, name: str) -> None:
    for table in _DERIVED:
        delete(connection, table, {"wordlist": name})
        query = sql_text(f"tables/{table}")
        connection.execute(f"INSERT INTO {table} FROM ({query}) WHERE wordlist = ?", [name])
    delete(connection, "steps", {"wordlist": name, "step": "tables"})
    connection.execute("INSERT INTO steps VALUES (?, 'tables', ?)", [name, _tables_digest()])


def _drop(connection: Connection, name: str) -> None:
    """Delete every row about a list from the product's tables, and from no others."""
    for table in product_tables():
        for column in {"wordlist", "secrets"}.intersection(connection.table(table).columns):
            delete(connection, table, {column: name})
