"""What a workspace holds, and which of it is stale or unfinished."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from pipeline import defaults
from pipeline.errors import one_of
from pipeline.jobs.batch import Solve
from pipeline.lab.workspace import Workspace
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.ranges import format_ranges
from pipeline.solvers.solution import Problem
from pipeline.store.queries import saved_queries
from pipeline.store.snapshot import Snapshot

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


def status(stored: Snapshot) -> pl.DataFrame:
    """A solution is unfinished while its bounds are apart; a batch, while rows are missing."""
    groups: dict[tuple[str, str, str], list[_Item]] = defaultdict(list)
    for item in _items(stored):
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


def _items(stored: Snapshot) -> Iterator[_Item]:
    for name, info in stored.lists.items():
        for length, words in stored.lengths[name].items():
            yield _Item(name, "words", info.source, length, words)
    for _, *key, is_stale in stored.stamps["solutions"].rows():
        problem = Problem(*key)
        title = f"{problem.title}, {problem.lives} lives" if problem.lives else problem.title
        is_wide = not Solve(problem.game).is_met_by(stored.solutions[problem].width)
        yield _Item(problem.wordlist, "solutions", title, problem.length, 1, is_stale, is_wide)
    games = {row[1:-1]: row[-1] for row in stored.stamps["matchups"].rows()}
    for (name, _, length, _, strategy, *_), is_stale in games.items():
        yield _Item(name, "matchups", strategy, length, 1, is_stale)
    for batch, *key, seed, samples in stored.batches.rows():
        marks = {games.get((*key, None, None)), games.get((*key, seed, samples))} - {None}
        name, _, length, *_ = key
        yield _Item(name, "batch", batch, length, bool(marks), marks == {True}, not marks)
    for name, batch, *_, is_stale in stored.stamps["grades"].rows():
        yield _Item(name, "class", batch, None, 1, is_stale)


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
    chosen = [kinds[one_of("kind", kind, kinds)]] if kind else kinds.values()
    rows = [(one, *item) for one, names in chosen for item in names.items()]
    return pl.DataFrame(rows, ["kind", "name", "description"], orient="row")
