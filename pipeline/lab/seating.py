"""Making a player for a person who is waiting."""

from pipeline.defaults import DEFAULT_GAP
from pipeline.lab.loading import Loader
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Setting
from pipeline.players.registry import Player, Side
from pipeline.players.spec import Spec
from pipeline.store.solutions import stored_solutions
from pipeline.tournament.jobs import SolveJob, run_solver

_BRIEF_WORK = 3 * 10**7


def seat(
    workspace: Workspace, side: Side[Player], spec: Spec, name: str, setting: Setting
) -> Player:
    """A player that needs a solution gets the stored one, or one from a brief search.

    A brief one is not stored, or later tournaments would play by it.
    """
    problem, loader = side.needs(spec, name, setting.length, setting.lives), Loader(workspace)
    if problem is None or len(setting.lexicon) == 0:
        return side.make(spec, setting)
    if problem in stored_solutions(workspace.database):
        solution = loader.solution(problem)
    else:
        with workspace.progress.task("Thinking"):
            job = SolveJob(problem, loader.packed(name), _BRIEF_WORK, DEFAULT_GAP, None, None)
            solution = run_solver(job).solution
    if solution.upper - solution.lower > DEFAULT_GAP:
        workspace.progress.tell(
            f"{spec} plays from a search that is not finished ({solution.lower:.4g} to "
            f"{solution.upper:.4g}). `hangman solve {problem.game}` takes it further."
        )
    return side.make(spec, setting, solution)
