"""Ingest with its tables: ENABLE, ten times as many words, and one line of 200 MB.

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
        larger.write_text(f"cat\n{'a' * 200_000_000}\ndog")
        with workspace() as hangman:
            print(f"two words and a line of 200 MB: {hangman('ingest', larger)}")
    print(f"{runs[1].seconds / runs[0].seconds:.1f} times as long")


if __name__ == "__main__":
    main()
