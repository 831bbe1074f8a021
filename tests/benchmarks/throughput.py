"""Games a second for `frequency`, beside hangman-solver-rs on that library's English list.

uv run --group benchmark python tests/benchmarks/throughput.py
"""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from hangman_solver import Language, read_words_with_length, solve
from harness import compile_kernels, workspace

from pipeline.game.lexicon import WordList
from pipeline.game.tree import tree_misses


@cache
def library_guess(pattern, missed):
    letters = solve(pattern, list(missed), Language.En, 1).letter_frequency
    return next(letter for letter, _ in letters if letter not in pattern)


def library_misses(word):
    pattern, missed = "_" * len(word), ""
    while "_" in pattern:
        letter = library_guess(pattern, missed)
        if letter in word:
            pattern = "".join(c if c == letter else p for c, p in zip(word, pattern, strict=True))
        else:
            missed = "".join(sorted(missed + letter))
    return len(missed)


def main():
    words = [word for n in range(1, 64) for word in read_words_with_length(Language.En, n)]
    words = sorted({word for word in words if word.isalpha()})
    compile_kernels()
    tree_misses(WordList.of(["at", "it"]).lexicon(2))

    start = perf_counter()
    won = sum(library_misses(word) < 6 for word in words)
    theirs = len(words) / (perf_counter() - start)
    print(f"{len(words):,} words\nlibrary with a cache: {theirs:,.0f} games/s, {won:,} won")

    def report(name, seconds, won):
        rate = len(words) / seconds
        print(f"{name}: {seconds:.2f} s, {rate:,.0f} games/s, {rate / theirs:.1f}x, {won:,} won")

    listed = WordList.of(words)
    lexicons = [listed.lexicon(length) for length in listed.lengths]
    for name in ("engine, encoding included", "engine"):
        start = perf_counter()
        won = sum(int((tree_misses(lexicon) < 6).sum()) for lexicon in lexicons)
        report(name, perf_counter() - start, won)

    with TemporaryDirectory() as folder, workspace() as hangman:
        file = Path(folder, "english.txt")
        file.write_text("\n".join(words), "utf-8")
        ingest = hangman("ingest", file)
        run = hangman("simulate", "--words=english", "--strategy=frequency", "--defendant=uniform")
        won = hangman("sql", "SELECT sum(win_rate)::INT AS won FROM word_results").rows[0]["won"]
        report("hangman simulate", run.seconds, won)
        report("hangman ingest and simulate", ingest.seconds + run.seconds, won)


if __name__ == "__main__":
    main()
