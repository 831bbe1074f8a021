"""`hangman run` from an empty workspace, its rendering, an unchanged run, and warm advice.

uv run python tests/benchmarks/whole_run.py
"""

from harness import compile_kernels, workspace


def main():
    compile_kernels()
    for effort in ("quick", "standard"):
        with workspace() as hangman:
            run = hangman("run", "--effort", effort, "--no-report")
            wide = [
                r["length"] for r in run.rows if r["game"] == "nash" and r["stopped"] == "budget"
            ]
            print(f"{effort}: {run}; nash is wider than 0.001 at lengths {wide}")
            print(f"  rendering: {hangman('run', '--effort', effort)}")
            print(f"  unchanged: {hangman('run', '--effort', effort)}")
            print(f"  verify: {hangman('verify')}")
            print(
                f"  advise: {hangman('advise', '_a__ing', '--missed', 'es', '--lives', 6)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
