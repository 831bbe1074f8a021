"""Rendering a list's report from what is stored."""

from pathlib import Path

from pipeline.lab.staleness import refresh
from pipeline.lab.workspace import Workspace
from pipeline.reporting.results import Subject
from pipeline.reporting.site import render_reports


def render(
    workspace: Workspace, subject: Subject, own_pages: dict[str, bytes] | None = None
) -> Path:
    """Returns the page to open."""
    refresh(workspace)
    return render_reports(workspace.database, subject, workspace.progress, own_pages or {})
