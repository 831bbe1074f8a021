"""Fits the model of people to real games, and scores it on games that were left out of the fit.

HANGMAN_PEOPLE=FOLDER uv run python tests/benchmarks/people.py [closed] [open] [playtests] [sheet]

The folder holds games.csv (word, category, guesses) and categories.csv (word, category), from
Experiment 2 of Mazor, Firestone and Phillips, "Pretending not to know"; and web-games.csv (entry,
lives_left), from github.com/RogerCronin/hangman-analysis. `lives_left` is read as a share of the
lives, with 0 for a loss. That game offers five to seven lives, and six are assumed here.
"""

import os
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from scipy.optimize import least_squares, minimize
from scipy.stats import spearmanr

from pipeline import Lab
from pipeline.assets import asset
from pipeline.game.board import Board
from pipeline.game.lexicon import WordList
from pipeline.lab.lists.usage import usage_of
from pipeline.lab.puzzles.playtests import SPREAD, correct
from pipeline.players.person.difficulty import Entry, grouped, predict
from pipeline.players.person.habits import CLOSED, OPEN, Habits
from pipeline.players.person.knowledge import HIDDEN, Alphabet, memory_of, shape_of
from pipeline.players.person.player import chances, fitting_rows, open_letters
from pipeline.players.person.reasons import reasons

LIVES = 6
FOLDS = 5


def data(name):
    return Path(os.environ["HANGMAN_PEOPLE"], name)


def with_usage(texts):
    return dict(zip(texts, usage_of(texts, "en", fold_accents=False)[0], strict=True))


def as_entries(texts):
    return [Entry(text, shape_of(text), usage) for text, usage in with_usage(texts).items()]


def rounded(habits):
    return Habits(*(round(value, 2) for value in habits[:-1]), habits.at_once)


class Guesses:
    """The guesses that people made on one secret, as arrays by [guess], for a quick fit."""

    def __init__(self, known, entry, games):
        seen = Counter()
        for guesses in games:
            board = Board(entry.opening, "", known.alphabet)
            for letter in guesses:
                seen[board, known.alphabet.index(letter)] += 1
                board = board.after(letter, entry.text)
        memory = memory_of(known, None)
        alphabet = Alphabet(known.alphabet)
        rivals = grouped([entry], known.alphabet, memory)[0].rivals
        pool = alphabet.pool(list(rivals), list(rivals.values()), len(entry.text))
        self.letters = memory.letters(alphabet, CLOSED._replace(usual=1, vowel=0))
        self.members = len(entry.members)
        self.count = np.array(list(seen.values()))
        self.letter = np.array([letter for _, letter in seen])
        self.is_open = np.array([open_letters(board) for board, _ in seen])
        boards = alphabet.spell([board.pattern for board, _ in seen], len(entry.text))
        self.share = 1 - (boards == HIDDEN).sum(axis=1) / entry.opening.count("_")
        self.no_vowel = ~np.isin(boards, np.flatnonzero(self.letters.vowel)).any(axis=1)
        self.fitting, self.at_first, self.anywhere, expected = np.zeros((4, len(seen)))
        habits = CLOSED.in_category(self.members)
        letters = memory.letters(alphabet, habits)
        for at, shown in enumerate(boards):
            rows = fitting_rows(pool, shown, self.is_open[at])
            holds = pool.spelling[rows][:, shown == HIDDEN] == self.letter[at]
            self.fitting[at] = pool.weight[rows].sum()
            self.at_first[at] = pool.weight[rows] @ holds[:, 0]
            self.anywhere[at] = pool.weight[rows] @ holds.mean(axis=1)
            by_letter = chances(pool, habits, letters, shown, self.is_open[at])
            expected[at] = by_letter[self.letter[at]]
        assert np.allclose(self.chances(CLOSED), expected), "This is not the product's model."

    def chances(self, habits):
        habits = habits.in_category(self.members)
        searching = 1 / (1 + np.exp(-habits.search - habits.shown * self.share))
        recall = searching / (self.fitting + np.exp(habits.blank))
        picked = habits.leftmost * self.at_first + (1 - habits.leftmost) * self.anywhere
        liking = np.exp(habits.vowel * np.outer(self.no_vowel, self.letters.vowel))
        trying = self.letters.weight[1] ** habits.usual * liking * self.is_open
        tried = trying[np.arange(len(trying)), self.letter] / trying.sum(axis=1)
        return recall * picked + (1 - recall * self.fitting) * tried


