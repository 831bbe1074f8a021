"""One self-contained page about a ranked sheet, for a design team."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pipeline.assets import asset
from pipeline.game.arrays import Floats
from pipeline.lab.lists.ranked_sheets import for_reading
from pipeline.lab.puzzles.flaws import Flaw
from pipeline.lab.puzzles.guessers import lives_needed

_BARS = 30
_EXAMPLES = 5
_LIVES = 12  # At least so many numbers of lives are shown.
_FLAW_TITLES = {
    "unplayable": "Rows that cannot be played",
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
    Column("lives_needed", "Lives to win {goal}", "whole"),
    Column("category", "Category", "text"),
    Column("why", "Why", "text"),
    Column("line", "Line", "whole"),
]


def team_page(
    title: str,
    rows: pl.DataFrame,
    wins: Mapping[str, Floats],
    flaws: Sequence[Flaw],
    *,
    lives: int,
    target: float,
    language: str,
    notes: Sequence[str],
) -> str:
    """The page as HTML.

    `rows` are those of `rank`, with null figures for a row that was set aside. `wins` gives the
    sheet's win rate with 1, 2, 3 … lives under each named rule, the game's own first. `notes` are
    paragraphs that say where the figures come from.
    """
    ranked = rows.drop_nulls("difficulty")
    goal = f"{target * 100:g}%"
    columns = [c for c in _COLUMNS if c.name in rows.columns and rows[c.name].count()]
    table = for_reading(rows).select(column.name for column in columns).fill_nan(None)
    needed = {rule: lives_needed(rates[None], target).item() for rule, rates in wins.items()}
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
        goal=goal,
        language=language,
        tiers=_groups(ranked, "tier"),
        categories=_groups(ranked.drop_nulls("category"), "category"),
        histogram=_histogram(ranked),
        wins={rule: _padded(rates, shown) for rule, rates in wins.items()},
        needed=needed,
        flaws={title: [f for f in flaws if f.kind == kind] for kind, title in _FLAW_TITLES.items()},
        columns=[c._replace(title=c.title.format(goal=goal)) for c in columns],
        table=table.rows(),
        notes=notes,
    )


def _padded(rates: Floats, count: int) -> list[float | None]:
    """None stands for a rate that is not known. Past the last number of lives, all is won."""
    padded = np.pad(rates[:count], (0, max(count - len(rates), 0)), constant_values=1)
    return [None if np.isnan(rate) else rate for rate in padded.tolist()]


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
