"""Users' own players: where they came from, and the rows that bear their names."""

from collections import defaultdict
from typing import NamedTuple

from pipeline.store.database import Connection, Database, delete

# Every column that can hold the name of a user's player.
_NAMING = {
    "matchups": ["strategy", "defendant"],
    "batches": ["strategy", "defendant"],
    "word_results": ["strategy"],
    "solutions": ["defendant"],
    "policies": ["defendant"],
    "solution_rounds": ["defendant"],
    "prior_weights": ["defendant"],
    "grades": ["strategy"],
    "player_files": ["player"],
    "player_inputs": ["player"],
}
# Whether a column names the player, or a strategy that is made for it.
_NAMES = "({0} = $name OR ends_with({0}, ':prior=' || $name))"


# [version of a player][path]: the checksum of a file that it used, when it was first read.
Inputs = dict[str | None, dict[str, str]]


class StoredPlayer(NamedTuple):
    path: str
    adapter: str | None
    graded_in: str | None
    inputs: Inputs


def stored_players(database: Database) -> dict[str, StoredPlayer]:
    inputs: dict[str, Inputs] = defaultdict(dict)
    with database.reading():
        query = "SELECT player, code, path, checksum FROM player_inputs"
        for name, code, path, checksum in database.rows(query):
            inputs[name].setdefault(code, {})[path] = checksum
        rows = database.rows("SELECT player, path, adapter, graded_in FROM player_files")
    return {
        name: StoredPlayer(path, adapter, graded_in, inputs[name])
        for name, path, adapter, graded_in in rows
    }


def remove_player(database: Database, name: str) -> None:
    with database.writing() as connection:
        _delete_player(connection, name)


def stored_classes(database: Database) -> list[str]:
    """Also those whose grading was stopped before it gave a mark."""
    query = """SELECT batch FROM grades
        UNION SELECT graded_in FROM player_files WHERE graded_in NOTNULL ORDER BY 1"""
    return [name for (name,) in database.rows(query)]


def standing_attempts(database: Database) -> dict[str, tuple[str, str | None]]:
    """The status and reason of each mark or timeout, by the fingerprint of its attempt."""
    query = "SELECT fingerprint, status, reason FROM grades WHERE status <> 'failed'"
    return {attempt: (status, reason) for attempt, status, reason in database.rows(query)}


def remove_class(database: Database, batch: str) -> None:
    """Delete a class's marks, and the games of its students who are in no other class."""
    students = """SELECT strategy FROM grades WHERE batch = $batch AND strategy NOTNULL
        UNION SELECT player FROM player_files WHERE graded_in = $batch
        EXCEPT SELECT strategy FROM grades WHERE batch <> $batch"""
    with_other_names = f"""WITH students(player) AS ({students})
        FROM students UNION SELECT player FROM player_files WHERE graded_in ISNULL
            AND path IN (SELECT path FROM player_files JOIN students USING (player))"""
    moved = """UPDATE player_files SET graded_in = (
        SELECT min(batch) FROM grades WHERE strategy = player) WHERE graded_in = $batch"""
    with database.writing() as connection:
        for (name,) in connection.execute(with_other_names, {"batch": batch}).fetchall():
            _delete_player(connection, name)
        for table in ("batches", "grades"):
            delete(connection, (table, {"batch": batch}))
        connection.execute(moved, {"batch": batch})
        # The yardsticks' games stay, and the class's name may be a student's.
        connection.execute("UPDATE matchups SET batch = 'grade' WHERE batch = ?", [batch])


def _delete_player(connection: Connection, name: str) -> None:
    for table, columns in _NAMING.items():
        named = " OR ".join(map(_NAMES.format, columns))
        connection.execute(f"DELETE FROM {table} WHERE {named}", {"name": name})
