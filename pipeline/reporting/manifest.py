"""The record of what the product wrote under `reports/`. It deletes nothing else."""

import json
import re
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pipeline.assets import digest
from pipeline.files import drafting

PAGES = {
    "index": "Findings",
    "first-guess": "First guess",
    "information": "Information",
    "tournament": "Tournament",
    "hard-words": "Hard words",
    "equilibrium": "Equilibrium",
    "demon": "Demon",
    "methods": "Methods",
}
PDF = "hangman.pdf"
MANIFEST = ".manifest.json"
_OWN_FILE = re.compile(r"(figures/)?[\w-]+\.\w+")


class Finding(NamedTuple):
    figure: str
    label: str
    html: str
    page: str


class Stamp(NamedTuple):
    """Checksums of what a file was made from, and of the file as it was written."""

    source: str
    content: str


@dataclass
class Report:
    wordlist: str
    lives: int
    checksum: str
    words: int
    inputs: str = ""
    files: dict[str, Stamp] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    @property
    def folder(self) -> str:
        """Safe on any file system, and different for names that differ in any way."""
        slug = "-".join(re.findall("[a-z0-9]+", self.wordlist.lower()))[:32].strip("-")
        return f"{slug or 'list'}-{digest(self.wordlist)[:8]}-lives-{self.lives:d}"

    def intact(self, root: Path) -> dict[str, Stamp]:
        """The files that are still as they were written."""
        return {
            name: stamp
            for name, stamp in self.files.items()
            if (path := root / self.folder / name).is_file()
            and digest(path.read_bytes()) == stamp.content
        }

    def delete(self, root: Path, names: set[str]) -> None:
        """Delete some of the report's files, and the folders that this leaves empty."""
        folder = root / self.folder
        for name in filter(_OWN_FILE.fullmatch, names):
            (folder / name).unlink(missing_ok=True)
        for emptied in (folder / "figures", folder):
            with suppress(OSError):
                emptied.rmdir()


def read_manifest(root: Path) -> dict[str, Report]:
    """The reports by folder. With no readable manifest there are none, and all is made again."""
    try:
        reports = [Report(**entry) for entry in json.loads((root / MANIFEST).read_bytes())]
        for report in reports:
            report.files = {name: Stamp(*stamp) for name, stamp in report.files.items()}
            report.findings = [Finding(*finding) for finding in report.findings]
        return {report.folder: report for report in reports}
    except (FileNotFoundError, ValueError, TypeError, AttributeError):
        return {}


def write_files(folder: Path, files: dict[str, bytes]) -> None:
    """Write all aside and then move them in, so that a full disk leaves the old ones whole."""
    with ExitStack() as drafts:
        for name, content in reversed(files.items()):
            path = folder / name
            if not path.is_file() or path.read_bytes() != content:
                path.parent.mkdir(parents=True, exist_ok=True)
                drafts.enter_context(drafting(path)).write_bytes(content)
