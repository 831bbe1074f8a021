"""Making a player for a person who is waiting."""

from pipeline.lab.loading import Loader
from pipeline.lab.solving import solve_all
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Setting
from pipeline.players.registry import Player, Side
from pipeline.players.spec import Spec
from pipeline.store.solutions import stored_solutions
from pipeline.tournament.batch import Solve

_BRIEF_WORK = 3 * 10**7


def seat(
    workspace: Workspace, side: Side[Player], spec: Spec, name: str, setting: Setting
) -> Player:
    """A player that needs a solution gets the stored one, or one from about a second's search."""
    problem = side.needs(spec, name, setting.length, setting.lives)
    if problem is None or len(setting.lexicon) == 0:
        return side.make(spec, setting)
    if problem not in stored_solutions(workspace.database):
        solve_all(workspace, {problem: Solve(problem.game, budget=_BRIEF_WORK)})
    solution = Loader(workspace).solution(problem)
    if solution.upper - solution.lower > Solve.gap:
        workspace.progress.tell(
            f"{spec} plays from a search that is not finished ({solution.lower:.4g} to "
            f"{solution.upper:.4g}). `hangman solve {problem.game}` takes it further."
        )
    return side.make(spec, setting, solution)
