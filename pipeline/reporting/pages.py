"""Filling in the pages' calls, which leaves plain Markdown for Quarto."""

import re
import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import altair as alt
from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError
from markdown_it import MarkdownIt

from pipeline.assets import asset, product_version
from pipeline.errors import HangmanError, InputError, unknown
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.reporting.charts import CHARTS, PRINT_WIDTH, Spec, chart_spec, for_a_slide
from pipeline.reporting.formats import FILTERS, text
from pipeline.reporting.gallows import gallows
from pipeline.reporting.manifest import PAGES, Finding
from pipeline.reporting.play_data import words_script
from pipeline.reporting.results import Result, Results, Subject
from pipeline.store.database import Database, QueryError


@dataclass
class Draft:
    """A report before Quarto has seen it."""

    pages: dict[str, str] = field(default_factory=dict)
    charts: dict[str, Spec] = field(default_factory=dict)
    slides: str = ""
    pictures: dict[str, Spec] = field(default_factory=dict)  # The slides' charts, by file.
    scripts: dict[str, bytes] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    def draw(self, name: str, rows: Result, **choice: str | int) -> Spec:
        self.charts[name] = chart_spec(name, rows, choice)
        return self.charts[name]

    def picture(self, name: str, rows: Result, **choice: str | int) -> str:
        self.pictures[f"{name}.svg"] = for_a_slide(chart_spec(name, rows, choice))
        return f"{name}.svg"

    def record_finding(self, figure: str, label: str, body: str, page: str) -> str:
        # As Markup, the body would escape the tags that are joined to it.
        html = MarkdownIt().renderInline(str(body))
        self.findings.append(Finding(figure, label, html, page))
        return ""

    @property
    def book(self) -> str:
        """All the pages as one document, with their links turned inward."""
        chapters = "\n\n".join(
            re.sub(r"\A---\ntitle: (.*)\n---", rf"# \1 {{#{name}}}", page)
            for name, page in self.pages.items()
            if name != "play"
        )
        # Quarto would drop the raw HTML too, but only after a slow read of the charts' data.
        chapters = re.sub(r"(?ms)^```\{=html\}$.*?^```$", "", chapters)
        chapters = re.sub(r"\[([^]]*)\]\((play|slides)\.html\)", r"\1", chapters)
        return re.sub(rf"\]\(({'|'.join(PAGES)})\.html\)", r"](#\1)", chapters)


def write_draft(database: Database, subject: Subject) -> Draft:
    with database.reading():  # So that all the pages show one moment.
        return _fill_in(database, subject)


def _fill_in(database: Database, subject: Subject) -> Draft:
    draft, results = Draft(), Results(database, subject)
    if not results.query("overview"):
        raise InputError("The rules show every word in full, so there is no game. Reveal less.")
    environment = Environment(
        loader=FileSystemLoader(asset("reports")),
        autoescape=True,
        finalize=text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        comment_start_string="{##",  # Jinja's own is how Markdown names a heading.
    )
    environment.filters |= FILTERS
    calls: list[Callable[..., object]] = [
        results.query,
        results.saved,
        draft.draw,
        draft.picture,
        draft.record_finding,
        gallows,
    ]
    environment.globals |= {call.__name__: call for call in calls} | {
        "wordlist": results.query("overview")[0],
        "words_option": f"--words {shlex.quote(subject.wordlist)}",
        "lives": subject.lives,
        "seed": subject.seed,
        "version": product_version(),
        "strategies": STRATEGIES.entries,
        "defendants": DEFENDANTS.entries,
    }
    environment.globals["show"] = environment.get_template("parts/show.jinja").module
    for name in (*PAGES, "slides"):
        try:
            draft.pages[name] = environment.get_template(f"{name}.qmd").render()
        except (TemplateError, QueryError) as error:
            raise HangmanError(
                f"Cannot fill in the page {name}.qmd, so the reports are as they were: {error}"
            ) from error
    draft.slides = draft.pages.pop("slides")
    draft.scripts = {path.name: path.read_bytes() for path in asset("reports", "scripts").iterdir()}
    draft.scripts["words.js"] = words_script(database, subject)
    return draft


def altair_chart(
    database: Database, subject: Subject, name: str, choice: Mapping[str, str | int]
) -> alt.TopLevelMixin:
    if name not in CHARTS:
        raise unknown("chart", name, CHARTS)
    if name not in (charts := write_draft(database, subject).charts):
        raise InputError(
            f"The stored results give {name!r} nothing to show. `run` on this list and these lives "
            "computes all that the charts need."
        )
    spec: Spec = charts[name] | {"width": PRINT_WIDTH}
    menu = spec["usermeta"]
    for column, value in choice.items():
        if column != menu.get("column"):
            raise unknown(f"menu of {name}", column, [menu["column"]] if menu else [])
        if value not in menu["options"]:
            raise unknown(column, str(value), map(str, menu["options"]))
        next(p for p in spec["params"] if p["name"] == "chosen")["value"] = value
    return alt.Chart.from_dict(spec)
