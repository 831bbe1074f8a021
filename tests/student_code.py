"""Kinds of code that students write, and their results by definition: a new interpreter a game."""

import os
import subprocess
import sys

WORDS = ["bad", "bed", "bid", "cab", "cad", "dab", "ebb", "fad", "fee", "ice"]
HELD = "def held(board, words): return [c for c in board.unguessed if any(c in w for w in words)]\n"
BESIDE = {
    "order.txt": "e\nd\nc\nb\na\ni\nf\n",
    "tally.py": "seen = []\ndef count(x):\n    seen.append(x)\n    return len(seen)",
    "statistics.py": "def mode(letters): return letters[-1]",
    "json.py": "END = -1",
    "pipeline.py": "STEP = -1",
}

NO_LUCK = {
    "a plain rule": "def guess(board, words): return held(board, words)[-1]",
    "a set that is cleared": """
tried = set()
def guess(board, words):
    if not board.guessed: tried.clear()
    letter = max(board.unguessed, key=lambda c: (c not in tried) * sum(c in w for w in words))
    tried.add(letter)
    return letter""",
    "a count that is never reset": """
turn = 0
def guess(board, words):
    global turn
    turn += 1
    return held(board, words)[turn % len(held(board, words))]""",
    "an iterator": """
letters = iter("edcbaifghñжбä")
def guess(board, words): return next(c for c in letters if c in board.unguessed)""",
    "a default argument": """
def guess(board, words, seen=[]):
    seen.append(len(words))
    return held(board, words)[sum(seen) % len(held(board, words))]""",
    "an object": """
class Player:
    last = 0
    def guess(self, board, words):
        letter = held(board, words)[self.last % len(held(board, words))]
        self.last = len(words)
        return letter
guess = Player().guess""",
    "memory in one rare game": """
panicked = []
def guess(board, words):
    if words == ["fee"]: panicked.append(1)
    return board.unguessed[-1] if len(panicked) == 1 else held(board, words)[0]""",
    "memory in the environment": """
import os
def guess(board, words):
    turn = len(os.environ.get("TURNS", ""))
    os.environ["TURNS"] = "x" * (turn + 1)
    return held(board, words)[turn % len(held(board, words))]""",
    "memory in a helper": """
import tally
def guess(board, words): return held(board, words)[tally.count(1) % len(held(board, words))]""",
    "an object behind functools.cache": """
import functools
@functools.cache
def state(): return {"turn": 0}
def guess(board, words):
    state()["turn"] += len(words)
    return held(board, words)[state()["turn"] % len(held(board, words))]""",
    "a memo that forgets the misses": """
plans = {}
def guess(board, words):
    plan = plans.setdefault(board.pattern, held(board, words)[::-1])
    return next(c for c in plan + held(board, words) if c in board.unguessed)""",
    "a sound cache": """
import functools
@functools.cache
def best(letters): return letters[len(letters) // 2]
def guess(board, words): return best(tuple(held(board, words)))""",
    "its own list of the words left": """
left = None
def guess(board, words):
    global left
    left = [w for w in left or words if w in words]
    return held(board, left)[0]""",
    "an open file": """
order = open("order.txt")
def guess(board, words):
    while (letter := order.readline().strip()) not in held(board, words): pass
    return letter""",
    "a log": """
import logging
logging.basicConfig(filename="game.log", level=logging.INFO)
def guess(board, words):
    logging.info("%s", board.pattern)
    return held(board, words)[0]""",
    "a pool of threads": """
from concurrent.futures import ThreadPoolExecutor
pool = ThreadPoolExecutor(2)
pool.submit(int).result()
def guess(board, words): return pool.submit(held, board, words).result()[0]""",
    "threads and memory": """
from concurrent.futures import ThreadPoolExecutor
pool, letters = ThreadPoolExecutor(1), iter("fiedcba")
pool.submit(int).result()
def guess(board, words): return pool.submit(next, letters).result()""",
    "polars": """
import polars as pl
ORDER = pl.read_csv("order.txt", has_header=False).to_series().sort()
def guess(board, words): return ORDER.filter(ORDER.is_in(held(board, words)))[-1]""",
    "modules named like Python's and ours": """
import json, pipeline, statistics
def guess(board, words): return statistics.mode(held(board, words)[:: json.END * pipeline.STEP])""",
    "a seed of its own": """
import random
random.seed(42)
def guess(board, words): return random.choice(held(board, words))""",
    "a seed at the first turn": """
import random
def guess(board, words):
    if not board.guessed: random.seed("go")
    return random.choice(held(board, words))""",
    "a generator with a seed": """
import random
dice = random.Random(4)
def guess(board, words): return dice.choice(held(board, words))""",
    "a seed for numpy": """
import numpy as np
np.random.seed(7)
def guess(board, words): return np.random.choice(held(board, words))""",
    "a random word for playing by hand": """
import random
secret = random.choice(["cat", "dog"])
def guess(board, words): return held(board, words)[0]""",
}

LUCK = {
    "a shuffle on loading": """
import random
ORDER = random.sample("abcdefi", 7)
def guess(board, words): return next(c for c in ORDER if c in board.unguessed)""",
    "the order of a set": "def guess(board, words): return set(held(board, words)).pop()",
    "one tie in a set": """
def guess(board, words):
    if words == ["bad", "bid"]: return set("ad" if "d" in board.unguessed else "ai").pop()
    return min(held(board, words), key="ebcfdai".find)""",
    "a random letter": """
import random
def guess(board, words): return random.choice(held(board, words))""",
    "dice and memory": """
import random
tried = []
def guess(board, words):
    while (letter := random.choice("abcdefi")) in tried: pass
    tried.append(letter)
    return letter""",
    "dice and the order of a set": """
import random
def guess(board, words): return random.choice(list(set(held(board, words)))[:2])""",
    "a generator without a seed": """
import random
dice = random.Random()
def guess(board, words): return dice.choice(held(board, words))""",
    "secrets": """
import secrets
def guess(board, words): return secrets.choice(held(board, words))""",
    "numpy's dice": """
import numpy as np
def guess(board, words): return np.random.choice(held(board, words))""",
    "one guess in a million at random": """
import random
def guess(board, words): return held(board, words)[-(random.random() < 1e-6)]""",
}

GAME = """
import runpy, sys
from types import SimpleNamespace
secret, *words = sys.argv[1:]
sys.path.insert(0, ".")
guess = runpy.run_path("mine.py")["guess"]
tried = ""
def shown(word): return "".join(c if c in tried else "_" for c in word)
while "_" in shown(secret):
    unguessed = "".join(sorted(set("".join(words)) - set(tried)))
    board = SimpleNamespace(pattern=shown(secret), guessed=set(tried), unguessed=unguessed)
    tried += guess(board, [word for word in words if shown(word) == shown(secret)])
print(len(set(tried) - set(secret)))
"""


def write_student(folder, source):
    for name, text in (BESIDE | {"mine.py": HELD + source}).items():
        is_used = name == "mine.py" or name.partition(".")[0] in source
        if is_used:
            (folder / name).write_text(text, "utf-8")


def misses_by_definition(folder, words, hash_seeds):
    """On each word, in a game of its own."""

    def game(secret, seed):
        command = [sys.executable, "-B", "-P", "-c", GAME, secret, *words]
        variables = os.environ | {"PYTHONHASHSEED": str(seed)}
        return int(subprocess.check_output(command, cwd=folder, env=variables))

    return list(map(game, words, hash_seeds))
