"""A spreadsheet's workbook, through `fastexcel`."""

import io
import zipfile
from dataclasses import replace

import polars as pl

from pipeline.errors import InputError
from pipeline.reading import limits
from pipeline.reading.delimited import delimited_table
from pipeline.reading.layouts import one_a_line
from pipeline.reading.model import ReadOptions, Table


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheet_table(data: bytes, options: ReadOptions) -> Table:
    """The first sheet that holds anything."""
    import fastexcel

    try:
        if data.startswith(b"PK"):
            packed = zipfile.ZipFile(io.BytesIO(data)).infolist()
            limits.check_limit(
                sum(part.file_size for part in packed), limits.MAX_BYTES, "bytes once unpacked"
            )
        book = fastexcel.read_excel(data)
        sheets = (
            book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            for name in book.sheet_names
        )
        sheet = next(sheet for sheet in sheets if sheet.width)
        frame = pl.DataFrame(sheet)
    except (fastexcel.FastExcelError, zipfile.BadZipFile, StopIteration):
        raise InputError(
            "it is no workbook with a list in it. Save it as .xlsx, CSV or plain text."
        ) from None
    cells = pl.concat_list(pl.all().cast(pl.String).fill_null("").str.strip_chars())
    rows = frame.select(line=pl.int_range(1, pl.len() + 1), cells=cells)
    rows = rows.filter(pl.col("cells").list.join("") != "")
    if frame.width == 1:
        table = one_a_line(
            rows.select("line", text=pl.col("cells").list.first()), [".csv"], options
        )
    else:
        table = delimited_table(rows, ",", options)
    return replace(
        table, layout=f"the sheet {sheet.name!r} (one of {len(book.sheet_names)})", unit="row"
    )