def bits(habits, secrets):
    total = sum(secret.count @ -np.log2(secret.chances(Habits(*habits))) for secret in secrets)
    return total / sum(secret.count.sum() for secret in secrets)


def fit_closed(secrets):
    """The constants that make the guesses likeliest."""
    bounds = [(-10, 10)] * 5 + [(0, 1)]
    return Habits(*minimize(bits, [0, 1, -2, 1, 0, 0.5], (secrets,), bounds=bounds).x.tolist())


def closed_categories(known):
    with TemporaryDirectory() as workspace:
        lab = Lab(workspace)
        lab.ingest(data("categories.csv"), language="en")
        lists = lab.sql("SELECT category, list(word) FROM entries WHERE word NOTNULL GROUP BY ALL")
    members = {name: with_usage(words) for name, words in lists.rows()}
    games = pl.read_csv(data("games.csv")).group_by("word", "category").agg("guesses").sort("word")
    entries = [
        Entry(word, shape_of(word), members[name][word], members[name])
        for word, name, _ in games.rows()
    ]
    played = games["guesses"].to_list()
    secrets = [Guesses(known, *pair) for pair in zip(entries, played, strict=True)]
    scores = []
    for entry, guesses, secret in zip(entries, played, secrets, strict=True):
        habits = fit_closed([other for other in secrets if other is not secret])
        [model] = predict([entry], known, games=20_000, habits=habits).mean
        people = np.mean([len(set(game) - set(entry.text)) for game in guesses])
        scores.append((secret.count.sum(), bits(habits, [secret]), people, model))
        print(f"  {entry.text:12} misses: people {people:.2f}, model {model:.2f}")
    count, surprise, people, model = np.array(scores).T
    others = (people.sum() - people) / (len(people) - 1)
    by_frequency = Habits(search=-50, shown=0, blank=0, usual=1, vowel=0, leftmost=0)
    print(f"Each secret left out: {count @ surprise / count.sum():.2f} bits a guess")
    print(f"  letter frequency alone: {bits(by_frequency, secrets):.2f}")
    print(f"Mean misses off by {np.abs(people - model).mean():.2f}")
    print(f"  the mean of the other secrets: {np.abs(people - others).mean():.2f}")
    print("CLOSED =", rounded(fit_closed(secrets)))


def web_entries():
    score = pl.col("lives_left")
    games = pl.read_csv(data("web-games.csv")).group_by("entry")
    return games.agg(games=pl.len(), score=score.mean(), won=(score > 0).mean()).sort("entry")


def expected_score(chances):
    return chances @ (1 - np.arange(chances.shape[1]) / LIVES).clip(0)


def fit_open(known, web):
    """Least squares on the scores, held to the real win rate.

    The games hold no guesses, so `leftmost` is the study's. A liking for vowels does not help.
    """
    entries = as_entries(web["entry"].to_list())
    games, score, won = (web[name].to_numpy() for name in ("games", "score", "won"))

    def habits(free):
        return Habits(*free.tolist(), vowel=0.0, leftmost=CLOSED.leftmost, at_once=False)

    def errors(free):
        found = predict(entries, known, games=23**2, habits=habits(free))
        by_entry = expected_score(found.chances) - score
        by_entry -= np.average(by_entry, weights=games)  # The win rate alone sets the level.
        level = np.average(found.chances[:, :LIVES].sum(axis=1) - won, weights=games)
        return np.append(np.sqrt(games) * by_entry, 100 * level)

    def slopes(free, step=0.2):  # Wide steps, since the errors are sampled.
        here = errors(free)
        return np.array([errors(free + move) - here for move in step * np.eye(len(free))]).T / step

    return habits(least_squares(errors, [-3, 5, -5, 1.5], slopes, max_nfev=10).x)


