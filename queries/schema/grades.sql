CREATE TABLE grades (
    wordlist VARCHAR NOT NULL,
    batch VARCHAR NOT NULL,
    rank INTEGER,
    file VARCHAR NOT NULL,
    strategy VARCHAR,
    status VARCHAR NOT NULL,
    win_rate DOUBLE,
    mean_misses DOUBLE,
    method VARCHAR,
    reason VARCHAR,
    rules VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL
);

COMMENT ON TABLE grades IS 'Each class as it was last graded: one row for each file.';
COMMENT ON COLUMN grades.wordlist IS 'Name of the word list.';
COMMENT ON COLUMN grades.batch IS '`graded` and the folder''s name, as in batches.';
COMMENT ON COLUMN grades.rank IS 'By wins, then by fewer misses. NULL unless the status is ok.';
COMMENT ON COLUMN grades.file IS 'The file''s name.';
COMMENT ON COLUMN grades.strategy IS 'Its function, as named in matchups, if one was found.';
COMMENT ON COLUMN grades.status IS 'ok, failed or timeout.';
COMMENT ON COLUMN grades.win_rate IS 'Each length counts by its number of words, and each defendant equally.';
COMMENT ON COLUMN grades.mean_misses IS 'Misses in a game played to the end, averaged in the same way.';
COMMENT ON COLUMN grades.method IS 'exact, bounded or sampled: the weakest among its matchups.';
COMMENT ON COLUMN grades.reason IS 'Why it has no score.';
COMMENT ON COLUMN grades.rules IS 'The lengths, lives and defendants, in words.';
COMMENT ON COLUMN grades.fingerprint IS 'Checksum of the attempt. A failure is not tried again until it changes.';
