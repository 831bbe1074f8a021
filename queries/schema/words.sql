CREATE TABLE words (
    wordlist VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    length INTEGER NOT NULL,
    weight DOUBLE NOT NULL,
    usage DOUBLE NOT NULL,
    opening VARCHAR NOT NULL
);

COMMENT ON TABLE words IS 'One row for each word of each list.';
COMMENT ON COLUMN words.wordlist IS 'Name of the word list.';
COMMENT ON COLUMN words.word IS 'The word or phrase, composed (NFC) and in lower case, with its marks.';
COMMENT ON COLUMN words.length IS 'Letters and marks in a word.';
COMMENT ON COLUMN words.weight IS 'Its weight in the file, or 1 an entry if the file has none. Duplicates add up.';
COMMENT ON COLUMN words.usage IS 'What the common defendant picks by: weight if the file has weights, else the word''s wordfreq frequency or a small floor.';
COMMENT ON COLUMN words.opening IS 'Its board before the first guess: marks and revealed letters, and _ for the rest.';
