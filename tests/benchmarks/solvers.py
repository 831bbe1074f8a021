"""The solvers on whole dictionaries. Name games to run only those; all take ten minutes.

HANGMAN_WORDLISTS=FOLDER uv run python tests/benchmarks/solvers.py [demon] [prior] [nash]
"""

import sys

from harness import compile_kernels, enable, workspace


def solve(hangman, game, words, lengths, *options):
    run = hangman("solve", game, "--words", words, "--lengths", lengths, *options)
    print(game, words, lengths, *options, f"in {run}:")
    for row in run.rows:
        print(f"  {row['length']:2}  {row['lower']:.6f}  {row['upper']:.6f}  {row['stopped']}")
    sys.stdout.flush()


def demon(hangman):
    solve(hangman, "demon", "enable", "2-20")
    solve(hangman, "demon", "american", "1-22")


def prior(hangman):
    for length in range(2, 9):
        solve(hangman, "prior", "enable", length, "--seconds", 27)
    solve(hangman, "prior", "enable", "9-28")
    solve(hangman, "prior", "enable", 8, "--afresh")


def nash(hangman):
    for lengths in ("8", "9-28", "2-7"):
        solve(hangman, "nash", "enable", lengths)


def main():
    compile_kernels()
    for game in (demon, prior, nash):
        if game.__name__ in sys.argv or len(sys.argv) == 1:
            with workspace() as hangman:
                hangman("ingest", enable(), "--name", "enable")
                hangman("sql", "SELECT 1", "--words", "american")
                game(hangman)


if __name__ == "__main__":
    main()
