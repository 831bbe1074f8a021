"""Storing the examples that the reports explain with, where they are missing or stale."""

from concurrent.futures import as_completed

import polars as pl

from pipeline.jobs.examples import best_tree, example_games, greedy_trap, opening_values
from pipeline.jobs.executors import cores, threads
from pipeline.lab.staleness import Fingerprints
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Setting
from pipeline.solvers.games import DEMON, PRIOR
from pipeline.store.outbox import Parcel
from pipeline.store.wordlists import stored_steps

_OPENINGS_WORK = 1e8


def store_examples(
    workspace: Workspace,
    name: str,
    lengths: list[int],
    main_length: int,
    lives: int,
    effort: str,
    workers: int | None,
) -> None:
    """The demon must be solved first, and so must the uniform prior at the main length."""
    now = Fingerprints(workspace)
    done = stored_steps(workspace.database)
    words = workspace.words(name)

    def games(length: int) -> dict[str, pl.DataFrame]:
        setting = Setting(words, words, length, lives)
        demon = workspace.solution(DEMON.problem(name, length, lives))
        return {
            "greedy_traps": greedy_trap(setting),
            "example_games": example_games(setting, demon, workspace.mask(name)),
        }

    def openings(length: int) -> dict[str, pl.DataFrame]:
        prior = workspace.solution(PRIOR.problem(name, length, lives))
        work = min(PRIOR.budget(effort), _OPENINGS_WORK)
        return {
            "opening_values": opening_values(words.lexicon(length), prior, work),
            "best_tree": best_tree(Setting(words, words, length, lives), prior),
        }

    wanted = [("openings", openings, PRIOR.problem(name, main_length, lives))]
    wanted += [("studies", games, DEMON.problem(name, length, lives)) for length in lengths]
    steps = {f"{kind} {problem.length} {lives}": (make, problem) for kind, make, problem in wanted}
    missing = [step for step in steps if done.get((name, step)) != now.examples(steps[step][1])]
    if not missing:
        return
    parcel = Parcel({name: workspace.info(name).checksum})
    with (
        workspace.progress.task("Finding examples"),
        threads(workers or cores()) as submit,
    ):
        futures = {submit(steps[step][0], steps[step][1].length): step for step in missing}
        for future in as_completed(futures):
            step = futures[future]
            _, problem = steps[step]
            for table, rows in future.result().items():
                parcel.put(
                    table, {"wordlist": name, "length": problem.length, "lives": lives}, rows
                )
            fingerprint = pl.DataFrame({"fingerprint": [now.examples(problem)]})
            parcel.put("steps", {"wordlist": name, "step": step}, fingerprint)
    workspace.outbox.send([parcel])
