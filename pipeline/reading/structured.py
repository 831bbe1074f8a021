"""JSON and Parquet, whose structure needs no guessing."""

import io
import json
import re
from contextlib import suppress
from typing import Any

import polars as pl
import polars.selectors as cs

from pipeline.errors import InputError
from pipeline.reading import limits
from pipeline.reading.model import Table

_JSON_START = re.compile(r'\s*(\[\s*["\[\]{]|\{\s*["}])')
_SHAPES = "Give an array of words, of pairs or of records, or an object of words and counts."


def is_json(text: str, suffixes: list[str]) -> bool:
    return ".json" in suffixes or bool(_JSON_START.match(text))


def json_table(text: str) -> Table:
    """The table in an array, in a word-to-count object, or in an object around one of those."""
    limits.check_limit(text.count(",") - text.count(":"), limits.MAX_ENTRIES, "entries")
    limits.check_limit(text.count(":"), limits.MAX_ENTRIES, "values")
    try:
        # Objects become tuples of pairs, so that a repeated key is not lost.
        value = json.loads(text, object_pairs_hook=tuple, parse_int=str, parse_float=str)
        return _shape(_unwrap(value))
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno} is not valid JSON ({error.msg}). Fix it.") from None
    except (RecursionError, UnicodeError):
        raise InputError(f"the JSON is too deep or has a broken \\u escape. {_SHAPES}") from None


def _unwrap(value: Any) -> Any:
    """Step into an object such as {"title": "Pets", "words": [...]}."""
    if not isinstance(value, tuple):
        return value
    inner = [item for _, item in value if isinstance(item, list | tuple)]
    if len(inner) > 1:
        raise InputError(f"the JSON object holds {len(inner)} arrays or objects. {_SHAPES}")
    return _unwrap(inner[0]) if inner else value


def _shape(value: Any) -> Table:
    if isinstance(value, tuple):
        columns = [[key for key, _ in value], [count for _, count in value]]
        return _table("JSON object of words and counts", columns, ["word", "count"])
    if not isinstance(value, list):
        raise InputError(f"the JSON holds no list. {_SHAPES}")
    kinds = {type(item) for item in value if item is not None}
    if kinds == {tuple}:
        records = [dict(item or ()) for item in value]
        keys = list(dict.fromkeys(key for record in records for key in record))
        limits.check_limit(len(keys), limits.MAX_COLUMNS, "columns")
        columns = [[record.get(key, "") for record in records] for key in keys]
        return _table("JSON array of records", columns, keys)
    if kinds == {list}:
        rows = [item or [] for item in value]
        width = max(map(len, rows))
        limits.check_limit(width, limits.MAX_COLUMNS, "columns")
        columns = [[row[i] if i < len(row) else "" for row in rows] for i in range(width)]
        return _table("JSON array of rows", columns, None)
    return _table("JSON array", [value], None)


def _table(layout: str, columns: list[list[Any]], header: list[str] | None) -> Table:
    # The angle brackets keep null and true from passing for words.
    cells = [[v if isinstance(v, str) else f"<{json.dumps(v)}>" for v in c] for c in columns]
    return _numbered(layout, [pl.Series(column, dtype=pl.String) for column in cells], header)


def parquet_table(data: bytes) -> Table:
    """The text and number columns of a Parquet file."""
    try:
        scan = pl.scan_parquet(io.BytesIO(data))
        rows, width = scan.select(pl.len()).collect().item(), len(scan.collect_schema())
        limits.check_limit(rows, limits.MAX_ENTRIES, "entries")
        limits.check_limit(rows * width, limits.MAX_CELLS, "cells")
        usable = cs.numeric() | cs.string() | cs.categorical() | cs.enum()
        # Other columns stay as blanks, so that column numbers are the file's own.
        frame = scan.with_columns(usable.cast(pl.String).fill_null("")).collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise InputError("the Parquet data is damaged or cut short. Get a fresh copy.") from None
    for column in frame.select(cs.binary()):
        with suppress(pl.exceptions.PolarsError):  # Some writers store text so.
            frame = frame.with_columns(column.cast(pl.String).fill_null(""))
    blank = pl.repeat("", rows, eager=True)
    return _numbered(
        "Parquet", [c if c.dtype == pl.String else blank for c in frame], frame.columns
    )


def _numbered(layout: str, columns: list[pl.Series], header: list[str] | None) -> Table:
    places = pl.int_range(1, len(columns[0]) + 1 if columns else 1, eager=True)
    stripped = [column.str.strip_chars() for column in columns]
    return Table(layout, places, stripped, header, decimal_mark=".", unit="entry")
