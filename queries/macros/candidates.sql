-- A word fits if blanking its unguessed letters gives the pattern. Example:
--   FROM candidates('american', '______ic', 'zweaou')
--
-- DuckDB pastes a macro's arguments into its body, where the body's own tables and columns would
-- capture the caller's. So a macro reads its arguments only in `given`, which comes first in its FROM.
-- No macro has a WITH clause, which DuckDB 1.4.1 cannot read from a stored one.
CREATE OR REPLACE MACRO candidates(wordlist, pattern, missed) AS TABLE
SELECT w.word, w.weight, w.usage
FROM
    (
        SELECT
            CASE
                WHEN given.list NOT IN (SELECT l.wordlist FROM wordlists AS l)
                    THEN error('No word list is named ' || given.list || '. The table wordlists has their names.')
                -- These are the other blanks that `advise` takes.
                WHEN regexp_full_match(given.board, '[^_]*[.*?][^_]*') AND given.list NOT IN (
                    SELECT w.wordlist FROM words AS w WHERE regexp_matches(w.opening, '[.*?]')
                ) THEN error('Write each blank of ' || given.board || ' as _.')
                ELSE given.list
            END AS list,
            as_stored(given.list, given.board) AS shown,
            as_stored(given.list, given.letters) AS wrong
        FROM (SELECT wordlist AS __list, pattern AS __board, missed AS __letters)
            AS given (list, board, letters)
    ) AS b,
    words AS w
WHERE
    w.wordlist = b.list
    AND w.length = length(b.shown)
    AND w.word LIKE replace(b.shown, '%', chr(1) || '%') ESCAPE chr(1)
    AND b.shown LIKE replace(w.opening, '%', chr(1) || '%') ESCAPE chr(1)
    AND translate(w.word, b.wrong, '') = w.word
    AND length(translate(w.word, b.shown, '')) = length(b.shown) - length(replace(b.shown, '_', ''))
ORDER BY 1;

COMMENT ON MACRO TABLE candidates IS 'The words that fit a board.';
