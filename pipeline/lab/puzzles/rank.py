"""How hard each entry is for a simulated guesser, and why, with tiers and the lives they need."""

from collections import Counter

import numpy as np
import polars as pl

from pipeline.errors import InputError
from pipeline.game.arrays import Floats
from pipeline.game.letters import is_vowel
from pipeline.game.lexicon import WordList
from pipeline.game.packing import unpack
from pipeline.game.rules import BLANK
from pipeline.jobs.batch import Batch
from pipeline.jobs.difficulty import RankJob, rank_words
from pipeline.jobs.executors import cores, run_jobs
from pipeline.lab.advice.quick_players import solution_for
from pipeline.lab.lists.origins import ListSource, Words
from pipeline.lab.puzzles.sheet import Sheet, open_sheet
from pipeline.lab.workspace import Workspace
from pipeline.players.registry import STRATEGIES
from pipeline.ranges import choose_lengths
from pipeline.tournament.sampling import Dice

_RARE = 0.05  # A letter is rare if fewer of the known words hold it.
_UNFAMILIAR, _FAMILIAR = 1e-6, 1e-5  # As frequencies in the language.
_FEW_LETTERS, _LARGE_FAMILY = 4, 4
_WORTH_PROCESSES = 500  # Entries.
_GIVEN_AWAY = "shown in full at the start"
_MODEL = "Sampled from a model of people that was fitted to seven secrets, and is no measurement."


def rank(
    workspace: Workspace,
    source: ListSource,
    has_answers: bool,
    words: Words | None,
    batch: Batch,
    target: float,
    tiers: int,
    workers: int | None,
) -> pl.DataFrame:
    """The batch gives the strategy, the lengths, the lives, the seed and the sample size."""
    [lives], [spec] = batch.lives, batch.strategies
    if not 0 < target < 1 or tiers < 1:
        raise InputError("Give a target win rate between 0 and 1, such as 0.9, and 1 tier or more.")
    sheet = open_sheet(workspace, source, has_answers, words)
    played = _play(workspace, sheet, batch, workers)
    ordered = sheet.rows.join(played, on=["played", "category"], nulls_equal=True)
    ordered = ordered.sort("difficulty", "word", "line", descending=[True, False, False])

    def needed(*group: str) -> pl.Series:
        """The fewest lives that reach the target over each group, its entries equally likely."""
        found = np.full(ordered.height, np.nan)
        for _, rows in ordered.with_row_index("at").with_columns(all=True).group_by(group or "all"):
            found[rows["at"]] = _enough(wins[rows["at"]].mean(axis=0, keepdims=True), target)
        return pl.Series(found).fill_nan(None).cast(pl.Int64)

    wins, easier = np.array(ordered["wins"].to_list()), pl.col("difficulty").rank("min") - 1
    ordered = ordered.with_columns(
        tier=(easier * min(tiers, ordered.height) // pl.len() + 1).cast(pl.Int64)
    )
    table = ordered.with_columns(
        *_reasons(unpack(sheet.known), unpack(sheet.secrets), ordered),
        rank=pl.int_range(1, pl.len() + 1),
        length=pl.col("word").str.len_chars().cast(pl.Int64),
        win_rate=wins[:, lives - 1],
        lives_needed=pl.Series(_enough(wins, target)).fill_nan(None).cast(pl.Int64),
        tier_lives=needed("tier"),
        category_lives=needed("category"),
        overall_lives=needed(),
    )
    _summarise(
        workspace,
        table,
        target,
        _MODEL if spec.name == "person" else f"Simulated with {spec}, not measured on people.",
    )
    return sheet.around(table)


def _play(workspace: Workspace, sheet: Sheet, batch: Batch, workers: int | None) -> pl.DataFrame:
    [lives] = batch.lives
    [spec] = batch.strategies
    rows = sheet.rows.select("played", "category").unique(maintain_order=True)
    jobs = [
        RankJob(
            sheet.known,
            sheet.secrets,
            spec,
            Dice(batch.seed, batch.samples, spec.call, length),
            lives,
            solution_for(workspace, STRATEGIES, spec, sheet.known.name, length, lives),
            rows.filter(pl.col("played").str.len_chars() == length).rows(),
        )
        for length in choose_lengths(
            batch.lengths, unpack(sheet.secrets).lengths, sheet.secrets.name
        )
    ]
    workers, found = workers or (cores() if rows.height > _WORTH_PROCESSES else 1), []
    with workspace.progress.task("Ranking", sum(len(job.rows) for job in jobs)) as task:
        for job, frame in run_jobs(rank_words, jobs, workers):
            found.append(frame)
            task.advance(len(job.rows))
    return pl.concat(found).rename({"word": "played"})


def _enough(wins: Floats, target: float) -> Floats:
    """For each row of chances by lives. Unknown if the strategy was played with just one number."""
    return np.where(np.isnan(wins).any(axis=1), np.nan, (wins < target - 1e-12).sum(axis=1) + 1)


def _summarise(workspace: Workspace, table: pl.DataFrame, target: float, caveat: str) -> None:
    lines = [caveat]
    if (overall := table["overall_lives"][0]) is not None:
        lines = [
            f"Lives needed to win {target * 100:g}% of games on these {table.height:,} entries: "
            f"{overall}."
        ]
        for kind in ("tier", "category"):
            groups = table.select(kind, f"{kind}_lives").drop_nulls().unique().sort(kind).rows()
            lines += [
                f"  By {kind}: " + ", ".join(f"{name}: {n}" for name, n in groups[:30])
            ] * bool(groups)
        lines.append(caveat)
    workspace.progress.remark("\n".join(lines))


def _reasons(known: WordList, secrets: WordList, rows: pl.DataFrame) -> pl.DataFrame:
    """Each entry's largest family among the known words, its rare letters, and those in words."""
    members = Counter(word.replace(c, BLANK) for word in known.words for c in set(word))
    listed, found = set(known.words), []
    usage = dict(
        zip(secrets.words, (secrets.usage / max(secrets.usage.sum(), 1)).tolist(), strict=True)
    )
    words = rows["played"].to_list()
    for word, opening in zip(words, secrets.reveal.openings(words), strict=True):
        hidden = [c for c in dict.fromkeys(word) if c not in opening]
        family = max((word.replace(c, BLANK) for c in hidden), key=members.__getitem__, default="")
        others = max(members[family] - (word in listed), 0)
        rare = [c for c in hidden if known.holders[c] < _RARE * len(listed)]
        why = [
            0 < len(hidden) <= _FEW_LETTERS
            and f"only {len(hidden)} letter{'s' * (len(hidden) > 1)} to hit",
            not any(map(is_vowel, word)) and "no vowel",
            rare and f"rare letter{'s' * (len(rare) > 1)} {', '.join(rare)}",
            others >= _LARGE_FAMILY - 1 and f"{others} other words fit {family}",
            usage[word] < _UNFAMILIAR and ("rare as a phrase" if " " in word else "seldom used"),
        ]
        easy = "familiar, with common letters" if usage[word] > _FAMILIAR else "common letters"
        found.append(
            (
                word in listed,
                family if others else None,
                others + 1,
                "".join(rare),
                ("; ".join(map(str, filter(None, why))) or easy) if hidden else _GIVEN_AWAY,
            )
        )
    texts = dict.fromkeys(["rare_letters", "why"], pl.String)
    columns = {"known": pl.Boolean, "family": pl.String, "family_size": pl.Int64} | texts
    return pl.DataFrame(found, columns, orient="row")
