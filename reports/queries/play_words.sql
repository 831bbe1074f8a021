-- For the page that plays: each length's words, and what was proven about them.
WITH listed AS (
    SELECT
        length,
        list(word ORDER BY word) AS words,
        list(printf('%.1e', usage)::DOUBLE ORDER BY word) AS usage,
        list(opening ORDER BY word) AS openings
    FROM words
    WHERE wordlist = $wordlist
    GROUP BY length
),

mixes AS (
    SELECT length, map(list(word ORDER BY word), list(probability ORDER BY word)) AS mix
    FROM word_mixes
    WHERE wordlist = $wordlist AND lives = $lives
    GROUP BY length
),

proofs AS (
    SELECT length, list(word ORDER BY word) AS proof
    FROM demon_words JOIN demon_values USING (length)
    WHERE wordlist = $wordlist AND lower >= $lives
    GROUP BY length
),

best AS (
    SELECT
        length,
        map(list(pattern || '|' || missed ORDER BY position), list(letter ORDER BY position)) AS best,
        any_value(method) = 'exact' AS proven
    FROM policies JOIN uniform_values USING (length)
    WHERE wordlist = $wordlist AND lives = $lives AND defendant = 'uniform'
    GROUP BY length
)

FROM listed LEFT JOIN mixes USING (length) LEFT JOIN proofs USING (length) LEFT JOIN best USING (length)
ORDER BY length
