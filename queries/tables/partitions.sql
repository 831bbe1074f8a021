-- The classes into which each first guess divides the words of each opening board.
WITH hidden AS (
    SELECT
        wordlist, length, opening, word,
        unnest(list_distinct(string_split(translate(word, opening, ''), ''))) AS letter
    FROM words
),

places AS (
    SELECT
        wordlist, length, opening, letter,
        replace(regexp_replace(replace(word, letter, chr(1)), '[^\x01]', '_', 'g'), chr(1), letter)
            AS shown,
        count(*) AS words
    FROM hidden
    WHERE letter <> ''
    GROUP BY ALL
),

hits AS (
    SELECT
        wordlist, length, opening, letter, words,
        array_to_string(
            list_transform(
                string_split(shown, ''), lambda c, i: if(c = '_', opening[i], c)
            ),
            ''
        ) AS pattern
    FROM places
),

boards AS (
    SELECT wordlist, length, opening, count(*) AS size FROM words GROUP BY ALL
),

classes AS (
    SELECT wordlist, length, opening, letter, pattern, words FROM hits
    UNION ALL
    SELECT wordlist, length, opening, letter, opening, (size - coalesce(sum(words), 0))::BIGINT
    FROM boards
    JOIN (SELECT DISTINCT wordlist, length, letter FROM hits) USING (wordlist, length)
    LEFT JOIN hits USING (wordlist, length, opening, letter)
    GROUP BY wordlist, length, opening, letter, size
)

SELECT
    wordlist, length, letter, pattern, words,
    words / sum(words) OVER (PARTITION BY wordlist, length, letter) AS probability,
    opening
FROM classes
WHERE words > 0
ORDER BY wordlist, length, letter, words DESC, pattern
