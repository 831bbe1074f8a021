"""Rows as a table, CSV, JSON or a file. Users' text stays text in each."""

import json
import re
import sys
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

import polars as pl
from rich.cells import cell_len

from pipeline.cli.options import Format
from pipeline.errors import HangmanError, InputError
from pipeline.files import drafting
from pipeline.progress import printable

_FORMULA = r"^([=+\-@\t\r])"
_SUFFIXES = (".csv", ".xlsx", ".json", ".parquet")
_NUMERAL = re.compile(r"-?(0|[1-9]\d{0,11})(\.\d{0,2}[1-9])?")  # As a spreadsheet shows one.
_SHEET_ROWS = 2**20


def emit(rows: pl.DataFrame, form: Format, path: Path | None = None) -> None:
    if path:
        try:
            _write(rows, path)
        except OSError as error:
            raise HangmanError(
                f"Cannot write '{path}': {error.strerror}. Any old file is intact. "
                "Check the disk's space and permissions."
            ) from error
    else:
        text = {Format.TABLE: _table, Format.CSV: _csv, Format.JSON: _json}[form](rows)
        sys.stdout.write(text)
        sys.stdout.flush()


def check_output(path: Path | None, overwrite: bool, inputs: Iterable[object]) -> None:
    """Before any work is done."""
    if path is None:
        return
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"Cannot tell the format of '{path}'. End it in {', '.join(_SUFFIXES)}.")
    if not path.parent.is_dir():
        raise InputError(
            f"There is no folder '{path.parent}'. Make it, or choose another --output."
        )
    if path.exists() and any(path.resolve() == Path(str(i)).expanduser().resolve() for i in inputs):
        raise InputError(f"'{path}' is also an input, and would be lost. Choose another --output.")
    if path.exists() and not overwrite:
        raise InputError(f"'{path}' exists. Choose another --output, or add --overwrite.")


def _write(rows: pl.DataFrame, path: Path) -> None:
    with drafting(path) as draft:
        suffix = path.suffix.lower()
        if suffix == ".parquet":
            rows.write_parquet(packed := BytesIO())  # polars has errors of its own for a full disk.
            draft.write_bytes(packed.getvalue())
        elif suffix == ".xlsx":
            draft.write_bytes(_workbook(rows))
        else:
            draft.write_text(_csv(rows) if suffix == ".csv" else _json(rows), "utf-8", newline="")


def _workbook(rows: pl.DataFrame) -> bytes:
    """Text is never a formula or a link, but a sheet's own numbers are numbers again."""
    import xlsxwriter

    if rows.height >= _SHEET_ROWS:
        raise InputError(f"A workbook holds under {_SHEET_ROWS:,} rows. Write .csv or .parquet.")
    with xlsxwriter.Workbook(packed := BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for line, row in enumerate(
            [rows.columns, *map(dict.values, json.loads(_json(_flat(rows))))]
        ):
            for place, cell in enumerate(row):
                if isinstance(cell, str) and not _NUMERAL.fullmatch(cell):
                    sheet.write_string(line, place, cell)
                else:
                    sheet.write(line, place, float(cell) if isinstance(cell, str) else cell)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return packed.getvalue()


def _json(rows: pl.DataFrame) -> str:
    return rows.with_columns(pl.col(pl.Decimal).cast(pl.Float64)).write_json() + "\n"


def _flat(rows: pl.DataFrame) -> pl.DataFrame:
    """With lists and structs as JSON, and enums as text."""

    def as_json(value: object) -> str | None:
        return None if value is None else json.dumps(value, ensure_ascii=False, default=str)

    nested = [column for column in rows if column.dtype.is_nested()]
    return rows.with_columns(
        *(pl.Series(c.name, list(map(as_json, c.to_list())), pl.String) for c in nested),
        pl.col(pl.Enum, pl.Categorical).cast(pl.String),
    )


def _csv(rows: pl.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    rows = _flat(rows).with_columns(pl.col(pl.String).str.replace(_FORMULA, "'$1"))
    rows.columns = pl.Series(rows.columns).str.replace(_FORMULA, "'$1").to_list()
    return rows.write_csv()


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 1e6 else f"{value:.6g}"
    return "" if value is None else printable(str(value))


def _table(rows: pl.DataFrame) -> str:
    columns = []
    for column in _flat(rows):
        cells = [printable(column.name), *map(_cell, column.to_list())]
        widths = [len(cell) if cell.isascii() else cell_len(cell) for cell in cells]
        widest, right = max(widths), column.dtype.is_numeric()
        gaps = (" " * (widest - width) for width in widths)
        padded = [g + c if right else c + g for c, g in zip(cells, gaps, strict=True)]
        columns.append([padded[0], "-" * widest, *padded[1:]])
    return "".join("  ".join(line).rstrip() + "\n" for line in zip(*columns, strict=True))
