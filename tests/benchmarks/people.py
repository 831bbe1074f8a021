"""Fits `person` to real games, and scores each secret left out of its own fit.

HANGMAN_PEOPLE=FOLDER uv run python tests/benchmarks/people.py

The folder holds games.csv (word, category, guesses) and categories.csv (word, category), from
Experiment 2 of Mazor, Firestone and Phillips, "Pretending not to know".
"""

import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from scipy.optimize import minimize

from pipeline import Lab
from pipeline.game.lexicon import WordList
from pipeline.players.base import Setting
from pipeline.players.person import Person
from pipeline.players.person.mind import STRAY, WELL_KNOWN, Habits, weigh


def load(folder):
    with TemporaryDirectory() as workspace:
        lab = Lab(workspace)
        name = lab.ingest(folder / "categories.csv", language="en")
        known, usage = (
            dict(lab.words(n).select("word", "usage").rows()) for n in ("american", name)
        )
        members = dict(
            lab.sql(
                "SELECT category, list(word) FROM entries WHERE category NOTNULL GROUP BY ALL"
            ).rows()
        )
    return WordList.of(known), WordList.of(usage, None, members)


def observe(known, secrets, word, category, games):
    """What the model sees at each guess that people made, as arrays by [guess, ...]."""
    person, seen = Person(Setting(known, secrets, len(word), 6)), Counter()
    for guesses in games:
        board = person.setting.start(person.setting.secret_lexicon.words.index(word))
        for letter in guesses:
            seen[board, letter] += 1
            board = board.after(letter, word)
    rows = []
    for (board, letter), count in seen.items():
        turn, size = person.turn(board, category)
        weigh(person.mind, turn, 0, size)
        at, letters = board.alphabet.index(letter), board.pattern.replace(" ", "")
        fits = turn.total[1:] > 0
        share = (turn.holding[1:][fits] / turn.total[1:][fits, None]).sum(axis=0) / max(
            fits.sum(), 1
        )
        best = person.mind.weight[turn.row[:size][turn.group[:size] == 0]].max()
        think = [
            1,
            1 - letters.count("_") / len(letters),
            min(2 * np.log10(best) + 9, WELL_KNOWN),
            np.log(turn.size[0]),
        ]
        vowels = person.mind.vowel * (not set(letters) & set("aeiou"))
        trying = np.array([np.log(person.knows.usual), np.log(share + STRAY), vowels]).T
        rows.append(
            (
                count,
                at,
                think,
                turn.picking[0, at] / turn.total[0],
                trying,
                turn.is_open,
                turn.chance[at],
            )
        )
    *columns, kernel = map(np.array, zip(*rows, strict=True))
    assert np.allclose(chances(np.array(Habits()), columns), kernel), (
        "This is not the product's model."
    )
    return columns


def chances(habits, columns):
    _, at, think, picked, trying, is_open = columns
    thinking, weights = 1 / (1 + np.exp(-think @ habits[:4])), np.exp(trying @ habits[4:]) * is_open
    return thinking * picked + (1 - thinking) * weights[np.arange(len(at)), at] / weights.sum(
        axis=1
    )


def surprise(habits, observed):
    bits = sum(columns[0] @ -np.log2(chances(np.array(habits), columns)) for columns in observed)
    return bits / sum(columns[0].sum() for columns in observed)


def fit(observed):
    """Seven secrets cannot settle the weight of familiarity, so that stays as it is set."""

    def habits(free):
        return Habits(*free[:2], Habits().fame, *free[2:])

    return habits(minimize(lambda x: surprise(habits(x), observed), [0, 0, 0, 1, 0, 0]).x.tolist())


def main():
    folder = Path(os.environ["HANGMAN_PEOPLE"])
    known, secrets = load(folder)
    games = (
        pl.read_csv(folder / "games.csv")
        .group_by("word", "category")
        .agg("guesses")
        .sort("word")
        .rows()
    )
    observed = [observe(known, secrets, *row) for row in games]
    scores = []
    for (word, category, played), own in zip(games, observed, strict=True):
        habits = fit([other for other in observed if other is not own])
        person = Person(Setting(known, secrets, len(word), 6), habits=habits)
        wanted = np.array([secret == word for secret in person.setting.secret_lexicon.words])
        model = person.games(np.arange(4000) * 7919, wanted, category).mean()
        people = np.mean([len(set(guesses) - set(word)) for guesses in played])
        scores.append((own[0].sum(), surprise(habits, [own]), people, model))
        print(f"{word:12} {scores[-1][1]:.2f} bits; misses: people {people:.2f}, model {model:.2f}")
    guesses, bits, people, model = np.array(scores).T
    print(
        f"Left out: {guesses @ bits / guesses.sum():.3f} bits a guess; mean misses off by "
        f"{np.abs(people - model).mean():.2f}"
    )
    print(f"Letter frequency alone: {surprise([-50, 0, 0, 0, 1, 0, 0], observed):.2f} bits")
    print("Fitted to all:", Habits(*np.round(fit(observed), 2).tolist()))


if __name__ == "__main__":
    main()
