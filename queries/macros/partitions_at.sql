-- The partitions table for any board. Example:
--   FROM partitions_at('american', '_a__ing', 'es', defendant := 'common') WHERE letter = 'l'
CREATE OR REPLACE MACRO partitions_at(wordlist, pattern, missed, defendant := 'uniform', lives := 6) AS TABLE
SELECT
    guesses.letter,
    CASE
        WHEN contains(guesses.word, guesses.letter) THEN array_to_string(
            list_transform(
                string_split(guesses.word, ''),
                lambda c: CASE WHEN c = guesses.letter OR contains(guesses.shown, c) THEN c ELSE '_' END
            ),
            ''
        )
        ELSE guesses.shown
    END AS pattern,
    count(*) AS words,
    sum(guesses.weight) / sum(sum(guesses.weight)) OVER (PARTITION BY guesses.letter) AS probability,
    bool_or(contains(guesses.word, guesses.letter)) AS hit
FROM (
    -- Each open letter with each candidate.
    SELECT held.shown, held.letter, unnest(held.fitting, recursive := true)
    FROM (
        SELECT
            as_stored(given.list, given.board) AS shown,
            unnest(list_distinct(string_split(string_agg(f.word, ''), ''))) AS letter,
            list({'word': f.word, 'weight': f.weight}) AS fitting
        FROM
            (SELECT wordlist AS __list, pattern AS __board, missed AS __letters, defendant AS __picker, lives AS __allowed)
                AS given (list, board, letters, picker, allowed),
            weights_at(given.list, given.board, given.letters, defendant := given.picker, lives := given.allowed) AS f
        GROUP BY given.list, given.board
    ) AS held
    WHERE NOT contains(held.shown, held.letter)
) AS guesses
GROUP BY 1, 2
ORDER BY 1, 3 DESC, 2;

COMMENT ON MACRO TABLE partitions_at IS 'The classes of each open letter that some candidate holds.';
