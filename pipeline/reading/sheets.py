"""A spreadsheet's workbook, through `fastexcel`."""

import io
import zipfile
from contextlib import suppress
from dataclasses import replace

import polars as pl

from pipeline.errors import InputError, unknown
from pipeline.reading import limits
from pipeline.reading.categories import stacked
from pipeline.reading.delimited import delimited_table
from pipeline.reading.layouts import one_a_line
from pipeline.reading.model import ReadOptions, Table


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheet_table(data: bytes, options: ReadOptions) -> Table:
    """The sheet asked for, all of them as categories, or the first that holds anything."""
    sheets, asked = _sheets(data), options.sheet
    if asked == "all" and asked not in sheets:
        tables = [(name, _table(frame, options)) for name, frame in sheets.items()]
        table, layout = stacked(tables, "Name one with --sheet."), f"all {len(sheets)} sheets"
    else:
        if (name := asked or next(iter(sheets))) not in sheets:
            raise unknown("sheet", name, [*sheets, "all"])
        table, layout = _table(sheets.pop(name), options), f"the sheet {name!r}"
        if sheets and not asked:
            layout += f" alone (--sheet can name {', '.join(map(repr, sheets))} or all)"
    return replace(table, layout=layout, unit="row")


def _sheets(data: bytes) -> dict[str, pl.DataFrame]:
    import fastexcel

    with suppress(fastexcel.FastExcelError, zipfile.BadZipFile):
        if data.startswith(b"PK"):
            size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            limits.check_limit(size, limits.MAX_BYTES, "bytes once unpacked")
        book, sheets = fastexcel.read_excel(data), {}
        for name in book.sheet_names:
            with suppress(fastexcel.FastExcelError):  # A sheet may be a chart.
                if (
                    sheet := book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
                ).width:
                    sheets[name] = pl.DataFrame(sheet)
        if sheets:
            return sheets
    raise InputError("it is no workbook with a list in it. Save it as .xlsx, CSV or plain text.")


def _table(frame: pl.DataFrame, options: ReadOptions) -> Table:
    text = pl.all().cast(pl.String).fill_null("").str.strip_chars()
    cells = pl.concat_list(text.str.replace(r"^(\d{4}-\d\d-\d\d) 00:00:00$", "$1"))
    rows = frame.select(line=pl.int_range(1, pl.len() + 1), cells=cells)
    rows = rows.filter(pl.col("cells").list.join("") != "")
    if frame.width > 1:
        return delimited_table(rows, ",", options)
    return one_a_line(rows.select("line", text=pl.col("cells").list.first()), [".csv"], options)
