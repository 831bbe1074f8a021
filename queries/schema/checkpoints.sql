CREATE TABLE checkpoints (
    wordlist VARCHAR NOT NULL,
    length INTEGER NOT NULL,
    lives INTEGER NOT NULL,
    arrays BLOB NOT NULL,
    format INTEGER NOT NULL DEFAULT 1
);

COMMENT ON TABLE checkpoints IS 'What the solver needs to go on with each nash solution whose bounds are apart. No result depends on a row being kept.';
COMMENT ON COLUMN checkpoints.wordlist IS 'Name of the word list.';
COMMENT ON COLUMN checkpoints.length IS 'Letters in a word.';
COMMENT ON COLUMN checkpoints.lives IS 'Misses that hang: with 6, the sixth does.';
COMMENT ON COLUMN checkpoints.arrays IS 'The moves tried and both sides'' regrets, as a numpy .npz file.';
COMMENT ON COLUMN checkpoints.format IS 'The database format that wrote the arrays.';
