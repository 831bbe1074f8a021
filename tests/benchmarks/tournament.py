"""The seven heuristic strategies against the five simple defendants, on all of ENABLE.

HANGMAN_WORDLISTS=FOLDER uv run python tests/benchmarks/tournament.py
"""

from harness import compile_kernels, enable, workspace

RULES = ["fixed-order", "frequency", "entropy", "entropy-hit", "smallest-class"]
DEFENDANTS = ["uniform", "common", "hard", "exploiter", "demon-greedy"]


def simulate(strategies, *options):
    players = [f"--strategy={name}" for name in strategies]
    players += [f"--defendant={name}" for name in DEFENDANTS]
    with workspace() as hangman:
        hangman("ingest", enable(), "--name", "enable")
        run = hangman("simulate", "--words", "enable", *players, *options)
    print(
        f"{len(strategies)} strategies", *options, f"({len(run.rows)} matchups): {run}", flush=True
    )
    return run


def main():
    compile_kernels()
    everyone = [*RULES, "random", "proportional"]
    simulate(everyone)
    one, two = (simulate(everyone, "--samples", 500, "--workers", n) for n in (1, 2))
    print(f"two workers are {one.seconds / two.seconds:.2f} times as fast")
    print("the rows are", "the same" if one.rows == two.rows else "DIFFERENT")
    for lives in ("6", "1-10"):
        simulate(RULES, "--lives", lives, "--workers", 1)


if __name__ == "__main__":
    main()
