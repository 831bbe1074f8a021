"""A spreadsheet's workbook, through `openpyxl`. Only the sheets that are wanted are read."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, time
from typing import Any

import polars as pl

from pipeline.errors import InputError, one_of
from pipeline.reading import limits
from pipeline.reading.categories import stacked
from pipeline.reading.cells import UNCOMPUTED, Table
from pipeline.reading.grid import grid_table
from pipeline.reading.read_options import ReadOptions

_Rows = dict[int, list[str]]  # The rows that hold anything, by number.
# A program wrote the formula, and no spreadsheet has computed it.
_UNCOMPUTED = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_MERGED_DOWN = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+)(\d+):\1(\d+)"')


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheet_table(data: bytes, options: ReadOptions) -> Table:
    """The sheet asked for, all visible ones as categories, or the first that holds anything."""
    with warnings.catch_warnings(action="ignore"):  # About styles, which do not matter here.
        sheets = _open(data)
        one_of("sheet", "all" if options.sheet is None else options.sheet, [*sheets, "all"])
        visible = [name for name, sheet in sheets.items() if sheet.sheet_state == "visible"]
        unread = [str(options.sheet)] if options.sheet in sheets else visible
        tables: list[tuple[str, Table]] = []
        while unread and (options.sheet or not tables):
            name = unread.pop(0)
            if rows := _rows(sheets[name]):
                tables.append((name, _table(rows, f"the sheet {name!r}", options)))
    if not tables:
        raise InputError("it has no entries. Give a workbook, or a --sheet, that holds a list.")
    if options.sheet not in (None, *sheets):
        return replace(
            stacked(tables, "Name one with --sheet."), layout=f"all {len(tables)} sheets"
        )
    [(_, table)] = tables
    others = f" alone (--sheet can name {', '.join(map(repr, unread))} or all)" if unread else ""
    return replace(table, layout=table.layout + others)


def _open(data: bytes) -> dict[str, Any]:
    from openpyxl.reader.excel import ExcelReader

    with _unless_damaged("it"):
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
        size = sum(part.file_size for part in reader.archive.infolist())
        limits.check_limit(size, limits.MAX_BYTES, "bytes once unpacked")
        reader.read()
        # openpyxl passes over a sheet whose part is missing, so ask for each by its name.
        sheets = [reader.wb[listed.name] for listed in reader.parser.sheets]
    return {sheet.title: sheet for sheet in sheets if sheet in reader.wb.worksheets}


@contextmanager
def _unless_damaged(part: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception:  # A damaged file raises errors of many kinds.
        raise InputError(
            f"{part} is damaged, or is no workbook. Save it again as .xlsx, CSV or plain text."
        ) from None


def _rows(sheet: Any) -> _Rows:
    sheet.reset_dimensions()  # The extent that a file states is often wrong.
    rows = {}
    with _unless_damaged(f"its sheet {sheet.title!r}"):
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = list(map(_text, values[: limits.MAX_COLUMNS]))
            while cells and not cells[-1]:
                cells.pop()
            if any(values[limits.MAX_COLUMNS :]):
                raise InputError(
                    f"row {number} of the sheet {sheet.title!r} has a cell past the limit of "
                    f"{limits.MAX_COLUMNS} columns. Delete it."
                )
            if cells:
                rows[number] = cells
        _mark_what_values_hide(rows, sheet.parent._archive.read(sheet._worksheet_path))
    return rows


def _text(value: object) -> str:
    """A number keeps all its digits."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).replace("_x000D_", "").strip()  # Excel's form of a carriage return.


def _mark_what_values_hide(rows: _Rows, source: bytes) -> None:
    """A formula with no value is no blank. A cell merged with those below holds for their rows."""
    from openpyxl.utils import column_index_from_string

    def put(cells: list[str], column: int, text: str) -> None:
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text

    for letters, number in _UNCOMPUTED.findall(source):
        column = column_index_from_string(letters.decode()) - 1
        put(rows.setdefault(int(number), []), column, UNCOMPUTED)
    for letters, first, last in _MERGED_DOWN.findall(source):
        column = column_index_from_string(letters.decode()) - 1
        top = rows.get(int(first), [])
        for number in range(int(first) + 1, int(last) + 1):
            if number in rows and column < len(top):
                put(rows[number], column, top[column])


def _table(rows: _Rows, layout: str, options: ReadOptions) -> Table:
    width = max(map(len, rows.values()))
    limits.check_limit(width * len(rows), limits.MAX_CELLS, "cells")
    margin = min(next(i for i, cell in enumerate(cells) if cell) for cells in rows.values())
    padded = [cells[margin:] + [""] * (width - len(cells)) for cells in rows.values()]
    frame = pl.DataFrame({"line": list(rows), "cells": padded})
    table = grid_table(frame.sort("line"), layout, options, is_sheet=True)
    return replace(table, decimal_mark=".", unit="row")
