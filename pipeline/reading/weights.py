"""Reads a column of weights, with one decimal mark for the whole column."""

import polars as pl

from pipeline.errors import InputError
from pipeline.reading.cells import Table

# A cell that is meant as a number, whether or not it can be read as one.
NUMBER = r"^[-+−(#$€£]?[.,]?[0-9][^\p{L}]*(?:[eE][-+]?[0-9]+|[kKM])?$"


def holds_numbers(cells: pl.Series) -> bool:
    """Whether a quarter of the filled cells are numbers: the rest are then faults to report."""
    filled = cells.filter(cells != "")
    return 4 * filled.str.contains(NUMBER).sum() >= len(filled) > 0


def read_weights(cells: pl.Series, lines: pl.Series, table: Table) -> pl.Series:
    """The cells as numbers. One that is unreadable, negative or ambiguous is an error."""

    def fault(where: pl.Series, problem: str) -> InputError:
        row = where.arg_true()[0]
        return InputError(f"{table.unit} {lines[row]}: the weight {cells[row][:40]!r} {problem}")

    point = _parse(cells, decimal=".", thousands=",")
    comma = _parse(cells, decimal=",", thousands=".")
    weights, other = (comma, point) if comma.count() > point.count() else (point, comma)
    fix = "Correct it, or give --weight-column none."
    if (unreadable := ~weights.is_finite().fill_null(False)).any():
        raise fault(unreadable, f"is not a readable number. {fix}")
    if (weights < 0).any():
        raise fault(weights < 0, f"is negative. {fix}")
    # A point in every cell is how programs print three decimals.
    settled = table.decimal_mark == "." or cells.str.contains(".", literal=True).all()
    if not (settled or other.has_nulls() or weights.equals(other)):
        raise fault(
            weights != other,
            "may have a decimal mark or a thousands separator. "
            "Save the numbers without separators, or with more or fewer than three decimals.",
        )
    return weights


def _parse(cells: pl.Series, decimal: str, thousands: str) -> pl.Series:
    """The cells read by one convention; null where it does not fit."""
    group = rf"[{thousands}'’\s]"
    whole = rf"[0-9]*|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{2,3}})*{group}[0-9]{{3}}"
    shape = rf"^[-+−]?(?:{whole})(?:[{decimal}][0-9]*)?(?:[eE][-+]?[0-9]+)?(?:\s?%)?$"
    cell = pl.first()
    digits = cell.str.replace_all(f"{group}|%", "").str.replace_many([",", "−"], [".", "-"])
    value = digits.cast(pl.Float64, strict=False)
    value = pl.when(cell.str.ends_with("%")).then(value / 100).otherwise(value)
    return cells.to_frame().select(pl.when(cell.str.contains(shape)).then(value)).to_series()
