"""A rule in SQL on all of the bundled list, as a whole command, beside its built-in twin.

uv run python tests/benchmarks/sql_rules.py
"""

from harness import compile_kernels, workspace

from pipeline.assets import asset


def main():
    compile_kernels()
    for strategy in ("entropy-hit", asset("data", "rules", "entropy-hit.sql")):
        with workspace() as hangman:
            hangman("sql", "SELECT 1", "--words", "american")
            run = hangman("simulate", "--strategy", strategy, "--defendant", "uniform")
        print(f"{strategy}: {run}", flush=True)


if __name__ == "__main__":
    main()
