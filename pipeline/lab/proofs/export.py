"""Writing solutions and strategies as plain files, with a program that checks them."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from pipeline.assets import asset, digest, product_version
from pipeline.errors import InputError
from pipeline.jobs.batch import Batch
from pipeline.lab.own_players import register_players
from pipeline.lab.proofs.claims import Claim, chosen_solutions, solution_claim, strategy_claim
from pipeline.lab.simulate import Simulation
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Setting
from pipeline.players.registry import STRATEGIES
from pipeline.players.spec import Spec
from pipeline.solvers import check

_SHOWN = ["game", "length", "lives", "player", "lower", "upper"]


def export(workspace: Workspace, folder: Path, batch: Batch) -> pl.DataFrame:
    """The batch's strategies or, if it has none, the stored solutions. One row for each file."""
    [name] = batch.words
    _require_empty(folder)
    for spec in batch.strategies:
        _require_exportable(spec)
    claims = _strategies(workspace, batch) if batch.strategies else _solutions(workspace, batch)
    about = {"wordlist": name, "credit": workspace.info(name).credit, "version": product_version()}
    files: dict[str, bytes] = {}
    rows = []
    with workspace.progress.task("Exporting"):
        for claim in claims:
            lexicon = workspace.words(name).lexicon(claim["length"])
            lines = (f"{w}\t{o}\n" for w, o in zip(lexicon.words, lexicon.openings, strict=True))
            words_file = f"words-{lexicon.length}.tsv"
            files[words_file] = "".join(lines).encode()
            file = _file_name(claim)
            files[file] = _json(about | {"words": words_file} | claim)
            rows.append(
                {"file": file, **{k: claim[k] for k in _SHOWN}, "nodes": len(claim["nodes"])}
            )
    sums = [f"{hashlib.sha256(files[file]).hexdigest()}  {file}\n" for file in sorted(files)]
    for source in (Path(check.__file__), asset("data", "export", "README.md")):
        files[source.name] = source.read_bytes()
    files["SHA256SUMS"] = "".join(sums).encode()
    _write(folder, files)
    workspace.progress.remark(f"To prove them again: python {folder / 'check.py'}")
    return pl.DataFrame(rows, infer_schema_length=None)


def _require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"'{folder}' is in use. Export to a new or empty folder.")


def _require_exportable(spec: Spec) -> None:
    if spec.own:
        raise InputError(
            f"{spec} is your own, and only built-in strategies are exported. "
            "`hangman tree` writes down any strategy that does not play at random."
        )
    if STRATEGIES.traits(spec).sampled:
        raise InputError(
            f"{spec} plays at random, in too many ways for all to be written down. "
            "For an opponent that can be beaten, export fixed-order or ngram."
        )


def _write(folder: Path, files: dict[str, bytes]) -> None:
    """Into the folder itself, in which a shell may stand. The checksums go last."""
    _require_empty(folder)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except BaseException:
        for name in files:
            (folder / name).unlink(missing_ok=True)
        raise


def _file_name(claim: Claim) -> str:
    player = claim["player"] or ""
    if not re.fullmatch("[a-z-]*", player):
        player = "-".join([*re.findall("[a-z0-9]+", player.lower())[-4:], digest(player)[:4]])
    lives = claim["lives"] and f"lives-{claim['lives']}"
    return "-".join(filter(None, [claim["game"], player, str(claim["length"]), lives])) + ".json"


def _json(claim: Claim) -> bytes:
    """With one node a line."""
    head = {key: value for key, value in claim.items() if key != "nodes"}
    opening = json.dumps(head, ensure_ascii=False, indent=0).removesuffix("\n}")
    nodes = ",\n".join(json.dumps(node, ensure_ascii=False) for node in claim["nodes"])
    return f'{opening},\n"nodes": [\n{nodes}\n]}}\n'.encode()


def _solutions(workspace: Workspace, batch: Batch) -> Iterator[Claim]:
    [name] = batch.words
    problems = chosen_solutions(workspace, name, batch.lengths, batch.lives)
    if not problems:
        raise InputError("No such solution is stored. Compute one with `hangman solve`.")
    return (solution_claim(workspace.solution(p), workspace.words(name)) for p in problems)


def _strategies(workspace: Workspace, batch: Batch) -> Iterator[Claim]:
    register_players(workspace, batch.players)
    simulation = Simulation(workspace, batch)
    simulation.solve()

    def claims() -> Iterator[Claim]:
        for key, (spec, _) in simulation.players.items():
            words = workspace.words(key.wordlist)
            problem = STRATEGIES.needs(spec, key.wordlist, key.length, key.lives)
            setting = Setting(words, words, key.length, key.lives)
            player = STRATEGIES.make(spec, setting, problem and workspace.solution(problem))
            yield strategy_claim(spec, player)

    return claims()
