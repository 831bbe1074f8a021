"""The page at the top of `reports/`: each report's findings. It needs no Quarto."""

from collections.abc import Iterable

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from pipeline.assets import asset
from pipeline.reporting.formats import FILTERS
from pipeline.reporting.manifest import PAGES, PDF, Report

SIGNATURE = '<meta name="generator" content="hangman-lab">'


def landing_page(reports: Iterable[Report]) -> bytes:
    environment = Environment(
        loader=FileSystemLoader(asset("reports")), autoescape=True, undefined=StrictUndefined
    )
    environment.filters |= FILTERS
    template = environment.get_template("parts/landing.html")
    return template.render(
        reports=list(reports), pages=PAGES, pdf=PDF, signature=SIGNATURE
    ).encode()
