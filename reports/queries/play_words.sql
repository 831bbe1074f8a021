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

solved AS (
    SELECT
        length,
        map(list(pattern || '|' || missed ORDER BY position), list(letter ORDER BY position)) AS policy,
        any_value(ceil((1 - upper) * size - 1e-6)) AS least_lost
    FROM policies JOIN uniform_values USING (length) JOIN list_sizes USING (length)
    WHERE wordlist = $wordlist AND game = 'prior' AND lives = $lives AND defendant = 'uniform'
    GROUP BY length
)

FROM listed LEFT JOIN mixes USING (length) LEFT JOIN proofs USING (length) LEFT JOIN solved USING (length)
ORDER BY length
