"""Charts of opening letters."""

from typing import Any

import altair as alt

from pipeline.reporting.charts.theme import (
    BLUE,
    COLUMN,
    GREY,
    MONO,
    RED,
    SKY,
    Chart,
    base,
    chance,
    keyed,
    shaded_chance,
    tips,
)

_HOLDERS = {"letter": "Letter", "length": "Length", "words": "Words|,", "probability": "Share|.1%"}


def letter_chances() -> Chart:
    return (
        base()
        .mark_bar(size=COLUMN)
        .encode(
            alt.X("letter:N", title="Letter", sort=alt.EncodingSortField("place", op="min")),
            chance("probability", "Words that hold the letter"),
            color=alt.when("datum.place === 1").then(alt.value(BLUE)).otherwise(alt.value(SKY)),
            tooltip=tips(**_HOLDERS),
        )
        .properties(height=240)
    )


def letters_by_length() -> Chart:
    cells = base().encode(
        alt.X("letter:N", title="Letter", sort=alt.EncodingSortField("words", "sum", "descending")),
        alt.Y("length:O", title="Letters in the word"),
        tooltip=tips(**_HOLDERS),
    )
    shades = cells.mark_rect(stroke="white", strokeWidth=0.5).encode(
        shaded_chance("probability", "Words with it")
    )
    best = cells.mark_point(color="white", stroke=RED, strokeWidth=2, size=45).encode(
        opacity=alt.when("datum.place === 1").then(alt.value(1)).otherwise(alt.value(0))
    )
    return (shades + best).properties(height=alt.Step(17))


def coin_entropy() -> Chart:
    curve = base().encode(
        alt.X("ones:Q", title="Share of ones in the string", axis=alt.Axis(format="%")),
        alt.Y("entropy:Q", title="Entropy (bits a symbol)", scale=alt.Scale(domain=[0, 1.1])),
        tooltip=tips(ones="Ones|.1%", entropy="Bits|.3f"),
    )
    named = curve.transform_filter("datum.bits")
    label = named.mark_text(
        font=MONO,
        fontSize=12,
        align=alt.expr("datum.ones > 0.6 ? 'right' : 'center'"),
        dx=alt.expr("datum.ones > 0.6 ? -22 : 0"),
        dy=-12,
    )
    return alt.layer(
        curve.mark_line(), named.mark_point(color=RED, size=110), label.encode(text="bits:N")
    ).properties(height=220)


def partitions() -> Chart:
    return (
        base()
        .mark_bar(stroke="white", strokeWidth=alt.expr("datum.probability > 0.004 ? 1 : 0.2"))
        .encode(
            alt.X(
                "start:Q", title="Share of the words", axis=alt.Axis(format="%", grid=False)
            ).scale(domain=[0, 1]),
            alt.X2("stop:Q"),
            alt.Y("label:N", title=None, sort=alt.EncodingSortField("place", op="min")).axis(
                labelFont=MONO
            ),
            keyed("outcome", {"miss": RED, "hit": BLUE}),
            tooltip=tips(pattern="Board", words="Words|,", probability="Share|.2%"),
        )
        .properties(height=alt.Step(28))
    )


def hits_and_bits() -> Chart:
    spots = base().encode(
        alt.X("hit_probability:Q", title="Chance of a hit", axis=alt.Axis(format="%")).scale(
            padding=24
        ),
        alt.Y("entropy:Q", title="Entropy of the partition (bits)").scale(padding=14),
        tooltip=tips(
            letter="Letter",
            hit_probability="Chance of a hit|.1%",
            entropy="Bits|.3f",
            entropy_hit="Their product|.3f",
        ),
    )
    lettered, is_choice = spots.encode(text="letter:N"), "datum.place === 1"
    style: dict[str, Any] = {"font": MONO, "fontSize": 16, "fontWeight": "bold", "limit": 48}
    return alt.layer(
        lettered.transform_filter(f"!({is_choice})").mark_text(color=GREY, **style),
        lettered.transform_filter(is_choice).mark_text(stroke="white", strokeWidth=5, **style),
        lettered.transform_filter(is_choice).mark_text(color=RED, **style),
    ).properties(height=320)


CHARTS = [letter_chances, letters_by_length, coin_entropy, partitions, hits_and_bits]
