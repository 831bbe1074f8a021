"""From a draft to finished files, in a scratch folder. Only what has changed is made."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import vl_convert

from pipeline.assets import asset, cache_folder, digest, files_digest, product_version
from pipeline.errors import HangmanError
from pipeline.progress import Progress
from pipeline.reporting.charts import to_svg
from pipeline.reporting.manifest import PDF, SLIDES, SLIDES_SOURCE, write_files
from pipeline.reporting.navigation import cut_into_pages, links
from pipeline.reporting.pages import Draft
from pipeline.reporting.quarto import Quarto, find_quarto

_VEGA = "vega.js"
_VEGA_VERSION: str = vl_convert.__version__  # type: ignore[attr-defined]
# As it stands in a style sheet that Quarto has embedded as a URL.
_FONT_FACE = re.compile(rb"%40font%2Dface.*?%7D")


def sources(draft: Draft) -> dict[str, str]:
    """Each file of the report, with a checksum of all that goes into it."""
    drawing = (product_version(), _VEGA_VERSION)
    frame = asset("reports", "parts", "page.html").read_bytes()
    site = digest(_settings_digest("site"), frame, links(draft.pending))
    checksums = {f"{name}.html": digest(site, page) for name, page in draft.pages.items()}
    checksums |= {name: digest(content) for name, content in draft.files.items()}
    checksums[_VEGA] = digest(drawing)
    if draft.pending:
        return checksums
    checksums |= {name: digest(drawing, spec) for name, spec in draft.figures.items()}
    checksums[SLIDES] = digest(_settings_digest("slides"), drawing, draft.slides, draft.pictures)
    checksums[PDF] = digest(_settings_digest("pdf"), drawing, draft.book, draft.charts)
    return checksums


def build(draft: Draft, wanted: set[str], published: Path, progress: Progress) -> dict[str, bytes]:
    """The `wanted` files, less a PDF that fails. It takes other figures from `published`."""
    quarto = find_quarto(progress)
    files = dict(draft.files)
    with (
        progress.task("Rendering the reports"),
        TemporaryDirectory(prefix="hangman-") as scratch,
        ThreadPoolExecutor(1) as background,
    ):
        documents = [background.submit(_site, quarto, Path(scratch, "site"), draft, wanted)]
        if _VEGA in wanted:
            files[_VEGA] = _vega()
        if not draft.pending:
            files |= _figures(draft, wanted, published)
        if SLIDES in wanted:
            slides = background.submit(_slides, quarto, Path(scratch, "slides"), dict(files))
            documents.append(slides)
        if PDF in wanted:
            try:
                files[PDF] = _pdf(quarto, Path(scratch, "pdf"), draft.book, files)
            except HangmanError as error:
                progress.remark(f"The report has no PDF. {error}")
        for document in documents:
            files |= document.result()
    return {name: files[name] for name in wanted & files.keys()}


def _settings_digest(medium: str) -> str:
    return files_digest(asset("reports", medium).iterdir())


def _vega() -> bytes:
    """The script that draws charts. It takes a second to bundle, so it is cached."""
    cached = cache_folder() / f"vega-{_VEGA_VERSION}.js"
    if cached.is_file():
        return cached.read_bytes()
    script = vl_convert.javascript_bundle().encode()  # type: ignore[call-arg]
    with suppress(OSError):
        write_files(cached.parent, {cached.name: script})
    return script


def _figures(draft: Draft, wanted: set[str], published: Path) -> dict[str, bytes]:
    """Those that are wanted, and the others too if a document needs them."""
    figures = {}
    for name, spec in draft.figures.items():
        if name in wanted:
            figures[name] = to_svg(spec)
        elif wanted & {PDF, SLIDES}:
            figures[name] = (published / name).read_bytes()
    return figures


def _start_project(project: Path, files: dict[str, bytes]) -> None:
    """Beside the files goes the folder of `reports/` that has the project's name."""
    write_files(project, files)
    for setting in asset("reports", project.name).iterdir():
        shutil.copyfile(setting, project / setting.name)


def _only_figures(files: dict[str, bytes]) -> dict[str, bytes]:
    return {name: content for name, content in files.items() if name.endswith(".svg")}


def _site(quarto: Quarto, project: Path, draft: Draft, wanted: set[str]) -> dict[str, bytes]:
    names = [name for name in draft.pages if f"{name}.html" in wanted]
    if not names:
        return {}
    _start_project(project, {"pages.qmd": draft.chapters(names).encode()})
    made = project / "_site" / "pages.html"
    quarto.render(project, made)
    return cut_into_pages(made.read_text("utf-8"), draft.pending)


def _slides(quarto: Quarto, project: Path, files: dict[str, bytes]) -> dict[str, bytes]:
    _start_project(project, _only_figures(files) | {SLIDES_SOURCE: files[SLIDES_SOURCE]})
    quarto.render(project, project / SLIDES)
    # Quarto always embeds 3 MB of a font that these slides do not use.
    return {SLIDES: _FONT_FACE.sub(b"", (project / SLIDES).read_bytes())}


def _pdf(quarto: Quarto, project: Path, book: str, files: dict[str, bytes]) -> bytes:
    made = project / PDF
    _start_project(project, _only_figures(files) | {f"{made.stem}.qmd": book.encode()})
    quarto.render(project, made)
    return made.read_bytes()
