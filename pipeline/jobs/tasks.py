"""A graph of tasks, and the one loop that runs it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from graphlib import TopologicalSorter
from typing import Any, TypeVar

from pipeline import jit
from pipeline.jobs.executors import Call, Place, Places, places
from pipeline.progress import Meter

Result = TypeVar("Result")

_LOOK_AROUND = 1.0  # Seconds, after which a cluster may have room for more.


class Task(ABC):
    """Only its call runs elsewhere. Its methods run in the loop's own thread."""

    stage = ""  # What the display calls it.
    place = Place.THREAD
    needs: Sequence["Task"] = ()
    seconds = 0.0  # Its rough cost, on one core.
    priority = 0  # The highest starts first, and so do the tasks that it needs.
    is_guesswork = False  # Whether it runs a user's code, whose cost nobody knows.

    @abstractmethod
    def start(self) -> Call | None:
        """Its work, once its needs are met. None if that turns out to be done."""

    @abstractmethod
    def finish(self, result: Any) -> None:
        """Take what the call returned."""

    def halt(self) -> bool:
        """Ask the call to stop. True if it will soon return something that is worth keeping."""
        return False


def with_needs(tasks: Iterable[Task]) -> list[Task]:
    """Each task once, after all that it needs."""
    found: dict[Task, None] = {}

    def add(task: Task) -> None:
        if task not in found:
            for need in task.needs:
                add(need)
            found[task] = None

    for task in tasks:
        add(task)
    return list(found)


def run_tasks(tasks: Sequence[Task], where: Places, meter: Meter) -> None:
    """Start each task as soon as its needs are met and there is room. `tasks` hold their needs."""
    _Loop(tasks, where, meter).run()


class _Loop:
    def __init__(self, tasks: Sequence[Task], where: Places, meter: Meter) -> None:
        self._places = where
        self._meter = meter
        self._order = {task: number for number, task in enumerate(tasks)}
        self._priority = {task: task.priority for task in tasks}
        for task in reversed(with_needs(tasks)):
            for need in task.needs:
                self._priority[need] = max(self._priority[need], self._priority[task])
        self._graph = TopologicalSorter({task: task.needs for task in tasks})
        self._ready: list[Task] = []
        self._running: dict[Future[Any], Task] = {}

    def run(self) -> None:
        self._graph.prepare()
        try:
            while self._graph.is_active():
                self._ready += self._graph.get_ready()
                if task := self._next():
                    self._start(task)
                else:
                    for future in wait(self._running, _LOOK_AROUND, FIRST_COMPLETED).done:
                        self._finish(future)
        except BaseException as error:
            halted = [future for future, task in self._running.items() if task.halt()]
            if isinstance(error, KeyboardInterrupt):
                for future in filter(_ends_soon, halted):
                    self._finish(future)
            raise

    def _next(self) -> Task | None:
        """Among equals, threads and processes take turns, since threads share an interpreter."""
        busy = Counter(task.place for task in self._running.values())
        roomy = {place for place in Place if self._places.has_room(place, busy)}
        return min(
            (task for task in self._ready if task.place in roomy),
            key=lambda task: (-self._priority[task], busy[task.place], self._order[task]),
            default=None,
        )

    def _start(self, task: Task) -> None:
        self._ready.remove(task)
        self._meter.begin(task, task.seconds, task.stage)
        if call := task.start():
            self._running[self._places.submit(task.place, call)] = task
        else:
            self._done(task)

    def _finish(self, future: Future[Any]) -> None:
        task = self._running.pop(future)
        task.finish(future.result())
        self._done(task)

    def _done(self, task: Task) -> None:
        self._meter.end(task)
        self._graph.done(task)


def _ends_soon(future: Future[Any]) -> bool:
    """Wait for a halted task, unless it is compiling, which nothing can interrupt."""
    while not wait([future], 0.5).done:
        if jit.compiling():
            return False
    return True


class Plain(Task):
    """A call that is known from the start."""

    def __init__(
        self, call: Call, place: Place, finish: Callable[[Any], None] = lambda _: None
    ) -> None:
        self.place = place
        self._call = call
        self._finish = finish

    def start(self) -> Call:
        return self._call

    def finish(self, result: Any) -> None:
        self._finish(result)


def run_calls(calls: Sequence["partial[Result]"], workers: int, meter: Meter) -> list[Result]:
    """Calls that need nothing of each other, in processes if there are several workers."""
    results: dict[int, Result] = {}

    def finish(number: int, result: Result) -> None:
        results[number] = result
        meter.advance()

    place = Place.PROCESS if min(workers, len(calls)) > 1 else Place.IN_TURN
    tasks = [Plain(call, place, partial(finish, number)) for number, call in enumerate(calls)]
    with places(workers) as where:
        run_tasks(tasks, where, Meter(""))
    return [results[number] for number in range(len(calls))]
