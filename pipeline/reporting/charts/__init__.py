"""The charts, by name. Each draws the columns of one query, in one theme."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import cache
from math import ceil, floor
from typing import Any

import vl_convert

from pipeline.reporting.charts import contests, first_guesses, proven
from pipeline.reporting.charts.theme import CONFIG, DATA, Chart
from pipeline.reporting.formats import outwards
from pipeline.reporting.results import Row

Spec = dict[str, Any]

CHARTS: dict[str, Callable[[], Chart]] = {
    chart.__name__: chart for module in (first_guesses, contests, proven) for chart in module.CHARTS
}
# For each column that a reader can choose by: the menu's label, and the chart's title.
_MENUS = {
    "length": ("Word length", "chosen + '-letter words'"),
    "defendant": ("Defendant", "'Against ' + chosen"),
}
# The column whose zeros leave a chart without a mark.
_HEIGHTS = {"exploitability": "upper"} | {
    f"misses_by_{c}": "misses" for c in ("family", "variety", "rarity")
}
# Bounds are rounded outwards here, to the places that tooltips show.
_ROUNDED = {
    "lower": (floor, 1e4),
    "ci_low": (floor, 1e4),
    "upper": (ceil, 1e4),
    "ci_high": (ceil, 1e4),
    "at_most": (ceil, 100),
}
_PRINT_WIDTH = 760
_SLIDE_WIDTH = 560


@cache
def _plain(name: str) -> Spec:
    return CHARTS[name]().to_dict(validate=False)


def chart_spec(name: str, rows: Sequence[Row], choice: Mapping[str, str | int]) -> Spec:
    """Vega-Lite for a chart. A `choice` such as `length=8` adds a menu that starts there.

    The page draws the menu from `usermeta`, and the whole chart again for each choice.
    """
    spec, menu = deepcopy(_plain(name)), {}
    for column, preferred in choice.items():
        label, title = _MENUS[column]
        options = sorted({row[column] for row in rows})
        menu = {"column": column, "label": label, "options": options}
        chosen = {"name": "chosen", "value": preferred if preferred in options else options[0]}
        spec.setdefault("params", []).append(chosen)
        spec.setdefault("transform", []).append({"filter": f"datum['{column}'] === chosen"})
        marked = {row[column] for row in rows if name not in _HEIGHTS or row[_HEIGHTS[name]]}
        blank = [option for option in options if option not in marked]
        note = f"indexof({blank}, chosen) < 0 ? '' : ': every value is zero'"
        spec["title"] = {"text": {"expr": f"{title} + ({note})"}}
    return spec | {
        "width": "container",
        "autosize": {"type": "fit-x", "contains": "padding"},
        "config": CONFIG,
        "usermeta": {"menu": menu},
        "datasets": {
            DATA: [{key: _short(key, value) for key, value in row.items()} for row in rows]
        },
    }


def for_print(spec: Spec) -> Spec:
    return spec | {"width": _PRINT_WIDTH}


def for_a_slide(spec: Spec) -> Spec:
    """Low, so that it fills a slide's width and its text is large."""
    untitled = {key: value for key, value in spec.items() if key != "title"}
    return untitled | {"width": _SLIDE_WIDTH, "height": 170}


def to_svg(spec: Spec) -> bytes:
    """With room at the sides for a reader's font that is wider than the one measured."""
    padding = {"left": 28, "right": 28, "top": 5, "bottom": 5}
    return vl_convert.vegalite_to_svg(spec | {"padding": padding}).encode()


def _short(column: str, value: object) -> object:
    """Parallel sums differ in their last digits, which must not look like new data."""
    if not isinstance(value, float):
        return value
    return outwards(value, *_ROUNDED[column]) if column in _ROUNDED else round(value, 7)
