"""From a draft to finished files, in a scratch folder. Only what has changed is made."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import vl_convert

from pipeline.assets import asset, digest, files_digest, product_version
from pipeline.errors import HangmanError
from pipeline.progress import Progress
from pipeline.reporting.charts import SLIDE_WIDTH, to_svg
from pipeline.reporting.manifest import PDF, SLIDES, write_files
from pipeline.reporting.pages import Draft
from pipeline.reporting.quarto import Quarto, find_quarto

_VEGA = "vega.js"


def sources(draft: Draft) -> dict[str, str]:
    """Each file of the report, with a checksum of all that goes into it."""
    site, book, deck = (
        files_digest(asset("reports", kind).iterdir()) for kind in ("site", "pdf", "slides")
    )
    drawing = (product_version(), vl_convert.__version__)  # type: ignore[attr-defined]
    return (
        {f"{name}.html": digest(site, page) for name, page in draft.pages.items()}
        | {_figure(name): digest(drawing, spec) for name, spec in draft.charts.items()}
        | {name: digest(script) for name, script in draft.scripts.items()}
        | {SLIDES: digest(deck, drawing, draft.slides, draft.pictures)}
        | {PDF: digest(book, drawing, draft.book, draft.charts), _VEGA: digest(drawing)}
    )


def build(draft: Draft, wanted: set[str], published: Path, progress: Progress) -> dict[str, bytes]:
    """The `wanted` files, less a PDF that fails. It takes other figures from `published`."""
    pages = {name: page for name, page in draft.pages.items() if f"{name}.html" in wanted}
    quarto = find_quarto(progress)
    with (
        progress.task("Rendering the reports"),
        TemporaryDirectory(prefix="hangman-") as scratch,
        ThreadPoolExecutor() as background,
    ):
        site = background.submit(_site, quarto, Path(scratch, "site"), pages)
        slides = background.submit(
            _slides, quarto, Path(scratch, "slides"), draft, SLIDES in wanted
        )
        files = draft.scripts | {
            figure: to_svg(spec) if figure in wanted else (published / figure).read_bytes()
            for figure, spec in zip(map(_figure, draft.charts), draft.charts.values(), strict=True)
            if wanted & {figure, PDF}
        }
        if PDF in wanted:
            try:
                files[PDF] = _pdf(quarto, Path(scratch, "pdf"), draft.book, files)
            except HangmanError as error:
                progress.remark(f"The report has no PDF. {error}")
        if _VEGA in wanted:
            files[_VEGA] = vl_convert.javascript_bundle().encode()  # type: ignore[call-arg]
        files |= site.result() | slides.result()
    return {name: files[name] for name in wanted & files.keys()}


def _figure(chart: str) -> str:
    return f"figures/{chart}.svg"


def _start_project(project: Path, files: dict[str, bytes]) -> None:
    """Beside the files goes the folder of `reports/` that has the project's name."""
    write_files(project, files)
    for setting in asset("reports", project.name).iterdir():
        shutil.copyfile(setting, project / setting.name)


def _site(quarto: Quarto, project: Path, pages: dict[str, str]) -> dict[str, bytes]:
    if not pages:
        return {}
    _start_project(project, {f"{name}.qmd": page.encode() for name, page in pages.items()})
    made = [project / "_site" / f"{name}.html" for name in pages]
    quarto.render(project, made)
    return {path.name: path.read_bytes() for path in made}


def _slides(quarto: Quarto, project: Path, draft: Draft, wanted: bool) -> dict[str, bytes]:
    if not wanted:
        return {}
    pictures = {name: to_svg(spec, SLIDE_WIDTH) for name, spec in draft.pictures.items()}
    _start_project(project, pictures | {"slides.qmd": draft.slides.encode()})
    quarto.render(project, [project / SLIDES])
    return {SLIDES: (project / SLIDES).read_bytes()}


def _pdf(quarto: Quarto, project: Path, book: str, figures: dict[str, bytes]) -> bytes:
    made = project / PDF
    _start_project(project, figures | {f"{made.stem}.qmd": book.encode()})
    quarto.render(project, [made])
    return made.read_bytes()
