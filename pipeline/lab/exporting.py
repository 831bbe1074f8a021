"""Writing solutions and strategies as plain files, with a program that checks them."""

import hashlib
import json
import re
from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from pathlib import Path
from typing import Any

import polars as pl

from pipeline.assets import asset, digest, product_version
from pipeline.errors import InputError
from pipeline.files import drafting
from pipeline.jobs.batch import Batch
from pipeline.lab.simulating import Simulation
from pipeline.lab.verifying import chosen_solutions
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Setting
from pipeline.players.registry import STRATEGIES
from pipeline.players.spec import Spec
from pipeline.players.strategies import Blind, PolicyPlayer
from pipeline.ranges import Numbers
from pipeline.solvers import check
from pipeline.solvers.games import GAMES
from pipeline.solvers.numbering import numbered
from pipeline.solvers.solution import ROUNDING, Problem, Solution

Claim = dict[str, Any]
_SHOWN = ["game", "length", "lives", "player", "lower", "upper"]


def export(
    workspace: Workspace, folder: Path, name: str, lives: Numbers | None, batch: Batch
) -> pl.DataFrame:
    """The batch's strategies or, if it has none, the stored solutions. One row for each file."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"'{folder}' is in use. Export to a new or empty folder.")
    problems = [] if batch.strategies else chosen_solutions(workspace, name, batch.lengths, lives)
    if not problems and not batch.strategies:
        raise InputError("No such solution is stored. Compute one with `hangman solve`.")
    claims = (
        _strategies(workspace, batch)
        if batch.strategies
        else (_solution(workspace, problem) for problem in problems)
    )
    info, rows = workspace.info(name), []
    about = {"wordlist": name, "credit": info.credit, "version": product_version()}
    folder.parent.mkdir(parents=True, exist_ok=True)
    with drafting(folder) as draft, workspace.progress.task("Exporting"):
        draft.mkdir()
        for claim in claims:
            lexicon = workspace.words(name).lexicon(claim["length"])
            words, file = f"words-{lexicon.length}.tsv", _file_name(claim)
            lines = (f"{w}\t{o}\n" for w, o in zip(lexicon.words, lexicon.openings, strict=True))
            (draft / words).write_bytes("".join(lines).encode())
            (draft / file).write_bytes(_json(about | {"words": words} | claim))
            rows.append(
                {"file": file, **{k: claim[k] for k in _SHOWN}, "nodes": len(claim["nodes"])}
            )
        sums = (
            f"{hashlib.sha256(p.read_bytes()).hexdigest()}  {p.name}\n"
            for p in sorted(draft.iterdir())
        )
        (draft / "SHA256SUMS").write_bytes("".join(sums).encode())
        for source in (Path(check.__file__), asset("data", "export", "README.md")):
            (draft / source.name).write_bytes(source.read_bytes())
    workspace.progress.remark(f"To prove them again: python {folder / 'check.py'}")
    return pl.DataFrame(rows, infer_schema_length=None)


def _file_name(claim: Claim) -> str:
    player = claim["player"] or ""
    if not re.fullmatch("[a-z-]*", player):
        player = "-".join([*re.findall("[a-z0-9]+", player.lower())[-4:], digest(player)[:4]])
    lives = claim["lives"] and f"lives-{claim['lives']}"
    return "-".join(filter(None, [claim["game"], player, str(claim["length"]), lives])) + ".json"


def _json(claim: Claim) -> bytes:
    """With one node a line."""
    head = json.dumps(
        {k: v for k, v in claim.items() if k != "nodes"}, ensure_ascii=False, indent=0
    )
    nodes = ",\n".join(json.dumps(node, ensure_ascii=False) for node in claim["nodes"])
    return f'{head[:-2]},\n"nodes": [\n{nodes}\n]}}\n'.encode()


def _solution(workspace: Workspace, problem: Problem) -> Claim:
    solution, words = workspace.solution(problem), workspace.words(problem.wordlist)
    player = PolicyPlayer(Setting(words, words, problem.length, problem.policy_lives), solution)
    weights = zip(player.lexicon.words, solution.tickets.tolist(), strict=True)
    values = (problem.game, problem.length, problem.lives, problem.defendant, *_bounds(solution))
    return {
        **dict(zip(_SHOWN, values, strict=True)),
        "weights": {word: weight for word, weight in weights if weight},
        **numbered(player.lexicon, player.guess, problem.lives, simple=bool(solution.fraction)),
    }


def _bounds(solution: Solution) -> tuple[str, str]:
    """As exact numbers, rounded outwards by what floating point may have lost."""
    game, total = GAMES[solution.problem.game], int(solution.tickets.sum())
    if game.counts_misses:
        return f"{solution.lower:.0f}", f"{solution.upper:.0f}"
    if solution.fraction is not None:
        return str(solution.fraction), str(solution.fraction)
    lower, upper = max(solution.lower - ROUNDING, 0), min(solution.upper + ROUNDING, 1)
    if game.mixed or total > 1 / ROUNDING / 10:
        return f"{floor(lower * 1e12) / 1e12:.12f}", f"{ceil(upper * 1e12) / 1e12:.12f}"
    return str(Fraction(ceil(lower * total), total)), str(Fraction(floor(upper * total), total))


def _strategies(workspace: Workspace, batch: Batch) -> Iterator[Claim]:
    simulation = Simulation(workspace, batch)
    with workspace.computing():
        simulation.solve()
    for key, (spec, _) in simulation.players.items():
        yield _strategy(workspace, spec, key.wordlist, key.length, key.lives)


def _strategy(workspace: Workspace, spec: Spec, name: str, length: int, lives: int) -> Claim:
    words, problem = workspace.words(name), STRATEGIES.needs(spec, name, length, lives)
    solution = workspace.solution(problem) if problem else None
    player = STRATEGIES.make(spec, Setting(words, words, length, lives), solution)
    if player.own or player.sampled:
        raise InputError(
            f"{spec} is your own, or has too many ways to play for all to be written down. "
            "Export a built-in strategy such as frequency."
        )
    graph = numbered(player.lexicon, player.guess, lives, isinstance(player, Blind))
    wins, _ = check.replay(graph | {"lives": lives}, player.lexicon.starts())
    values = ("strategy", length, lives, str(spec), str(sum(wins.values()) / len(wins)), "1")
    return {**dict(zip(_SHOWN, values, strict=True)), "weights": dict.fromkeys(wins, 1), **graph}
