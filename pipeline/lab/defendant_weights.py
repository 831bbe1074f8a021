"""The weights of honest defendants: the built-in priors, users' own, and `equilibrium`."""

from pipeline.errors import InputError
from pipeline.game.arrays import Floats
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Honest, Setting
from pipeline.players.own.allowances import Limits
from pipeline.players.registry import DEFENDANTS
from pipeline.players.spec import Spec
from pipeline.solvers.games import mix_of
from pipeline.solvers.solution import Problem


def weights_of(
    workspace: Workspace, problem: Problem, spec: Spec, limits: Limits | None = None
) -> tuple[Floats, dict[str, str]]:
    """By word, with the checksums of the files that a user's defendant read to make them."""
    mix = mix_of(problem)
    if mix and not workspace.has_solution(mix):
        raise InputError(
            "The equilibrium's words are not known yet. First run `hangman solve nash "
            f"--lengths {mix.length} --lives {mix.lives}` on this list."
        )
    words = workspace.words(problem.wordlist)
    setting = Setting(words, words, problem.length, problem.policy_lives, limits or Limits())
    with DEFENDANTS.make(spec, setting, mix and workspace.solution(mix)) as defendant:
        if not isinstance(defendant, Honest) or defendant.rolls:
            raise InputError(
                f"{spec} rolls dice, so its chances are not known. "
                "Return a dict of words to weights."
            )
        return defendant.weights, defendant.own.data_files if defendant.own else {}
