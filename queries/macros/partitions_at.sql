-- The partitions table for any board. Example:
--   FROM partitions_at('american', '_a__ing', 'es') WHERE letter = 'l'
CREATE OR REPLACE MACRO partitions_at(wordlist, pattern, missed) AS TABLE
SELECT
    o.letter,
    CASE
        WHEN contains(f.word, o.letter) THEN array_to_string(
            list_transform(
                string_split(f.word, ''),
                lambda c: CASE WHEN c = o.letter OR contains(b.shown, c) THEN c ELSE '_' END
            ),
            ''
        )
        ELSE b.shown
    END AS pattern,
    count(*) AS words,
    count(*) / sum(count(*)) OVER (PARTITION BY o.letter) AS probability
FROM
    candidates(wordlist, pattern, missed) AS f,
    (SELECT as_stored(wordlist, pattern) AS shown) AS b,
    (
        SELECT DISTINCT unnest(string_split(word, '')) AS letter
        FROM candidates(wordlist, pattern, missed)
    ) AS o
WHERE NOT contains(b.shown, o.letter)
GROUP BY 1, 2
ORDER BY 1, 3 DESC, 2;

COMMENT ON MACRO TABLE partitions_at IS 'The classes of each open letter that some candidate holds.';
