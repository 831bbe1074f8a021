"""The players of each side: finding one by name, checking it, and making it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from pipeline.errors import InputError, one_of
from pipeline.game.word_weights import PRIORS
from pipeline.players import blind, defendants, greedy, solved
from pipeline.players.base import Defendant, Honest, Player, Setting, Strategy
from pipeline.players.own import refereed
from pipeline.players.own.allowances import Limits
from pipeline.players.own.messages import CHEAT, HONEST, STRATEGY
from pipeline.players.person.player import Person
from pipeline.players.spec import Spec, parse_spec
from pipeline.players.sql_rules.rule_player import SqlRule, expression_of
from pipeline.solvers.solution import Problem, Solution

Made = TypeVar("Made", bound=Player)


@dataclass(eq=False)
class Side(Generic[Made]):
    role: str
    built_in: Sequence[type[Made]]
    own_kind: type[Made]
    make_own: Callable[[Setting, Spec], Made]
    own_arguments: tuple[int, ...]

    def __post_init__(self) -> None:
        self.entries = {kind.name: kind for kind in self.built_in}

    def traits(self, spec: Spec) -> type[Made]:
        if spec.is_rule:
            return cast(type[Made], SqlRule)
        return self.own_kind if spec.own else self.entries[spec.name]

    def parse(self, player: object, folder: Path = Path(), limits: Limits | None = None) -> Spec:
        """A checked player, with parameters that are at their default left out."""
        if isinstance(player, Spec):
            return player
        spec = _read(player, self.role, folder)
        if spec.is_rule:
            expression_of(spec)
        elif spec.own:
            refereed.count_arguments(spec, self.own_arguments, limits or Limits())
            return spec
        else:
            one_of(self.role, spec.name, self.entries)
        kind = self.traits(spec)
        for key in spec.parameters:
            one_of(f"parameter of {kind.name}", key, [kind.parameter] if kind.parameter else [])
        if kind.game and kind.game.known_defendant:
            return made_for(spec.name, honest(spec.prior, folder, limits))
        one_of("prior", spec.prior, PRIORS)
        size = spec.parameters.get("vocabulary", "1")
        if not re.fullmatch("[1-9][0-9]{0,8}", size):
            raise InputError(f"A vocabulary is a number of words, such as 5000, not {size!r}.")
        one_of("value of unlisted", spec.parameters.get("unlisted", "true"), ("true", "false"))
        is_default = spec.parameters in ({"prior": "uniform"}, {"unlisted": "false"})
        return replace(spec, parameters={}) if is_default else spec

    def needs(self, spec: Spec, wordlist: str, length: int, lives: int) -> Problem | None:
        """The solution that a player is made from, if any."""
        game = self.traits(spec).game
        return game.problem(wordlist, length, lives, spec.prior) if game else None

    def make(self, spec: Spec, setting: Setting, solution: Solution | None = None) -> Made:
        if spec.is_rule:
            return cast(Made, SqlRule(setting, spec))
        if spec.own:
            return self.make_own(setting, spec)
        kind: Any = self.entries[spec.name]
        return kind(setting, solution) if kind.game else kind(setting, **spec.parameters)


STRATEGIES = Side[Strategy](
    "strategy",
    [
        blind.RandomLetters,
        blind.FixedOrder,
        *greedy.SCORING,
        solved.ExpectedWin,
        solved.FewestMisses,
        solved.Minimax,
        solved.Equilibrium,
        blind.Ngram,
        Person,
    ],
    own_kind=refereed.OwnStrategy,
    make_own=refereed.OwnStrategy,
    own_arguments=(STRATEGY,),
)

DEFENDANTS = Side[Defendant](
    "defendant",
    [
        defendants.Uniform,
        defendants.Common,
        defendants.Hard,
        defendants.Exploiter,
        defendants.EquilibriumWords,
        defendants.GreedyDemon,
        defendants.Demon,
    ],
    own_kind=refereed.OwnCheat,
    make_own=refereed.own_defendant,
    own_arguments=(HONEST, CHEAT),
)


def _read(player: object, role: str, folder: Path) -> Spec:
    if isinstance(player, str | Path):
        spec = parse_spec(str(player), folder)
        if spec.is_rule and role != STRATEGIES.role:
            raise InputError(f"{spec} scores letters, so it is no {role}. Give it as a strategy.")
        return spec
    if callable(player):
        from pipeline.players.own.function_objects import function_spec

        return function_spec(player)
    raise InputError(f"{player!r:.60} is no {role}. Give a name or a function.")


def is_honest(spec: Spec, limits: Limits | None = None) -> bool:
    """Whether a defendant picks its word by weights, whoever is guessing."""
    if spec.own:
        allowed = (HONEST, CHEAT)
        return refereed.count_arguments(spec, allowed, limits or Limits()) == HONEST
    return issubclass(DEFENDANTS.traits(DEFENDANTS.parse(str(spec))), Honest)


def honest(player: object, folder: Path = Path(), limits: Limits | None = None) -> Spec:
    """A defendant that can be solved for."""
    names = [name for name, kind in DEFENDANTS.entries.items() if issubclass(kind, Honest)]
    spec = player if isinstance(player, Spec) else _read(player, DEFENDANTS.role, folder)
    if not is_honest(spec, limits):
        raise InputError(
            f"{spec} answers the guesser, so it is no prior. Choose from {', '.join(names)}, "
            "or give a function of (words)."
        )
    return spec


def made_for(strategy: str, defendant: Spec) -> Spec:
    """A solver's strategy, made for an honest defendant."""
    parameters = {} if str(defendant) == "uniform" else {"prior": str(defendant)}
    return Spec(strategy, parameters, expects=defendant)
