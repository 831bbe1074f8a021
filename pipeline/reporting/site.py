"""Keeping a workspace's `reports/` in step with its database."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock

from pipeline.assets import asset, code_digest, digest, files_digest, product_version
from pipeline.errors import HangmanError, InputError
from pipeline.files import remove_drafts
from pipeline.progress import Progress
from pipeline.reporting.landing import COMPARISON, LANDING, format_1_landing, top_pages
from pipeline.reporting.manifest import (
    MANIFEST,
    Report,
    Stamp,
    is_sealed,
    read_manifest,
    sealed,
    write_files,
)
from pipeline.reporting.results import Subject
from pipeline.store.database import Database
from pipeline.store.formats import product_tables, sql_text


def render_reports(
    database: Database, wordlist: str, lives: int, seed: int, progress: Progress
) -> Path:
    """Bring one list's report up to date, and return the page to open."""
    subject = Subject(wordlist, lives, seed)
    with _reports_folder(database) as root:
        before = read_manifest(root)
        report = Report(
            wordlist, lives, *_lists(database)[wordlist], _inputs(database, subject), seed
        )
        old = before.get(report.folder, report)
        ours, others = old.survey(root)
        if old.files and old.files.keys() <= ours | others and old.inputs == report.inputs:
            report = old
        else:
            intact = {name: stamp for name, stamp in old.files.items() if name in ours}
            _render(database, subject, report, intact, others, root / report.folder, progress)
            report.delete(root, ours - report.files.keys())
        _tell_of_kept(root / report.folder, others & report.files.keys(), progress)
        reports = {report.folder: report} | {f: r for f, r in before.items() if f != report.folder}
        published = _publish(database, root, reports, before, progress, report)
    return root / LANDING if published else root / report.folder / LANDING


def drop_reports(database: Database, wordlist: str, progress: Progress) -> None:
    """Delete a list's reports, whether or not the manifest knows of them."""
    root = database.workspace / "reports"
    folders = list(root.glob(Report(wordlist, 0, "", 0).folder.removesuffix("0") + "[0-9]*"))
    if folders or (root / COMPARISON).exists():
        with _reports_folder(database):
            before = read_manifest(root)
            for folder in folders:
                lives = folder.name.rpartition("-")[2]
                report = before.get(folder.name) or Report(
                    wordlist, int(lives) if lives.isdecimal() else 0, "", 0
                )
                ours, others = report.survey(root)
                report.delete(root, ours)
                _tell_of_kept(folder, others, progress)
            reports = {folder: r for folder, r in before.items() if r.wordlist != wordlist}
            _publish(database, root, reports, before, progress)


def _tell_of_kept(folder: Path, names: set[str], progress: Progress) -> None:
    if names:
        progress.remark(
            f"Left alone in '{folder}', not being as hangman wrote them: "
            f"{', '.join(sorted(names))}. "
            "They may be out of date. Move or delete a file to have it made again."
        )


@contextmanager
def _reports_folder(database: Database) -> Iterator[Path]:
    """`reports/`, for one writer at a time."""
    root = database.workspace / "reports"
    if root.resolve() == asset("reports").resolve():
        raise InputError(f"'{root}' holds the pages' source. Choose another --workspace.")
    try:
        with FileLock(database.workspace / ".reports.lock"):
            for folder in (root, *root.glob("*-lives-*"), *root.glob("*-lives-*/figures")):
                remove_drafts(folder)
            yield root
    except OSError as error:
        raise HangmanError(
            f"Cannot write the reports in '{root}': {error}. "
            "The results are stored. Fix that, and run `hangman report`."
        ) from error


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
    others: set[str],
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
    wanted = source.keys() - kept.keys() - others
    made = build(draft, wanted, folder, progress) if wanted else {}
    made = {name: sealed(content, name) for name, content in sorted(made.items())}
    write_files(folder, made)
    # A file that was edited or could not be made gets a blank stamp, and so is wanted once missing.
    stamps = {name: Stamp(source[name], digest(content)) for name, content in made.items()}
    report.files = dict.fromkeys(sorted(source.keys() - kept.keys()), Stamp("", "")) | kept | stamps
    report.delete(folder.parent, (wanted - made.keys()) & intact.keys())
    report.findings = draft.findings


def _publish(
    database: Database,
    root: Path,
    reports: dict[str, Report],
    before: dict[str, Report],
    progress: Progress,
    current: Report | None = None,
) -> bool:
    """Record the reports and link them. False if the landing page is someone else's."""
    present = [r for folder, r in reports.items() if (root / folder / LANDING).exists()]
    found = {
        name: (root / name).read_bytes()
        for name in (LANDING, COMPARISON)
        if (root / name).is_file()
    }
    others = {
        name
        for name, content in found.items()
        if not is_sealed(content, name) and content != format_1_landing(before.values())
    }
    for report in reports.values():
        subject = Subject(report.wordlist, report.lives, report.seed)
        report.outdated = report is not current and report.inputs != _inputs(database, subject)
    pages = top_pages(database, present)
    files = {name: sealed(page, name) for name, page in pages.items() if name not in others}
    manifest = json.dumps([asdict(report) for report in reports.values()], indent=1).encode()
    write_files(root, {MANIFEST: manifest} | files)
    for name in found.keys() - others - pages.keys():
        (root / name).unlink()
    _tell_of_kept(root, others, progress)
    return LANDING not in others
