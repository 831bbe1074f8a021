// The page that plays: three modes, one board, and the advice beside it. The rules are in game.js.

const list = JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(WORDS), (c) => c.charCodeAt(0))));
const lexicons = new Map(list.lengths.map((stored) => [stored.length, new Lexicon(list, stored)]));
const lexiconOf = (board) => lexicons.get([...board.pattern].length) ?? new Lexicon(list);
const byId = (id) => document.getElementById(id);
const mask = (word) => (Object.hasOwn(list.masked, word) ? list.masked[word] : word);
const isClean = (word) => mask(word) === word;
const number = (n) => n.toLocaleString("en");
const livesLeft = (board) => list.lives - [...board.missed].length;
const isOver = (board) => !board.pattern.includes("_") || livesLeft(board) <= 0;
const isClash = (board) => [...board.missed].some((c) => board.pattern.includes(c));
const isOpen = (board, c) => list.keys.includes(c) && !(board.pattern + board.missed + list.given).includes(c);

let turns = []; // Each has a `board`. When you guess, also the `word` and a cheat's `core`.
let cheat, asked, marked; // The letter that the computer asks about, and the places marked for it.
let places = []; // The board's elements.
const LISTED = 12; // Candidates that the advice names.

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function draw(words, weight) {
  const isGame = (word) => lexiconOf({ pattern: word }).opening(word) !== word;
  const kept = words.filter((word) => isClean(word) && isGame(word) && weight(word) > 0);
  const pool = kept.length ? kept : words;
  let mark = Math.random() * pool.reduce((sum, word) => sum + weight(word), 0);
  return pool.find((word) => (mark -= weight(word)) < 0) ?? pool[0];
}

function typed(text) {
  const lower = text.normalize("NFC").toLocaleLowerCase(list.language ?? undefined);
  return [...lower].map((c) => list.typed[c] ?? c).join("");
}

/** As `hangman advise` reads one. */
function typedPattern(text) {
  let pattern = typed(text).trim().replaceAll("…", "...");
  if (pattern.split(/\s+/).every((part) => [...part].length === 1)) {
    pattern = pattern.split(/\s*\/\s*|\s{2,}/).map((word) => word.replaceAll(" ", "")).join(" ");
  }
  pattern = pattern.replace(/\s+(\/\s+)?/g, " ");
  return pattern.replace(pattern.includes("_") ? /\*/g : /[*.?]/.test(pattern) ? /[*.?]/g : /-/g, "_");
}

function start() {
  const [mode, lexicon] = [byId("mode").value, lexicons.get(Number(byId("length").value))];
  byId("opponent").querySelector("[value=mix]").disabled = !lexicon.mix;
  if (!lexicon.mix && byId("opponent").value === "mix") byId("opponent").value = "familiar";
  for (const part of document.querySelectorAll("[data-modes]")) part.hidden = !part.dataset.modes.includes(mode);
  byId("pattern").parentElement.hidden = mode === "guess" || (mode === "think" && list.plain);
  byId("length").parentElement.hidden = !byId("pattern").parentElement.hidden;
  let secret = {};
  cheat = mode === "guess" && byId("opponent").value === "cheat" && new Cheat(lexicon, list.lives, isClean);
  if (cheat) secret = cheat.open();
  else if (mode === "guess") {
    const usage = (word) => lexicon.usage[lexicon.place.get(word)];
    const isMix = byId("opponent").value === "mix";
    secret.word = isMix ? draw(Object.keys(lexicon.mix), (w) => lexicon.mix[w]) : draw(lexicon.words, usage);
  }
  const pattern = byId("pattern").parentElement.hidden ? lexicon.opening(secret.word) : typedPattern(byId("pattern").value);
  const missed = mode === "advise" ? [...new Set(typed(byId("missed").value))].filter(isLetter).join("") : "";
  turns = [{ board: { pattern, missed }, ...secret }];
  const clues = !cheat && Object.hasOwn(list.clues, secret.word ?? "") ? list.clues[secret.word] : [[]];
  const [category, hint] = clues[Math.floor(Math.random() * clues.length)];
  Object.assign(byId("category"), { hidden: !category, textContent: `Category: ${category}` });
  Object.assign(byId("clue"), { hidden: !hint, open: false });
  byId("hint").textContent = hint ?? "";
  // With so few candidates, the advice would give the word away.
  byId("advice").open = mode !== "guess" || lexicon.candidates(turns[0].board).length > LISTED;
  show();
}

function guess(letter) {
  const { board, word, core } = turns.at(-1);
  if (isOver(board) || !isOpen(board, letter)) return;
  const secret = cheat ? cheat.answer(board, letter, core) : { word };
  turns.push({ board: after(board, letter, secret.word), ...secret });
  show();
}

function answer(places) {
  const { board } = turns.at(-1);
  if (isOver(board) || !asked) return;
  turns.push({ board: after(board, asked, [...board.pattern].map((_, i) => (places.has(i) ? asked : "_")).join("")) });
  show();
}

function undo() {
  turns = turns.slice(0, Math.max(turns.length - 1, 1));
  show();
}

