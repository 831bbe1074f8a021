"""How hard each word is for a guesser with a given vocabulary.

The guesser is `proportional`, which draws its letters, so no word is hard only because of the
order in which a rule breaks its ties. This is simulated difficulty, not measured on people.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import polars as pl

from pipeline.errors import InputError
from pipeline.game.arrays import Bytes
from pipeline.game.lexicon import WordList
from pipeline.game.rules import BLANK, MAX_LETTERS
from pipeline.jobs.batch import Batch
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Setting
from pipeline.players.strategies import Scoring
from pipeline.ranges import choose_lengths
from pipeline.tournament.sampling import Dice
from pipeline.tournament.words import sample_games

_RARE = 0.05  # A letter is rare if fewer of the known words hold it.
_SLOW_SHARE = 5  # A word outside the vocabulary gets this many times fewer games.


def rank(
    workspace: Workspace, name: str, answers: str, batch: Batch, target: float, tiers: int
) -> pl.DataFrame:
    """The batch gives the lengths, the lives, the seed and the sample size."""
    [lives] = batch.lives
    if not 0 < target < 1 or tiers < 1:
        raise InputError("Give a target win rate between 0 and 1, such as 0.9, and 1 tier or more.")
    known, secrets = workspace.words(name), workspace.words(answers)
    chosen, frames = choose_lengths(batch.lengths, secrets.lengths, answers), []
    ended = np.zeros(MAX_LETTERS + 1)  # [misses]: how many words end so.
    with workspace.progress.task("Ranking", sum(len(secrets.lexicon(n)) for n in chosen)) as task:
        for length in chosen:
            dice = Dice(batch.seed, batch.samples, "proportional", length)
            for words, games, listed in _games(Setting(known, secrets, length, lives), dice):
                ended += np.bincount(games.ravel(), minlength=len(ended))[: len(ended)] / len(games)
                frames.append(_measures(words, games, lives, target).with_columns(known=listed))
                task.advance(len(words))
    ordered = pl.concat(frames).sort("difficulty", "word", descending=[True, False])
    reasons = _reasons(known, ordered["word"].to_list())
    easier = pl.col("difficulty").rank("min") - 1
    table = ordered.hstack(reasons).with_columns(
        tier=easier * tiers // pl.len() + 1, method=pl.lit("sampled")
    )
    needed = int(np.searchsorted(np.cumsum(ended) / ended.sum(), target - 1e-12)) + 1
    workspace.progress.remark(
        f"Lives needed to win {target * 100:g}% of games on these {table.height:,} words: "
        f"{needed}. Sampled from a simulated guesser, not measured on people."
    )
    first, table = ["rank", "word", "length", "tier"], table.with_columns(overall_lives=needed)
    return table.with_row_index("rank", 1).select(*first, pl.exclude(first))


def _games(setting: Setting, dice: Dice) -> Iterator[tuple[list[str], Bytes, bool]]:
    """Words, their misses by [game, word], and whether the guesser knows them."""
    answers, vocabulary = set(setting.secret_lexicon.words), setting.lexicon.words
    wanted = np.array([word in answers for word in vocabulary], np.bool_)
    if wanted.any():
        player = Scoring(replace(setting, secrets=setting.known), drawn=True)
        games = sample_games(player, dice.seeds("words", dice.samples), wanted)
        yield setting.lexicon.named(np.flatnonzero(wanted)), games, True
    player, secrets = Scoring(setting, drawn=True), setting.secret_lexicon
    seeds, listed = dice.seeds("words", max(dice.samples // _SLOW_SHARE, 2)), set(vocabulary)
    for index, word in enumerate(secrets.words):
        if word not in listed:
            yield [word], sample_games(player, seeds, secrets.everything() == index), False


def _measures(words: list[str], games: Bytes, lives: int, target: float) -> pl.DataFrame:
    enough = np.quantile(games, target, axis=0, method="inverted_cdf").astype(np.int64) + 1
    return pl.DataFrame({"word": words, "length": len(words[0])}).with_columns(
        difficulty=games.mean(axis=0),
        margin=1.96 * games.std(axis=0, ddof=1) / np.sqrt(len(games)),
        win_rate=(games < lives).mean(axis=0),
        lives_needed=enough,
    )


def _reasons(known: WordList, words: list[str]) -> pl.DataFrame:
    """Each word's largest family among the known words, and its rare letters."""
    members = Counter(word.replace(c, BLANK) for word in known.words for c in set(word))
    listed, rows = set(known.words), []
    for word in words:
        family = max((word.replace(c, BLANK) for c in dict.fromkeys(word)), key=members.__getitem__)
        others = members[family] - (word in listed)
        rare = [c for c in dict.fromkeys(word) if known.holders[c] < _RARE * len(listed)]
        rows.append((family if others else None, others + 1, "".join(rare)))
    columns = {"family": pl.String, "family_size": pl.Int64, "rare_letters": pl.String}
    return pl.DataFrame(rows, columns, orient="row")
