"""Small results that the reports explain with: games guess by guess, and where greed loses."""

from random import Random

import numpy as np
import polars as pl

from pipeline.assets import code_digest, digest
from pipeline.game.tree import tree_misses
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Cheat, Setting
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.players.spec import Spec
from pipeline.solvers.games import DEMON
from pipeline.solvers.solution import Solution
from pipeline.solvers.studies.traps import smallest_trap
from pipeline.store.outbox import Parcel
from pipeline.store.solutions import stored_solutions
from pipeline.store.wordlists import ListInfo, step_fingerprints
from pipeline.tournament.referee import Referee

_GAMES = [
    ("frequency", "common"),
    ("frequency", "exploiter"),
    ("entropy", "demon-greedy"),
    ("minimax", "demon"),
]


def run_studies(workspace: Workspace, info: ListInfo, lengths: list[int], lives: int) -> None:
    """The demon must be solved first."""
    name = info.wordlist
    done = step_fingerprints(workspace.database, name)
    solutions = stored_solutions(workspace.database)
    with (
        workspace.progress.task("Finding examples", len(lengths)) as task,
        workspace.outbox.posting() as post,
    ):
        for length in lengths:
            demon, step = DEMON.problem(name, length, lives), f"studies {length} {lives}"
            fingerprint = digest(code_digest(__name__), solutions[demon].fingerprint)
            if done.get(step) != fingerprint:
                setting = Setting(workspace.words(name), workspace.words(name), length, lives)
                key = {"wordlist": name, "length": length, "lives": lives}
                parcel, trap = Parcel({name: info.checksum}), smallest_trap(setting.lexicon, lives)
                parcel.put("greedy_traps", key, pl.DataFrame([trap._asdict()] if trap else []))
                solution = workspace.solution(demon)
                games = [_game(setting, *players, solution) for players in _GAMES]
                parcel.put("example_games", key, pl.concat(games))
                done_row = pl.DataFrame({"fingerprint": [fingerprint]})
                parcel.put("steps", {"wordlist": name, "step": step}, done_row)
                post(parcel)
            task.advance()


def _game(setting: Setting, strategy: str, defendant: str, demon: Solution) -> pl.DataFrame:
    """`common` picks its likeliest word, and `exploiter` the one that costs `frequency` most."""
    lexicon, chooser = setting.lexicon, DEFENDANTS.make(Spec(defendant), setting, demon)
    word = lexicon.words[
        int(np.argmax(lexicon.usage if defendant == "common" else tree_misses(lexicon)))
    ]
    player = STRATEGIES.make(Spec(strategy), setting, demon)
    turns = list(
        Referee(player, chooser if isinstance(chooser, Cheat) else None).game(Random(0), word)
    )
    return pl.DataFrame(
        {
            "strategy": strategy,
            "defendant": defendant,
            "word": turns[-1].after.board.pattern,
            "turn": number,
            "pattern": before.board.pattern,
            "missed": before.board.missed,
            "candidates": len(before.candidates),
            "letter": letter,
            "answer": after.board.pattern,
        }
        for number, (before, letter, after) in enumerate(turns, 1)
    )
