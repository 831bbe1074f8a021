CREATE TABLE response_chase (
    wordlist VARCHAR NOT NULL,
    length INTEGER NOT NULL,
    lives INTEGER NOT NULL,
    step INTEGER NOT NULL,
    words VARCHAR NOT NULL,
    win_before DOUBLE NOT NULL,
    win_after DOUBLE NOT NULL,
    opening VARCHAR NOT NULL
);

COMMENT ON TABLE response_chase IS 'The two sides answering each other''s last move with a best response, in turn. Exact.';
COMMENT ON COLUMN response_chase.wordlist IS 'Name of the word list.';
COMMENT ON COLUMN response_chase.length IS 'Letters in a word.';
COMMENT ON COLUMN response_chase.lives IS 'Misses that hang: with 6, the sixth does.';
COMMENT ON COLUMN response_chase.step IS 'From 1. The prosecution starts as frequency.';
COMMENT ON COLUMN response_chase.words IS 'The words that the defendant now picks among evenly, separated by spaces.';
COMMENT ON COLUMN response_chase.win_before IS 'The prosecution''s chance against them with its last policy.';
COMMENT ON COLUMN response_chase.win_after IS 'Its chance once it has answered them.';
COMMENT ON COLUMN response_chase.opening IS 'The answer''s first guess. Empty where it depends on the opening board.';
