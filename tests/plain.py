"""The game by brute force, with strings and sets: what the fast code is held to."""

from collections import defaultdict
from functools import cache
from itertools import product
from math import log2

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from scipy.optimize import linprog


def quick(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@st.composite
def word_lists(draw, most=12, alphabets=("abc", "abcde", "abcdefgh", "añжбä")):
    """Sorted words of one length, dense enough to be confusable."""
    random = draw(st.randoms(use_true_random=True))
    alphabet, length = draw(st.sampled_from(alphabets)), draw(st.integers(1, 4))
    count = random.randint(1, most)
    return sorted({"".join(random.choices(alphabet, k=length)) for _ in range(count)})


def classes(words, letter):
    found = defaultdict(list)
    for word in words:
        found["".join(c if c == letter else "_" for c in word)].append(word)
    return {pattern: tuple(members) for pattern, members in found.items()}


def splitting(words):
    return [c for c in sorted(set("".join(words))) if len(classes(words, c)) > 1]


def fits(word, pattern, missed):
    guessed = set(pattern + missed) - {"_"}
    return "".join(c if c in guessed else "_" for c in word) == pattern


def scores(words, letter, weight=None):
    weight = weight or dict.fromkeys(words, 1)
    total = sum(weight[word] for word in words)
    shares = [sum(map(weight.get, part)) / total for part in classes(words, letter).values()]
    hit = sum(weight[word] for word in words if letter in word) / total
    entropy = -sum(share * log2(share) for share in shares)
    return {
        "frequency": hit,
        "entropy": entropy,
        "entropy-hit": entropy * hit,
        "smallest-class": -max(shares),
    }


def misses(words, secret, rule, weight=None):
    count = 0
    while len(words) > 1:
        scored = {c: round(scores(words, c, weight)[rule], 10) for c in splitting(words)}
        letter = max(scored, key=scored.get)
        count += letter not in secret
        [words] = [part for part in classes(words, letter).values() if secret in part]
    return count


@cache
def proportional_win(words, secret, lives):
    if lives == 0 or len(words) == 1:
        return float(lives > 0)
    counts = {c: sum(c in word for word in words) for c in splitting(words)}
    return sum(
        count * proportional_win(part, secret, lives - (letter not in secret))
        for letter, count in counts.items()
        for part in classes(words, letter).values()
        if secret in part
    ) / sum(counts.values())


@cache
def forced_misses(words):
    return min(
        (
            max(forced_misses(part) + (c not in part[0]) for part in classes(words, c).values())
            for c in splitting(words)
        ),
        default=0,
    )


def best_win(words, lives, weight):
    """The most weight that any policy wins."""

    @cache
    def best(words, lives):
        if lives == 0 or len(words) == 1:
            return sum(map(weight.get, words)) * (lives > 0)
        return max(
            sum(best(part, lives - (c not in part[0])) for part in classes(words, c).values())
            for c in splitting(words)
        )

    return best(tuple(words), lives)


def fewest_misses(words, weight):
    """The least total weight of misses that any policy makes on the way to every word."""

    @cache
    def fewest(words):
        return min(
            (
                sum(weight[word] for word in words if c not in word)
                + sum(map(fewest, classes(words, c).values()))
                for c in splitting(words)
            ),
            default=0,
        )

    return fewest(tuple(words))


@cache
def winnable_sets(words, lives):
    """The words won by each decision tree, leaving out trees that another one beats."""
    if lives == 0 or len(words) == 1:
        return [frozenset(words if lives else ())]
    found = {
        frozenset().union(*choice)
        for c in splitting(words)
        for choice in product(
            *(
                winnable_sets(part, lives - (c not in part[0]))
                for part in classes(words, c).values()
            )
        )
    }
    return [won for won in found if not any(won < other for other in found)]


def nash_value(words, lives):
    """A linear program over the whole game: the defendant's mix that holds every tree lowest."""
    trees = np.array(
        [[w in won for w in words] + [-1] for won in winnable_sets(tuple(words), lives)]
    )
    mix = [1] * len(words)
    cost = [0] * len(words) + [1]
    return linprog(cost, trees, np.zeros(len(trees)), [[*mix, 0]], [1]).fun
