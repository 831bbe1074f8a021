"""Users' own Quarto documents. Each is published in a folder of `reports/pages/`."""

import html
import posixpath
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit

from pipeline.assets import digest
from pipeline.errors import HangmanError, InputError
from pipeline.progress import Progress
from pipeline.reporting.manifest import sealed
from pipeline.reporting.quarto import Quarto, find_quarto, jupyter_hint

_FOLDER = "pages"
# A script or a comment may quote a tag, so those are passed over.
_IMAGE = re.compile(r'<script.*?</script>|<!--.*?-->|<img\b[^>]*?src="([^"]*)"', re.DOTALL)


def render_pages(
    pages: str | Path | Sequence[str | Path], workspace: Path, progress: Progress
) -> dict[str, bytes]:
    """The files to publish, by their paths under `reports/`. Cells open this workspace."""
    named = [pages] if isinstance(pages, str | Path) else pages
    sources = [Path(page).expanduser() for page in named]
    for source in sources:
        if source.suffix.lower() != ".qmd" or not source.is_file():
            raise InputError(f"'{source}' is no Quarto document. Give a file that ends in .qmd.")
    if len({source.stem.lower() for source in sources}) < len(sources):
        raise InputError("Two pages have one name, and so one place in the site. Rename one.")
    files: dict[str, bytes] = {}
    for source in sources:
        quarto = find_quarto(progress).in_workspace(workspace)
        with progress.task(f"Rendering {source.name}"):
            files |= _render(quarto, source)
    return files


def _render(quarto: Quarto, source: Path) -> dict[str, bytes]:
    with TemporaryDirectory(prefix="hangman-") as scratch, _twin_of(source) as twin:
        options = ["--output-dir", scratch, "--no-execute-daemon"]
        done = quarto.run(["render", twin.name, *options], twin.parent)
        made = {
            path.relative_to(scratch).as_posix(): path.read_bytes()
            for path in Path(scratch).rglob("*")
            if path.is_file()
        }
    if done.returncode:
        said = done.stdout.replace(twin.stem, source.stem)
        raise HangmanError(
            f"Cannot render '{source}', so the site is as it was. Quarto said:\n{said}"
            f"{jupyter_hint()}"
        )
    documents = [name for name in made if _is_document(Path(name), twin.stem)]
    if not documents:
        raise InputError(
            f"'{source}' gave no web page or PDF of its own name. Let its format be one of those, "
            "with no output-file, or render it with `hangman quarto render`."
        )
    for name in documents:
        content = made.pop(name)
        if name.endswith(".html"):
            _require_images(source, name, content, made)
            title = f">{html.escape(source.stem)}<"  # A page with none is given its file's name.
            content = content.replace(f">{twin.stem}<".encode(), title.encode())
        made[name.replace(twin.stem, source.stem)] = sealed(content, name)
    return {f"{_FOLDER}/{source.stem}/{name}": content for name, content in made.items()}


def _require_images(source: Path, name: str, page: bytes, made: dict[str, bytes]) -> None:
    """Quarto copies only those in or below the document's folder, and says nothing of the rest."""
    for link in _IMAGE.findall(page.decode(errors="replace")):
        url = urlsplit(html.unescape(link))
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(url.path)))
        if url.path and not (url.scheme or url.netloc or path in made):
            raise InputError(
                f"'{source}' shows the image '{unquote(link)}', which is not in or below its "
                "folder, so the site is as it was. Put the image there, and give its relative path."
            )


def _is_document(path: Path, stem: str) -> bool:
    return path.stem == stem and path.suffix in (".html", ".pdf")


@contextmanager
def _twin_of(source: Path) -> Iterator[Path]:
    """A copy beside it. Quarto works in files of a document's name, which may be the user's."""
    twin = source.with_name(f"page-{digest(source.name)}.qmd")
    try:
        shutil.copyfile(source, twin)
        yield twin
    finally:
        shutil.rmtree(twin.with_name(f"{twin.stem}_files"), ignore_errors=True)
        for path in twin.parent.glob(f"{twin.stem}.*"):
            path.unlink()


def published_pages(root: Path) -> dict[str, str]:
    """The title of each one that is there, by its path under `root`."""
    titles = {}
    for path in sorted(root.glob(f"{_FOLDER}/*/**/*")):
        if _is_document(path, path.relative_to(root).parts[1]):
            found = re.search("<title>(.+?)</title>", path.read_text("utf-8", "replace"))
            title = html.unescape(found[1]) if found else path.name
            titles[path.relative_to(root).as_posix()] = title
    return titles
