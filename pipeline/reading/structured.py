"""JSON, Parquet and frames, whose structure needs no guessing."""

import io
import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

import polars as pl

from pipeline.errors import InputError
from pipeline.reading import limits
from pipeline.reading.categories import stacked
from pipeline.reading.cells import Table
from pipeline.reading.headers import names_a_column, names_words
from pipeline.reading.weights import holds_numbers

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
    return _unwrap(inner[0]) if len(inner) == 1 else value


def _by_category(lists: list[tuple[str, Any]]) -> Table:
    """An object of arrays or objects: each key is the category of what it holds."""
    if all(isinstance(item, tuple) and any(map(names_a_column, dict(item))) for _, item in lists):
        # No categories, but {"cat": {"hint": "purrs"}} or {"1": {"word": "cat"}}.
        return _shape([(("word", key), *item) for key, item in lists])
    table = stacked([(name, _shape(item)) for name, item in lists if item], _SHAPES)
    numbered = _numbered("JSON object of categories", table.columns, table.header)
    return replace(numbered, headings=table.headings)


def _shape(value: Any) -> Table:
    if isinstance(value, tuple):
        if lists := [(key, item) for key, item in value if isinstance(item, list | tuple)]:
            return _by_category(lists)
        keys = [key for key, _ in value]
        values = [item for _, item in value]
        texts = pl.Series([item for item in values if isinstance(item, str)], dtype=pl.String)
        kind = "hint" if len(texts) and not holds_numbers(texts) else "count"
        return _table(f"JSON object of words and {kind}s", [keys, values], ["word", kind])
    if not isinstance(value, list):
        raise InputError(f"the JSON holds no list. {_SHAPES}")
    kinds = {type(item) for item in value if item is not None}
    if kinds == {tuple}:
        records = [dict(item or ()) for item in value]
        keys = list(dict.fromkeys(key for record in records for key in record))
        inner = [key for key in keys if names_words(key) and isinstance(records[0].get(key), list)]
        titles = [key for key in keys if key.lower() in ("name", "title", "category")]
        if inner and titles:  # Each is a category, such as {"name": "Pets", "words": [...]}.
            return _by_category([(str(r.get(titles[0], "")), r.get(inner[0])) for r in records])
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
    cells = [[v if isinstance(v, str) else f"<{json.dumps(v)}>" for v in c] for c in columns]
    return _numbered(layout, [pl.Series(column, dtype=pl.String) for column in cells], header)


def unbracketed(cells: pl.Series) -> pl.Series:
    """JSON's other values are read in angle brackets, so that null and true pass for no words."""
    return cells.str.replace(r"^<(?:null|(true|false|\[.*\]))>$", "$1")


def parquet_table(data: bytes) -> Table:
    try:
        scan = pl.scan_parquet(io.BytesIO(data))
        rows = scan.select(pl.len()).collect().item()
        limits.check_limit(rows, limits.MAX_ENTRIES, "entries")
        limits.check_limit(rows * len(scan.collect_schema()), limits.MAX_CELLS, "cells")
        frame = scan.collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise InputError("the Parquet data is damaged or cut short. Get a fresh copy.") from None
    return replace(frame_table(frame), layout="Parquet")


def frame_table(frame: pl.DataFrame) -> Table:
    """A column that has no form as text stays as blanks, so that columns keep their numbers."""
    columns = []
    for column in frame:
        text = pl.repeat("", frame.height, eager=True)
        with suppress(pl.exceptions.PolarsError):
            text = column.cast(pl.String).fill_null("")
        if column.dtype == pl.Boolean:
            text = "<" + text.replace("", "null") + ">"  # As in JSON, true is no word.
        columns.append(text)
    return _numbered("data in memory", columns, frame.columns)


def _numbered(layout: str, columns: list[pl.Series], header: list[str] | None) -> Table:
    places = pl.int_range(1, len(columns[0]) + 1 if columns else 1, eager=True)
    stripped = [column.str.strip_chars() for column in columns]
    return Table(layout, places, stripped, header, decimal_mark=".", unit="entry")
