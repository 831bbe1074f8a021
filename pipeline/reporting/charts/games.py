"""Charts of games played: the tournament, and what makes a word hard."""

import altair as alt

from pipeline.reporting.charts.theme import (
    BLUE,
    COLUMN,
    GREEN,
    GREY,
    ORANGE,
    PINK,
    RED,
    SKY,
    Chart,
    base,
    by_length,
    chance,
    keyed,
    legible,
    shaded_chance,
    strategies_by,
    tips,
)

_RULES = {"frequency": RED, "entropy": BLUE, "entropy-hit": SKY, "smallest-class": PINK}
_OTHERS = {"minimax": GREEN, "ngram": ORANGE, "fixed-order": GREY}
_WHOLE = alt.Axis(format="d", tickMinStep=1)
# Only a certainty is written 0 or 100.
_RATE = (
    "(datum.win_rate > 0.99 && datum.win_rate < 1 ? '99'"
    " : datum.win_rate > 0 && datum.win_rate < 0.01 ? '<1' : format(100 * datum.win_rate, '.0f'))"
    " + (datum.method === 'sampled' ? '*' : '')"
)


def _win_rates(across: alt.X, font_size: int) -> Chart:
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
    rates = cells.mark_text(fontSize=font_size).transform_calculate(rate=_RATE)
    written = rates.encode(text="rate:N", color=legible("datum.win_rate > 0.55"))
    return (shades + written).properties(height=alt.Step(26))


def matchups() -> Chart:
    order = alt.EncodingSortField("defendant_place", "min")
    return _win_rates(alt.X("defendant:N", title="Defendant", sort=order).axis(labelAngle=-25), 12)


def wins_by_length() -> Chart:
    return _win_rates(by_length(), 9)


def wins_by_lives() -> Chart:
    return (
        base()
        .mark_line(point=alt.OverlayMarkDef(size=25))
        .encode(
            alt.X("lives:Q", title="Lives", axis=_WHOLE, scale=alt.Scale(zero=False, nice=False)),
            chance("win_rate", "Words won"),
            keyed("strategy", _RULES | _OTHERS),
            tooltip=tips(strategy="Strategy", lives="Lives", win_rate="Wins|.2%"),
        )
    )


def shortfall() -> Chart:
    return (
        base()
        .mark_line(point=True)
        .encode(
            by_length(),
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
            alt.Y("words:Q", title="Words", axis=alt.Axis(format=",d", tickMinStep=1)),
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
            alt.X("amount:O", title=title),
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
    return _misses_by("How many of the five commonest letters it holds")


def cheats() -> Chart:
    rows = base().encode(strategies_by("misses", "mean"))
    link = rows.mark_rule(color=GREY).encode(alt.X("min(misses):Q"), alt.X2("max(misses):Q"))
    ends = rows.mark_point().encode(
        alt.X("misses:Q", title="Misses to finish the word", axis=_WHOLE),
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
    legend = alt.Legend(title="Misses more than the best found", format="d", tickMinStep=1)
    shades = cells.mark_rect(stroke="white").encode(
        alt.Color("extra:Q", scale=scale, legend=legend)
    )
    written = cells.mark_text().encode(text="misses:Q", color=legible("datum.extra > 2"))
    return (shades + written).properties(height=alt.Step(28))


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
