CREATE TABLE opening_values (
    wordlist VARCHAR NOT NULL,
    length INTEGER NOT NULL,
    lives INTEGER NOT NULL,
    letter VARCHAR NOT NULL,
    lower DOUBLE NOT NULL,
    upper DOUBLE NOT NULL
);

COMMENT ON TABLE opening_values IS 'For a list''s main length, what the best and the likeliest first guesses win against uniform.';
COMMENT ON COLUMN opening_values.wordlist IS 'Name of the word list.';
COMMENT ON COLUMN opening_values.length IS 'Letters in a word.';
COMMENT ON COLUMN opening_values.lives IS 'Misses that hang: with 6, the sixth does.';
COMMENT ON COLUMN opening_values.letter IS 'The first guess.';
COMMENT ON COLUMN opening_values.lower IS 'Proven lower bound on the chance of winning with it and the best play afterwards.';
COMMENT ON COLUMN opening_values.upper IS 'Proven upper bound on the same.';
