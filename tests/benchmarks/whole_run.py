"""`hangman run` from an empty workspace with its reports, and the commands that follow it.

uv run python tests/benchmarks/whole_run.py [cold] [standard] [quick] [eleven]

HANGMAN_BASELINE may name another `hangman` program, to compare with.
"""

import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import PROGRAM, compile_kernels, workspace

ELEVEN = "cat dog rat bat owl fish frog horse mouse rabbit hamster"
CHAIN = Path(__file__).with_name("longest_chain.py")
ONE_MATCHUP = ["simulate", "--strategy", "frequency", "--defendant", "uniform", "--lengths", "8"]
# The programs take turns, and the best of each counts.
TURNS = {"standard": 2, "quick": 2, "eleven": 5}


def measure(case, program, pets):
    """Seconds, or megabytes, for each figure of a case."""
    options = {"quick": ["--effort", "quick"], "eleven": ["--words", pets]}.get(case, [])
    watched = [sys.executable, CHAIN] if program == PROGRAM else program
    with workspace(watched if case == "standard" else program, is_cold=case == "cold") as hangman:
        run = hangman("run", *options)
        figures = {"seconds": run.seconds, "first report": run.first_report or run.seconds}
        figures["peak MB"] = run.megabytes
        if case == "standard":
            wide = [(row["game"], row["length"]) for row in run.rows if row["stopped"] == "budget"]
            print(f"  still wide: {wide}")
            chain = re.search("longest chain: (.*)", run.messages)
            figures["longest chain"] = float(chain[1]) if chain else run.seconds
            figures["unchanged"] = hangman("run").seconds
            figures["status"] = min(hangman("status").seconds for _ in range(7))
            figures["sql"] = min(hangman("sql", "SELECT 1").seconds for _ in range(7))
            matchups = (hangman(*ONE_MATCHUP, "--lives", lives) for lives in range(1, 6))
            figures["one matchup"] = min(run.seconds for run in matchups)
    return figures


def best(runs):
    return {name: min(run[name] for run in runs) for name in runs[0]}


def main():
    baseline = os.environ.get("HANGMAN_BASELINE")
    programs = [PROGRAM, *filter(None, [baseline])]
    for program in programs:
        compile_kernels(program)
    with TemporaryDirectory() as folder:
        pets = Path(folder, "pets.txt")
        pets.write_text(ELEVEN.replace(" ", "\n"))
        for case in sys.argv[1:] or ("cold", "standard", "quick", "eleven"):
            turns = [[measure(case, p, pets) for p in programs] for _ in range(TURNS.get(case, 1))]
            ours, *others = map(best, zip(*turns, strict=True))
            for name, value in ours.items():
                ratios = [f", {value / other[name]:.2f} of {other[name]:.2f}" for other in others]
                print(f"{case}, {name}: {value:.2f}{''.join(ratios)}", flush=True)


if __name__ == "__main__":
    main()
