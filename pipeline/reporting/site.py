"""Keeping a workspace's `reports/` in step with its database."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock

from pipeline.assets import asset, code_digest, digest, files_digest, product_version
from pipeline.errors import HangmanError, InputError
from pipeline.progress import Progress
from pipeline.reporting.landing import SIGNATURE, landing_page
from pipeline.reporting.manifest import MANIFEST, Report, Stamp, read_manifest, write_files
from pipeline.reporting.results import Subject
from pipeline.store.database import Database
from pipeline.store.formats import product_tables, sql_text

_LANDING = "index.html"


def render_reports(
    database: Database, wordlist: str, lives: int, seed: int, progress: Progress
) -> Path:
    """Bring one list's report up to date, and return the page to open."""
    subject = Subject(wordlist, lives, seed)
    with _reports_folder(database) as root:
        lists, reports = _lists(database), read_manifest(root)
        report = Report(wordlist, lives, *lists[wordlist], _inputs(database, subject))
        old = reports.pop(report.folder, report)
        intact = old.intact(root)
        if intact and intact == old.files and old.inputs == report.inputs:
            report = old
        else:
            _render(database, subject, report, intact, root / report.folder, progress)
            report.delete(root, old.files.keys() - report.files.keys())
        _publish(root, {report.folder: report} | reports, lists)
    return root / _LANDING


def prune_reports(database: Database) -> None:
    """Drop the reports of lists that are gone or whose words have changed."""
    if (database.workspace / "reports" / MANIFEST).exists():
        with _reports_folder(database) as root:
            _publish(root, read_manifest(root), _lists(database))


@contextmanager
def _reports_folder(database: Database) -> Iterator[Path]:
    """`reports/`, for one writer at a time, unless it holds someone else's site."""
    root = database.workspace / "reports"
    try:
        if root.resolve() == asset("reports").resolve() or _has_foreign_landing(root):
            raise InputError(
                f"'{root}' holds pages that hangman did not render. "
                "Move them, or choose another --workspace."
            )
        with FileLock(database.workspace / ".reports.lock"):
            yield root
    except OSError as error:
        raise HangmanError(
            f"Cannot write the reports in '{root}': {error}. "
            "The results are stored. Fix that, and run `hangman report`."
        ) from error


def _has_foreign_landing(root: Path) -> bool:
    landing = root / _LANDING
    unrecorded = landing.is_file() and not (root / MANIFEST).exists()
    return unrecorded and SIGNATURE.encode() not in landing.read_bytes()


def _lists(database: Database) -> dict[str, tuple[str, int]]:
    rows = database.rows("SELECT wordlist, checksum, words FROM wordlists")
    return {name: (checksum, words) for name, checksum, words in rows}


def _inputs(database: Database, subject: Subject) -> str:
    """A checksum of the list's rows in every table, and of all the source that shows them."""
    tables = [name for name in product_tables() if "wordlist VARCHAR" in sql_text(f"schema/{name}")]
    sums = " UNION ALL ".join(
        f"SELECT '{table}', sum(hash(t)) FROM {table} AS t WHERE wordlist = $name"
        for table in tables
    )
    files = [*asset("reports").rglob("*"), *asset("queries").rglob("*.sql")]
    return digest(
        subject,
        sorted(database.rows(sums, name=subject.wordlist)),
        files_digest(filter(Path.is_file, files)),
        code_digest(__name__),
        product_version(),
    )


def _render(
    database: Database,
    subject: Subject,
    report: Report,
    intact: dict[str, Stamp],
    folder: Path,
    progress: Progress,
) -> None:
    """Write the files whose source has changed, and note them all in `report`."""
    with progress.task("Writing the pages"):
        # These bring in altair, which an unchanged report should not wait for.
        from pipeline.reporting.build import build, sources
        from pipeline.reporting.pages import write_draft

        draft = write_draft(database, subject)
    source = sources(draft)
    kept = {name: stamp for name, stamp in intact.items() if source.get(name) == stamp.source}
    wanted = source.keys() - kept.keys()
    made = build(draft, wanted, folder, progress) if wanted else {}
    write_files(folder, made)
    report.files = kept | {name: Stamp(source[name], digest(made[name])) for name in sorted(made)}
    report.findings = draft.findings


def _publish(root: Path, reports: dict[str, Report], lists: dict[str, tuple[str, int]]) -> None:
    """Record and link the reports whose lists are still stored, and delete the others."""
    for folder, report in list(reports.items()):
        if lists.get(report.wordlist) != (report.checksum, report.words):
            reports.pop(folder).delete(root, set(report.files))
    present = [report for folder, report in reports.items() if (root / folder / _LANDING).exists()]
    manifest = json.dumps([asdict(report) for report in reports.values()], indent=1).encode()
    write_files(root, {MANIFEST: manifest, _LANDING: landing_page(present)})
