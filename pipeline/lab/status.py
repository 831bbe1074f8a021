"""What a workspace holds, and which of it is stale or unfinished."""

from collections.abc import Iterator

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

_KINDS = ["words", "solutions", "matchups", "batch", "class"]
_KEY = dict.fromkeys(("wordlist", "kind", "name"), pl.String)
_NUMBERS = dict.fromkeys(("lengths", "stored", "stale", "unfinished"), pl.Int64)


def status(stored: Snapshot) -> pl.DataFrame:
    """A solution is unfinished while its bounds are apart; a batch, while rows are missing."""
    items = pl.DataFrame(list(_items(stored)), _KEY | _NUMBERS, orient="row")
    rows = items.group_by(*_KEY).agg(pl.col("lengths").drop_nulls(), pl.exclude("lengths").sum())
    rows = rows.with_columns(pl.Series("lengths", map(format_ranges, rows["lengths"]), pl.String))
    return rows.sort("wordlist", pl.col("kind").cast(pl.Enum(_KINDS)), "name")


def _items(stored: Snapshot) -> Iterator[tuple[object, ...]]:
    for name, info in stored.lists.items():
        for length, words in stored.lengths[name].items():
            yield name, "words", info.source, length, words, 0, 0
    for _, *key, is_stale in stored.stamps["solutions"].rows():
        problem = Problem(*key)
        title = f"{problem.title}, {problem.lives} lives" if problem.lives else problem.title
        is_wide = not Solve(problem.game).is_met_by(stored.solutions[problem].width)
        yield problem.wordlist, "solutions", title, problem.length, 1, is_stale, is_wide
    games = {row[1:-1]: row[-1] for row in stored.stamps["matchups"].rows()}
    for (name, _, length, _, strategy, *_), is_stale in games.items():
        yield name, "matchups", strategy, length, 1, is_stale, 0
    for batch, *key, seed, samples in stored.batches.rows():
        marks = {games.get((*key, None, None)), games.get((*key, seed, samples))} - {None}
        name, _, length, *_ = key
        yield name, "batch", batch, length, bool(marks), marks == {True}, not marks
    for name, batch, *_, is_stale in stored.stamps["grades"].rows():
        yield name, "class", batch, None, 1, is_stale, 0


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
