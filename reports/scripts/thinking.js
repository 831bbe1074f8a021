// The game of play.html in which you think of a word. Its state is plain data, so that it can be
// saved: { opening, answers, asked, marks, digits, changing, word }. An answer is { letter, places }.
// `marks` are the places marked for the letter that is `asked`, or for the answer that is `changing`.

const QUESTION_WORK = 1e6;
const questionSearch = new Background();

const thinking = {
  start({ pattern, length }) {
    const opening = list.plain ? "_".repeat(length) : list.readPattern(pattern);
    return { opening, answers: [], marks: [] };
  },

  /** Without the answer that is being changed. */
  board({ opening, answers, changing }) {
    let board = newBoard(opening);
    answers.forEach(({ letter, places }, i) => {
      const word = [...opening].map((_, place) => (places.includes(place) ? letter : "_")).join("");
      if (i !== changing) board = after(board, letter, word);
    });
    return board;
  },

  letter(state) {
    return state.answers[state.changing]?.letter ?? state.asked;
  },

  /** Forget the question, since the answers have changed. */
  moveOn(state) {
    Object.assign(state, { asked: undefined, marks: [], digits: "", changing: undefined });
  },

  answer(state, places) {
    const letter = this.letter(state);
    if (!letter) return;
    state.answers[state.changing ?? state.answers.length] = { letter, places: [...places].sort((a, b) => a - b) };
    this.moveOn(state);
  },

  yes(state) {
    if (state.marks.length) this.answer(state, state.marks);
  },

  no(state) {
    this.answer(state, []);
  },

  change(state, index) {
    this.moveOn(state);
    state.changing = index;
    state.marks = [...state.answers[index].places];
  },

  toggle(state, place) {
    if (!this.letter(state) || [...this.board(state).pattern][place] !== "_") return;
    state.marks = state.marks.includes(place) ? state.marks.filter((mark) => mark !== place) : [...state.marks, place];
  },

  /** A digit goes on the number before it if that makes a place of the board, as 1 and 2 make 12. */
  typeDigit(state, digit) {
    const longer = Number(state.digits + digit);
    if (state.digits && longer <= [...state.opening].length) {
      this.toggle(state, Number(state.digits) - 1);
      state.digits = String(longer);
    } else {
      state.digits = digit;
    }
    this.toggle(state, Number(state.digits) - 1);
  },

  /** The last mark if there is one, and otherwise the last answer. */
  undo(state) {
    state.digits = "";
    if (state.marks.length) return state.marks.pop();
    if (state.changing === undefined) state.answers.pop();
    state.word = undefined;
    this.moveOn(state);
  },

  /** Whether a key was taken. */
  press(state, key) {
    const action = { y: "yes", n: "no", backspace: "undo" }[key.toLowerCase()];
    if (action) this[action](state);
    else if (/^\d$/.test(key)) this.typeDigit(state, key);
    else if (state.digits && [" ", ","].includes(key)) state.digits = "";
    else return false;
    return true;
  },

  /** Returns why the word was not taken, if it was not. */
  enterWord(state, text) {
    const word = spelledOn(state.opening, text);
    const fitsOpening = word && [...state.opening].every((c, place) => c === "_" || c === [...word][place]);
    if (!fitsOpening) return `That does not fit the board that we began with, ${state.opening}.`;
    state.word = word;
  },

  wrongAnswers({ answers, word }) {
    return answers.filter(({ letter, places }) => String(places) !== String(placesOf(letter, word)));
  },

  correct(state) {
    for (const answer of state.answers) answer.places = placesOf(answer.letter, state.word);
    state.word = undefined;
    this.moveOn(state);
  },

  /** Find the next question, and have the page drawn again when there is one. */
  ask(state, board, words) {
    if (!words.length) {
      state.asked = list.estimates(board)[0]?.letter ?? [...list.keys].find((letter) => list.isOpen(board, letter));
      return;
    }
    const answers = JSON.stringify(state.answers);
    questionSearch.rank(board, words, QUESTION_WORK).then(([best]) => {
      if (state !== saved.state || answers !== JSON.stringify(state.answers)) return;
      state.asked = best.letter;
      update();
    });
  },

  show(state) {
    const board = this.board(state);
    const words = list.candidates(board);
    if (!this.letter(state) && !isOver(board)) this.ask(state, board, words);
    const letter = this.letter(state);
    const isAsking = state.changing !== undefined || !isOver(board);
    drawBoard(board, isAsking && ((place) => this.placeButton(state, place)));
    byId("status").textContent = this.status(state, board, words);
    byId("yes").ariaDisabled = !state.marks.length;
    byId("no").ariaDisabled = !letter;
    const wantsWord = state.answers.length > 0 && !isSolved(board) && (!words.length || isOver(board));
    byId("word-form").hidden = !wantsWord || state.changing !== undefined;
    byId("word-label").textContent = "What was your word?";
    byId("history").replaceChildren(...state.answers.map((_, i) => this.answerLine(state, i)).reverse());
    byId("recap").replaceChildren(...(state.word ? this.review(state) : []));
    showAdvice(board, false);
  },

  status(state, board, words) {
    const letter = this.letter(state);
    const how = "Mark its places and press Yes, or press No.";
    if (state.changing !== undefined) return `Once more: is there ${letter}? ${how}`;
    if (!state.opening.includes("_") || document.activeElement === byId("pattern")) {
      return "Type your board, with _ for each blank, and press Enter.";
    }
    if (isSolved(board)) return `I win: ${mask(board.pattern)}.`;
    const none = words.length ? "" : "No word of the list fits. ";
    if (isOver(board) || (!letter && !words.length)) return words.length ? "You win." : `${none}You win if your answers were right.`;
    return letter ? `${none}${livesInWords(board)} Is there ${letter}? ${how}` : "Thinking…";
  },

  placeButton(state, place) {
    const isMarked = state.marks.includes(place);
    const button = make(
      "button",
      { type: "button", id: `place-${place}`, className: "place", ariaLabel: `Place ${place + 1}`, ariaPressed: isMarked },
      isMarked ? this.letter(state) : "\u00a0",
      make("small", {}, place + 1),
    );
    button.onclick = () => {
      state.digits = "";
      this.toggle(state, place);
      update();
    };
    return button;
  },

  answerLine(state, index) {
    const { letter, places } = state.answers[index];
    const button = make("button", { type: "button", ariaLabel: `Change the answer for ${letter}` }, "Change");
    button.onclick = action(() => this.change(state, index));
    return make("li", {}, make("code", {}, letter), ` ${answerInWords(places)} `, button);
  },

  /** The answers against the word that you had in mind. */
  review(state) {
    const word = mask(state.word);
    const wrong = this.wrongAnswers(state);
    if (!wrong.length) {
      const isListed = list.lexiconOf(state.word).place.has(state.word);
      return [`Your answers were right${isListed ? ` for ${word}` : `, and ${word} is not in this list`}.`];
    }
    const slips = wrong.map(({ letter, places }) => {
      return `For ${letter} you said “${answerInWords(places)}”, but ${word} gives “${answerInWords(placesOf(letter, state.word))}”. `;
    });
    const button = make("button", { type: "button", id: "correct" }, "Correct that and go on");
    button.onclick = action(() => this.correct(state));
    return [...slips, button];
  },
};

function answerInWords(places) {
  return places.length ? `yes, at ${places.map((place) => place + 1).join(" and ")}` : "no";
}
