"""Running a command's tasks on a workspace, which stores each result as it comes."""

from collections.abc import Iterable, Sequence

from pipeline.jobs.executors import Machines
from pipeline.jobs.tasks import Task, run_tasks, with_needs
from pipeline.lab.staleness import Fingerprints
from pipeline.lab.workspace import Workspace
from pipeline.solvers.solution import Problem
from pipeline.store.solution_rows import stored_solutions
from pipeline.store.wordlists import require_lists


class Step(Task):
    """A task that is made from what a workspace holds, and whose result is stored there.

    `now` follows the steps as they finish, so each is stamped with just what it was made from.
    """

    lists: Sequence[str] = ()  # The word lists that it reads.
    reads: Sequence[Problem] = ()  # The solutions that it reads, where they exist.

    def __init__(self, workspace: Workspace, now: Fingerprints) -> None:
        self.workspace = workspace
        self.now = now


def carry_out(workspace: Workspace, wanted: Iterable[Task], machines: Machines) -> None:
    tasks = with_needs(wanted)
    if not tasks:
        workspace.outbox.send_posted()
        return
    _load(workspace, [task for task in tasks if isinstance(task, Step)])
    with workspace.outbox.posting():
        run_tasks(tasks, machines, workspace.progress)
    with workspace.database.reading():
        require_lists(workspace.database, workspace.lists.values())
        workspace.read_again()


def _load(workspace: Workspace, steps: Sequence[Step]) -> None:
    """Read what they are made from, and its fingerprints, all at one moment."""
    with workspace.database.reading():
        stored = stored_solutions(workspace.database)
        for now in {step.now for step in steps}:
            now.note(stored)
        for step in steps:
            for name in step.lists:
                workspace.packed(name)
            for problem in stored.keys() & step.reads:
                workspace.solution(problem)
