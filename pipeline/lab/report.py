"""Rendering a list's report from what is stored."""

from functools import partial
from pathlib import Path

from pipeline.lab.staleness import refresh, report_fingerprint
from pipeline.lab.workspace import Workspace
from pipeline.reporting.results import Subject
from pipeline.reporting.site import add_pages, render_reports


def render(
    workspace: Workspace, subject: Subject, own_pages: dict[str, bytes] | None = None
) -> Path:
    """Returns the page to open."""
    refresh(workspace)
    fingerprint = partial(report_fingerprint, workspace.database)
    page = render_reports(workspace.database, subject, workspace.progress, fingerprint)
    if own_pages:
        add_pages(workspace.database, own_pages, workspace.progress)
    return page
