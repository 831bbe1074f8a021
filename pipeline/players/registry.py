"""Every built-in player: its name, what it does, what it needs, and how it is made."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np

from pipeline.errors import InputError, unknown
from pipeline.game.scoring import ENTROPY, ENTROPY_HIT, SMALLEST_CLASS
from pipeline.players.base import Defendant, Exploiter, Honest, Setting, Strategy
from pipeline.players.cheats import Demon, GreedyDemon
from pipeline.players.custom import CustomStrategy, custom_defendant
from pipeline.players.functions import function_spec
from pipeline.players.loading import OwnFunction
from pipeline.players.person import Person
from pipeline.players.priors import PRIORS
from pipeline.players.spec import Spec, parse_spec
from pipeline.players.strategies import FixedOrder, Ngram, PolicyPlayer, RandomLetters, Scoring
from pipeline.solvers.games import DEMON, NASH, PRIOR, Game
from pipeline.solvers.solution import Problem, Solution

Made = TypeVar("Made")


@dataclass(frozen=True)
class Entry(Generic[Made]):
    description: str
    make: Callable[..., Made]  # From a Setting, then the solution if any, else the parameters.
    parameter: str | None = None
    game: Game | None = None  # The solver that it needs.


@dataclass(frozen=True)
class Side(Generic[Made]):
    """The players of one side."""

    role: str
    entries: dict[str, Entry[Made]]
    make_custom: Callable[[Setting, Spec], Made]
    custom_arguments: tuple[int, ...]

    def parse(self, player: object, folder: Path = Path()) -> Spec:
        """A checked player, with parameters that are at their default left out."""
        if isinstance(player, Spec):
            return player
        if not callable(player) and not isinstance(player, str):
            raise InputError(f"{player!r:.60} is no {self.role}. Give a name or a function.")
        spec = function_spec(player) if callable(player) else parse_spec(player, folder=folder)
        if spec.file:
            OwnFunction(spec, self.custom_arguments)
            return spec
        if spec.name not in self.entries:
            raise unknown(self.role, spec.name, self.entries)
        if spec.name == "expected-win" and spec.parameters.keys() == {"prior"}:
            return expecting(spec.prior, folder)
        allowed = list(filter(None, [self.entries[spec.name].parameter]))
        for key, value in spec.parameters.items():
            if key not in allowed:
                raise unknown(f"parameter of {spec.name}", key, allowed)
            if key == "prior" and value not in PRIORS:
                raise unknown("prior", value, PRIORS)
            if key == "vocabulary" and not re.fullmatch("[1-9][0-9]{0,8}", value):
                raise InputError(f"A vocabulary is a number of words, such as 5000, not {value!r}.")
        return replace(spec, parameters={}) if spec.parameters.get("prior") == "uniform" else spec

    def needs(self, spec: Spec, wordlist: str, length: int, lives: int) -> Problem | None:
        """The solution that a player is made from, if any."""
        game = None if spec.file else self.entries[spec.name].game
        return game.problem(wordlist, length, lives, spec.prior) if game else None

    def make(self, spec: Spec, setting: Setting, solution: Solution | None = None) -> Made:
        if spec.file:
            return self.make_custom(setting, spec)
        entry = self.entries[spec.name]
        if entry.game and solution is None:  # No known word has this length.
            return self.entries["ngram"].make(setting)
        return (
            entry.make(setting, solution) if entry.game else entry.make(setting, **spec.parameters)
        )


def _scoring(description: str, **options: int) -> Entry[Strategy]:
    return Entry(description, partial(Scoring, **options), "prior")  # type: ignore[arg-type]


def _by_prior(description: str, prior: str) -> Entry[Defendant]:
    return Entry(description, lambda setting: Honest(PRIORS[prior](setting.secret_lexicon)))


STRATEGIES: Side[Strategy] = Side(
    "strategy",
    {
        "random": Entry("any unguessed letter, evenly", RandomLetters),
        "fixed-order": Entry("letters by how many words of the whole list hold them", FixedOrder),
        "frequency": _scoring("the letter held by the most candidates"),
        "proportional": _scoring("at random, in proportion to that count", drawn=True),
        "entropy": _scoring("the letter whose partition has the most entropy", rule=ENTROPY),
        "entropy-hit": _scoring("the most entropy times chance of a hit", rule=ENTROPY_HIT),
        "smallest-class": _scoring("the smallest largest class", rule=SMALLEST_CLASS),
        "expected-win": Entry("for the best chance against a prior", PolicyPlayer, "prior", PRIOR),
        "minimax": Entry("for the fewest misses against a perfect cheat", PolicyPlayer, game=DEMON),
        "equilibrium": Entry(
            "by the mixed strategy that the Nash solver found", PolicyPlayer, game=NASH
        ),
        "ngram": Entry("by a letter model, for words outside the list", Ngram),
        "person": Entry("as a model of people does: familiar words first", Person, "vocabulary"),
    },
    CustomStrategy,
    (2,),
)

DEFENDANTS: Side[Defendant] = Side(
    "defendant",
    {
        "uniform": _by_prior("any word, evenly", "uniform"),
        "common": _by_prior("by usage", "common"),
        "hard": _by_prior("in proportion to 2^(misses that frequency makes)", "hard"),
        "exploiter": Entry("the worst word for the strategy it faces", lambda _: Exploiter()),
        "equilibrium": Entry(
            "by the mix of words that the Nash solver found",
            lambda _, solution: Honest(solution.tickets.astype(np.float64)),
            game=NASH,
        ),
        "demon-greedy": Entry("cheats by keeping the largest class", GreedyDemon),
        "demon": Entry("cheats perfectly", Demon, game=DEMON),
    },
    custom_defendant,
    (1, 3),
)


def honest(player: object, folder: Path = Path()) -> Spec:
    """A defendant that picks its word by weights, whoever is guessing."""
    spec, names = DEFENDANTS.parse(player, folder), [*PRIORS, "equilibrium"]
    if OwnFunction(spec, (1, 3)).arity != 1 if spec.file else spec.name not in names:
        raise InputError(
            f"{spec} answers the guesser, so it is no prior. Choose from {', '.join(names)}, "
            "or give a function of (words)."
        )
    return spec


def expecting(defendant: object, folder: Path = Path()) -> Spec:
    """`expected-win`, made for a defendant."""
    prior = honest(defendant, folder)
    return Spec(
        "expected-win", {"prior": str(prior)} if prior != Spec("uniform") else {}, expects=prior
    )
