"""Check the solutions of Hangman in this folder: python check.py [--seconds 75] [FILE.json ...]

It needs the standard library alone, and shares no code with the solver. All arithmetic is exact.
Exit code 0: every bound is proven. 1: something is wrong. 3: a bound was left unchecked.
"""

import argparse
import hashlib
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from math import ceil
from pathlib import Path
from typing import Any

Words = tuple[str, ...]
FAULTS = (OSError, ValueError, LookupError, TypeError, ZeroDivisionError, RecursionError)


def classes(words: Words, letter: str) -> dict[str, Words]:
    """The words by their answer to a letter: its places from 1, such as "2,5", or "miss"."""
    found = defaultdict(list)
    for word in words:
        at = [str(i) for i, c in enumerate(word, 1) if c == letter] if letter in word else ["miss"]
        found[",".join(at)].append(word)
    return {answer: tuple(part) for answer, part in found.items()}


def replay(claim: dict[str, Any], starts: dict[str, Words]) -> tuple[dict[str, Fraction], int]:
    """Each word's chance of being won by the policy, and the most misses that it makes."""
    nodes, most = claim["nodes"], 0
    wins = {word: Fraction(1) for words in starts.values() for word in words}
    reached: list[dict[tuple[Words, int], Fraction]] = [defaultdict(Fraction) for _ in nodes]
    for opening, words in starts.items():
        reached[claim["starts"][opening]][words, 0] = Fraction(1)
    for number, node in enumerate(nodes):
        for (words, misses), reach in reached[number].items():
            most = max(most, misses)
            if misses == claim["lives"]:
                for word in words:
                    wins[word] -= reach
            elif "word" in node:
                if words != (node["word"],):
                    raise ValueError(f"node {number} names the wrong word")
            else:
                chances = [Fraction(move["probability"]) for move in node["moves"]]
                if sum(chances) != 1 or min(chances) < 0:
                    raise ValueError(f"the chances at node {number} do not sum to 1")
                for move, chance in zip(node["moves"], chances, strict=True):
                    for answer, part in classes(words, move["letter"]).items():
                        if (after := move["next"][answer]) <= number:
                            raise ValueError(f"node {number} leads backwards")
                        reached[after][part, misses + (answer == "miss")] += reach * chance
    return wins, most


def least_loss(
    starts: dict[str, Words],
    weights: dict[str, int],
    lives: int,
    ceiling: int,
    is_tired: Callable[[int], bool],
) -> int:
    """The least weight that any policy loses, or a bound on it that is at least `ceiling`.

    It tries every letter at every position, but for these cut-offs:
    1. No more words than lives: all are won, since each miss rules one out.
    2. A letter that splits nothing is useless. One that every word holds, and that splits them,
       costs nothing, so no other need be tried.
    3. A letter is dropped once its classes lose as much as the best so far, or the ceiling.
    4. Leaving words out lowers the loss by at most their weight. So a letter's miss class loses
       at least what all the words lose with one life less, minus the weight that it hits.
    Raises TimeoutError once `is_tired(words looked at)`.
    """
    known: dict[tuple[Words, int], tuple[int, bool]] = {}  # A bound, and whether it is exact.
    letters_of, work = {word: set(word) for word in weights}, 0

    def loss(words: Words, lives: int, ceiling: int) -> int:
        nonlocal work
        if lives == 0:
            return sum(map(weights.__getitem__, words))
        floor, exact = known.get((words, lives), (0, len(words) <= lives))
        if exact or floor >= ceiling:
            return floor
        if is_tired(work := work + len(words)):
            raise TimeoutError
        hits: dict[str, int] = defaultdict(int)
        for word in words:
            for letter in letters_of[word]:
                hits[letter] += weights[word]
        total = loss(words, 0, 0)
        best, one_less = min(ceiling, total), None
        for letter, hit in sorted(hits.items(), key=lambda item: (-item[1], item[0])):
            if one_less is None and (lives == 1 or hit < min(3 * best, total)):  # Where it pays.
                one_less = loss(words, lives - 1, best + hit)
            if best <= floor or (one_less or 0) - hit >= best:
                break
            if len(parts := classes(words, letter)) == 1:
                continue
            missed, lost = parts.pop("miss", ()), 0
            at_least = max((one_less or 0) - hit, 0)
            for part in parts.values():
                if len(part) > lives and lost + at_least < best:
                    lost += loss(part, lives, best - lost - at_least)
            if lost + at_least < best:
                best = min(best, lost + loss(missed, lives - 1, best - lost))
            if not missed:
                break
        known[words, lives] = best, best < ceiling
        return best

    lost = 0
    for words in starts.values():
        lost += loss(tuple(word for word in words if weights.get(word)), lives, ceiling - lost)
    return lost