def open_categories(known):
    web = web_entries()
    entries = as_entries(web["entry"].to_list())
    fold = np.random.default_rng(0).permutation(web.height) % FOLDS
    misses, wins = np.zeros((2, web.height))
    for left_out in range(FOLDS):
        found = predict(entries, known, habits=fit_open(known, web.filter(fold != left_out)))
        misses[fold == left_out] = found.mean[fold == left_out]
        wins[fold == left_out] = found.chances[:, :LIVES].sum(axis=1)[fold == left_out]
    predictors = {
        "the model, each entry left out of its fit": -misses,
        "the model with the product's constants": -predict(entries, known).mean,
        "how many of etaoinsr it holds": [len(set(e.text) & set("etaoinsr")) for e in entries],
        "its length": [len(entry.text) for entry in entries],
    }
    print(f"Rank correlation with the mean score of {web.height} entries:")
    for name, values in predictors.items():
        print(f"  {spearmanr(values, web['score']).statistic:.3f} {name}")
    predicted, real = (np.average(rate, weights=web["games"]) for rate in (wins, web["won"]))
    print(f"Wins with {LIVES} lives: predicted {predicted:.1%}, real {real:.1%}")
    print("OPEN =", rounded(fit_open(known, web)))


def playtests(known):
    """Each game is predicted from the other games, in ten folds."""
    games = pl.read_csv(data("web-games.csv"))
    games = games.with_columns(misses=((1 - pl.col("lives_left")) * LIVES).round().cast(pl.Int64))
    texts = games["entry"].unique().sort().to_list()
    row = np.searchsorted(texts, games["entry"].to_list())
    score = games["lives_left"].to_numpy()
    fold = np.random.default_rng(0).permutation(games.height) % 10

    def report(name, by_game):
        error = np.sqrt(np.mean((expected_score(by_game) - score) ** 2))
        correlation = spearmanr(expected_score(by_game), score).statistic
        wins = by_game[:, :LIVES].sum(axis=1).mean()
        print(f"  {name:24} error {error:.4f}, correlation {correlation:.3f}, wins {wins:.1%}")

    print(f"Scores of {games.height} single games, of which {np.mean(score > 0):.1%} were won:")
    for name, habits in (("The model", OPEN), ("A model set too hard", OPEN._replace(search=-5.0))):
        predicted = predict(as_entries(texts), known, habits=habits).chances
        report(name, predicted[row])
        for spread in (0.2, SPREAD, 1.5):
            by_game = np.zeros_like(predicted[row])
            for left_out in range(10):
                found = correct(texts, predicted, games.filter(fold != left_out), LIVES, spread)
                by_game[fold == left_out] = found.chances[row[fold == left_out]]
            report(f"  with games, spread {spread}", by_game)


def large_sheet(known):
    """The time for a large sheet, and how many entries another seed moves to another tier."""
    random = np.random.default_rng(0)
    words = random.choice(known.words, 20_000, replace=False).tolist()
    phrases = [" ".join(random.choice(words, random.integers(2, 5))) for _ in range(20_000)]
    sheets = {"words": words, "phrases": phrases, "web entries": web_entries()["entry"].to_list()}
    predict(as_entries(words[:1]), known)  # Compiles.
    for name, texts in sheets.items():
        entries = as_entries(texts)
        started = time.process_time()
        first = predict(entries, known).mean
        reasons(entries, known)
        seconds = time.process_time() - started
        means = [first, *(predict(entries, known, seed=seed).mean for seed in (1, 2))]
        tiers = [mean.argsort().argsort() * 5 // len(mean) for mean in means]
        moved = ", ".join(f"{np.mean(tiers[0] != other):.1%}" for other in tiers[1:])
        print(f"{len(entries):,} {name}: {seconds:.1f} CPU s; other seeds move {moved}")


def main():
    known = WordList.of(with_usage(asset("data", "american.txt").read_text("utf-8").split()))
    parts = {
        "closed": closed_categories,
        "open": open_categories,
        "playtests": playtests,
        "sheet": large_sheet,
    }
    for name in sys.argv[1:] or parts:
        parts[name](known)


if __name__ == "__main__":
    main()
