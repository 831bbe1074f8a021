"""Small results that the reports explain with: games guess by guess, and where greed loses."""

from concurrent.futures import as_completed
from random import Random

import numpy as np
import polars as pl

from pipeline.assets import code_digest, digest
from pipeline.game.tree import tree_misses
from pipeline.jobs.executors import cores, threads
from pipeline.lab.adviser import score_board
from pipeline.lab.workspace import Workspace
from pipeline.masking import Mask
from pipeline.players.base import Cheat, Setting
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.players.spec import Spec
from pipeline.solvers.games import DEMON, PRIOR
from pipeline.solvers.policy import moves_at
from pipeline.solvers.solution import Solution
from pipeline.solvers.studies.chances import win_chances
from pipeline.solvers.studies.traps import smallest_trap
from pipeline.store.outbox import Parcel
from pipeline.store.solutions import stored_solutions
from pipeline.store.wordlists import ListInfo, step_fingerprints
from pipeline.tournament.referee import Referee

_OPENINGS_WORK = 1e8
_GAMES = [
    ("frequency", "common"),
    ("frequency", "exploiter"),
    ("entropy", "demon-greedy"),
    ("minimax", "demon"),
]


def run_studies(
    workspace: Workspace, info: ListInfo, lengths: list[int], lives: int, workers: int | None
) -> None:
    """The demon must be solved first."""
    name = info.wordlist
    done = step_fingerprints(workspace.database, name)
    solutions = stored_solutions(workspace.database)
    wanted = {
        length: digest(
            code_digest(__name__), solutions[DEMON.problem(name, length, lives)].fingerprint
        )
        for length in lengths
    }
    missing = [
        length for length in lengths if done.get(f"studies {length} {lives}") != wanted[length]
    ]

    def study(length: int) -> Parcel:
        setting = Setting(workspace.words(name), workspace.words(name), length, lives)
        demon, mask = workspace.solution(DEMON.problem(name, length, lives)), workspace.mask(name)
        key = {"wordlist": name, "length": length, "lives": lives}
        parcel, trap = Parcel({name: info.checksum}), smallest_trap(setting.lexicon, lives)
        parcel.put("greedy_traps", key, pl.DataFrame([trap._asdict()] if trap else []))
        parcel.put(
            "example_games",
            key,
            pl.DataFrame([turn for pair in _GAMES for turn in _game(setting, *pair, demon, mask)]),
        )
        step = {"wordlist": name, "step": f"studies {length} {lives}"}
        parcel.put("steps", step, pl.DataFrame({"fingerprint": [wanted[length]]}))
        return parcel

    if missing:
        with (
            workspace.progress.task("Finding examples", len(missing)) as task,
            threads(workers or cores()) as submit,
        ):
            futures = [submit(study, length) for length in missing]
            for _ in as_completed(futures):
                task.advance()
        workspace.outbox.send([future.result() for future in futures])


def value_openings(
    workspace: Workspace, info: ListInfo, length: int, lives: int, effort: str
) -> None:
    """What the best and the likeliest openings win. The uniform prior must be solved first."""
    name, step = info.wordlist, f"openings {length} {lives}"
    problem = PRIOR.problem(name, length, lives)
    solved = stored_solutions(workspace.database)[problem]
    fingerprint = digest(code_digest(__name__), solved.fingerprint, solved.upper)
    if step_fingerprints(workspace.database, name).get(step) == fingerprint:
        return
    lexicon, solution, rows = workspace.lexicon(problem), workspace.solution(problem), []
    if len(lexicon.by_opening()) == 1 and len(lexicon) > lives:
        words, board = lexicon.everything(), lexicon.start()
        scores = score_board(lexicon, board, words, np.ones(len(words))).filter(
            pl.col("largest_class") < len(words)
        )
        letters = "".join(
            dict.fromkeys(
                [*moves_at(lexicon, solution.policy, words, lives), *scores["letter"][:2]]
            )
        )
        work = min(PRIOR.budget(effort), _OPENINGS_WORK)
        chances = win_chances(lexicon, solution.tickets, words, lives, letters, 0, solution, work)
        rows = [
            {"letter": letter, "lower": lower, "upper": upper}
            for letter, (lower, upper) in chances.items()
        ]
    parcel = Parcel({name: info.checksum})
    parcel.put(
        "opening_values", {"wordlist": name, "length": length, "lives": lives}, pl.DataFrame(rows)
    )
    parcel.put(
        "steps", {"wordlist": name, "step": step}, pl.DataFrame({"fingerprint": [fingerprint]})
    )
    workspace.outbox.send([parcel])


def _game(
    setting: Setting, strategy: str, defendant: str, demon: Solution, mask: Mask
) -> list[dict[str, object]]:
    """`common` picks its likeliest word, and `exploiter` the one that costs `frequency` most."""
    lexicon, chooser = setting.lexicon, DEFENDANTS.make(Spec(defendant), setting, demon)
    score = lexicon.usage if defendant == "common" else tree_misses(lexicon)
    best = lexicon.named(np.flatnonzero(score == score.max()))
    word = next(filter(mask.is_clean, best), best[0])
    player = STRATEGIES.make(Spec(strategy), setting, demon)
    turns = list(
        Referee(player, chooser if isinstance(chooser, Cheat) else None).game(Random(0), word)
    )
    return [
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
    ]
