"""What a workspace holds, and which of it is stale or unfinished."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from pipeline import defaults
from pipeline.errors import unknown
from pipeline.jobs.batch import Solve
from pipeline.lab.staleness import Fingerprints
from pipeline.lab.workspace import Workspace
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.ranges import format_ranges
from pipeline.store.game_rows import StoredGames, asked_matchups
from pipeline.store.queries import saved_queries

_TEXTS = dict.fromkeys(("wordlist", "kind", "name", "lengths"), pl.String)
_COUNTS = dict.fromkeys(("stored", "stale", "unfinished"), pl.Int64)
_KINDS = ["words", "solutions", "matchups", "batch", "class"]


class _Item(NamedTuple):
    wordlist: str
    kind: str
    name: str
    length: int | None
    stored: int
    stale: int = 0
    unfinished: int = 0


def status(workspace: Workspace) -> pl.DataFrame:
    """A solution is unfinished while its bounds are apart; a batch, while rows are missing."""
    groups: dict[tuple[str, str, str], list[_Item]] = defaultdict(list)
    for item in _items(workspace):
        groups[item.wordlist, item.kind, item.name].append(item)
    rows = [
        (
            *key,
            format_ranges({item.length for item in groups[key] if item.length}),
            sum(item.stored for item in groups[key]),
            sum(item.stale for item in groups[key]),
            sum(item.unfinished for item in groups[key]),
        )
        for key in sorted(groups, key=lambda key: (key[0], _KINDS.index(key[1]), key[2]))
    ]
    return pl.DataFrame(rows, _TEXTS | _COUNTS, orient="row")


def _items(workspace: Workspace) -> Iterator[_Item]:
    stored = workspace.stored
    now = Fingerprints(workspace)
    games = StoredGames(stored.stamps["matchups"])
    for name, info in stored.lists.items():
        for length, words in stored.lengths[name].items():
            yield _Item(name, "words", info.source, length, words)
    for problem, summary in now.stored_solutions.items():
        title = f"{problem.title}, {problem.lives} lives" if problem.lives else problem.title
        is_stale = problem not in now.solutions
        is_wide = not Solve(problem.game).is_met_by(summary.width)
        yield _Item(problem.wordlist, "solutions", title, problem.length, 1, is_stale, is_wide)
    for key, rows in games.fingerprints.items():
        stale = sum(fingerprint != now.games(key) for fingerprint in rows.values())
        yield _Item(key.wordlist, "matchups", key.strategy, key.length, len(rows), stale)
    for batch, key, sampling in asked_matchups(stored.batches):
        found = games.serving(key, sampling)
        is_stale = bool(found) and now.games(key) not in found
        yield _Item(key.wordlist, "batch", batch, key.length, bool(found), is_stale, not found)
    for name, batch, *stamp, _ in stored.stamps["grades"].rows():
        yield _Item(name, "class", batch, None, 1, now.mark_is_stale(name, batch, *stamp))


def catalogue(workspace: Workspace, kind: str | None) -> pl.DataFrame:
    """The names that commands take."""
    lists = {defaults.LIST: "the bundled list, ingested on first use"}
    for name, info in workspace.stored.lists.items():
        lists[name] = f"{info.words:,} words from {info.source}"
    queries = {name: text.splitlines()[0][3:] for name, text in saved_queries().items()}
    kinds = {
        "strategies": ("strategy", {n: e.description for n, e in STRATEGIES.entries.items()}),
        "defendants": ("defendant", {n: e.description for n, e in DEFENDANTS.entries.items()}),
        "lists": ("list", lists),
        "queries": ("query", queries),
    }
    if kind and kind not in kinds:
        raise unknown("kind", kind, kinds)
    chosen = [kinds[kind]] if kind else kinds.values()
    rows = [(one, *item) for one, names in chosen for item in names.items()]
    return pl.DataFrame(rows, ["kind", "name", "description"], orient="row")
