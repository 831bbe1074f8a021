"""A rule's SQL: checking it, and evaluating it in a DuckDB that is empty and can open no file."""

import re
from functools import cache
from typing import Any

import duckdb
import numpy as np

from pipeline.errors import InputError, PlayerError
from pipeline.files import as_text
from pipeline.game.arrays import Floats
from pipeline.players.own.code import OwnCode

_COLUMNS = "chr(letter::INTEGER) AS letter, hit, words, probability"
_HELP = (
    "A rule is one aggregate expression, such as sum(words) FILTER (hit). "
    "Its columns are letter, hit, words, probability and lives."
)
_NUMBERS = ("int", "integer", "float", "double", "decimal")  # How the types' names end.
# The steps of a plan in which each letter's score comes from its own classes alone.
_PLAIN_STEPS = {"GET", "PROJECTION", "AGGREGATE_AND_GROUP_BY"}
_UNSTABLE = """
    SELECT function_name FROM duckdb_functions()
    GROUP BY ALL
    HAVING bool_and(stability <> 'CONSISTENT') OR bool_or(contains(macro_definition, 'current_'))
    UNION SELECT unnest(['current_time', 'current_timestamp', 'localtime', 'localtimestamp'])
    UNION SELECT unnest(['age', 'reservoir_quantile'])
"""


class Expression:
    """One that has passed every check. Otherwise InputError."""

    def __init__(self, code: OwnCode) -> None:
        self._label = code.label
        try:
            self._sql = str(duckdb.SQLExpression(as_text(code.source, code.label)))
            with _sandbox().cursor() as connection:
                self._check(connection)
                self.uses_lives = not _binds(connection, self._query(_COLUMNS, "letter"))
        except duckdb.InterruptException:
            raise
        except duckdb.Error as error:
            raise self._refusal(_reason(error)) from error

    def scores(self, classes: dict[str, Any]) -> Floats:
        """A score for each value of the column `move`, in order. NULL is given as NaN."""
        query = self._query(f"{_COLUMNS}, lives, move", "move, letter, lives")
        with _sandbox().cursor() as connection:
            connection.register("classes", classes)
            try:
                scores = connection.sql(f"{query} ORDER BY move").fetchnumpy()["score"]
            except duckdb.InterruptException:
                raise
            except duckdb.Error as error:
                raise PlayerError(
                    f"The rule {self._label} failed. {_reason(error)} Mend the expression."
                ) from error
        return np.ma.filled(scores, np.nan)

    def _query(self, columns: str, groups: str, cast: str = "::DOUBLE") -> str:
        rows = f"(SELECT {columns} FROM classes)"
        return f"SELECT ({self._sql}){cast} AS score FROM {rows} GROUP BY {groups}"

    def _check(self, connection: duckdb.DuckDBPyConnection) -> None:
        connection.execute(
            "CREATE TEMP TABLE classes "
            "(letter INTEGER, hit BOOLEAN, words BIGINT, probability DOUBLE, lives BIGINT)"
        )
        columns = f"{_COLUMNS}, lives"
        query = self._query(columns, "letter, lives", cast="")
        types = connection.sql(query).types
        [(plan,)] = connection.execute("SELECT json_serialize_plan(?)", [query]).fetchall()
        if set(re.findall(r'"type":"LOGICAL_(\w+)"', plan)) != _PLAIN_STEPS:
            raise self._refusal("It may not hold a window, a subquery or an unnest.")
        if unstable := set(re.findall(r"\w+", self._sql.lower())) & _unstable_names():
            raise self._refusal(f"It uses {min(unstable)}, so its rows would not be exact.")
        if _binds(connection, f"FROM (SELECT {columns} FROM classes) WHERE ({self._sql}) ISNULL"):
            raise self._refusal("It is no aggregate.")
        if len(types) > 1 or not types[0].id.endswith(_NUMBERS):
            raise self._refusal(f"It gives {', '.join(map(str, types))}, and not a number.")

    def _refusal(self, reason: str) -> InputError:
        return InputError(f"Cannot use the rule {self._label}. {reason} {_HELP}")


checked = cache(Expression)


@cache
def _sandbox() -> duckdb.DuckDBPyConnection:
    """With one thread, sums are made in one order, and so ties always fall the same way."""
    database = duckdb.connect(config={"threads": 1, "temp_directory": ""})
    database.execute("SET autoload_known_extensions = false; SET enable_external_access = false")
    return database


@cache
def _unstable_names() -> set[str]:
    """Of the functions that roll dice, or read the clock or a setting."""
    with _sandbox().cursor() as connection:
        return {name for (name,) in connection.sql(_UNSTABLE).fetchall()}


def _binds(connection: duckdb.DuckDBPyConnection, query: str) -> bool:
    try:
        connection.sql(query)
    except duckdb.BinderException:
        return False
    return True


def _reason(error: duckdb.Error) -> str:
    """DuckDB's first line. The rest quotes a query that the user did not write."""
    return str(error).partition("\n")[0].rstrip(".!") + "."