function status(mode, { board, word, core }, words) {
  const [won, left] = [!board.pattern.includes("_"), livesLeft(board)];
  if (!board.pattern) return "Type a board, with _ for each blank.";
  if (isClash(board)) return "A letter is both shown and missed.";
  const lives = `${left} ${left === 1 ? "life" : "lives"} left.`;
  if (mode === "guess") {
    if (isOver(board)) return `${won ? "You win" : "Hanged"}. The word was ${mask(word)}.`;
    return core ? `${lives} This game is proven to be the cheat's.` : lives;
  }
  const none = words.length ? "" : "No word of the list fits. ";
  if (mode === "advise") return won ? "There is no blank left." : none + (left > 0 ? lives : "No lives are left.");
  if (won) return `I win: ${mask(board.pattern)}.`;
  if (left <= 0 || !asked) return none ? `${none}You win if your answers were right. If one was wrong, undo it.` : "You win.";
  return `${none}${lives} Is there ${asked}? Mark its places and press Yes, or press No.`;
}

function show() {
  const [mode, turn] = [byId("mode").value, turns.at(-1)];
  const { board } = turn;
  const advice = lexiconOf(board).advise(board);
  asked = advice.letters[0]?.letter ?? [...list.alphabet].find((c) => isOpen(board, c));
  marked = new Set();
  const asking = mode === "think" && !isOver(board);
  places = [...mask(board.pattern)].map((symbol, place) => {
    if (!asking || symbol !== "_") return make("span", {}, symbol);
    const button = make("button", { type: "button", ariaLabel: `Place ${place + 1}`, ariaPressed: false }, "_");
    button.onclick = () => {
      button.ariaPressed = !marked.delete(place) && Boolean(marked.add(place));
      button.textContent = marked.has(place) ? asked : "_";
    };
    return button;
  });
  const parted = [make("span", {})]; // So that a phrase wraps between its words.
  for (const place of places) place.textContent === " " ? parted.push(make("span", {})) : parted.at(-1).append(place);
  byId("board").replaceChildren(...parted);
  byId("wrong").textContent = board.missed ? `missed: ${[...board.missed].join(" ")}` : "no misses";
  const parts = document.querySelectorAll("#play .gallows g > *");
  const lost = Math.floor(([...board.missed].length * parts.length) / list.lives);
  parts.forEach((part, i) => (part.style.visibility = i < lost ? "visible" : "hidden"));
  byId("status").textContent = status(mode, turn, advice.words);
  for (const key of byId("keys").children) key.ariaDisabled = isOver(board) || !isOpen(board, key.textContent);
  explain(board, advice);
}

function explain(board, { words, letters, reason }) {
  const some = (part, most) => {
    const named = lexiconOf(board).mostUsed(part).slice(0, most).map(mask);
    return named.join(", ") + (part.length > most ? ", …" : "");
  };
  byId("candidates").textContent = `${number(words.length)} left${words.length ? `: ${some(words, LISTED)}` : "."}`;
  const shown = isOver(board) || isClash(board) ? [] : letters;
  byId("why").textContent = shown.length ? why(shown, words.length, reason) : "";
  const rows = shown.map(({ letter, hits, classes }) => {
    const boards = classes.map((part) => (part[0].includes(letter) ? mask(after(board, letter, part[0]).pattern) : "miss"));
    const slices = classes.map((part, i) => make("i", { className: boards[i] === "miss" ? "miss" : "", style: `flex: ${part.length}` }));
    const share = make("span", {}, `${((100 * hits) / words.length).toFixed(0)}%`);
    const row = make("details", {}, make("summary", {}, make("code", {}, letter), share, make("span", { className: "slices" }, ...slices)));
    const line = (part, i) => make("div", {}, make("code", {}, boards[i]), ` ${number(part.length)}: ${some(part, 4)}`);
    row.addEventListener("toggle", () => row.append(...classes.map(line)), { once: true });
    return row;
  });
  byId("letters").replaceChildren(...rows);
}

function why([{ letter, hits }, ...others], count, reason) {
  const held = `${letter} is in ${number(hits)} of the ${number(count)}`;
  const rival = others.find((other) => other.hits > hits);
  const although = rival ? `, though ${rival.letter} hits more often` : "";
  return {
    proven: `${held}. Against a word picked evenly, no letter wins more games from here${although}.`,
    found: `${held}. Against a word picked evenly, it starts the best play that the solver found${although}.`,
    likeliest: `${held}: the likeliest letter that can tell them apart. That need not make it the best.`,
    certain: `Only one word is left, and it holds ${letter}.`,
  }[reason];
}

byId("length").append(...list.lengths.map(({ length }) => new Option(length, length, false, length === list.focus)));
byId("pattern").value = lexicons.get(list.focus).opening(lexicons.get(list.focus).words[0]);
byId("keys").append(...[...list.keys].map((c) => make("button", { type: "button", onclick: () => guess(c) }, c)));
for (const id of ["mode", "opponent", "length"]) {
  byId(id).onchange = start;
  // After a click, typed letters are guesses. They would otherwise pick an option.
  byId(id).onkeydown = (event) => [...event.key].length === 1 && isLetter(event.key) && event.preventDefault();
}
byId("pattern").oninput = byId("missed").oninput = byId("again").onclick = start;
byId("undo").onclick = undo;
byId("yes").onclick = () => (marked.size ? answer(marked) : byId("board").querySelector("button")?.focus());
byId("no").onclick = () => answer(new Set());
addEventListener("keydown", (event) => {
  if (event.target.matches("input") || event.ctrlKey || event.metaKey || event.altKey) return;
  const [key, mode] = [typed(event.key), byId("mode").value];
  if (event.key === "Backspace") undo();
  else if (mode === "guess" && [...key].length === 1) guess(key);
  else if (mode === "think" && /^[1-9]$/.test(key)) event.preventDefault(), places[key - 1]?.click();
  else if (mode === "think" && /^[yn]$/.test(key)) byId(key === "y" ? "yes" : "no").click();
});
start();
