"""How often the letter model wins on words that it never saw: an 80/20 split of ENABLE.

    HANGMAN_WORDLISTS=FOLDER uv run python tests/benchmarks/unlisted_words.py

FOLDER holds enable1.txt. The model's constants were chosen on the first 5,000 words of the
shuffled training part, with a model trained on the rest of that part.
"""

import random
from pathlib import Path
from time import process_time

import numpy as np
from harness import enable

from pipeline.defaults import LIVES
from pipeline.game.lexicon import WordList
from pipeline.players.ngram import LetterModel

SEED = 0


def split(source: Path) -> tuple[WordList, WordList]:
    words = sorted(set(source.read_text(encoding="utf-8").split()))
    random.Random(SEED).shuffle(words)
    cut = len(words) * 4 // 5
    return WordList.of(words[:cut]), WordList.of(words[cut:])


def main() -> None:
    known, secrets = split(enable())
    LetterModel(WordList.of(["a"])).misses(WordList.of(["a"]).lexicon(1))  # Compile, untimed.
    start = process_time()
    model = LetterModel(known)
    trained = process_time()
    misses = np.concatenate([model.misses(secrets.lexicon(n)) for n in secrets.lengths])
    played = process_time()
    print(f"trained on {len(known.words):,} words in {trained - start:.2f} s of CPU")
    print(f"played {len(misses):,} held-out words in {played - trained:.2f} s of CPU")
    print(f"won with {LIVES} lives: {np.mean(misses < LIVES):.2%}")
    print(f"mean misses: {misses.mean():.3f}")


if __name__ == "__main__":
    main()
