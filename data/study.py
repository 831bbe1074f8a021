"""A worked study: how much does a chooser who likes rare letters gain, and for how long?

python data/study.py [WORKSPACE]  writes study.svg there.
"""

import sys

from pipeline import Lab

lab = Lab(sys.argv[1] if len(sys.argv) > 1 else "study")
stems = ["ill", "ail", "ale", "ate", "ell", "est", "ump", "azz", "uzz", "ock"]
words = [word for word in lab.words()["word"] if len(word) == 4 and word[1:] in stems]
game = {"words": words, "lives": 5}


def rare_letters(words):
    """Our own defendant: four times as keen on a word for each rare letter in it."""
    return {word: 4 ** sum(letter in "jkqvxz" for letter in word) for word in words}


# The best response to it, proven.
best = lab.solve("prior", defendant=rare_letters, **game)
print(f"Best play wins {best['lower'][0]:.1%} to {best['upper'][0]:.1%} against it.")

# That response beside two other strategies, against our defendant and against their worst words.
games = lab.simulate(
    strategies=["frequency", "equilibrium", {"name": "expected-win", "prior": rare_letters}],
    defendants=[rare_letters, "exploiter"],
    **game,
)
print(games.select("strategy", "defendant", "win_rate", "method"))

# What each gives away to a chooser who knows it, as rows and as the report's figure.
print(lab.sql("FROM exploitability WHERE wordlist = $name", name=lab.find(words)))
lab.chart("exploitability", **game).save(lab.path / "study.svg")
