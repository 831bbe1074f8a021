"""Web pages from the one document that Quarto renders, which is quicker than one for each."""

import re

from jinja2 import Template

from pipeline.assets import asset
from pipeline.reporting.manifest import PAGES, PDF, SLIDES

_CHAPTER = re.compile(r'<section id="([\w-]+)" class="level1">')
_SECTION = re.compile(r'<section id="([^"]+)" class="level2">\s*<h2[^>]*>(.*?)</h2>', re.DOTALL)


def links(pending: bool) -> dict[str, str]:
    """The navigation bar: a label for each file."""
    labels = {f"{name}.html": title for name, title in PAGES.items()}
    if not pending:
        labels |= {SLIDES: "Slides", PDF: "PDF"}
    return labels | {"../index.html": "All reports"}


def cut_into_pages(document: str, pending: bool) -> dict[str, bytes]:
    """A file for each chapter of the document, with a navigation bar and its contents."""
    frame = Template(asset("reports", "parts", "page.html").read_text("utf-8"), trim_blocks=True)
    _, *parts = _CHAPTER.split(document)
    files = {}
    for name, chapter in zip(parts[::2], parts[1::2], strict=True):
        body, _, _ = chapter.rpartition("</section>")
        file = f"{name}.html"
        files[file] = frame.render(
            title=PAGES[name],
            current=file,
            links=links(pending),
            sections=_SECTION.findall(body),
            body=body.strip(),
        ).encode()
    return files
