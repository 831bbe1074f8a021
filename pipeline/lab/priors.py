"""The weights of honest defendants: the built-in priors, users' own, and `equilibrium`."""

from collections.abc import Sequence

from pipeline.errors import InputError
from pipeline.game.arrays import Floats
from pipeline.jobs.executors import run_jobs
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Setting
from pipeline.players.custom import own_weights
from pipeline.players.priors import PRIORS
from pipeline.solvers.solution import Problem
from pipeline.store.solutions import stored_solutions
from pipeline.store.staleness import mix_of


def weights_of(workspace: Workspace, problem: Problem) -> Floats:
    if problem.defendant in PRIORS:
        return PRIORS[problem.defendant](workspace.lexicon(problem))
    return given_weights(workspace, [problem])[problem]


def given_weights(workspace: Workspace, problems: Sequence[Problem]) -> dict[Problem, Floats]:
    """The job must have met the users' own."""
    weights, jobs = {}, []
    for problem in problems:
        if not (mix := mix_of(problem)):
            words, spec = workspace.words(problem.wordlist), workspace.own[str(problem.defendant)]
            jobs.append(
                (Setting(words, words, problem.length, problem.policy_lives), spec, problem)
            )
        elif mix in stored_solutions(workspace.database):
            weights[problem] = workspace.solution(mix).tickets.astype(float)
        else:
            raise InputError(
                "The equilibrium's words are not known yet. First run `hangman solve nash "
                f"--lengths {mix.length} --lives {mix.lives}` on this list."
            )
    found = run_jobs(own_weights, jobs, 1, apart=True) if jobs else ()
    return weights | {job[2]: result for job, result in found}
