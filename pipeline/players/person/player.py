"""The model as a strategy: what it knows, and boards and secrets in, guesses and misses out."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pipeline.game.arrays import Bools, Bytes, Floats, Indices, Ints
from pipeline.game.board import Board
from pipeline.game.encoding import encode, spell
from pipeline.game.letters import is_vowel, parts_of
from pipeline.game.lexicon import WordList
from pipeline.game.partition import scratch_for
from pipeline.game.rules import BLANK
from pipeline.players.base import FEWEST_ROUNDS, Guess, Setting, Strategy
from pipeline.players.person.mind import HIDDEN, MARK, Habits, Mind, Turn, weigh
from pipeline.players.person.walk import settle, walk

VOCABULARY = 20_000
_RAREST = 1e-9


def _frequency(words: WordList) -> Floats:
    """wordfreq's usage is a frequency already. A list's own weights are made into one."""
    return np.maximum(words.usage / max(words.usage.sum(), 1), _RAREST)


class Knowledge:
    """The commonest words, and then the members of the secrets' categories, as a Mind's rows."""

    def __init__(self, known: WordList, secrets: WordList, alphabet: str, size: int | None) -> None:
        frequency: dict[str, float] = defaultdict(float)
        for entry, usage in zip(known.words, _frequency(known).tolist(), strict=True):
            for word in [part[0] for part in parts_of(entry)] if known.marks else [entry]:
                frequency[word] += usage
        rows = sorted(frequency.items(), key=lambda item: -item[1])[: size or VOCABULARY]
        self.size, vocabulary = len(rows), dict(rows)
        pools: dict[int | tuple[str, str], list[int]] = defaultdict(list)
        for row, (word, _) in enumerate(rows):
            pools[len(word)].append(row)
        usual = dict(zip(secrets.words, _frequency(secrets).tolist(), strict=True))
        for category, members in secrets.categories.items():
            for member in members:
                if not size or all(part[0] in vocabulary for part in parts_of(member)):
                    pools[category, _shape(member, alphabet)].append(len(rows))
                    rows.append((member, usual[member]))
        self.pools = {key: np.array(found, np.int32) for key, found in pools.items()}
        self._symbols = defaultdict(lambda: MARK, {ord(c): i for i, c in enumerate(alphabet)})
        self._symbols[ord(BLANK)] = HIDDEN
        words, self.usage = [word for word, _ in rows], np.array([usage for _, usage in rows])
        self.spelling = self.spelt(words)
        self.held = self.spelt(
            ["".join(c for c in dict.fromkeys(w) if c in alphabet) for w in words]
        )
        counts = np.bincount(self.spelling[: self.size].ravel(), minlength=MARK)[: len(alphabet)]
        self.usual = (counts + 1) / counts.sum()
        self.vowel = np.array([is_vowel(letter) for letter in alphabet])

    def spelt(self, texts: Sequence[str]) -> Bytes:
        """[text, place], ending in at least one MARK."""
        width = max(map(len, texts)) + 1
        joined = "".join(text.ljust(width) for text in texts).translate(self._symbols)
        return np.frombuffer(bytearray(joined, "latin-1"), np.uint8).reshape(-1, width)


def _shape(text: str, alphabet: str) -> str:
    return "".join(BLANK if c in alphabet else c for c in text)


_knowledge = lru_cache(maxsize=2)(Knowledge)


class Person(Strategy):
    """`category` is what it is told on a board. In `games`, each secret's own is the default."""

    name = "person"
    description = "as a model of people does: familiar words first"
    parameter = "vocabulary"
    needs_candidates = False
    sampled = True
    cost = 150

    def __init__(
        self, setting: Setting, vocabulary: str = "", habits: Habits | None = None
    ) -> None:
        super().__init__(setting)
        self.knows = knows = _knowledge(
            setting.known, setting.secrets, setting.alphabet, int(vocabulary or 0)
        )
        habits, categories = habits or Habits(), setting.secrets.categories
        usual = knows.usual**habits.usual
        self.mind = Mind(
            knows.spelling, knows.held, np.sqrt(knows.usage), usual, knows.vowel, habits
        )
        self.category = next(iter(categories)) if len(categories) == 1 else None

    def choose(self, board: Board, candidates: Indices) -> Guess:
        turn, size = self.turn(board, self.category)
        weigh(self.mind, turn, 0, size)
        return {
            c: chance
            for c, chance in zip(board.alphabet, turn.chance.tolist(), strict=True)
            if chance
        }

    def rounds(self, samples: int) -> int:
        """As many games in all as 500 words would get."""
        return min(samples, max(samples * 500 // len(self.setting.secret_lexicon), FEWEST_ROUNDS))

    def games(self, seeds: Ints, wanted: Bools, category: str | None = None) -> Bytes:
        """[seed, wanted secret]: the misses in one game."""
        setting, secrets = self.setting, self.setting.secret_lexicon
        symbols = setting.alphabet + setting.secrets.marks
        spelling = spell(secrets.words, secrets.length, symbols)
        encoding = encode(spelling, len(symbols))
        misses = np.zeros((len(seeds), len(secrets)), np.uint8)
        told = {
            word: name
            for name, words in reversed([*setting.secrets.categories.items()])
            for word in words
        }
        groups, scratch = defaultdict(list), scratch_for(encoding)
        for word in np.flatnonzero(wanted).tolist():
            groups[secrets.openings[word], category or told.get(secrets.words[word])].append(word)
        for (_, name), words in groups.items():
            turn, size = self.turn(setting.start(words[0]), name)
            walk(
                self.mind,
                turn,
                size,
                encoding,
                scratch,
                spelling,
                np.array(words, np.int32),
                seeds,
                misses,
            )
        return misses[:, wanted]

    def turn(self, board: Board, category: str | None) -> tuple[Turn, int]:
        """The board, and the size of its first pool."""
        knows, letters, nothing = self.knows, len(board.alphabet), np.empty(0, np.int32)
        spans = [(0, len(board.pattern)), *(part.span() for part in parts_of(board.pattern))]
        pools = [knows.pools.get((category or "", _shape(board.pattern, board.alphabet)), nothing)]
        pools += [knows.pools.get(stop - start, nothing) for start, stop in spans[1:]]
        members = len(self.setting.secrets.categories.get(category or "", "?"))
        start, stop = np.array(spans, np.int32).T.copy()
        size, guessed = sum(map(len, pools)), board.guessed
        row, group = np.empty((2, (size + 1) * (letters + 2)), np.int32)
        row[:size] = np.concatenate(pools)
        group[:size] = np.repeat(range(len(pools)), list(map(len, pools)))
        turn = Turn(
            start,
            stop,
            np.array([members, *[knows.size] * (len(spans) - 1)], np.float64),
            row,
            group,
            shown=knows.spelt([board.pattern])[0, :-1],
            is_open=np.array([letter not in guessed for letter in board.alphabet]),
            holding=np.empty((len(spans), letters)),
            picking=np.empty((len(spans), letters)),
            total=np.empty(len(spans)),
            best=np.empty(len(spans)),
            chance=np.empty(letters),
        )
        return turn, settle(self.mind, turn, size)
