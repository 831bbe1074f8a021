"""The page at the top of `reports/`: each report's findings. It needs no Quarto."""

from collections.abc import Iterable

from pipeline.assets import asset
from pipeline.reporting.manifest import PAGES, PDF, Report


def landing_page(reports: Iterable[Report], template: str = "parts/landing.html") -> bytes:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    from pipeline.reporting.formats import FILTERS

    environment = Environment(
        loader=FileSystemLoader(asset("reports")), autoescape=True, undefined=StrictUndefined
    )
    environment.filters |= FILTERS
    return (
        environment.get_template(template)
        .render(reports=list(reports), pages=PAGES, pdf=PDF)
        .encode()
    )


def format_1_landing(reports: Iterable[Report]) -> bytes:
    """Format 1 recorded no checksum of the page, so an unedited one is known by making it again."""
    return landing_page(reports)
