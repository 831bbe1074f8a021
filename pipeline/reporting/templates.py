"""The Jinja templates in `reports/`. Whatever they print is escaped."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pipeline.assets import asset
from pipeline.reporting.formats import FILTERS


def templates(**settings: Any) -> Environment:
    loader = FileSystemLoader(asset("reports"))
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, **settings
    )
    environment.filters |= FILTERS
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment
