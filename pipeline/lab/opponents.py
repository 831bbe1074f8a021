"""Making a player for a person who is waiting."""

from pipeline import defaults
from pipeline.jobs.batch import Solve
from pipeline.jobs.solving import SolveJob, run_solver
from pipeline.lab.priors import weights_of
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Setting
from pipeline.players.registry import Made, Side
from pipeline.players.spec import Spec
from pipeline.solvers.solution import Solution
from pipeline.store.solutions import stored_solutions

_BRIEF_WORK = 3 * 10**7


def make_player(
    workspace: Workspace, side: Side[Made], spec: Spec, name: str, setting: Setting
) -> Made:
    solution = solution_for(workspace, side, spec, name, setting.length, setting.lives)
    return side.make(spec, setting, solution)


def solution_for(
    workspace: Workspace, side: Side[Made], spec: Spec, name: str, length: int, lives: int
) -> Solution | None:
    """A player that needs a solution gets the stored one, or one from a brief search.

    A brief one is not stored, or later tournaments would play by it.
    """
    problem = side.needs(spec, name, length, lives)
    if problem is None or len(workspace.lexicon(problem)) == 0:
        return None
    workspace.meet([spec.expects or spec])
    workspace.mark_stale(games=False)
    if problem in stored_solutions(workspace.database):
        solution = workspace.solution(problem)
    else:
        with workspace.progress.task("Thinking"):
            how = Solve(problem.game, budget=_BRIEF_WORK)
            weights = weights_of(workspace, problem) if problem.defendant else None
            job = SolveJob(problem, workspace.packed(name), how, None, weights)
            solution = run_solver(job).solution
    if solution.upper - solution.lower > defaults.GAP:
        workspace.progress.tell(
            f"{spec} plays from a search that is not finished ({solution.lower:.4g} to "
            f"{solution.upper:.4g}). `hangman solve {problem.game}` takes it further."
        )
    return solution
