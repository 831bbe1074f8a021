-- The partitions table for any board. Example:
--   FROM partitions_at('american', '_a__ing', 'es') WHERE letter = 'l'
CREATE OR REPLACE MACRO partitions_at(wordlist, pattern, missed) AS TABLE
WITH board AS (
    SELECT nfc_normalize(lower(pattern)) AS shown
),

fitting AS (
    SELECT word FROM candidates(wordlist, pattern, missed)
),

open_letters AS (
    SELECT DISTINCT unnest(string_split(translate(f.word, b.shown, ''), '')) AS letter
    FROM fitting AS f, board AS b
),

outcomes AS (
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
        END AS outcome
    FROM fitting AS f, open_letters AS o, board AS b
    WHERE o.letter <> ''
)

SELECT
    letter,
    outcome AS pattern,
    count(*) AS words,
    count(*) / (SELECT count(*) FROM fitting) AS probability
FROM outcomes
GROUP BY letter, outcome
ORDER BY letter, words DESC, outcome;

COMMENT ON MACRO TABLE partitions_at IS 'The classes of each open letter that some candidate holds.';
