"""What a workspace holds, and which of it is stale or unfinished."""

from collections import defaultdict

import polars as pl

from pipeline.lab.solving import is_open
from pipeline.lab.staleness import Ledger
from pipeline.ranges import format_ranges
from pipeline.store.database import Database
from pipeline.store.wordlists import tables_are_current
from pipeline.tournament.batch import Solve

_COLUMNS = dict.fromkeys(("wordlist", "kind", "name", "lengths"), pl.String) | dict.fromkeys(
    ("stored", "stale", "unfinished"), pl.Int64
)
_KINDS = ["words", "solutions", "matchups", "batch"]


def status(database: Database) -> pl.DataFrame:
    """A solution is unfinished while its bounds are apart; a batch, while rows are missing."""
    ledger = Ledger(database)
    asked = ledger.asked
    now = ledger.fingerprints_now({*ledger.matchups, *(pairing for _, pairing, _ in asked)})
    items: dict[tuple[str, str, str], list[tuple[int, int, int, int]]] = defaultdict(list)
    stale_tables = {name: not tables_are_current(database, name) for name in ledger.lists}
    for name, length, words in database.rows(
        "SELECT wordlist, length, count(*) FROM words GROUP BY ALL"
    ):
        items[name, "words", ledger.lists[name].source].append(
            (length, words, words * stale_tables[name], 0)
        )
    for problem, summary in ledger.solutions.items():
        what = problem.game + (f" ({problem.defendant})" if problem.defendant else "")
        what += f", {problem.lives} lives" if problem.lives else ""
        wide = is_open(Solve(problem.game), summary)
        items[problem.wordlist, "solutions", what].append((problem.length, 1, 0, wide))
    for key, rows in ledger.matchups.items():
        stale = sum(fingerprint != now[key] for fingerprint in rows.values())
        items[key.wordlist, "matchups", key.strategy].append((key.length, len(rows), stale, 0))
    for batch, key, sampling in asked:
        stored = bool(ledger.matchups.get(key, {}).keys() & {sampling, (None, None)})
        stale = stored and not ledger.has(key, sampling, now[key])
        items[key.wordlist, "batch", batch].append((key.length, stored, stale, not stored))
    table = []
    for item in sorted(items, key=lambda item: (item[0], _KINDS.index(item[1]), item[2])):
        lengths, *counts = zip(*items[item], strict=True)
        table.append((*item, format_ranges(set(lengths)), *map(sum, counts)))
    return pl.DataFrame(table, _COLUMNS, orient="row")
