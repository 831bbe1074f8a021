"""How often the letter model wins on words that it never saw: an 80/20 split of ENABLE.

    HANGMAN_WORDLISTS=FOLDER uv run python tests/benchmarks/unlisted_words.py

FOLDER holds enable1.txt. The model's constants were chosen on the first 12,000 words of the
shuffled training part, with a model trained on the rest of that part.
"""

import random
from pathlib import Path
from time import process_time

import numpy as np
from harness import enable

from pipeline.defaults import LIVES
from pipeline.game.lexicon import WordList
from pipeline.players.ngram.model import LetterModel

SEED = 0


def split(source: Path) -> tuple[WordList, WordList]:
    words = sorted(set(source.read_text(encoding="utf-8").split()))
    random.Random(SEED).shuffle(words)
    cut = len(words) * 4 // 5
    return WordList.of(words[:cut]), WordList.of(words[cut:])


def main() -> None:
    known, secrets = split(enable())
    LetterModel(WordList.of(["a"])).misses(WordList.of(["a"]).lexicon(1))  # Compile, untimed.
    print(f"trained on {len(known.words):,} words, and played {len(secrets.words):,} others")
    for name, unlisted in (("ngram", False), ("ngram:unlisted=true", True)):
        start = process_time()
        model = LetterModel(known, unlisted)
        misses = np.concatenate([model.misses(secrets.lexicon(n)) for n in secrets.lengths])
        print(
            f"{name}: won {np.mean(misses < LIVES):.2%} with {LIVES} lives, "
            f"{misses.mean():.3f} mean misses, {process_time() - start:.1f} s of CPU"
        )


if __name__ == "__main__":
    main()
