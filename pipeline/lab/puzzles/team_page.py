"""One self-contained page about a ranked sheet, for a design team."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from pipeline.game.arrays import Floats
from pipeline.lab.lists.ranked_sheets import for_reading
from pipeline.lab.puzzles.guessers import lives_needed
from pipeline.reporting.templates import templates

_EXAMPLES = 5


def team_page(rows: pl.DataFrame, wins: Mapping[str, Floats], target: float, **facts: Any) -> str:
    """The page as HTML. The template says which `facts` it shows besides.

    `rows` are those of `rank`, with null figures for a row that was set aside. `wins` gives the
    sheet's win rate with 1, 2, 3 … lives under each named rule, the game's own first.
    """
    ranked = rows.drop_nulls("difficulty")
    return (
        templates()
        .get_template("puzzles/tiers.html")
        .render(
            facts,
            rows=for_reading(rows).fill_nan(None),
            target=target,
            tiers=_groups(ranked, "tier"),
            categories=_groups(ranked.drop_nulls("category"), "category"),
            wins={rule: pl.Series(rates).fill_nan(None).to_list() for rule, rates in wins.items()},
            needed={rule: lives_needed(rates[None], target).item() for rule, rates in wins.items()},
        )
    )


def _groups(ranked: pl.DataFrame, kind: str) -> list[dict[str, Any]]:
    """The figures of each tier or category, with answers from its easiest to its hardest."""
    spread = (pl.int_range(_EXAMPLES) + 0.5) * pl.len() / _EXAMPLES
    groups = ranked.sort("difficulty").group_by(name=kind)
    figures = groups.agg(
        pl.col("win_rate").mean(),
        count=pl.len(),
        difficulty=pl.col("difficulty").round(2),
        lives=pl.first(f"{kind}_lives"),
        examples=pl.col("entry").gather(spread.cast(pl.Int64).unique().sort()),
    )
    return figures.sort("name").to_dicts()
