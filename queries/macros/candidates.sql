-- A word fits if blanking its unguessed letters gives the pattern. Example:
--   FROM candidates('american', '______ic', 'zweaou')
-- No macro has a WITH clause, which DuckDB 1.4.1 cannot read from a stored one.
CREATE OR REPLACE MACRO candidates(wordlist, pattern, missed) AS TABLE
SELECT w.word, w.weight, w.usage
FROM words AS w, (
    SELECT
        wordlist AS list,
        as_stored(wordlist, pattern) AS shown,
        as_stored(wordlist, missed) AS wrong
) AS b
WHERE
    w.wordlist = b.list
    AND w.length = length(b.shown)
    AND w.word LIKE replace(b.shown, '%', chr(1) || '%') ESCAPE chr(1)
    AND b.shown LIKE replace(w.opening, '%', chr(1) || '%') ESCAPE chr(1)
    AND translate(w.word, b.wrong, '') = w.word
    AND length(translate(w.word, b.shown, '')) = length(b.shown) - length(replace(b.shown, '_', ''))
UNION ALL
-- This adds no row. It makes a mistyped list an error.
SELECT error('No word list is named ' || wordlist || '. The table wordlists has their names.'), NULL, NULL
WHERE NOT EXISTS (SELECT 1 FROM wordlists AS l, (SELECT wordlist AS list) AS b WHERE l.wordlist = b.list)
UNION ALL
-- Nor does this, which is for the other blanks that `advise` takes.
SELECT error('Write each blank of ' || pattern || ' as _.'), NULL, NULL
WHERE regexp_full_match(pattern, '[^_]*[.*?][^_]*') AND NOT EXISTS (
    SELECT 1 FROM words AS w, (SELECT wordlist AS list) AS b
    WHERE w.wordlist = b.list AND regexp_matches(w.opening, '[.*?]')
)
ORDER BY 1;

COMMENT ON MACRO TABLE candidates IS 'The words that fit a board.';
