"""The files that play.html loads: its scripts, and the list with what was proven about it."""

import json
from base64 import b64encode
from collections import defaultdict
from string import ascii_lowercase

from pipeline.game.letters import as_played, normalize
from pipeline.game.openings import Reveal
from pipeline.masking import Mask
from pipeline.reporting.results import Results, Subject
from pipeline.store.database import Database

_VARIANTS = "ςךםןףץ’‘–—"  # Letters and marks that are typed in more than one way.


def words_script(database: Database, subject: Subject) -> bytes:
    """In base64, since it must hold the words that the page masks."""
    results = Results(database, subject, masks=False)
    [listed], lengths = results.query("overview"), results.query("play_words")
    mask, alphabet = Mask(listed["language"]), listed["alphabet"]
    for row in lengths:
        if set(row["openings"]) == {"_" * row["length"]}:
            del row["openings"]
    holders = dict.fromkeys(alphabet, 0)
    for row in results.query("occurrence"):
        holders[row["letter"]] += row["words"]
    clues = defaultdict(list)
    for row in results.query("play_clues"):
        clues[row["word"]].append([mask(row[part] or "") for part in ("category", "hint")])
    # A letter that no word holds can be guessed too, or the keys would give that away.
    latin = "" if set(alphabet).isdisjoint(ascii_lowercase) else ascii_lowercase
    keys = "".join(sorted({*alphabet, *latin}))
    data = {
        "clues": clues,
        "keys": keys,
        "lives": subject.lives,
        "focus": listed["focus"],
        "language": listed["language"],
        "alphabet": "".join(sorted(alphabet, key=lambda letter: -holders[letter])),
        "given": Reveal.parse(listed["reveal"]).given(keys),
        "plain": not any("openings" in row for row in lengths),
        "typed": {c: as_played(normalize(c), alphabet) for c in _VARIANTS},
        "masked": {w: mask(w) for row in lengths for w in row["words"] if not mask.is_clean(w)},
        "lengths": lengths,
    }
    packed = b64encode(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode())
    return b'const WORDS = "%s";\n' % packed
