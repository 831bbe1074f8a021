"""Running a command's tasks on a workspace, which stores each result as it comes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from pipeline.jobs.batch import Machines
from pipeline.jobs.executors import Place, cores, places
from pipeline.jobs.tasks import Task, run_tasks, with_needs
from pipeline.lab.staleness import Fingerprints
from pipeline.lab.workspace import Workspace
from pipeline.progress import Meter
from pipeline.solvers.solution import Problem
from pipeline.store.solution_rows import stored_solutions
from pipeline.store.wordlists import require_lists

_WORTH_PROCESSES = 8  # Seconds of Python, below which starting workers gains nothing.


class Step(Task):
    """A task that is made from what a workspace holds, and whose result is stored there.

    `now` follows the steps as they finish, so each is stamped with just what it was made from.
    """

    lists: Sequence[str] = ()  # The word lists that it reads.
    reads: Sequence[Problem] = ()  # The solutions that it reads, where they exist.

    def __init__(self, workspace: Workspace, now: Fingerprints) -> None:
        self.workspace = workspace
        self.now = now


@contextmanager
def showing(workspace: Workspace, tasks: Sequence[Task], more: float = 0) -> Iterator[Meter]:
    """A display for these tasks and `more` seconds. It gives no time left for users' own code."""
    seconds = sum(task.seconds for task in tasks) + more
    is_known = not any(task.is_guesswork for task in tasks)
    stages = {task.stage for task in tasks}
    title = stages.pop() if len(stages) == 1 else "Running"
    with workspace.progress.task(title, seconds=seconds if is_known else None) as meter:
        yield meter


def carry_out(workspace: Workspace, wanted: Iterable[Task], machines: Machines) -> None:
    """Of tasks with equal priority, the earlier starts first."""
    tasks = with_needs(wanted)
    if not tasks:
        workspace.outbox.send_posted()
        return
    _choose_places(tasks, machines)
    _load(workspace, [task for task in tasks if isinstance(task, Step)])
    with (
        showing(workspace, tasks) as meter,
        workspace.outbox.posting(),
        places(machines.workers or cores(), machines.scheduler) as where,
    ):
        run_tasks(tasks, where, meter)
    with workspace.database.reading():
        require_lists(workspace.database, workspace.lists.values())
        workspace.read_again()


def _choose_places(tasks: Sequence[Task], machines: Machines) -> None:
    """Steps go to the cluster if there is one. A few seconds of Python stay in this process."""
    steps = [task for task in tasks if isinstance(task, Step)]
    in_python = [step for step in steps if step.place is Place.PROCESS]
    is_much = sum(step.seconds for step in in_python) > _WORTH_PROCESSES
    workers = machines.workers or (cores() if is_much else 1)
    if machines.scheduler:
        for step in steps:
            step.place = Place.CLUSTER
    elif min(workers, len(in_python)) == 1:
        for step in in_python:
            step.place = Place.IN_TURN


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
