"""The solvers on whole dictionaries. Name parts to run only those; all take ten minutes.

HANGMAN_WORDLISTS=FOLDER uv run python tests/benchmarks/solvers.py [demon] [prior] [nash] [exact]
"""

import sys
from functools import partial

from harness import against_baseline, compile_kernels, enable

PARTS = {
    "demon": [("demon", "enable", "2-20"), ("demon", "american", "1-22")],
    "nash": [("nash", "enable", "2-28")],
    "prior": [("prior", "enable", "2-28", "--effort", "full")],
    "exact": [
        ("nash", words, length, "--gap", 0)
        for words, lengths in (("american", [7]), ("enable", [2, 8, 9, 11]))
        for length in lengths
    ],
}


def solve(game, words, lengths, options, hangman):
    if words == "enable":
        hangman("ingest", enable(), "--name", words)
    hangman("sql", "SELECT 1", "--words", words)
    return hangman("solve", game, "--words", words, "--lengths", lengths, *options)


def main():
    compile_kernels()
    for part in sys.argv[1:] or PARTS:
        for game, words, lengths, *options in PARTS[part]:
            job = partial(solve, game, words, lengths, options)
            for row in against_baseline(f"{game} {words} {lengths}", job).rows:
                shown = (row.get(name) for name in ("length", "lower", "upper", "fraction"))
                print(" ", *shown, row["stopped"], flush=True)


if __name__ == "__main__":
    main()