def check_policy(claim: dict[str, Any], starts: dict[str, Words]) -> tuple[int, int]:
    """Prove the policy's bound. Returns the lives, and the loss that proves the other bound."""
    game = claim["game"]
    lower, upper, weights = Fraction(claim["lower"]), Fraction(claim["upper"]), claim["weights"]
    (wins, most), total = replay(claim, starts), sum(weights.values())
    if game not in ("demon", "nash", "prior", "strategy") or lower > upper:
        raise ValueError("the game is unknown, or the bounds cross")
    lives_fit = bool(claim["lives"]) != (game == "demon")
    if not lives_fit or {len(word) for word in wins} != {claim["length"]}:
        raise ValueError("the length or the lives do not fit")
    if not weights.keys() <= wins.keys() or min(weights.values(), default=0) <= 0:
        raise ValueError("the defendant's words are not words of the list with positive weights")
    if (claim["player"] == "uniform" or game == "strategy") and weights != dict.fromkeys(wins, 1):
        raise ValueError("the weights are not even")
    if game == "demon":
        reached, lives, needed = Fraction(most), ceil(lower), 1
    else:
        mean = Fraction(sum(wins[word] * weight for word, weight in weights.items()), total)
        reached = min(wins.values()) if game == "nash" else mean
        lives, needed = claim["lives"], ceil((1 - upper) * total)
    if reached > upper or (reached < lower and game != "demon"):
        raise ValueError(f"the policy scores {float(reached):.12g}, outside the bounds")
    return lives, needed


def check(path: Path, seconds: float) -> str:
    """The claim in words, once it is proven."""
    claim = json.loads(path.read_text("utf-8"))
    rows = (path.parent / claim["words"]).read_text("utf-8").splitlines()
    grouped = defaultdict(list)
    for word, opening in (row.split("\t") for row in rows):
        grouped[opening].append(word)
    starts = {opening: tuple(words) for opening, words in grouped.items()}
    game = claim["game"]
    weights = claim["weights"]
    lives, needed = check_policy(claim, starts)
    other = "lower" if game == "demon" else "upper"
    end = time.monotonic() + seconds
    try:
        if least_loss(starts, weights, lives, needed, lambda _: time.monotonic() > end) < needed:
            raise ValueError(f"some policy beats the {other} bound")
    except TimeoutError:
        raise TimeoutError(f"the {other} bound (see --seconds); the policy's bound holds") from None
    rules = f"{len(rows)} words, {len(starts)} opening(s), lives {claim['lives'] or 'any'}"
    return f"{game} is {claim['lower']} to {claim['upper']} ({rules})"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: all")
    parser.add_argument("--seconds", type=float, default=75, help="the limit for each search")
    asked, folder, codes = parser.parse_args(), Path(__file__).parent, {0}
    if not (folder / "SHA256SUMS").is_file():
        sys.exit("FAILED: there is no SHA256SUMS beside this program")
    sums = {line[66:]: line[:64] for line in (folder / "SHA256SUMS").read_text().splitlines()}
    for name, expected in sums.items():  # A weaker claim would be true, but is not what was made.
        path = folder / name
        if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != expected:
            print(f"{name}: FAILED: it was changed after the export")
            codes.add(1)
    for path in asked.files or [folder / name for name in sums if name.endswith(".json")]:
        try:
            print(f"{path.name}: both bounds proven: {check(path, asked.seconds)}", flush=True)
        except TimeoutError as error:
            print(f"{path.name}: UNCHECKED after {asked.seconds:g} s: {error}", flush=True)
            codes.add(3)
        except FAULTS as error:
            lacks = "the claim or its policy lacks " * isinstance(error, KeyError)
            print(f"{path.name}: FAILED: {lacks}{error}", flush=True)
            codes.add(1)
    return 1 if 1 in codes else max(codes)


if __name__ == "__main__":
    sys.exit(main())
