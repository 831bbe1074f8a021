"""Ingest with its tables: ENABLE, and ten times as many words.

HANGMAN_WORDLISTS=FOLDER uv run python tests/benchmarks/ingest.py
"""

from pathlib import Path
from string import ascii_lowercase as letters
from tempfile import TemporaryDirectory

from harness import enable, workspace


def main():
    text = enable().read_text()
    with TemporaryDirectory() as folder:
        larger = Path(folder, "larger.txt")
        ciphers = (str.maketrans(letters, letters[n:] + letters[:n]) for n in range(10))
        larger.write_text("\n".join(text.translate(cipher) for cipher in ciphers))
        runs = []
        for file in (enable(), larger):
            with workspace() as hangman:
                runs.append(hangman("ingest", file))
            print(f"{runs[-1].rows[0]['words']:,} words: {runs[-1]}")
    print(f"{runs[1].seconds / runs[0].seconds:.1f} times as long")


if __name__ == "__main__":
    main()
