CREATE TABLE demon_words (
    wordlist VARCHAR NOT NULL,
    length INTEGER NOT NULL,
    word VARCHAR NOT NULL
);

COMMENT ON TABLE demon_words IS 'For each demon solution, words on which a cheat already forces its lower bound: as few as a short search could find.';
COMMENT ON COLUMN demon_words.wordlist IS 'Name of the word list.';
COMMENT ON COLUMN demon_words.length IS 'Letters in a word.';
COMMENT ON COLUMN demon_words.word IS 'A word of the set.';
