"""What a workspace holds, and which of it is stale or unfinished."""

from collections import defaultdict
from functools import cache

import polars as pl

from pipeline import defaults
from pipeline.errors import unknown
from pipeline.jobs.batch import Solve
from pipeline.lab.workspace import Workspace
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.ranges import format_ranges
from pipeline.store.database import Database
from pipeline.store.queries import saved_queries
from pipeline.store.solutions import stored_solutions
from pipeline.store.staleness import Ledger
from pipeline.store.wordlists import stored_lengths, stored_lists, tables_are_current

_COLUMNS = dict.fromkeys(("wordlist", "kind", "name", "lengths"), pl.String) | dict.fromkeys(
    ("stored", "stale", "unfinished"), pl.Int64
)
_KINDS = ["words", "solutions", "matchups", "batch"]


def status(workspace: Workspace) -> pl.DataFrame:
    """A solution is unfinished while its bounds are apart; a batch, while rows are missing."""
    workspace.mark_stale(games=False)
    with workspace.database.reading():
        return _status(workspace.database)


def _status(database: Database) -> pl.DataFrame:
    ledger = Ledger(database)
    asked, now = ledger.asked, cache(ledger.fingerprint_now)
    items: dict[tuple[str, str, str], list[tuple[int, int, int, int]]] = defaultdict(list)
    for name, info in stored_lists(database).items():
        outdated = not tables_are_current(database, name)
        for length, words in stored_lengths(database, name).items():
            items[name, "words", info.source].append((length, words, words * outdated, 0))
    for problem, summary in (ledger.solutions | stored_solutions(database, stale=True)).items():
        what = problem.title + (f", {problem.lives} lives" if problem.lives else "")
        wide = summary.is_open(Solve(problem.game))
        items[problem.wordlist, "solutions", what].append(
            (problem.length, 1, problem not in ledger.solutions, wide)
        )
    for key, rows in ledger.matchups.items():
        stale = sum(fingerprint != now(key) for fingerprint in rows.values())
        items[key.wordlist, "matchups", key.strategy].append((key.length, len(rows), stale, 0))
    for batch, key, sampling in asked:
        stored = bool(ledger.matchups.get(key, {}).keys() & {sampling, (None, None)})
        stale = stored and not ledger.has(key, sampling, now(key))
        items[key.wordlist, "batch", batch].append((key.length, stored, stale, not stored))
    table = []
    for item in sorted(items, key=lambda item: (item[0], _KINDS.index(item[1]), item[2])):
        lengths, *counts = zip(*items[item], strict=True)
        table.append((*item, format_ranges(set(lengths)), *map(sum, counts)))
    return pl.DataFrame(table, _COLUMNS, orient="row")


def catalogue(database: Database, kind: str | None) -> pl.DataFrame:
    """The names that commands take."""
    lists = {
        name: f"{i.words:,} words from {i.source}" for name, i in stored_lists(database).items()
    }
    kinds = {
        "strategies": ("strategy", {n: e.description for n, e in STRATEGIES.entries.items()}),
        "defendants": ("defendant", {n: e.description for n, e in DEFENDANTS.entries.items()}),
        "lists": ("list", {defaults.LIST: "the bundled list, ingested on first use"} | lists),
        "queries": ("query", {n: text.splitlines()[0][3:] for n, text in saved_queries().items()}),
    }
    if kind and kind not in kinds:
        raise unknown("kind", kind, kinds)
    chosen = [kinds[kind]] if kind else kinds.values()
    rows = [(one, *item) for one, names in chosen for item in names.items()]
    return pl.DataFrame(rows, ["kind", "name", "description"], orient="row")
