"""Rows as a person reads them. CSV and JSON keep the rows as they are."""

from math import ceil, floor
from typing import Any

from pipeline import defaults


def advice(rows: Any, *_: object) -> Any:
    from pipeline.reporting.formats import outwards, percent

    written = rows.to_dicts()
    for row in written:
        if row["method"] == "bounded":
            row["win_probability"] = outwards(row["win_probability"], floor)
            row["win_upper"] = outwards(row["win_upper"], ceil)
        for name in row.keys() & {
            "hit_probability",
            "guess_probability",
            "win_probability",
            "win_upper",
        }:
            row[name] = percent(row[name]).rjust(7)
    return type(rows)(written)


def lengths(rows: Any, *_: object) -> Any:
    """The solutions of `run`, with one row for each length."""
    from pipeline.reporting.formats import bounds, span

    table: dict[int, dict[str, object]] = {}
    for row in rows.sort("length", "game", "defendant").iter_rows(named=True):
        name = {"demon": "cheat forces", "nash": "equilibrium"}.get(row["game"])
        value = (bounds if row["lives"] else span)((row["lower"], row["upper"]))
        cells = table.setdefault(row["length"], {"length": row["length"]})
        cells[name or f"best against {row['defendant']}"] = value + (
            f" ({row['fraction']})" if row["fraction"] else ""
        )
    return type(rows)(list(table.values()))


def matchups(rows: Any, lab: Any, _: object) -> Any:
    """Without the columns about their origin."""
    if "secrets" not in rows.columns:
        return rows
    rows = _masked(rows, lab, rows["secrets"], "worst_word")
    return rows[:, : rows.columns.index("secrets") + (rows["secrets"] != rows["wordlist"]).any()]


def ranking(rows: Any, lab: Any, given: dict[str, Any]) -> Any:
    """Without the columns that the remarks and `why` repeat."""
    repeated = [
        "category_lives",
        "tier_lives",
        "overall_lives",
        "family",
        "family_size",
        "rare_letters",
        "line",
    ]
    rows = rows.drop(repeated, strict=False)
    texts = [column.name for column in rows if column.dtype.to_python() is str]
    return _masked(rows, lab, [given["words"] or defaults.LIST], *texts)


def _masked(rows: Any, lab: Any, lists: list[str], *columns: str) -> Any:
    import polars as pl

    for mask in map(lab.mask, set(lists)):
        rows = rows.with_columns(pl.col(*columns).map_elements(mask, pl.String))
    return rows
