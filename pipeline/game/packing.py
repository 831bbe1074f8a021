"""Word lists as jobs carry them."""

from dataclasses import dataclass, field
from functools import lru_cache

from pipeline.game.arrays import Floats
from pipeline.game.lexicon import WordList
from pipeline.game.openings import Reveal


@dataclass(frozen=True)
class PackedList:
    """A word list in a form that is quick to send, and is unpacked once in each process."""

    name: str
    checksum: str
    fingerprint: str  # Of its usage too.
    text: str = field(compare=False, repr=False)  # The words, one a line.
    usage: Floats = field(compare=False, repr=False)
    reveal: Reveal = field(default_factory=Reveal)


@lru_cache(maxsize=4)
def unpack(packed: PackedList) -> WordList:
    return WordList(packed.text.split("\n"), packed.usage, packed.reveal)
