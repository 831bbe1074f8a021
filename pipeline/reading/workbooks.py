"""A spreadsheet's workbook, through `openpyxl`. Only the sheets that are wanted are read."""

import io
import re
import warnings
import zipfile
from dataclasses import replace
from datetime import datetime, time
from typing import Any

import polars as pl

from pipeline.errors import InputError, unknown
from pipeline.reading import limits
from pipeline.reading.categories import stacked
from pipeline.reading.cells import Table
from pipeline.reading.delimited import delimited_table
from pipeline.reading.layouts import one_a_line
from pipeline.reading.read_options import ReadOptions

_Rows = dict[int, list[str]]  # The rows that hold anything, by number.
_NO_WORKBOOK = (
    "it is damaged, or is no workbook with a list in it. Save it as .xlsx, CSV or plain text."
)
_MERGED_DOWN = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+)(\d+):\1(\d+)"')


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheet_table(data: bytes, options: ReadOptions) -> Table:
    """The sheet asked for, all visible ones as categories, or the first that holds anything."""
    with warnings.catch_warnings(action="ignore"):  # About styles, which do not matter here.
        sheets = _open(data)
        if options.sheet in sheets:
            table = _table(_rows(sheets[options.sheet], data), options)
            return replace(table, layout=f"the sheet {options.sheet!r}")
        if options.sheet not in (None, "all"):
            raise unknown("sheet", str(options.sheet), [*sheets, "all"])
        visible = {name: sheet for name, sheet in sheets.items() if sheet.sheet_state == "visible"}
        if options.sheet == "all":
            return _every_sheet(visible, data, options)
        return _first_sheet(visible, data, options)


def _every_sheet(sheets: dict[str, Any], data: bytes, options: ReadOptions) -> Table:
    contents = {name: _rows(sheet, data) for name, sheet in sheets.items()}
    tables = [(name, _table(rows, options)) for name, rows in contents.items() if rows]
    if not tables:
        raise InputError(_NO_WORKBOOK)
    table = stacked(tables, "Name one with --sheet.")
    return replace(table, layout=f"all {len(tables)} sheets")


def _first_sheet(sheets: dict[str, Any], data: bytes, options: ReadOptions) -> Table:
    later = list(sheets)
    while later:
        name = later.pop(0)
        if rows := _rows(sheets[name], data):
            layout = f"the sheet {name!r}"
            if later:
                layout += f" alone (--sheet can name {', '.join(map(repr, later))} or all)"
            return replace(_table(rows, options), layout=layout)
    raise InputError(_NO_WORKBOOK)


def _open(data: bytes) -> dict[str, Any]:
    import openpyxl

    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        size = sum(part.file_size for part in parts)
        limits.check_limit(size, limits.MAX_BYTES, "bytes once unpacked")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except InputError:
        raise
    except Exception:  # A damaged file raises errors of many kinds.
        raise InputError(_NO_WORKBOOK) from None
    if lost := [sheet for sheet in _listed_sheets(data) if sheet not in book.sheetnames]:
        raise _damaged(lost[0])
    return {sheet.title: sheet for sheet in book.worksheets}


def _listed_sheets(data: bytes) -> list[str]:
    """openpyxl passes over a sheet whose part of the file is missing."""
    from openpyxl.reader.excel import ExcelReader

    reader = ExcelReader(io.BytesIO(data), read_only=True)
    reader.read_manifest()
    reader.read_workbook()
    return [sheet.name for sheet in reader.parser.sheets]


def _damaged(name: str) -> InputError:
    return InputError(f"its sheet {name!r} is damaged. Open the file and save it again.")


def _rows(sheet: Any, data: bytes) -> _Rows:
    sheet.reset_dimensions()  # The extent that a file states is often wrong.
    rows = {}
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if any(value is not None for value in values[limits.MAX_COLUMNS :]):
                raise InputError(
                    f"row {number} of the sheet {sheet.title!r} has a cell past the limit of "
                    f"{limits.MAX_COLUMNS} columns. Delete it."
                )
            cells = [_text(value) for value in values[: limits.MAX_COLUMNS]]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows[number] = cells
        source = zipfile.ZipFile(io.BytesIO(data)).read(sheet._worksheet_path)
    except InputError:
        raise
    except Exception:
        raise _damaged(sheet.title) from None
    _spread_merged_cells(rows, source)
    return rows


def _text(value: object) -> str:
    """A number keeps all its digits."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value).strip()


def _spread_merged_cells(rows: _Rows, source: bytes) -> None:
    """A cell that is merged with those below it holds for all of their rows."""
    from openpyxl.utils import column_index_from_string

    for letters, first, last in _MERGED_DOWN.findall(source):
        column = column_index_from_string(letters.decode()) - 1
        top = rows.get(int(first), [])
        if column >= len(top):
            continue
        for number in range(int(first) + 1, int(last) + 1):
            if cells := rows.get(number):
                cells += [""] * (column + 1 - len(cells))
                cells[column] = top[column]


def _table(rows: _Rows, options: ReadOptions) -> Table:
    if not rows:
        raise InputError("that sheet is empty. Name another with --sheet.")
    width = max(map(len, rows.values()))
    limits.check_limit(width * len(rows), limits.MAX_CELLS, "cells")
    margin = min(next(i for i, cell in enumerate(cells) if cell) for cells in rows.values())
    padded = [cells[margin:] + [""] * (width - len(cells)) for cells in rows.values()]
    frame = pl.DataFrame({"line": list(rows), "cells": padded})
    if width - margin > 1:
        table = delimited_table(frame, ",", options)
    else:
        lines = frame.select("line", text=pl.col("cells").list.first())
        table = one_a_line(lines, [".csv"], options)
    return replace(table, unit="row")
