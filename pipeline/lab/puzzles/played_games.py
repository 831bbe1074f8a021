"""Reading play-test results: one game a row, with the entry and `misses` or `won`."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from pipeline.errors import InputError
from pipeline.lab.lists.ingest import table_of
from pipeline.lab.lists.origins import InMemory, origin_of
from pipeline.lab.puzzles.sheet import Sheet
from pipeline.names import Words
from pipeline.reading.cells import Table, unbracketed
from pipeline.reading.columns import word_column
from pipeline.reading.read_options import ReadOptions

_RESULTS = ("misses", "won")
_WON = dict.fromkeys(["true", "yes", "y", "1", "won", "win"], True)
_LOST = dict.fromkeys(["false", "no", "n", "0", "lost", "loss"], False)


def read_games(games: Words, sheet: Sheet, encoding: str | None) -> pl.DataFrame:
    """`entry` as it is played, with `misses` or `won` or both."""
    origin = origin_of(games)
    origin = Path(origin) if isinstance(origin, str) else origin
    try:
        return _games(_table(origin, encoding), sheet)
    except InputError as error:
        name = repr(str(origin)) if isinstance(origin, Path) else "the games given"
        raise InputError(f"Cannot read {name}: {error}") from None


def _table(origin: Path | InMemory, encoding: str | None) -> Table:
    for name in _RESULTS:
        options = ReadOptions(encoding=encoding, weight_column=name)  # Finds the header.
        table = table_of(origin, options)
        if name in [heading.lower() for heading in table.header or []]:
            return table
    raise InputError("it has no column `misses` or `won`. Give it a header, such as entry,misses.")


def _games(table: Table, sheet: Sheet) -> pl.DataFrame:
    names = [name.lower() for name in table.header or []]
    others = [place for place, name in enumerate(names) if name not in _RESULTS]
    rest = replace(
        table, header=[names[i] for i in others], columns=[table.columns[i] for i in others]
    )
    try:
        entries = rest.columns[word_column(rest, None)]
    except (InputError, IndexError):
        raise InputError("cannot tell which column holds the answers. Call it `entry`.") from None
    played = [" ".join(sheet.spelling.played(entry).split()) for entry in entries]
    games = pl.DataFrame({"entry": played}, {"entry": pl.String})
    games = games.with_columns(sheet.as_played(pl.col("entry")))
    for name in set(_RESULTS).intersection(names):
        cells = unbracketed(table.columns[names.index(name)]).str.to_lowercase().replace("", None)
        if name == "won":
            values = cells.replace_strict(_WON | _LOST, default=None, return_dtype=pl.Boolean)
        else:
            values = cells.str.replace(r"[.,]0+$", "").cast(pl.Int64, strict=False)
        for row in (values.is_null() & cells.is_not_null()).arg_true().head(1):
            wanted = "yes or no" if name == "won" else "a whole number"
            raise InputError(
                f"{table.unit} {table.lines[row]} has {cells[row]!r} for {name}. Give {wanted}."
            )
        games = games.with_columns(values.alias(name))
    return games
