"""Users' SQL: finding its text, and the list that it is about."""

import re
import sys
from contextlib import suppress
from pathlib import Path

import polars as pl

from pipeline import defaults
from pipeline.errors import InputError, unknown
from pipeline.lab.lists import find_list
from pipeline.lab.workspace import Workspace
from pipeline.ranges import numbers
from pipeline.store.queries import run_query, saved_queries
from pipeline.store.wordlists import stored_lists

_DEFAULT = re.compile(r"coalesce\(getvariable\('(\w+)'\)(?:::VARCHAR)?, '([^']+)'\)")
_RANGES = ("length", "lives")


def sql(workspace: Workspace, query: str, parameters: dict[str, object]) -> pl.DataFrame:
    """Unless `wordlist` is given, it is the only list, or the bundled one where needed."""
    text, stored = _query_text(query), stored_lists(workspace.database)
    needed = not stored or (defaults.LIST not in stored and f"'{defaults.LIST}'" in text)
    if needed and "wordlist" not in parameters:
        only = len(stored) == 1 and "getvariable('wordlist')" in text
        name = find_list(workspace, next(iter(stored)) if only else defaults.LIST).wordlist
        parameters = parameters | {"wordlist": name}
    if text in saved_queries().values():
        parameters = _for_saved(workspace, parameters)
        if assumed := {k: v for k, v in _DEFAULT.findall(text) if k not in parameters}:
            said = ", ".join(f"{key}={value}" for key, value in assumed.items() if value)
            workspace.progress.remark(f"Assumed {said}. Change any with --param NAME=VALUE.")
    if re.search("(?i)matchups|word_results|solutions|exploitability|stale", text):
        workspace.mark_stale()
    return run_query(workspace.database, text, parameters)


def _for_saved(workspace: Workspace, given: dict[str, object]) -> dict[str, object]:
    """A saved query has defaults, so a slip in a name would go unseen."""
    names = set(re.findall(r"getvariable\('(\w+)'\)", "".join(saved_queries().values())))
    for name in given.keys() - names:
        raise unknown("parameter", name, sorted(names))
    checked = given | {key: numbers(value, key) for key, value in given.items() if key in _RANGES}
    if "wordlist" in given:
        if not isinstance(words := given["wordlist"], str | Path | int):
            raise InputError("Give wordlist a list's name, such as lab.find(words) returns.")
        checked["wordlist"] = find_list(workspace, str(words)).wordlist
    return checked


def _query_text(query: str) -> str:
    saved = saved_queries()
    if (name := query.replace("-", "_")) in saved:
        return saved[name]
    is_file = False
    with suppress(OSError, ValueError):  # SQL may be too long to be a file's name.
        is_file = Path(query).exists() and bool(query.strip())
    if query == "-" or is_file or (query.endswith(".sql") and " " not in query):
        try:
            data = sys.stdin.buffer.read() if query == "-" else Path(query).read_bytes()
            return data.decode("utf-8-sig")
        except OSError as error:
            raise InputError(f"Cannot read {query!r}: {error.strerror}. Check the path.") from error
        except UnicodeError as error:
            raise InputError(f"{query!r} is not UTF-8 text. Save it as UTF-8.") from error
    if name.isidentifier():
        raise unknown("saved query", query, saved)
    return query
