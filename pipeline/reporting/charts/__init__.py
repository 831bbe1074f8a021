"""The charts, by name. Each draws the columns of one query, in one theme."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import altair as alt
import vl_convert

from pipeline.reporting.charts import games, letters, solutions
from pipeline.reporting.charts.theme import CONFIG, DATA, Chart
from pipeline.reporting.results import Row

Spec = dict[str, Any]

_CHARTS: dict[str, Callable[[], Chart]] = {
    chart.__name__: chart for module in (letters, games, solutions) for chart in module.CHARTS
}
# For each column that a reader can choose by: the menu's label, and the chart's title.
_MENUS = {
    "length": ("Word length ", "chosen + '-letter words'"),
    "defendant": ("Defendant ", "'Against ' + chosen"),
}
_PRINT_WIDTH = 760


def chart_spec(name: str, rows: Sequence[Row], choice: Mapping[str, str | int]) -> Spec:
    """Vega-Lite for a chart. A `choice` such as `length=8` adds a menu that starts there."""
    chart = _CHARTS[name]()
    for column, preferred in choice.items():
        label, title = _MENUS[column]
        options = sorted({row[column] for row in rows})
        menu = alt.param(
            name="chosen",
            value=preferred if preferred in options else options[0],
            bind=alt.binding_select(options=options, name=label) if options[1:] else alt.Undefined,
        )
        chart = chart.add_params(menu).transform_filter(f"datum['{column}'] === chosen")
        chart = chart.properties(title=alt.Title(alt.ExprRef(title)))
    return chart.to_dict() | {
        "width": "container",
        "autosize": {"type": "fit-x", "contains": "padding"},
        "config": CONFIG,
        "datasets": {DATA: [{key: _short(value) for key, value in row.items()} for row in rows]},
    }


def to_svg(spec: Spec) -> bytes:
    return vl_convert.vegalite_to_svg(spec | {"width": _PRINT_WIDTH}).encode()


def _short(value: object) -> object:
    """Parallel sums differ in their last digits, which must not look like new data."""
    return round(value, 7) if isinstance(value, float) else value
