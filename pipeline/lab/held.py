"""Word lists that a program holds in memory. Each is read as a file named after its content."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from pipeline import defaults
from pipeline.assets import digest
from pipeline.errors import InputError
from pipeline.lab.lists import as_file
from pipeline.store.database import Database
from pipeline.store.wordlists import stored_lists

_LISTS = ("words", "file", "answers", "secrets", "exclude")


@contextmanager
def as_files(
    arguments: dict[str, Any], options: dict[str, Any], database: Database
) -> Iterator[None]:
    """Within the block, the lists among a call's arguments are names or paths."""
    with TemporaryDirectory() as folder:

        def saved(words: Any) -> Any:
            if words is None or isinstance(words, str | Path):
                return words
            frame = _frame(words)
            path = Path(folder, f"words-{digest(frame.columns, frame.rows())[:8]}.parquet")
            frame.write_parquet(path)
            return path

        keys = arguments.get("keys", {})  # A batch's, in which `words` may be several lists.
        several = _are_lists(keys.get("words"), database)
        for given in (arguments, options, keys):
            for name in given.keys() & _LISTS:
                value = given[name]
                given[name] = (
                    list(map(saved, value)) if several and name == "words" else saved(value)
                )
        try:
            yield
        except InputError as error:
            said = re.sub(rf"'{re.escape(folder)}[^']*'", "the words given", str(error))
            raise InputError(said, error.rows) from None


def _are_lists(items: Any, database: Database) -> bool:
    """Whether these name lists, perhaps with a slip in one, rather than being the words of one."""
    if not isinstance(items, list | tuple):
        return False
    database.prepare()
    names = {defaults.LIST, *stored_lists(database)}
    named = sum(not isinstance(i, str) or i in names or bool(as_file(i)) for i in items[:100])
    return len(items) < 2 or 2 * named >= len(items[:100])


def _frame(words: Any) -> pl.DataFrame:
    try:
        if isinstance(words, pl.DataFrame | pl.LazyFrame):
            return words.lazy().collect()
        if isinstance(words, Mapping):
            weights = pl.Series(list(map(float, words.values())), dtype=pl.Float64)
            return pl.DataFrame(
                {"word": pl.Series(list(words), dtype=pl.String), "weight": weights}
            )
        if hasattr(words, "columns"):  # From pandas, where an empty cell is NaN.
            cells = words.astype(str).where(words.notna(), "").rename(columns=str)
            return pl.DataFrame(cells.to_dict("list"))
        entries = sorted(words) if isinstance(words, set | frozenset) else list(words)
        return pl.DataFrame({"word": pl.Series(entries, dtype=pl.String)})
    except (TypeError, ValueError, AttributeError, pl.exceptions.PolarsError):
        raise InputError(
            f"Cannot use {words!r:.60} as a word list. Give a name, a path, a list of words, "
            "a dict of words to weights, or a frame."
        ) from None
