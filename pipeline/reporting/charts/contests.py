"""Charts of games played: the tournament, and what makes a word hard."""

import altair as alt

from pipeline.reporting.charts.theme import (
    BLUE,
    COLUMN,
    GREY,
    ORANGE,
    PINK,
    RED,
    SKY,
    Chart,
    base,
    by_length,
    keyed,
    rate,
    shaded_chance,
    strategies_by,
    tips,
    whole,
    written,
)

_RULES = {"frequency": RED, "entropy": BLUE, "entropy-hit": SKY, "smallest-class": PINK}
_SAMPLED = "(datum.method === 'sampled' ? '*' : '')"


def _win_rates(across: alt.X) -> Chart:
    cells = base().encode(
        across,
        strategies_by("place"),
        tooltip=tips(
            strategy="Strategy",
            defendant="Defendant",
            length="Length",
            win_rate="Wins|.2%",
            method="Method",
            ci_low="95% interval, from|.2%",
            ci_high="to|.2%",
            mean_misses="Mean misses|.2f",
        ),
    )
    shades = cells.mark_rect(stroke="white").encode(shaded_chance("win_rate", "Games won"))
    rates = written(cells, f"{rate('win_rate')} + {_SAMPLED}", "datum.win_rate > 0.55")
    return (shades + rates).properties(height=alt.Step(26))


def matchups() -> Chart:
    order = alt.EncodingSortField("defendant_place", "min")
    return _win_rates(
        alt.X("defendant:N", title="Defendant", sort=order).axis(labelAngle=-50, labelLimit=110)
    )


def wins_by_length() -> Chart:
    return _win_rates(by_length()).transform_filter("datum.lively")


def wins_by_lives() -> Chart:
    cells = base().encode(
        alt.X("lives:O", title="Lives"),
        strategies_by("lost", "mean"),
        tooltip=tips(strategy="Strategy", lives="Lives", win_rate="Wins|.2%"),
    )
    shades = cells.mark_rect(stroke="white").encode(shaded_chance("win_rate", "Words won"))
    return (shades + written(cells, rate("win_rate"), "datum.win_rate > 0.55")).properties(
        height=alt.Step(26)
    )


def shortfall() -> Chart:
    return (
        base()
        .mark_bar()
        .encode(
            by_length(),
            alt.XOffset("strategy:N", sort=list(_RULES)),
            alt.Y("behind:Q", title="Percentage points behind the best found"),
            keyed("strategy", _RULES),
            tooltip=tips(
                strategy="Strategy",
                length="Length",
                behind="Points behind the best found|.2f",
                at_most="Points behind the best possible, at most|.2f",
            ),
        )
    )


def miss_counts() -> Chart:
    return (
        base()
        .mark_bar(size=COLUMN)
        .encode(
            alt.X("misses:O", title="Misses to finish the word", axis=alt.Axis(labelOverlap=True)),
            alt.Y("words:Q", title="Words", axis=whole()),
            keyed("outcome", {"won": BLUE, "lost": RED}),
            tooltip=tips(misses="Misses", words="Words|,", example="For example"),
        )
        .properties(height=230)
    )


def _misses_by(title: str) -> Chart:
    return (
        base()
        .mark_bar(size=COLUMN)
        .encode(
            alt.X("amount:O", title=title, axis=alt.Axis(labelOverlap=True)),
            alt.Y("misses:Q", title="Mean misses"),
            tooltip=tips(
                amount=title, misses="Mean misses|.2f", words="Words|,", example="For example"
            ),
        )
        .properties(height=190)
    )


def misses_by_family() -> Chart:
    return _misses_by("Words in its largest family")


def misses_by_variety() -> Chart:
    return _misses_by("Different letters in the word")


def misses_by_rarity() -> Chart:
    return _misses_by("Of the five commonest letters, it holds")


def cheats() -> Chart:
    rows = base().encode(strategies_by("misses", "mean"))
    link = rows.mark_rule(color=GREY).encode(alt.X("min(misses):Q"), alt.X2("max(misses):Q"))
    ends = rows.mark_point().encode(
        alt.X("misses:Q", title="Misses", axis=whole()),
        keyed("defendant", {"demon-greedy": ORANGE, "demon": BLUE}),
        size=alt.when("datum.defendant === 'demon'").then(alt.value(60)).otherwise(alt.value(190)),
        order=alt.Order("defendant:N", sort="descending"),
        tooltip=tips(strategy="Strategy", defendant="Cheat", misses="Misses|.2f", method="Method"),
    )
    return (link + ends).properties(height=alt.Step(24))


def worst_cases() -> Chart:
    cells = base().encode(
        by_length(),
        strategies_by("extra", "mean"),
        tooltip=tips(
            strategy="Strategy",
            length="Length",
            misses="Misses on its worst word",
            word="That word",
            extra="More than the best found",
        ),
    )
    scale = alt.Scale(domain=[0, 4], range=["#f6f7f8", "#a84300"], interpolate="lab", clamp=True)
    legend = alt.Legend(title="Extra misses", format="d", values=[0, 2, 4])
    shades = cells.mark_rect(stroke="white").encode(
        alt.Color("extra:Q", scale=scale, legend=legend)
    )
    return (shades + written(cells, "'' + datum.misses", "datum.extra > 2")).properties(
        height=alt.Step(28)
    )


CHARTS = [
    matchups,
    wins_by_length,
    wins_by_lives,
    shortfall,
    miss_counts,
    misses_by_family,
    misses_by_variety,
    misses_by_rarity,
    cheats,
    worst_cases,
]
