// Hangman's rules, advice and cheat for play.html. Nothing here touches the page.
// A board is { pattern, missed }. tests/test_play_page.py holds this to the Python game.

const isLetter = (symbol) => /[\p{L}\p{M}]/u.test(symbol);
const largestFirst = (classes) => [...classes].sort((a, b) => b.length - a.length);

function after(board, letter, word) {
  if (!word.includes(letter)) return { ...board, missed: board.missed + letter };
  const shown = [...board.pattern];
  return { ...board, pattern: [...word].map((c, i) => (c === letter ? c : shown[i])).join("") };
}

function groupBy(words, key) {
  const groups = new Map();
  for (const word of words) {
    const name = key(word);
    groups.has(name) ? groups.get(name).push(word) : groups.set(name, [word]);
  }
  return [...groups.values()];
}

/** The classes into which a letter splits some words. */
function split(words, letter) {
  return groupBy(words, (word) => {
    let places = "";
    for (let at = word.indexOf(letter); at >= 0; at = word.indexOf(letter, at + 1)) places += `${at},`;
    return places;
  });
}

/** The letters that some of the words hold, the most held first, and then in code-point order. */
function byHolders(words) {
  const holders = new Map();
  for (const word of words) for (const c of new Set(word)) holders.set(c, (holders.get(c) ?? 0) + 1);
  return [...holders].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
}

/** Whether a cheat can force so many misses with these words, which all fit one board. */
function forces(words, misses, known = new Map()) {
  if (misses <= 0 || words.length <= misses) return misses <= 0;
  const key = `${misses} ${words}`;
  if (!known.has(key)) {
    // Of words that share no useful letter, as a family's do not, each guess can hit only one.
    const useful = byHolders(words).map(([c]) => c).filter((c) => split(words, c).length > 1);
    const [used, open] = [new Set(), new Set(useful)];
    const strangers = words.filter((word) => {
      const own = [...word].filter((c) => open.has(c));
      return !own.some((c) => used.has(c)) && own.map((c) => used.add(c));
    });
    const templates = words.flatMap((word) => [...new Set(word)].map((c) => word.replaceAll(c, "_")));
    const answers = (c) =>
      largestFirst(split(words, c)).some((part) => forces(part, misses - !part[0].includes(c), known));
    const free = useful.find((c) => words.every((word) => word.includes(c)));
    const crowded = groupBy(templates, String).some((family) => family.length > misses);
    known.set(key, crowded || strangers.length > misses || (free ? [free] : useful).every(answers));
  }
  return known.get(key);
}

/** The words of one length, with what the solvers proved about them. */
class Lexicon {
  constructor(list, stored = { words: [], usage: [] }) {
    Object.assign(this, { list }, stored);
    this.place = new Map(this.words.map((word, i) => [word, i]));
  }

  opening(word) {
    return this.openings?.[this.place.get(word)] ?? "_".repeat(this.length);
  }

  candidates({ pattern, missed }) {
    const shown = [...pattern];
    const guessed = new Set(pattern + missed + this.list.given);
    const fits = (c, i) => (shown[i] === "_" ? isLetter(c) && !guessed.has(c) : shown[i] === c);
    return this.words.filter((word) => [...word].every(fits));
  }

  mostUsed(words) {
    return [...words].sort((a, b) => this.usage[this.place.get(b)] - this.usage[this.place.get(a)]);
  }

  /** The open letters that some candidate holds, the leader first, and the `reason` that it leads. */
  advise(board) {
    const words = this.candidates(board);
    const letters = byHolders(words)
      .filter(([letter]) => !board.pattern.includes(letter))
      .map(([letter, hits]) => ({ letter, hits, classes: largestFirst(split(words, letter)) }));
    const stored = this.best?.[`${board.pattern}|${[...board.missed].sort().join("")}`];
    const leader = letters.find((l) => (stored ? l.letter === stored : l.classes.length > 1)) ?? letters[0];
    const reason = stored ? (this.proven ? "proven" : "found") : words.length > 1 ? "likeliest" : "certain";
    return { words, reason, letters: letters.sort((a, b) => (b === leader) - (a === leader)) };
  }
}

/**
 * A defendant that changes its word. If the game is proven to be its own, it keeps a `core` of
 * words that force a hanging. Otherwise it keeps the largest class.
 */
class Cheat {
  constructor(lexicon, lives, isClean) {
    Object.assign(this, { lexicon, lives, isClean, known: new Map() });
  }

  /** The word to answer as. `core` is what this returned last time. */
  answer(board, letter, core) {
    const words = core ?? this.decent(this.lexicon.candidates(board));
    const left = this.lives - [...board.missed].length;
    const kept = this.hardest(split(words, letter), (part) => left - !part[0].includes(letter), core);
    return { word: this.decent(kept)[0], core: core && kept };
  }

  open() {
    const { proof, words } = this.lexicon;
    const classes = groupBy(proof ?? this.decent(words), (word) => this.lexicon.opening(word));
    const kept = this.hardest(classes, () => this.lives, proof);
    return { word: this.decent(kept)[0], core: proof ? kept : undefined };
  }

  /** One class of a core must force a hanging: if no other does, it is the largest. */
  hardest(classes, wanted, isCore) {
    const [largest, ...others] = largestFirst([...classes].sort((a, b) => wanted(a) - wanted(b)));
    return (isCore && others.find((part) => forces(part, wanted(part), this.known))) || largest;
  }

  decent(words) {
    return words.some(this.isClean) ? words.filter(this.isClean) : words;
  }
}
