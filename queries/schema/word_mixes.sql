CREATE TABLE word_mixes (
    wordlist VARCHAR NOT NULL,
    length INTEGER NOT NULL,
    lives INTEGER NOT NULL,
    word VARCHAR NOT NULL,
    probability DOUBLE NOT NULL,
    tickets BIGINT NOT NULL
);

COMMENT ON TABLE word_mixes IS 'The defendant''s side of each nash solution.';
COMMENT ON COLUMN word_mixes.wordlist IS 'Name of the word list.';
COMMENT ON COLUMN word_mixes.length IS 'Letters in a word.';
COMMENT ON COLUMN word_mixes.lives IS 'Misses that hang: with 6, the sixth does.';
COMMENT ON COLUMN word_mixes.word IS 'A word that is picked.';
COMMENT ON COLUMN word_mixes.probability IS 'Chance of picking it.';
COMMENT ON COLUMN word_mixes.tickets IS 'The whole-number weight that the proof used.';
