CREATE TABLE steps (
    wordlist VARCHAR NOT NULL,
    step VARCHAR NOT NULL,
    fingerprint VARCHAR NOT NULL
);

COMMENT ON TABLE steps IS 'What the other derived tables were last computed from.';
COMMENT ON COLUMN steps.wordlist IS 'Name of the word list.';
COMMENT ON COLUMN steps.step IS 'The step''s name.';
COMMENT ON COLUMN steps.fingerprint IS 'Checksum of its inputs and code, recorded with its results.';
