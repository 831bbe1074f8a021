"""One self-contained page about a ranked sheet, for a design team."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pipeline.assets import asset
from pipeline.game.arrays import Floats

_BARS = 30
_EXAMPLES = 5
_LIVES = 12  # At least so many numbers of lives are shown.
_FLAWS_SHOWN = 200  # Of each kind.
_FLAW_TITLES = {
    "placeholder": "Placeholders",
    "typo": "Likely typos",
    "category": "Categories with nearly one name",
    "duplicate": "Duplicates",
    "look-alike": "Answers that the last blanks cannot tell apart",
}


class Column(NamedTuple):
    name: str
    title: str
    style: str  # How the page's script shows a value: text, whole, decimal or percent.


_COLUMNS = [
    Column("entry", "Answer", "text"),
    Column("tier", "Tier", "whole"),
    Column("difficulty", "Misses", "decimal"),
    Column("predicted", "Before play-tests", "decimal"),
    Column("games", "Games played", "whole"),
    Column("win_rate", "Wins", "percent"),
    Column("lives_needed", "Lives needed", "whole"),
    Column("category", "Category", "text"),
    Column("why", "Why", "text"),
    Column("line", "Line", "whole"),
]


def team_page(
    title: str,
    rows: pl.DataFrame,
    wins: Mapping[str, Floats],
    flaws: pl.DataFrame,
    *,
    lives: int,
    target: float,
    notes: Sequence[str],
) -> str:
    """The page as HTML.

    `rows` has `entry`, `tier`, `difficulty` and `win_rate`, which are null for a row that was set
    aside, and any others of `_COLUMNS`, and perhaps `tier_lives`. `wins` gives the sheet's win
    rate with 1, 2, 3 … lives under each named rule, the game's own first. `flaws` comes from
    `find_flaws`. `notes` are paragraphs that say where the figures come from.
    """
    ranked = rows.drop_nulls("difficulty")
    columns = [c for c in _COLUMNS if c.name in rows.columns and rows[c.name].count()]
    table = rows.select(column.name for column in columns).with_columns(
        pl.col(pl.Float64).round(3).fill_nan(None)
    )
    needed = {rule: _lives_needed(rates, target) for rule, rates in wins.items()}
    shown = max(_LIVES, lives, *filter(None, needed.values()))
    environment = Environment(
        loader=FileSystemLoader(asset("reports", "puzzles")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.get_template("tiers.html").render(
        title=title,
        ranked=ranked.height,
        set_aside=rows.height - ranked.height,
        lives=lives,
        target=target,
        tiers=_tiers(ranked),
        histogram=_histogram(ranked),
        wins={rule: _padded(rates, shown) for rule, rates in wins.items()},
        needed=needed,
        flaws=_by_kind(flaws),
        columns=columns,
        table=table.rows(),
        notes=notes,
    )


def _lives_needed(rates: Floats, target: float) -> int | None:
    enough = np.flatnonzero(rates >= target - 1e-12)
    return int(enough[0]) + 1 if len(enough) else None


def _padded(rates: Floats, count: int) -> list[float | None]:
    """None stands for a rate that is not known. Past the last number of lives, all is won."""
    padded = np.pad(rates[:count], (0, max(count - len(rates), 0)), constant_values=1)
    return [None if np.isnan(rate) else rate for rate in padded.tolist()]


def _tiers(ranked: pl.DataFrame) -> list[dict[str, Any]]:
    tiers = []
    for [tier], rows in ranked.sort("tier", "difficulty").group_by("tier", maintain_order=True):
        picks = np.unique(((np.arange(_EXAMPLES) + 0.5) * rows.height / _EXAMPLES).astype(int))
        tiers.append(
            {
                "number": tier,
                "count": rows.height,
                "low": rows["difficulty"][0],
                "high": rows["difficulty"][-1],
                "win_rate": rows["win_rate"].mean(),
                "lives": rows.row(0, named=True).get("tier_lives"),
                "examples": rows["entry"].gather(picks).to_list(),
            }
        )
    return tiers


def _histogram(ranked: pl.DataFrame) -> dict[str, Any]:
    """Bars from no misses to `top`. Each is a stack of tiers, with their numbers of entries."""
    difficulty = ranked["difficulty"].to_numpy()
    top = 5 * (int(difficulty.max(initial=0)) // 5 + 1)
    counted = ranked.group_by(
        "tier", bar=(pl.col("difficulty") * _BARS // top).cast(pl.Int64)
    ).len()
    bars = [counted.filter(bar=bar).select("tier", "len").sort("tier") for bar in range(_BARS)]
    tallest = max(bar["len"].sum() for bar in bars)
    return {"top": top, "bars": [bar.rows() for bar in bars], "tallest": tallest}


def _by_kind(flaws: pl.DataFrame) -> list[dict[str, Any]]:
    return [
        {
            "title": _FLAW_TITLES[kind],
            "count": found.height,
            "shown": found.head(_FLAWS_SHOWN).to_dicts(),
        }
        for [kind], found in flaws.group_by("kind", maintain_order=True)
    ]
