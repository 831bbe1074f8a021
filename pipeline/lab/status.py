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
from pipeline.store.database import Database
from pipeline.store.game_rows import StoredGames, asked_matchups
from pipeline.store.queries import saved_queries
from pipeline.store.wordlists import stored_lengths, stored_lists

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
    with workspace.database.reading():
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
    database = workspace.database
    now = Fingerprints(workspace)
    games = StoredGames(database)
    for name, info in stored_lists(database).items():
        for length, words in stored_lengths(database, name).items():
            yield _Item(name, "words", info.source, length, words)
    for problem, summary in now.stored_solutions.items():
        title = f"{problem.title}, {problem.lives} lives" if problem.lives else problem.title
        is_stale = problem not in now.solutions
        is_wide = not Solve(problem.game).is_met_by(summary.width)
        yield _Item(problem.wordlist, "solutions", title, problem.length, 1, is_stale, is_wide)
    for key, rows in games.fingerprints.items():
        stale = sum(fingerprint != now.games(key) for fingerprint in rows.values())
        yield _Item(key.wordlist, "matchups", key.strategy, key.length, len(rows), stale)
    for batch, key, sampling in asked_matchups(database):
        stored = games.serving(key, sampling)
        is_stale = bool(stored) and now.games(key) not in stored
        yield _Item(key.wordlist, "batch", batch, key.length, bool(stored), is_stale, not stored)
    for name, batch, player, checksum in database.rows(
        "SELECT wordlist, batch, strategy, checksum FROM grades"
    ):
        is_stale = player is not None and checksum != now.player(player)
        yield _Item(name, "class", batch, None, 1, is_stale)


def catalogue(database: Database, kind: str | None) -> pl.DataFrame:
    """The names that commands take."""
    lists = {defaults.LIST: "the bundled list, ingested on first use"}
    for name, info in stored_lists(database).items():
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
