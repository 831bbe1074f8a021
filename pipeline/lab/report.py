"""Rendering a list's report from what is stored."""

from functools import partial
from pathlib import Path

from pipeline.lab.staleness import refresh, report_fingerprint
from pipeline.lab.workspace import Workspace
from pipeline.reporting.results import Subject
from pipeline.reporting.site import render_reports


def render(workspace: Workspace, subject: Subject) -> Path:
    """Returns the page to open."""
    refresh(workspace)
    fingerprint = partial(report_fingerprint, workspace.database)
    return render_reports(workspace.database, subject, workspace.progress, fingerprint)
