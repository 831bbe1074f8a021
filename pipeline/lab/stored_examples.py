"""The examples that the reports explain with, as steps of a run."""

from functools import partial

import polars as pl

from pipeline.jobs.examples import Tables, openings, studies
from pipeline.jobs.executors import Call, Place
from pipeline.lab.carrying_out import Step
from pipeline.lab.simulate import Simulation
from pipeline.solvers.games import DEMON, PRIOR
from pipeline.solvers.solution import Problem
from pipeline.store.outbox import Parcel

_OPENINGS_WORK = 1e8


class ExamplesStep(Step):
    """Studies of the demon at one length, or the openings of the uniform prior."""

    stage = "Finding examples"
    place = Place.PROCESS

    def __init__(self, simulation: Simulation, problem: Problem) -> None:
        super().__init__(simulation.workspace, simulation.fingerprints)
        [self._lives] = simulation.batch.lives
        self._effort = str(simulation.batch.effort)
        self.problem = problem
        self.lists = [problem.wordlist]
        self.reads = [problem]
        self.needs = [simulation.solvers[problem]] if problem in simulation.solvers else []
        kind = "studies" if problem.game == DEMON.name else "openings"
        self._name = f"{kind} {problem.length} {self._lives}"
        self._stored = self.workspace.stored.steps.get((problem.wordlist, self._name))

    def has_work(self) -> bool:
        return self._stored != self.now.examples(self.problem)

    def start(self) -> Call | None:
        if not self.has_work():
            return None
        workspace = self.workspace
        name = self.problem.wordlist
        given = workspace.packed(name), self._lives, workspace.solution(self.problem)
        if self.problem.game == DEMON.name:
            return partial(studies, *given, workspace.info(name).language)
        return partial(openings, *given, min(PRIOR.budget(self._effort), _OPENINGS_WORK))

    def finish(self, tables: Tables) -> None:
        name, _, length, *_ = self.problem
        parcel = Parcel({name: self.workspace.info(name).checksum})
        for table, rows in tables.items():
            parcel.put(table, {"wordlist": name, "length": length, "lives": self._lives}, rows)
        fingerprint = pl.DataFrame({"fingerprint": [self.now.examples(self.problem)]})
        parcel.put("steps", {"wordlist": name, "step": self._name}, fingerprint)
        self.workspace.outbox.post(parcel)


def example_steps(simulation: Simulation, main_length: int) -> list[ExamplesStep]:
    [name] = simulation.batch.words
    [lives] = simulation.batch.lives
    problems = [PRIOR.problem(name, main_length, lives)]
    problems += [DEMON.problem(name, length, lives) for length in simulation.lengths]
    steps = [ExamplesStep(simulation, problem) for problem in problems]
    return [step for step in steps if step.needs or step.has_work()]
