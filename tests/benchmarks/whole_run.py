"""`hangman run` from an empty workspace with its reports, and the commands that follow it.

uv run python tests/benchmarks/whole_run.py [quick] [standard]
"""

import sys
from functools import partial

from harness import against_baseline, compile_kernels


def whole(effort, hangman):
    run = hangman("run", "--effort", effort)
    wide = [(row["game"], row["length"]) for row in run.rows if row["stopped"] == "budget"]
    print(f"  still wide: {wide}")
    print(f"  unchanged: {hangman('run', '--effort', effort)}")
    print(f"  advise: {hangman('advise', '_a__ing', '--missed', 'es', '--lives', 6)}")
    return run


def main():
    compile_kernels()
    for effort in sys.argv[1:] or ("quick", "standard"):
        against_baseline(effort, partial(whole, effort))


if __name__ == "__main__":
    main()
