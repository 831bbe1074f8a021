CREATE TABLE prior_weights (
    wordlist VARCHAR NOT NULL,
    length INTEGER NOT NULL,
    lives INTEGER,
    defendant VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    tickets BIGINT NOT NULL
);

COMMENT ON TABLE prior_weights IS 'The weights that prior or misses was solved for, if the defendant is `equilibrium` or a user''s own.';
COMMENT ON COLUMN prior_weights.wordlist IS 'Name of the word list.';
COMMENT ON COLUMN prior_weights.length IS 'Letters in a word.';
COMMENT ON COLUMN prior_weights.lives IS 'Misses that hang: with 6, the sixth does. NULL for misses.';
COMMENT ON COLUMN prior_weights.defendant IS 'The defendant, as named in solutions.';
COMMENT ON COLUMN prior_weights.word IS 'A word that it may pick.';
COMMENT ON COLUMN prior_weights.tickets IS 'Its whole weight.';
